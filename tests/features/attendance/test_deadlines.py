"""Local hours, days off, grace and extensions."""

from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from app.engine import Refused, validated
from app.server.play.loaded_game import lock_game
from app.server.play.options import Options
from app.server.play.timetable import Timetable, ZoneInfo, days_in
from tests.support.moderating import attend, deadline, moderate, roll, told, without

both = pytest.mark.both_databases


def deadlines(table, count):
    found = []
    for _ in range(count):
        found.append(deadline(table)[5:16])
        table.site.now.time = datetime.fromisoformat(deadline(table)) + timedelta(seconds=3)
        table.time_out()
    return found


@both
@pytest.mark.parametrize(
    ("zone", "start", "expected"),
    [
        ("Europe/Rome", "2027-03-26T20:00Z", ["03-27T20:00", "03-28T19:00", "03-29T19:00"]),
        ("Europe/Rome", "2027-10-29T19:00Z", ["10-30T19:00", "10-31T20:00", "11-01T20:00"]),
        # São Paulo last changed its clocks in 2018, and at midnight.
        ("America/Sao_Paulo", "2018-11-03T00:00Z", ["11-04T00:00", "11-04T23:00", "11-05T23:00"]),
    ],
)
def test_a_fixed_hour_follows_summer_time(new_table, clock, zone, start, expected):
    clock.time = datetime.fromisoformat(start)
    table = new_table(players=2, day="24h", hour="21:00", timezone=zone)
    assert deadlines(table, 3) == expected
    assert "21:00" in table.moderator.get(f"{table.path}/export", format="text").text


@both
def test_a_length_without_an_hour_stays_exact_across_summer_time(new_table, clock):
    clock.time = datetime(2027, 3, 27, 20, tzinfo=UTC)
    assert deadline(new_table(players=2, timezone="Europe/Rome")) == "2027-03-28T20:00:00Z"


@both
def test_after_an_extension_later_phases_return_to_the_usual_hour(new_table):
    table = new_table(players=2, hour="12:00")
    moderate(table, "extend", by="3h")
    assert deadlines(table, 2) == ["03-02T15:00", "03-04T12:00"]
    moderate(table, "extend", by="10h")
    assert deadlines(table, 2) == ["03-05T22:00", "03-08T12:00"]


def test_the_clock_stands_still_at_weekends_and_on_holidays(new_table, clock):
    clock.advance(days=4)
    table = new_table(players=2, hour="12h", skip_weekends=True, holidays="2027-03-09..2027-03-10")
    assert deadlines(table, 3) == ["03-08T12:00", "03-12T12:00", "03-15T12:00"]


def test_a_phase_always_has_its_length_of_working_time():
    rng = Random(0)
    for _ in range(300):
        zone = ZoneInfo(rng.choice(["Europe/Rome", "America/Santiago", "Australia/Lord_Howe"]))
        table = Timetable(zone, None, True, days_in("2027-03-25..2027-04-06"))
        start = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(minutes=rng.randrange(500_000))
        length = timedelta(minutes=rng.randrange(1, 20_000))
        end = table.deadline(start, length)
        assert table.between(start, end) == length
        assert (end - timedelta(seconds=1)).astimezone(zone).weekday() < 5


@pytest.mark.parametrize(
    ("key", "plain", "spellings", "faulty"),
    [
        ("hour", "21:00", ["21", " 21h", "21h00", "9 PM", "21.00"], ["24:00", "13pm", "9:60"]),
        ("timezone", "Europe/Rome", ["europe/rome ", "Rome"], ["../etc", "Mars"]),
        (
            "holidays",
            "2027-01-02, 2027-12-24..2027-12-26",
            ["2027-12-24 – 2027-12-26;\n2027/1/2,"],
            ["24/12", "2027-02-30", "2027-03-02..2027-03-01", "2027-01-01..2029-01-01"],
        ),
    ],
)
def test_settings_are_read_as_people_type_them(key, plain, spellings, faulty):
    assert {getattr(validated(Options, {key: text}), key) for text in spellings} == {plain}
    for text in faulty:
        with pytest.raises(Refused, match=key):
            validated(Options, {key: text})


def test_grace_comes_once_and_ends_when_the_latecomer_is_ready(new_table):
    table = new_table(players=2, grace="2h")
    ana, bruno = table.players
    table.order(ana)
    table.time_out()
    assert (deadline(table), told(table)) == (
        "2027-03-02T14:00:00Z",
        ["A grace period of 2h for Bruno."],
    )
    table.order(bruno, ready=True)
    assert table.read()["phase"]["name"] == "day"
    table.time_out()
    table.time_out()
    assert table.read()["phase"]["name"] == "night"


def test_a_player_has_a_few_extensions(new_table):
    table = new_table(players=2, setup="6h")
    ana = table.players[0]
    attend(table, ana, "extend", left=2)
    attend(table, ana, "extend", 409, left=2)
    attend(table, ana, "extend")
    attend(table, ana, "extend", 409)
    assert deadline(table) == "2027-03-02T06:00:00Z"


@both
def test_no_orders_is_not_a_missed_turn(war):
    war.order(war.players[0], "")
    war.time_out()
    assert [seat["missed"] for seat in roll(war)["seats"]] == [0, 1, 1]


@both
def test_a_replacement_gets_time_and_the_old_player_loses_access(new_table, person, clock):
    table, zeca = new_table(public=False), person("Zeca")
    ana = table.players[0]
    objective, phase = table.read(ana)["me"]["objective"], table.read()["phase"]["id"]
    ana.page(table.path)
    clock.advance(hours=23, minutes=59)
    moderate(table, "replace", seat="Ana", name="Zeca")
    assert deadline(table) == "2027-03-02T23:59:00Z"
    assert table.read(zeca)["me"]["objective"] == objective
    for path in ("", "/orders", "/events", "/log", "/attendance"):
        ana.get(table.path + path, expect=404)
    ana.put(f"{table.path}/orders", expect=404, phase=phase, text="")
    ana.page(table.path, expect=404)


@both
def test_a_game_saved_by_an_older_release_continues(war, site, monkeypatch):
    war.order(war.players[0], "buy trenches")
    with lock_game(site, war.id) as loaded:
        kind, state = type(loaded.rules), dict(loaded.row.state)
        state["old_turn"] = state.pop("turn")
        loaded.row.state, loaded.row.options = state, {"seats": 3}

    def rename(saved):
        return {key.removeprefix("old_"): value for key, value in saved.items()}

    monkeypatch.setattr(kind, "upgrades", (*kind.upgrades, rename))
    monkeypatch.setattr(kind, "rules_version", kind.rules_version + 1)
    without(war, war.players[0])
    war.time_out()
    game = war.read(war.players[0])
    assert (game["phase"]["turn"], "trenches" in game["me"]["cards"]) == (2, True)
