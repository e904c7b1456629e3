from random import Random
from statistics import mean

import pytest

from app.bots.deciding import decide
from app.bots.simulation import Simulation
from app.engine import Mode
from app.games import bind
from app.games.dogs_of_war.actions import Push
from app.games.dogs_of_war.pieces import shipped


def played(settings, bots, seed):
    play = Simulation(bind("dogs-of-war", settings), bots, seed)
    play.run()
    assert play.refused == 0
    return play.match.status


@pytest.mark.parametrize("pace", ["day-night", "classic"])
def test_smart_beats_two_random_bots_from_any_seat(pace):
    wins = 0
    for seed in range(12):
        bots = ["smart" if seat == seed % 3 else "random" for seat in range(3)]
        wins += played({"pace": pace}, bots, seed).winners == (seed % 3,)
    assert wins >= 0.7 * 12


def test_a_game_takes_about_twelve_days():
    assert 11 <= mean(played({}, ["smart"] * 4, seed).turn for seed in range(4)) <= 14


def test_smart_stops_asking_for_what_is_sold_out():
    soldiers = {kind: {**each, "pile": 0} for kind, each in shipped("soldiers").items()}
    play = Simulation(bind("dogs-of-war", {"pace": "classic", "soldiers": soldiers}), ["smart"] * 3)
    steps = sum(1 for given in play.inputs() if play.step(given))
    assert play.match.status.winners
    assert steps < 4 * 3 * 7


def test_smart_pushes_the_house_whose_shields_it_holds(sit):
    battles = [
        {"houses": pair, "marker": -1, "captains": [{"house": pair[0], "player": "Ana"}]}
        for pair in (["harlow", "talbot"], ["hackett", "mallory"])
    ]
    for field, house in ((1, "harlow"), (2, "hackett")):
        ana = {"dog": "conqueror", "support": house, "shields": {house: 5}}
        table = sit(stage="outcome", battles=battles, seats={"Ana": ana})
        orders = decide("smart", table.game, table.match.state, 0, Mode.SEALED, Random(0))
        assert orders == [Push(battlefield=field)]
