"""Untidy tables give the same position as a clean one, and each bad row is reported."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine import REFEREE, Refused, Speaker
from app.features.imports.openings import BadRows, from_case, from_table
from app.features.imports.service import preview_of
from app.games import bind
from app.orders import decode

RULES = bind("forum-war")
CLEAN = "territory,owner,armies,capital\nbrasil,João,4,true\nmexico,João,2,\njapao,Bia,5,true\n"
ROWS = [["Brasil", "João", "4", "x"], ["México", "joao", "2", ""], ["Japão", "Bia", "5", "x"]]
CASE = """game = "forum-war"
players = ["João", "Bia"]
[territories]
brasil = { owner = "João", armies = 4, capital = true }
mexico = { owner = "João", armies = 2 }
japao = { owner = "Bia", armies = 5, capital = true }
"""


def position(opening):
    return RULES.to_position(RULES.view(opening.state, REFEREE), opening.players)


def read(text):
    return position(from_table(text, RULES))


def table(headings, separator, start="", end=""):
    return "\n".join(start + separator.join(row) + end for row in [headings.split(), *ROWS])


def test_the_clean_table_is_the_case_file():
    assert read(CLEAN) == position(from_case(CASE))
    assert read(CLEAN)["territories"]["japao"] == {"owner": "Bia", "armies": 5, "capital": True}


@pytest.mark.parametrize(
    "text",
    [
        table("Território Dono Exércitos Capital", ";"),
        table("TERRITORIO JUGADOR EJÉRCITOS CAPITAL", "\t"),
        table("Territorio Giocatore Armate Capitale", '","', '"', '"'),
        table("Territory Player Armies Capital", "    "),
        table("**Territory** Player Armies Capital", " | ", "| ", " |").replace(
            "\n", "\n|-|:-|\n", 1
        ),
        "[table]"
        + table("[b]País[/b] Dono Tropas Capital", "[/td]\n[td]", "[tr][td]", "[/td][/tr]"),
        "sep=;\nWar III\n\n" + table("País Dono Tropas Capital", ";") + "\nTotal;;11;\nBy the GM",
        table("", ", "),
        "Armies,Notes,Name,Owner\n4.0,hi,Brazil*,João\n2.00E+00,,Messico,João\n"
        "5,,Japan ★,Bia\n2,,Peru,Neutro",
        "Jogador|Territórios|Capital\nJoão|Brasil (4), México (2)|Brasil\nBia|Giappone 5|Japón",
    ],
)
def test_other_forms_read_the_same(text):
    assert read(text) == read(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(encoding):
    assert read(decode(CLEAN.replace("\n", "\r\n").encode(encoding))) == read(CLEAN)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Conquistar 24 territórios", "territories 24"),
        ("Hold 18 territories with at least 2 armies in each", "territories 18 with 2"),
        ("Conquistar a Ásia e a América do Sul", "continents asia america-do-sul"),
        ("Conquistare l'Europa, l'Oceania e un terzo continente", "continents europa oceania +1"),
        ("continents america-do-norte africa +1", "continents america-do-norte africa +1"),
        ("Destruir a bia", "destroy Bia"),
    ],
)
def test_objectives_in_any_language(typed, meant):
    text = f'{CLEAN}peru,Caio\nJogador,Objetivo,Cartas,Aliados\nJoão,"{typed}","2x Spy, bunker",Bia'
    seat = read(text)["seats"]["João"]
    assert (seat["objective"], seat["cards"]) == (meant, ["bunker", "spy", "spy"])
    assert seat["allies"] == ["Bia"]


def test_each_bad_row_is_named():
    bad = {
        5: ("Atlantis,Bia,1", "not a known territory"),
        6: ("Peru,Bia,1.000", "not a whole number"),
        7: ("Brasil,Bia,1", "listed twice"),
        8: ("China,Bia,1,maybe", "yes or no"),
        9: ("India,Bia,1,,2", "more cells"),
        10: (",Bia,3", "Territory: this is missing"),
        11: ("player,cards,objective", None),
        12: ("Bia,Excalibur", "not a known card"),
        13: ("João,,Conquistar Ásia e Afirca", "not an objective"),
    }
    with pytest.raises(BadRows) as caught:
        read(CLEAN + "\n".join(row for row, _ in bad.values()))
    told = {fault.line: Speaker().say(fault.reason) for fault in caught.value.refused}
    assert list(told) == [number for number in bad if number != 11]
    assert all(bad[number][1] in reason for number, reason in told.items())


@pytest.mark.parametrize(
    "rows",
    ["player,cards\nBia,event", "player,objective\nBia,99 territories", "x,,\nPeru,Bia,-3"],
)
def test_a_fault_that_only_the_rules_find_has_its_row(rows):
    with pytest.raises(BadRows) as caught:
        read(CLEAN + rows)
    assert [fault.line for fault in caught.value.refused] == [6]


def test_too_many_rows():
    with pytest.raises(Refused, match="1000 rows"):
        read(CLEAN + "a,b\n" * 1001)


PIECES = st.sampled_from(
    [
        *',;\t|"\n\n\n*=[]{}\0-?',
        *["player", "turn", "cards", "objective", "allies", "seats.counters", "game.decks"],
        *["Ana: ", "[list][*]", "[tr][td]", "Total", ";;", "territory", " (4)", "\nBia\n"],
        *["game.order", "territories.owner", "destroy ", "peru", "Bia", "7", "[/tr]", "null"],
        *["\nplayer,seats.spied\nBia,", "\nturn,game.battles\n1,", "\n[seats.Bia]\n", "cards = "],
    ]
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.booleans(), st.integers(0, 250), st.lists(PIECES | st.text(max_size=4), max_size=12))
def test_damaged_files_are_read_or_refused(is_case, at, pieces):
    sound = CASE if is_case else CLEAN
    text = sound[:at] + "".join(pieces) + sound[at:]
    with suppress(Refused):
        opening = from_case(text) if is_case else from_table(text, RULES)
        assert list(opening.position()["seats"]) == preview_of(opening, "en").players


def test_a_game_gives_the_words_for_its_phases(monkeypatch):
    assert read(CLEAN + "turn,phase\n2,Noite\n")["phase"] == "night"
    monkeypatch.setattr(type(RULES), "phase_words", {"night": "dusk crepúsculo"})
    assert read(CLEAN + "turn,phase\n2,Crepusculo\n")["phase"] == "night"
