import json

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from app.engine import Effects, Refused, Speaker
from app.games import bind
from app.games.fellowship.actions import Deck
from app.games.fellowship.cards import face
from app.games.fellowship.decks import checking, database, reading
from app.games.fellowship.decks.library import Library
from app.games.fellowship.sides import FALLEN, HERO, MINION, SIDES
from app.orders import decode
from tests.games.fellowship.samples import DATABASE, LISTS

FULL = bind("fellowship", {"cards": DATABASE}).settings.library
NONE = Library([])
GCCG = (LISTS / "gccg.deck").read_text(encoding="utf-8")
quick = settings(max_examples=120, deadline=None, database=None)


def contents(text, library=FULL, side=HERO):
    decks, faults = checking.check(text, side, library)
    assert faults == []
    piles = {name: getattr(decks, name) for name in ("deck", "hazards", "pool", "sideboard")}
    return {name: sorted(face(c).id for c in cards) for name, cards in piles.items()}, decks.sites


def line_faults(text, side, library=FULL):
    faults = checking.check(text, side, library)[1]
    return {fault.line: Speaker().say(fault.reason) for fault in faults if fault.line}


@pytest.mark.parametrize("library", [FULL, NONE], ids=["database", "none"])
def test_a_gccg_list_is_sorted_into_its_piles(library):
    piles, sites = contents(GCCG, library)
    assert piles["deck"] == ["eoreds-banner"] * 2 + ["gandalf"] * 3
    assert len(piles["hazards"]) == 30 and piles["hazards"][:2] == ["grub-grubash"] * 2
    assert (piles["pool"], piles["sideboard"]) == (["frodo", "small-knife"], ["hazard-number-n"])
    assert sites == ["bree", "lorien"]


@pytest.mark.parametrize(
    ("name", "library"),
    [(n, each) for n in ("netmeccg", "cardnum") for each in (FULL, NONE)] + [("plain", FULL)],
)
def test_every_format_gives_the_same_decks(name, library):
    text = (LISTS / f"{name}.txt").read_text(encoding="utf-8")
    assert contents(text, library) == contents(GCCG, library)


@pytest.mark.parametrize(
    "saved",
    [
        GCCG.encode("latin-1"),
        GCCG.encode("utf-16"),
        GCCG.replace("\n", "\r\n").encode("utf-8-sig"),
        GCCG.upper().encode(),
        GCCG.replace("É", "E").replace("ó", "o\u0301").replace("'", "’").encode(),
        GCCG.replace("2 ", "2\t").replace("3 ", "- 3\u00a0x ").replace("1 ", "  1, ").encode(),
        ("My best deck\n\n" + GCCG.replace("\n\n", "\n\u200b\n")).encode(),
    ],
    ids=["latin-1", "utf-16", "windows", "upper", "accents", "separators", "title"],
)
def test_a_list_reads_the_same_however_it_was_saved(saved):
    assert contents(decode(saved)) == contents(GCCG)


def test_only_a_lone_line_above_the_first_heading_is_a_title():
    lines = reading.read("Gandalf\n\x1b[31m2x Banner\x1b[0m\n[hazards]\nWolves")[0]
    assert [(each.count, each.name) for each in lines] == [
        (1, "Gandalf"),
        (2, "Banner"),
        (1, "Wolves"),
    ]


def test_a_kind_that_comes_again_divides_the_sideboard():
    lines = reading.read("Hazards\n1 A\nSideboard\nHazards\n1 B\nResources\n1 C")[0]
    assert [(line.name, line.zone) for line in lines[:2]] == [("A", "deck"), ("B", "sideboard")]


def test_unknown_and_unreadable_lines_are_named_with_near_matches():
    text = "2 Marsh Wolfs\n\n3 (TW)\n1 Frodo {hobit}\n1 Twin Blade\nSites\nLorein\nDeep Mines"
    assert line_faults(text, FALLEN) == {
        1: "“Marsh Wolfs” is not a known card. The nearest: Marsh Wolves.",
        3: "“3 (TW)” is not a count and a card's name.",
        4: "“hobit” is not a known tag.",
        5: "“Twin Blade” fits several cards: Twin Blade TW-10 and Twin Blade TW-11.",
        7: "“Lorein” is not a known site. The nearest: Lórien.",
    }


@pytest.mark.parametrize(
    ("line", "side", "ref"),
    [
        ("Gandalf", HERO, "TW-2"),
        ("Gandalf", FALLEN, "WH-1"),
        ("Gandalf [H]", FALLEN, "TW-2"),
        ("Gandalf (WH)", HERO, "WH-1"),
        ("Twin Blade TW-11", FALLEN, "TW-11"),
    ],
)
def test_cards_of_one_name_are_told_apart(line, side, ref):
    assert [face(card).ref for card in checking.check(line, side, FULL)[0].deck] == [ref]


@pytest.mark.parametrize(
    ("name", "sides"),
    {
        "Balrog of Moria": {MINION, FALLEN},
        "Durin's Bane": {MINION, FALLEN},
        "Daelomin Ahunt": {MINION, FALLEN},
        "Earcaraxe at Home": {MINION, FALLEN},
        "Many Sorrows Befall": {MINION},
        "Orc Chief": {MINION},
        "Leucaruth": {FALLEN},
        "Elf Chief": {HERO},
        "Great Boar": {HERO},
        "Maia One": {HERO},
        "Lord of the Carrock": {HERO},
        "Wizard's Shame": {HERO},
        "Small Spy": {MINION, FALLEN},
        "Great Spy": {MINION},
        "Smaug Ahunt": set(),
        "Scatha Ahunt": set(),
        "Daelomin at Home": set(),
        "Adunaphel": set(),
        "Tormenta de Nieve": set(),
    }.items(),
)
def test_who_may_bring_a_card(name, sides):
    assert {side for side in SIDES if not line_faults(name, side)} == sides


def test_limits_are_named_at_the_line_that_passes_them():
    nazgul = "[sideboard]\nAdûnaphel\nAkhôrahil\nRen the Unclean\nÛvatha the Horseman"
    assert list(line_faults(nazgul, MINION)) == [5]
    assert list(line_faults("Maia One\nMaia Two\nMaia Three", HERO)) == [3]
    assert list(line_faults("2 Marsh Wolves\n1 Lobos del Pantano", HERO)) == [2]
    assert list(line_faults("1 Orc Chief\n1 Orc Chief", MINION)) == [2]
    assert list(line_faults("1 Frodo\n99999999999 Frodo", HERO)) == [2]


def test_agents_are_not_counted_among_the_hazards():
    decks = checking.check("[hazards]\n2 Spy {agent}\n1 Wolf", MINION, NONE)[0]
    assert (len(decks.deck), len(decks.hazards)) == (2, 1)


@pytest.mark.parametrize("base_rules", [False, True])
@pytest.mark.parametrize("side", SIDES)
def test_the_placeholder_decks_keep_the_rules(side, base_rules):
    text = checking.placeholder_text(side, base_rules)
    decks, faults = checking.check(text, side, NONE, base_rules)
    assert faults == [] and decks.pool == checking.placeholder_list(side, base_rules).pool


@pytest.mark.parametrize("library", [FULL, NONE], ids=["database", "none"])
def test_anti_fw_opens_a_sideboard_and_a_site_off_the_map_is_skipped(library):
    more = "\n[sideboard]\nSmall Knife\n[anti-FW]\nFrodo\n[sites]\nDeep Mines\nThe Wind-deeps"
    piles, sites = contents((LISTS / "netmeccg.txt").read_text(encoding="utf-8") + more, library)
    assert piles["sideboard"] == ["frodo", "hazard-number-n", "small-knife"]
    assert sites == ["bree", "lorien"]


def test_a_line_in_square_brackets_is_never_a_card():
    unknown = "“[spare]” is not a known heading."
    assert line_faults("[hazards]\nWolf\n[spare]\nBear", HERO, NONE) == {3: unknown}
    assert line_faults("[spare]\nBear\n[hazards]", HERO, NONE) == {1: unknown}
    assert line_faults("[My deck]\n[hazards]\nWolf", HERO, NONE) == {}


def test_netmeccg_stars_the_minion_card_of_a_name():
    text = "[NetMECCG v1.4 Deck]\n[resources]\nTwin Blade\nTwin Blade*\nGandalf"
    deck = checking.check(text, FALLEN, FULL)[0].deck
    assert [face(card).ref for card in deck] == ["TW-10", "TW-11", "WH-1"]


@pytest.mark.parametrize("text", ["x" * 64_001, "1 A\n" * 2001])
def test_a_list_past_the_limits_is_not_read(text):
    [fault] = checking.check(text, HERO, FULL)[1]
    assert Speaker().say(fault.reason) == "A deck list may have 64 kB and 2000 lines."


def test_the_database_is_condensed_to_plain_text_and_survives_saving():
    assert FULL.entries["TW-4"].text == {"en": "Wolves. Two & two. Wet.", "es": "Texto."}
    assert (FULL.entries["TW-1"].tags, FULL.entries["TW-1"].mind) == (["hobbit", "scout"], 5)
    first = bind("fellowship", {"cards": DATABASE}).settings
    assert bind("fellowship", first.model_dump(mode="json")).settings == first


_PIECES = [*"0123 x×[](){}#|,\t-\n\r\0", "Frodo", "[H]", "(TW)", "Sites", "hazards", "{elf}", "²"]


@seed(9)
@quick
@given(st.lists(st.sampled_from(_PIECES) | st.text(max_size=3), max_size=30), st.booleans())
def test_any_text_gives_cards_or_faults_at_real_lines(pieces, has_database):
    text = "".join(pieces)
    decks, faults = checking.check(text, MINION, FULL if has_database else NONE)
    assert faults and all(Speaker().say(fault.message()) for fault in faults)
    assert all(1 <= (fault.line or 1) <= len(reading.lines_of(text)) for fault in faults)
    game = bind("fellowship")
    position = {"seats": {"A": {"hand": decks.deck + decks.hazards + decks.pool}}}
    assert game.from_position(position, "ABC", None).hand(0) == position["seats"]["A"]["hand"]


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("en"), inner),
    max_leaves=3,
)


@seed(9)
@quick
@given(st.dictionaries(st.sampled_from(["id", "name", "type", "attributes", "text"]), _JSON))
def test_any_database_is_read_or_refused(changes):
    card = DATABASE["TW"]["cards"]["TW-1"] | changes
    try:
        cards = database.read_file(json.dumps({"TW": {"cards": {"TW-1": card}}}))
        assert len(bind("fellowship", {"cards": cards}).settings.cards) == 1
    except Refused as error:
        assert str(error)


@pytest.mark.parametrize(("version", "has_stray_card"), [(1, True), (2, False)])
def test_a_set_up_of_state_version_1_reads_its_lists_as_it_did(version, has_stray_card):
    game, fx = (
        bind("fellowship", {"decks": "own", "base_rules": False}),
        Effects.for_window(b"", "", 0),
    )
    state = game.load(game.dump(game.setup(3, fx)) | {"state_version": version})
    game.apply(state, HERO, Deck(text=checking.placeholder_text(HERO, False) + "\n[anti-FW]"), fx)
    assert ("anti-FW" in str(state.seats[HERO].piles["sideboard"])) == has_stray_card
