from collections import Counter
from random import Random

import pytest

from app.bots import decide
from app.bots.simulation import Simulation
from app.engine import Mode
from app.games import bind
from app.referee.inputs import Close
from tests.games.risk_got.tables import Sitting, lands

each_game = pytest.mark.parametrize(
    ("mode", "pace"),
    [(mode, pace) for mode in ("skirmish", "dominion") for pace in ("day-night", "classic")],
)


def played(mode, pace, bots):
    simulation = Simulation(bind(f"risk-got-{mode}", {"pace": pace}), bots, seed=1, most_turns=100)
    simulation.run()
    assert simulation.refused == 0
    return simulation.match


@each_game
@pytest.mark.parametrize("seats", [3, 5])
def test_bots_finish_and_lose_no_card(mode, pace, seats):
    """The contract tests play with 2 and 7."""
    match = played(mode, pace, (["smart", "random"] * 3)[:seats])
    state, deck = match.state, match.state.decks["territory"]
    assert match.status.winners
    assert all(land.armies > 0 for land in state.lands.values())
    cards = deck.cards + deck.discards + [card for seat in state.seats for card in seat.cards]
    for court in getattr(state, "courts", ()):
        cards += court.levies + [c for each in court.drawn for c in each.others if c in state.lands]
    assert Counter(card for card in cards if card != "valar-morghulis") == Counter(
        list(state.lands)
    )


@each_game
@pytest.mark.parametrize("seat", [0, 1])
def test_smart_beats_random(mode, pace, seat):
    bots = ["smart" if each == seat else "random" for each in range(2)]
    assert played(mode, pace, bots).status.winners == (seat,)


def smart(sitting, mode=Mode.SEALED):
    orders = decide("smart", sitting.game, sitting.state, 0, mode, Random(0))
    return [order.to_data() for order in orders]


def test_it_goes_for_its_objective():
    territories = lands(
        winterfell=("Ana", 2), gulltown=("Ana", 1), pyke=("Ana", 1), tarth=("Bo", 9)
    )
    seats = {"Ana": {"objectives": ["ports-3"]}}
    sitting = Sitting("dominion", 2, {"territories": territories, "seats": seats})
    plan = smart(sitting)
    target = next(order["target"] for order in plan if order["verb"] == "attack")
    assert sitting.game.board("westeros").realms[target].port
    assert {"verb": "score", "objective": "ports-3"} in plan


def test_it_defends_a_threatened_seat_of_power():
    territories = lands(winterfell=("Ana", 1), tarth=("Ana", 5), barrowlands=("Bo", 9))
    sitting = Sitting("dominion", 2, {"territories": territories, "seats": {"Ana": {"points": 8}}})
    assert {"verb": "deploy", "armies": 1, "territory": "winterfell"} in smart(sitting)
    guard = {"verb": "guard", "card": "ned-stark", "place": "winterfell"}
    assert guard in smart(sitting, Mode.STANDING)


def cards_played(house, territories, mode=Mode.SEALED, **keys):
    """By the smart bot in one classic turn."""
    seats = {"Ana": {"house": house, "gold": 2000, **keys}}
    sitting = Sitting("dominion", 2, {"territories": territories, "seats": seats})
    simulation = Simulation(sitting.game, ["smart", "smart"])
    simulation.match, events = sitting.match, []
    if mode is Mode.SEALED:
        events = simulation.step(Close({0: simulation._decide(0, mode)})).events
    else:
        events = [each for act in simulation._live([0]) for each in simulation.step(act).events]
    assert simulation.refused == 0
    return [each.data["card"] for each in events if each.kind == "played"]


NORTH = ["winterfell", "the_gift", "karhold", "the_dreadfort", "skagos", "widows_watch"]
REAR = lands(**dict.fromkeys(NORTH, ("Ana", 1)), barrowlands=("Bo", 40)) | lands(
    skagos=("Ana", 5), karhold=("Ana", 5)
)
COAST = lands(pyke=("Ana", 9), sunspear=("Bo", 1))


@pytest.mark.parametrize("mode", [Mode.SEALED, Mode.LIVE])
@pytest.mark.parametrize(
    ("card", "house", "territories", "maester"),
    [
        ("jon-snow", "stark", REAR, []),
        ("ellaria-sand", "martell", REAR, []),
        ("tyrion-lannister", "lannister", REAR, []),
        ("coastal-raid", "martell", COAST, ["coastal-raid"]),
    ],
)
def test_it_plays_the_cards_that_need_a_plan(card, house, territories, maester, mode):
    assert card in cards_played(house, territories, mode, maester=maester)


def test_it_withdraws_armies_that_cannot_hold():
    territories = lands(winterfell=("Ana", 1), the_neck=("Ana", 4), barrowlands=("Bo", 9))
    position = {"territories": territories, "seats": {"Ana": {"maester": ["withdraw"]}}}
    guard = {"verb": "guard", "card": "withdraw", "place": "the-neck"}
    assert guard in smart(Sitting("dominion", 2, position), Mode.STANDING)
