"""Every way of moving a deadline keeps to one calendar."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from app.server.play import PAUSED, deadlines
from app.server.play.loaded_game import lock_game
from app.server.play.options import Options
from app.server.play.timetable import DAY
from tests.support.moderating import deadline, moderate, notices

ZONES = ("UTC", "America/Sao_Paulo", "Europe/Rome", "America/New_York", "Australia/Lord_Howe")
SECOND = timedelta(seconds=1)


def some_length(random):
    return timedelta(
        minutes=random.choice([random.randint(1, 1439), 1440, random.randint(1441, 9000)])
    )


def move_somehow(game, random):
    """Make one change, and return the working time that it should add."""
    timetable, length, since = deadlines.timetable_of(game), some_length(random), game.now
    way = random.choice(["extend", "resume", "outage", "minimum"])
    if way == "extend":
        deadlines.extend(game, length)
        return length
    if way == "minimum":
        left = timetable.between(game.now, game.row.deadline)
        deadlines.keep_time_left(game, length)
        return max(timedelta(), length - left)
    if way == "resume":
        deadlines.pause(game)
        assert game.row.status == PAUSED
    game.now += length
    if way == "resume":
        foreseen = deadlines.deadline_of(game)
        deadlines.resume(game)
        assert game.row.deadline == foreseen
    else:
        deadlines.credit_outage(game, since)
    return timetable.between(since, game.now)


def test_every_move_skips_days_off_and_only_a_long_one_keeps_the_hour(war, site):
    random = Random(21)
    with lock_game(site, war.id) as game:
        for _ in range(600):
            game.now = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(
                minutes=random.randrange(525600)
            )
            holiday = (game.now + DAY * random.randrange(5)).date()
            game.options = Options(
                hour=random.choice([None, "09:30", "21:00"]),
                timezone=random.choice(ZONES),
                skip_weekends=random.random() < 0.7,
                holidays=random.choice([None, str(holiday)]),
            )
            timetable = deadlines.timetable_of(game)
            deadlines.move_deadline(game, game.now, some_length(random))
            before = game.row.deadline
            owed = move_somehow(game, random)
            after = game.row.deadline
            gained = timetable.between(before, after)
            assert after >= before and after > game.now
            assert timetable.between(after - SECOND, after), "it ends on a day off"
            if timetable.hour and owed >= DAY:
                assert after.astimezone(timetable.zone).time() == timetable.hour
                assert owed - timedelta(hours=6) <= gained <= owed + timedelta(hours=25)
                left = timetable.between(game.now, after)
                assert 4 * left >= 3 * (left + owed - gained)
            else:
                assert gained == owed


@pytest.mark.both_databases
def test_a_game_resumed_before_the_weekend_ends_after_it(new_table, clock):
    clock.advance(days=2, hours=9)
    table = new_table(hour="21:00", skip_weekends=True, setup="24h")
    assert deadline(table) == "2027-03-04T21:00:00Z"
    moderate(table, "pause")
    clock.advance(hours=46)
    assert moderate(table, "resume")["phase"]["deadline"] == "2027-03-08T21:00:00Z"


def test_a_chosen_deadline_leaves_an_hour_or_a_quarter_of_the_phase(war, new_table):
    for at in (
        "2027-03-01T12:59:59Z",
        "0001-01-01T00:00:00+09:00",
        "9999-12-31T23:59:00-09:00",
        "2027-03-02T10:00",
    ):
        moderate(war, "set_deadline", at=at, expect=422)
    moderate(war, "set_deadline", at="2027-03-01T10:00:00-03:00")
    assert deadline(war) == "2027-03-01T13:00:00Z"
    assert "Monday, March 1, 2027, 13:00" in notices(war.players[0])
    quick = new_table(setup="40m", timezone="Europe/Rome")
    moderate(quick, "set_deadline", at="2027-03-01T12:09:00Z", expect=422)
    quick.moderator.submit(f"{quick.path}/moderate", action="set_deadline", at="2027-03-01T13:10")
    assert deadline(quick) == "2027-03-01T12:10:00Z"
    moderate(quick, "pause")
    moderate(quick, "set_deadline", at="2027-03-02T12:00:00Z", expect=409)
