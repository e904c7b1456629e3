"""Tables and lists as moderators keep them give one position, or a question. Model-written."""

import pytest

from app.engine import Speaker
from app.features.imports.openings import BadRows, from_table
from app.features.imports.questions import Unanswered
from tests.features.imports.test_table_parser import RULES, position

MEANT = {"brasil": ("Ana", 4, True), "peru": ("Ana", 2, False), "china": ("Bruno", 5, True)}
HEAD = "Territory;Player;Armies;Capital\n"
PLAIN = f"{HEAD}Brasil;Ana;4;x\nPeru;Ana;2;\nChina;Bruno;5;x\n"


def held(text, answers=None):
    opening = from_table(text, RULES, answers)
    assert opening.players == ["Ana", "Bruno"]
    territories = position(opening)["territories"].items()
    return {
        place: (keys["owner"], keys["armies"], keys.get("capital", False))
        for place, keys in territories
        if keys.get("owner")
    }


SHAPES = {
    "punctuation": PLAIN.replace("Brasil;Ana", "Brasil;@Ana"),
    "a stop": PLAIN.replace("Peru;Ana", "Peru;Ana."),
    "a bare sum": PLAIN + ";;11;",
    "units": PLAIN.replace("5", "5 exércitos"),
    "sentences": "Ana holds Brazil* (4) and Peru (2)\nBruno tem China* com 5 tropas",
    "ditto": PLAIN.replace("Peru;Ana", "Peru;idem"),
    "totals": f"{HEAD}Brasil;Ana;4;x\nPeru;Ana;2\nTotal Ana;;6\nChina;Bruno;5;x\n"
    ";Bruno Total;5\nSubtotal;Bruno;5\nTotal geral;;11",
    "continents": f"War III;;;\n{HEAD}América do Sul;;;\nBrasil;Ana;4;x\nPeru;Ana;2\n"
    f"{HEAD}Ásia;;5\nChina;Bruno;5;x",
    "merged headings": "Territory;Player;Forces;\n;;Armies;Capital\n" + PLAIN.removeprefix(HEAD),
    "side by side": f"{HEAD[:-1]};;{HEAD}Brasil;Ana;4;x;;China;Bruno;5;x\nPeru;Ana;2;;;;;;",
    "names above blocks": "Ana,,,Bruno,\nPaís,Tropas,,País,Tropas\nBrasil*,4,,China*,5\nPeru,2,,,",
    "a column a player": "Território;Ana;Bruno;Neutros;Total\nBrasil;4*;;;4\nPeru;2;0;;2\n"
    "China;-;5 ★;;5\nArgentina;;;2;2\nTotal;6;5;2;13",
    "an empty corner": "\tAna\tBruno\nBrasil\t4*\t\nPeru\t2\t\nChina\t\t5*",
    "listed across": "| Ana | Bruno |\n|---|---|\n| Brasil ★ (4) | China ★ (5) |\n| Peru (2) | |",
    "pairs of columns": "Ana,,Bruno,\nBrasil*,4,China*,5\nPeru,2,,\nTotal,6,Total,5",
    "on its side": "Territory,Brasil,Peru,China\nOwner,Ana,Ana,Bruno\nArmies,4,2,5\nCapital,x,,x",
    "groups": "Territory;Armies;Capital\nAna;;\nBrasil;4;x\nPeru;2;\nBruno;;\nChina;5;x",
    "a table each": "[b]Ana[/b]\n[table][tr][th]País[/th][th]Nº de tropas[/th][/tr]"
    "[tr][td]Brasil*[/td][td][s]3[/s] 4[/td][/tr][tr][td]Peru[/td][td]2[/td][/tr][/table]\n"
    "[b]Bruno[/b]\n[table][tr][td]China*[/td][td]5[/td][/tr][/table]",
    "html": "<table><tr><td>Brasil*</td><td><b>Ana</b></td><td>4</td></tr>"
    "<tr><td>Peru</td><td>Ana</td><td>2</td></tr><tr><td>China*</td><td>Bruno</td><td>5</td></tr>",
    "bbcode": "[size=150]Guerra do Brasil 2024[/size]\n[color=red][b]Ana[/b][/color] (6 tropas)"
    "\n[list][*]Brasil - 4 exércitos (capital)[*]Peru - 2[/list]\n[spoiler=Bruno][list]\n"
    "[*]China ★: 5\n[/list][/spoiler]\nObs: Brasil ataca amanhã",
    "markdown lists": "# Day 7\n### Ana\n* Brasil ⭐ (4)\n* Peru (2)\n\n**Bruno:**\n* China ⭐ x5\n"
    "### Neutrals\n* Argentina (2)",
    "a line a player": "Situação:\n**Ana**: Brasil* 4 e Peru 2\nBruno (5): China (capital) 5",
    "split accents": "Ana: Brasil* 4 exe\u0301rcitos, Peru 2\nBruno: China* 5",
    "numbers first": "Ana - 4 Brasil*, 2 Peru\nBruno - 5x China*",
    "a line a territory": "Ásia\n1. Brasil* (Ana) 4\n2. Peru: 2 (Ana)\n3) China* – Bruno – 5",
    "the owner first": "Ana;Brasil;4;x\nAna;Peru;2\nBruno;China;5;x",
    "keys and values": "Player: Ana\nTerritories: Brasil (4), Peru (2)\nCapital: Brasil\n"
    "Cards: none\n\nPlayer: Bruno\nTerritories: China (5)\nCapital: China",
}


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_reads_the_same(shape):
    assert held(SHAPES[shape]) == MEANT


@pytest.mark.parametrize(
    "word", ["Neutros", "Livre", "Neutrals", "Unowned", "Libero", "Libres", "sem dono", "(n/a)"]
)
def test_words_for_nobody(word):
    assert held(f"{PLAIN}Argentina;{word};2") == MEANT


def test_values_beside_a_list_reach_their_player():
    text = "Turno: 7\nAna: Brasil 4\nPontos: 3\nCartas: spy, bunker\nBruno: China 5"
    found = position(from_table(text, RULES))
    assert (found["turn"], found["seats"]["Ana"]["war_points"]) == (7, 3)
    assert found["seats"]["Ana"]["cards"] == ["bunker", "spy"]


ROWS = "Brasil*;Ana;3;4\nPeru;Ana;9;2\nChina*;Bruno;1;5"


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Player;Territory;Armies\nAna;Brasil*;4\n;Peru;2\nBruno;China*;5", "above"),
        ("Ana: Brasil* 4,\nPeru 2\nBruno: China* 5", "above"),
        (f"{HEAD}China*;Bruno;5\nBrasil*;Ana;4\nPeru;Anna;2\nPlayer;Points\nAna;0", "same"),
        (f"Territory;Player;Armies;Armies\n{ROWS}", "4"),
        (f"Territory;Player;Day 6;Day 7\n{ROWS}", "4"),
        (f"Territory;Player;Armies;\n;;Before;After\n{ROWS}", "4"),
        (PLAIN.replace("Player", "Quem manda"), "2"),
        (f"{PLAIN}Player;Points\nAna;0\nBruno;0\nLibero;0", "neutral"),
        ("Ana\nBrasil* 4\nAtualizado em 12/03\nPeru 2\nBruno\nChina* 5", "remark"),
        ("Ana\nBrasil* 4\nPeru 2\nBruno\nChina* 5\nAtlantis 2", "remark"),
        ("Ana;Bruno\nBrasil* (4);China* (5)\nAtlantis;\nPeru (2);", "remark"),
        ("Ana\n- Brasil* 4\n- Atlantis\n- Peru 2\nBruno\n- China* 5", "remark"),
        ("Caio: Atlantis 2\nAna: Brasil* 4, Peru 2\nBruno: China* 5", "remark"),
    ],
)
def test_what_is_ambiguous_is_asked(text, answer):
    with pytest.raises(Unanswered) as caught:
        held(text)
    (question,) = caught.value.open
    with pytest.raises(Unanswered):
        held(text, {question.key: "no such choice"})
    assert held(text, {question.key: answer}) == MEANT


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("Ana: Brasil 4, Pru 2\nBruno: China 5", 1, "“Pru” is not a known territory"),
        ("Ana\nBrasil 4\nBruno\nChina 5\nArgentna 2", 5, "not a known territory"),
        ("Ana\nBrasil 4\nPeru 2 (sitiado)\nBruno\nChina 5", 3, "stands under Ana"),
        ("Ana: Brasil 4 3\nBruno: China 5", 1, "more numbers"),
        ("Ana: Brasil 1.000\nBruno: China 5", 1, "not a whole number"),
        ("País;Ana;Bruno\nBrasil;4;\nPeru;2;1\nChina;;5", 3, "more than one player"),
        ("País;Ana;Bruno;Caio\nBrasil;#REF!;\nPeru;;1\nChina;;;5", 2, "not a whole number"),
        (f"{PLAIN}Argentina;?;2", 5, "Player: this is missing"),
    ],
)
def test_nothing_is_guessed(text, line, reason):
    with pytest.raises(BadRows) as caught:
        held(text)
    (fault,) = caught.value.refused
    assert fault.line == line and reason in Speaker().say(fault.reason)


def test_questions_are_answered_in_the_api_and_on_the_page(person):
    mod, text = person("Mod"), PLAIN.replace("Peru;Ana", "Peru;Anna")
    (asked,) = mod.post("/imports", expect=422, text=text, title="Old").json()["errors"]
    assert (asked["line"], list(asked["choices"])) == (3, ["different", "same"])
    answers = {asked["question"]: "different"}
    preview = mod.post("/imports/preview", text=text, answers=answers).json()
    assert preview["players"] == ["Ana", "Anna", "Bruno"]
    assert "the same player?" in mod.submit("/import", text=text, title="Old", create="")
    assert mod.get("/games", mine=True).json() == []
    form = {f"answer:{asked['question']}": "same", "text": text, "title": "Old", "once": "1"}
    for _ in range(2):
        mod.submit("/import", create="", **form)
    assert [game["players"] for game in mod.get("/games", mine=True).json()] == [["Ana", "Bruno"]]


def test_rows_without_headings_may_lack_armies():
    opening = from_table("Brasil;Ana;;x\nPeru;Player 3\nChina;Player 4", RULES)
    assert opening.players == ["Ana", "Player 3", "Player 4"]
    assert position(opening)["territories"]["brasil"]["capital"]
