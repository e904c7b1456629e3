from pathlib import Path
from typing import get_args

import pytest

from app.engine import Refused
from app.games import bind
from app.games.risk_got.dominion.effects import AnyEffect
from app.games.risk_got.dominion.objectives import Kind
from tests.games.risk_got.tables import Sitting, lands

CASES = {path.stem for path in (Path(__file__).parents[2] / "cases/risk-got-dominion").iterdir()}
SETTINGS = bind("risk-got-dominion").settings


def test_the_decks_are_whole():
    sizes = len(SETTINGS.characters), len(SETTINGS.maester_deck), len(SETTINGS.objectives)
    assert sizes == (28, 40, 36)


def test_every_effect_card_and_kind_of_objective_has_a_case():
    used = {type(effect) for card in SETTINGS.cards.values() for effect in card.effects}
    assert used == set(get_args(get_args(AnyEffect)[0]))
    assert {f"card-{card}" for card in SETTINGS.cards} <= CASES
    tried = {each.kind for each in SETTINGS.objectives if f"objective-{each.id}" in CASES}
    assert tried == set(get_args(Kind))


def test_an_objective_that_the_board_cannot_meet_is_left_out():
    objectives = [{"id": f"c{n}", "kind": "castles", "count": n, "points": 1} for n in (14, 15)]
    position = {"territories": lands(myr=("Ana", 1), lys=("Bo", 1))}
    sitting = Sitting("dominion", 2, position, objectives=objectives)
    assert sitting.state.decks["objective"].cards == ["c14"]


def test_discarded_objectives_return_but_maester_cards_do_not():
    seats = {"Ana": {"gold": 900, "maester": ["theft"]}, "Bo": {"gold": 100}}
    position = {"territories": lands(myr=("Ana", 1), lys=("Bo", 1)), "seats": seats}
    position["discards"] = {"objective": ["only"]}
    decks = {
        "objectives": [{"id": "only", "kind": "gold", "count": 9000, "points": 1}],
        "maester": [SETTINGS.cards["theft"].model_dump()],
    }
    sitting = Sitting("dominion", 2, position, **decks)
    sitting.close("play theft; buy objective")
    assert sitting.state.courts[0].objectives == ["only"]
    assert sitting.state.spent == ["theft"]
    with pytest.raises(AssertionError, match="0 cards left"):
        sitting.orders(1, "buy maester 1")


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ({"effects": []}, "needs an effect or a text"),
        ({"effects": [{"kind": "trap"}]}, "cannot work at its moment"),
        ({"effects": [{"kind": "starve"}, {"kind": "slay"}]}, "Only one effect"),
        ({"id": "pyke", "text": "Anything."}, "used twice"),
    ],
)
def test_an_unsound_card_is_refused(card, cause):
    card = {"id": "mine", "price": 100, "when": "before-invasions", **card}
    with pytest.raises(Refused, match=cause):
        bind("risk-got-dominion", {"maester": [card]})


def test_free_text_is_shown_when_its_card_is_played():
    card = {"id": "raven", "price": 0, "when": "any-time", "text": "Ask {a} question."}
    position = {"territories": lands(myr=("Ana", 1), lys=("Bo", 1))}
    position["seats"] = {"Ana": {"maester": ["raven"]}}
    sitting = Sitting("dominion", 2, position, maester=[card])
    assert "Ana plays raven for 0 gold: “Ask {a} question.”" in sitting.report(
        sitting.close("play raven")
    )
