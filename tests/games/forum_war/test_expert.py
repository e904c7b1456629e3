"""The expert bot."""

from random import Random

import pytest

from app.bots import decide
from app.bots.simulation import Simulation
from app.engine import Mode
from app.games import bind
from app.games.forum_war.bot.expert import search
from app.games.forum_war.bot.expert.rehearsal import Rehearsal
from app.referee.inputs import Close
from tests.games.forum_war.support import ANA, BRUNO, TERRITORIES, Scenario
from tests.games.forum_war.test_properties import HOUSE_RULES
from tests.games.forum_war.test_settings import LINE

SOUTH = {"Ana": {"objective": "continents america-do-sul"}}


def orders(table, seat, verb=None):
    given = decide("expert", table.game, table.state, seat, Mode.SEALED, Random(0))
    return [order for order in given if verb in (None, order.verb)]


def test_it_beats_the_smart_bot_from_either_seat():
    wins = 0
    for seed in range(10):
        bots = ["expert", "smart"] if seed % 2 == 0 else ["smart", "expert"]
        simulation = Simulation(bind("forum-war"), bots, seed)
        simulation.run()
        assert simulation.refused == 0
        wins += simulation.match.status.winners == (seed % 2,)
    assert wins >= 7


@pytest.mark.parametrize(
    ("settings", "seats"), [*((each, 5) for each in HOUSE_RULES), ({"board": LINE}, 2)]
)
def test_it_plays_any_house_rules_and_a_seed_gives_one_game(settings, seats):
    game, ends = bind("forum-war", settings | {"turn_limit": 7}), []
    for _ in range(2):
        simulation = Simulation(game, ["expert", "random", "smart", "expert", "smart"][:seats], 1)
        simulation.run()
        assert simulation.refused == 0
        ends.append(simulation.match.state)
    assert ends[0] == ends[1]


def test_its_orders_do_not_depend_on_others_secrets():
    secrets = [
        {"objective": "destroy Ana", "cards": ["uprising"], "war_points": 9},
        {"objective": "continents asia", "cards": ["ambush"]},
    ]
    ana = {"Ana": SOUTH["Ana"] | {"cards": ["uprising"], "war_points": 3}}
    one, other = (orders(Scenario(seats=ana | {"Bruno": each}), ANA) for each in secrets)
    assert one == other


def test_it_bombs_a_garrison_to_win_tonight():
    lands = TERRITORIES | {
        "argentina": {"owner": "Ana"},
        "colombia": {"owner": "Bruno", "armies": 20},
    }
    table = Scenario(territories=lands, seats={"Ana": SOUTH["Ana"] | {"cards": ["atomic-bomb"]}})
    table.match.step(Close({ANA: orders(table, ANA)}))
    table.close()
    assert table.state.winners == [ANA]


def test_it_keeps_its_card_for_the_battle_that_matters():
    lands = TERRITORIES | {
        "brasil": {"owner": "Ana", "armies": 9, "capital": True},
        "peru": {"owner": "Ana", "armies": 2},
        "colombia": {"owner": "Bruno", "armies": 20},
    }
    table = Scenario(territories=lands, seats={"Ana": SOUTH["Ana"] | {"cards": ["ambush"]}})
    table.close("", "attack 3 colombia > peru; attack 15 colombia > brasil")
    assert orders(table, ANA) == table.orders(ANA, "use ambush 2")


def test_it_buys_a_defence_card_when_a_rival_is_near():
    table = Scenario(seats={"Bruno": {"war_points": 2}})
    assert orders(table, BRUNO, "buy") == table.orders(BRUNO, "buy ambush")


@pytest.mark.parametrize(
    ("counters", "armies", "order"),
    [
        ("automatic", 1, "hold atomic-bomb"),
        ("automatic", 6, ""),
        ("armed", 1, ""),
        ("armed", 6, "counter atomic-bomb"),
    ],
)
def test_it_spends_a_shield_only_on_a_real_army(counters, armies, order):
    lands = {
        "argentina": {"owner": "Ana", "armies": 9, "capital": True},
        "peru": {"owner": "Ana", "armies": armies},
        "japao": {"owner": "Bruno", "capital": True},
    }
    seats = {"Ana": {"objective": "continents asia", "cards": ["atomic-bomb"]}}
    table = Scenario({"counters": counters, "neutral_armies": 0}, territories=lands, seats=seats)
    assert [*orders(table, ANA, "hold"), *orders(table, ANA, "counter")] == table.orders(ANA, order)


def test_it_invites_who_is_not_in_its_way_and_leaves_who_is():
    # It wants Caio's capital in Egypt, two steps away, but not one in Madagascar.
    assert orders(Scenario(seats=SOUTH), ANA, "ally") == []
    far = {"madagascar" if at == "egito" else at: land for at, land in TERRITORIES.items()}
    table = Scenario(territories=far, seats=SOUTH)
    assert orders(table, ANA, "ally") == table.orders(ANA, "ally Caio")
    lands = TERRITORIES | {"argentina": {"owner": "Ana"}}
    table = Scenario(territories=lands, seats={"Ana": SOUTH["Ana"] | {"allies": ["Bruno"]}})
    assert orders(table, ANA, "leave")
    assert [attack.target for attack in orders(table, ANA, "attack")] == ["colombia"]


def test_its_work_is_bounded_by_count(monkeypatch):
    places = list(bind("forum-war").settings.board.borders)
    lands = {
        place: {"owner": ["Ana", "Bruno"][n % 2], "armies": 30} for n, place in enumerate(places)
    }
    done, score = [], Rehearsal.score
    monkeypatch.setattr(
        Rehearsal, "score", lambda it, plan: done.append(it.work) or score(it, plan)
    )
    assert orders(Scenario(territories=lands), ANA, "attack")
    assert search.MOST_WORK < max(done) < 1.5 * search.MOST_WORK
