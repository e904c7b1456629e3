import json
from collections import Counter
from random import Random

import pytest

from app.bots import decide
from app.bots.simulation import Simulation
from app.engine import Effects, Mode, Refused
from tests.tiny_game import Bid, Forage, Forts, FortsSettings


def decisions(name, mode, kind=Forts, times=600):
    game, rng = kind(FortsSettings()), Random(0)
    state = game.setup(2, Effects.for_window(b"", "", 0))
    drafts = (decide(name, game, state, 1, mode, rng) for _ in range(times))
    return Counter(tuple(map(type, draft)) for draft in drafts)


def test_the_random_bot_orders_by_appeal():
    counts = decisions("random", Mode.SEALED)
    assert set(counts) == {(), (Bid,)}
    assert counts[(Bid,)] == pytest.approx(600 * 5 / 6, abs=30)


def test_the_caretaker_gives_only_defensive_orders():
    assert set(decisions("caretaker", Mode.SEALED)) == {()}
    assert (Forage,) in decisions("caretaker", Mode.LIVE)


def test_the_smart_bot_is_the_random_one_where_a_game_has_none():
    assert decisions("smart", Mode.SEALED) == decisions("random", Mode.SEALED)


def test_an_unknown_bot_is_refused():
    with pytest.raises(Refused, match="“clever” is not a known bot"):
        decisions("clever", Mode.SEALED)


def test_only_a_game_that_has_an_expert_offers_one(warpost):
    with pytest.raises(Refused, match="has no expert bot"):
        decisions("expert", Mode.SEALED)
    (game,) = lines(warpost("simulate", "forum-war", "--bots", "expert,smart", "--max-turns", 2))
    assert game["refused"] == 0


class Greedy(Forts):
    def smart_orders(self, desk):
        assert list(desk.look().secrets) == [desk.seat]
        return [Bid(coins=99, fort="keep")]


def test_a_simulation_counts_refused_orders():
    simulation = Simulation(Greedy(FortsSettings(days=2)), ["smart", "smart"])
    simulation.run()
    assert simulation.refused == 2 * 2 * 2  # Days, seats, and a standing and a live order each.


def lines(done):
    assert done.exit_code == 0
    return [json.loads(line) | {"seconds": 0} for line in done.stdout.splitlines()]


def test_a_seed_always_gives_the_same_game(warpost):
    options = ["simulate", "forts", "--players", 4, "--set", "days=7", "--set", "day=2h"]
    games = lines(warpost(*options, "--games", 9, "--seed", 5))
    assert [(game["seed"], game["turns"], game["refused"]) for game in games] == [
        (seed, 7, 0) for seed in range(5, 14)
    ]
    assert len({tuple(game["winners"]) for game in games}) > 1
    assert lines(warpost(*options, "--seed", 9)) == [games[4]]


def test_a_long_game_is_cut_off_and_its_record_verifies(warpost, tmp_path):
    (game,) = lines(warpost("simulate", "forts", "--max-turns", 1, "--records", tmp_path))
    assert (game["finished"], game["winners"]) == (False, [])
    assert warpost("verify", tmp_path / "forts-0.json").exit_code == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("chess", "There is no game “chess”"),
        ("forts --players 9", "2 to 4 players, not 9"),
        ("forts --bots clever", "There is no bot “clever”"),
        ("forts --bots expert", "has no expert bot. Its bots are random, caretaker, and smart."),
        ("forts --players 3 --bots random,smart", "2 bots for 3 players"),
        ("forts --set days", "KEY=VALUE"),
        ("forts --set days=many", "days: This must be a whole number."),
    ],
)
def test_bad_options_exit_2(warpost, options, cause):
    done = warpost("simulate", *options.split())
    assert done.exit_code == 2
    assert cause in done.stderr
