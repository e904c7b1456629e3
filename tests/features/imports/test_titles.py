"""A table's title gives the turn, or is asked about. Model-written."""

import pytest

from app.engine import Refused
from app.features.imports.grids import MOST_CHARACTERS
from app.features.imports.openings import from_table
from app.features.imports.questions import Unanswered
from tests.features.imports.test_table_parser import RULES

TABLE = "Território;Dono;Exércitos\nBrasil;Ana;4\nChina;Bruno;5\n"
LIST = "Ana: Brasil 4\nBruno: China 5\n"
GROUPS = "Ana\nBrasil 4\nBruno\nChina 5\n"


def window(text, answers=None):
    opening = from_table(text, RULES, answers)
    assert opening.players == ["Ana", "Bruno"]
    found = RULES.status(opening.state).window
    return found.name, found.turn


@pytest.mark.parametrize("body", [TABLE, LIST, GROUPS])
@pytest.mark.parametrize(
    ("title", "meant"),
    [
        ("Day 7", ("day", 7)),
        ("[b]DIA 07[/b]", ("day", 7)),
        ("## Turno 4", ("day", 4)),
        ("=== Día 12 ===", ("day", 12)),
        ("7º dia", ("day", 7)),
        ("Giorno: 7", ("day", 7)),
        ("Guerra 12 - Noite 3", ("night", 3)),
        ("Dia 25/12", ("day", 1)),
        ("Dia 25 de dezembro", ("day", 1)),
        ("Day 7\nTurn: 8", ("day", 8)),
    ],
)
def test_a_title_sets_the_turn(title, meant, body):
    assert window(f"{title}\n{body}") == meant


@pytest.mark.parametrize("title", ["Mapa depois do dia 7", "Day 6\nDay 7", "Prazo: dia 7"])
def test_a_doubtful_turn_is_asked(title):
    with pytest.raises(Unanswered) as asked:
        window(f"{title}\n{TABLE}")
    [question] = asked.value.open
    assert window(f"{title}\n{TABLE}", {question.key: "day 7"}) == ("day", 7)
    assert window(f"{title}\n{TABLE}", {question.key: "none"}) == ("day", 1)


def test_the_turn_after_the_named_one_is_offered():
    text = f"Situação após a noite 6:\n{LIST}"
    with pytest.raises(Unanswered) as asked:
        window(text)
    assert window(text, {asked.value.open[0].key: "turn 7"}) == ("day", 7)


def test_empty_cells_do_not_count_towards_the_limit():
    assert window(TABLE + (";" * 200 + "\n") * 600) == ("day", 1)


def test_the_chosen_column_gives_the_turn():
    text = "Territory;Player;Day 6;Day 7\nBrasil;Ana;3;4\nChina;Bruno;9;5"
    with pytest.raises(Unanswered) as asked:
        window(text)
    assert window(text, {asked.value.open[0].key: "4"}) == ("day", 7)


def test_a_long_text_is_refused_with_the_limit():
    with pytest.raises(Refused) as refused:
        window(("junk " * 200 + "\n") * 990)
    assert refused.value.reason.params == {"max_length": MOST_CHARACTERS}
