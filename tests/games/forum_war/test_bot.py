"""The smart bot."""

from random import Random

import pytest

from app.bots import decide
from app.bots.simulation import Simulation
from app.engine import Mode
from app.games import bind
from tests.games.forum_war.support import ANA, BRUNO, CAIO, TERRITORIES, Scenario


def orders(table, seat, verb, mode=Mode.SEALED):
    given = decide("smart", table.game, table.state, seat, mode, Random(0))
    return [order for order in given if order.verb == verb]


@pytest.mark.parametrize("seat", [0, 1])
def test_it_beats_random_from_either_seat(seat):
    bots = ["smart" if each == seat else "random" for each in range(2)]
    wins = 0
    for seed in range(20):
        simulation = Simulation(bind("forum-war"), bots, seed)
        simulation.run()
        wins += simulation.match.status.winners == (seat,)
    assert wins >= 19


@pytest.mark.parametrize(
    ("objective", "target"), [("continents africa", "argelia"), ("destroy Bruno", "colombia")]
)
def test_it_pursues_its_objective(objective, target):
    table = Scenario(seats={"Ana": {"objective": objective}})
    assert [attack.target for attack in orders(table, ANA, "attack")] == [target]


def test_it_keeps_enough_in_a_threatened_capital():
    lands = TERRITORIES | {
        "brasil": {"owner": "Ana", "armies": 3, "capital": True},
        "colombia": {"owner": "Bruno", "armies": 7},
    }
    table = Scenario(territories=lands, seats={"Ana": {"objective": "continents africa"}})
    given = [*orders(table, ANA, "attack"), *orders(table, ANA, "move")]
    assert table.presenter.preview(table.view(ANA), given)["brasil"] == 7


def test_it_buys_plays_and_uses_cards():
    lands = TERRITORIES | {"colombia": {"owner": "Bruno", "armies": 9}}
    seats = {"Ana": {"war_points": 2, "cards": ["atomic-bomb"]}, "Bruno": {"cards": ["ambush"]}}
    table = Scenario(territories=lands, seats=seats)
    assert orders(table, ANA, "buy")
    assert orders(table, ANA, "play") == table.orders(ANA, "play atomic-bomb colombia")
    table.close("attack 4 brasil > colombia")
    assert orders(table, BRUNO, "use") == table.orders(BRUNO, "use ambush 1")


def test_a_stand_in_leaves_the_standing_orders_alone():
    table = Scenario()
    table.stand(ANA, "if attacked use bunker")
    assert orders(table, ANA, "if-attacked", Mode.STANDING) == table.game.standing(table.state, ANA)


@pytest.mark.parametrize(("counters", "armed"), [("automatic", ""), ("armed", "counter uprising")])
def test_it_arms_a_spare_card_only_where_it_must(counters, armed):
    table = Scenario({"counters": counters}, seats={"Caio": {"cards": ["uprising"]}})
    assert orders(table, CAIO, "counter") == table.orders(CAIO, armed)
