"""What holds in every seeded game."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from app.bots.simulation import Simulation
from app.engine import REFEREE, Effects
from app.games import bind
from app.games.forum_war.actions import Pick
from app.games.forum_war.plays import RECRUITS

HOUSE_RULES = [
    {},
    {"combat": "pairs", "rotate_list": True, "counters": "armed"},
    {"skip_idle_nights": True, "alliance_limit": 10, "event_price": 0},
    {"starting_armies": 0, "neutral_armies": 0, "base_income": 0, "event_cards": []},
]


@pytest.mark.parametrize("seats", range(2, 11))
def test_setup_gives_everyone_a_lone_capital_two_neighbours_and_a_fair_objective(seats):
    game = bind("forum-war")
    borders = game.settings.board.borders
    for seed in range(10):
        fx, rng = Effects.for_window(bytes([seed]), "", 0), Random(seed)
        state = game.setup(seats, fx)
        wishes = [rng.sample(borders[each], rng.randint(1, 2)) for each in state.first_capitals]
        game.close(state, {n: [Pick(territories=each)] for n, each in enumerate(wishes)}, fx)
        assert not any(a in borders[b] for a, b in combinations(state.capitals, 2))
        for seat, capital in enumerate(state.first_capitals):
            picked = set(state.lands(seat)) - {capital}
            assert len(picked) == 2
            assert picked <= set(borders[capital])
            assert state.seats[seat].objective.target != seat
        assert len({each.objective for each in state.seats}) == seats
        extra = [state.armies[capital] - 1 for capital in state.first_capitals]
        assert sum(state.armies.values()) == 3 * seats + 2 * (42 - 3 * seats) + sum(extra)
        assert (extra[0], extra[-1]) == (0, game.settings.late_armies)
        assert extra == sorted(extra)


def test_a_deck_too_small_for_the_table_is_dealt_again():
    game = bind("forum-war", {"objectives": ["destroy"]})
    for seed in range(20):
        state = game.setup(3, Effects.for_window(bytes([seed]), "", 0))
        assert all(each.objective.target not in (n, None) for n, each in enumerate(state.seats))


def army_change(event):
    data = event.data
    if event.kind == "played":
        return RECRUITS if data["card"] == "conscription" else -data["lost"]
    if event.kind == "battle":
        return -sum(data["lost"])
    return data["armies"] if event.kind == "deployed" else 0


def card_changes(event):
    data = event.data
    if event.kind == "battle":
        sides = zip((data["attacker"], data["defender"]), data["cards"], strict=True)
        return {seat: -len(cards) for seat, cards in sides}
    if event.kind in ("played", "countered"):
        return {data["seat"]: -1, data.get("by"): -1}
    return {data["seat"]: data["count"]} if event.kind == "bought" else {}


@pytest.mark.parametrize("settings", HOUSE_RULES, ids=lambda each: ",".join(each) or "default")
@pytest.mark.parametrize("seats", [3, 10])
def test_the_log_accounts_for_every_army_and_card(settings, seats):
    game = bind("forum-war", settings | {"turn_limit": 40})
    simulation = Simulation(game, (["random", "smart"] * 5)[:seats], seed=seats, all_stand=True)
    after = game.view(simulation.match.state, REFEREE)
    for given in simulation.inputs():
        events = simulation.step(given).events
        before, after = after, game.view(simulation.match.state, REFEREE)
        if before.phase == "setup":
            continue
        gained = sum(after.armies.values()) - sum(before.armies.values())
        assert gained == sum(map(army_change, events))
        hands = Counter(dict(enumerate(before.hand_sizes)))
        for event in events:
            hands.update(card_changes(event))
        assert after.hand_sizes == [0 if n in after.out else hands[n] for n in range(seats)]
        assert min(after.armies.values()) >= 0
        assert after.capitals == before.capitals
        assert after.out == [seat for seat in range(seats) if not after.lands(seat)]
        members = [seat for alliance in after.alliances for seat in alliance]
        assert len(members) == len(set(members) - set(after.out))
        largest = min(game.settings.largest_alliance(seats), len(after.living()) - 1)
        assert all(2 <= len(alliance) <= largest for alliance in after.alliances)
    assert len(after.winners) == 1
    assert simulation.refused == 0
