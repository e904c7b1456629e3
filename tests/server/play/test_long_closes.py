"""A long close is played with no lock held, and gives what it would have given under it."""

import pytest

from app.engine.dice import KeyedDice
from app.server.play import long_closes
from app.server.play.clock import advance_due_games
from app.server.play.history import steps_of
from app.server.play.loaded_game import lock_game, read_game
from tests.support.moderating import moderate


@pytest.fixture
def night(new_table, monkeypatch):
    """The Night before a battle of some 900 dice, which here count as many."""
    monkeypatch.setattr(long_closes, "DICE_UNDER_LOCK", 50)
    table = new_table(players=2, combat="pairs")
    brazil, colombia = ({"owner": name, "armies": 200} for name in ("Ana", "Bruno"))
    table.arrange(territories={"brasil": brazil, "colombia": colombia})
    table.order(table.players[0], "attack 199 brasil > colombia")
    table.time_out()
    return table


def expected_dice(table):
    with read_game(table.site, table.id) as game:
        window = game.row.window
        return window, [list(die) for die in game.match.step(long_closes.Close({})).rolled]


def stored_dice(table, window):
    with read_game(table.site, table.id) as game:
        [close] = [each for each in steps_of(game, window) if each.input["kind"] == "close"]
        return close.rolled


WAYS = {
    "deadline": lambda table: table.time_out(),
    "all ready": lambda table: [table.order(each, ready=True) for each in table.players],
    "moderator": lambda table: moderate(table, "resolve"),
}


@pytest.mark.both_databases
@pytest.mark.parametrize("way", WAYS)
def test_its_dice_are_rolled_outside_any_transaction(night, site, monkeypatch, way):
    (window, dice), roll, locked = expected_dice(night), KeyedDice.roll, []
    monkeypatch.setattr(
        KeyedDice, "roll", lambda *args: locked.append(site.db.is_in_session) or roll(*args)
    )
    WAYS[way](night)
    assert stored_dice(night, window) == dice
    assert sum(locked) <= 2 * 51 and locked.count(False) == len(dice) > 500


def test_it_is_played_again_if_the_game_changed_meanwhile(night, monkeypatch):
    long_work, expected = long_closes.long_work, []

    def edit_first():
        moderate(night, "edit", patch={"territories": {"colombia": {"armies": 90}}})
        expected.extend(expected_dice(night))
        return long_work()

    monkeypatch.setattr(long_closes, "long_work", edit_first)
    moderate(night, "resolve")
    assert stored_dice(night, expected[0]) == expected[1]


def test_other_due_games_close_first(night, new_table, clock, monkeypatch):
    other, long_work, seen = new_table(), long_closes.long_work, []
    phase = other.read()["phase"]["id"]
    monkeypatch.setattr(
        long_closes, "long_work", lambda: seen.append(other.read()["phase"]["id"]) or long_work()
    )
    other.time_out()
    assert seen == [phase + 1]


def test_a_game_that_falls_due_during_one_closes_at_once(night, new_table, site, monkeypatch):
    other, long_work, seen = new_table(), long_closes.long_work, []

    def meanwhile():
        with lock_game(site, other.id) as game:
            phase = game.row.window
            game.row.deadline = game.row.due_at = game.now
        seen.extend([advance_due_games(site), other.read()["phase"]["id"] - phase])
        return long_work()

    monkeypatch.setattr(long_closes, "long_work", meanwhile)
    night.time_out()
    assert seen == [1, 1]
