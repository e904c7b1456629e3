"""What `guard_game` and `BrokenGame` blame on a game, and what they do not."""

from datetime import timedelta

import pytest
from sqlalchemy import text
from sqlalchemy.exc import IntegrityError

from app.i18n import msg
from app.server.db import skip_on_error
from app.server.play import loaded_game
from app.server.play.clock import change_game
from app.server.play.deadlines import reschedule
from app.server.play.loaded_game import read_game
from app.server.subprocesses.launcher import Busy
from app.worker import tick


def test_a_game_that_cannot_even_be_paused_stops_no_other_clock(new_table, site, clock):
    broken, sound = new_table(), new_table()
    tick(site)
    with site.db.write() as session:
        session.execute(text("UPDATE games SET deadline = 'x' WHERE id = :id"), {"id": broken.id})
    clock.advance(hours=5)
    tick(site)
    with read_game(site, sound.id) as game:
        assert game.row.deadline - clock() == timedelta(hours=24)
    sound.time_out()
    with read_game(site, sound.id) as game:
        assert game.row.window == 2


@pytest.mark.parametrize("error", [Busy(msg("Saved.")), IntegrityError("", (), Exception())])
def test_a_passing_error_while_loading_is_not_a_broken_game(war, site, monkeypatch, error):
    def fail(*_):
        raise error

    monkeypatch.setattr(loaded_game, "rules_of", fail)
    with pytest.raises(type(error)), read_game(site, war.id) as game:
        game.check()


def test_a_change_advances_the_game_after_a_savepoint_was_rolled_back(war, site):
    with change_game(site, war.id) as game:
        for seat in game.seats:
            seat.ready = True
        reschedule(game)
        with skip_on_error("a test", game.session):
            game.row.title = "half done"
            game.session.flush()
            raise ValueError
    assert (war.read()["phase"]["name"], war.read()["title"]) == ("night", "The War")


def test_json_nested_too_deeply_pauses_only_its_game(new_table, site):
    broken, sound = new_table(), new_table()
    with site.db.write() as session:
        values = {"id": broken.id, "state": "[" * 100_000}
        session.execute(text("UPDATE games SET state = :state WHERE id = :id"), values)
    sound.time_out()
    with read_game(site, broken.id) as game:
        assert game.row.status == "paused"
    assert sound.read()["phase"]["id"] == 2
