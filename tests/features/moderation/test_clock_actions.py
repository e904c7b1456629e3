"""Pause, resume, extend, resolve and the phase lengths."""

import pytest

from tests.support.moderating import deadline, log, moderate, roll


def test_a_moderator_pauses_extends_resumes_and_resolves(war, clock):
    path = f"{war.path}/moderation"
    assert war.moderator.post(path, expect=200, action="pause").json()["status"] == "paused"
    clock.advance(days=1)
    war.moderator.post(path, action="extend", by="90m")
    game = war.moderator.post(path, action="resume").json()
    assert game["phase"]["deadline"] == "2027-03-04T13:30:00Z"
    assert war.moderator.post(path, action="resolve").json()["phase"]["name"] == "night"


@pytest.mark.parametrize("action", ["pause", "resume", "extend", "resolve"])
def test_only_a_moderator_may(war, person, action):
    war.players[0].post(f"{war.path}/moderation", expect=403, action=action)
    person().post(f"{war.path}/moderation", expect=401, action=action)


def test_each_action_is_logged_with_its_reason(war, person):
    moderate(war, "extend", by="2h", reason="<b>Ana</b> is ill 🤒")
    [entry] = log(war, person())
    assert (entry["action"], entry["by"], entry["detail"]) == ("extend", "Mod", {"by": "2h"})
    assert "&lt;b&gt;Ana&lt;/b&gt; is ill 🤒" in person().page(f"{war.path}/log")


def test_a_resolve_sent_twice_closes_one_phase_and_nobody_misses_a_turn(war):
    phase = war.read()["phase"]["id"]
    moderate(war, "resolve", phase=phase)
    moderate(war, "resolve", phase=phase, expect=409)
    assert war.read()["phase"]["id"] == phase + 1
    assert [seat["missed"] for seat in roll(war)["seats"]] == [0, 0, 0]


def test_new_lengths_begin_with_the_next_phase_and_a_holiday_at_once(war):
    moderate(war, "set_clock", settings={"night": "6 hours"})
    assert deadline(war) == "2027-03-03T12:00:00Z"
    moderate(war, "set_clock", settings={"holidays": "2027-03-02"})
    assert deadline(war) == "2027-03-04T12:00:00Z"
    war.time_out()
    assert deadline(war) == "2027-03-04T18:00:00Z"


@pytest.mark.both_databases
def test_bad_requests_are_refused_and_change_nothing(war):
    before = war.read()
    deep = {}
    for _ in range(100):
        deep = {"seats": deep}
    for action, more in [
        ("explode", {}),
        ("extend", {}),
        ("extend", {"by": "soon"}),
        ("pause", {"reason": "a\0b"}),
        ("pause", {"reason": "a" * 501}),
        ("set_clock", {"settings": {"dice": "manual"}}),
        ("set_clock", {"settings": {"day": None}}),
        ("set_clock", {"settings": {"timezone": "Mars\0"}}),
        ("replace", {"seat": 10**30}),
        ("replace", {"seat": "Ana", "name": "\0"}),
        ("end", {"winners": ["Nobody"]}),
        ("edit", {"patch": {"territories": 5}}),
        ("edit", {"patch": {"territories": {"brasil": {"owner": "\0"}}}}),
        ("edit", {"patch": {"territories": {"brasil": {"armies": -1}}}}),
        ("edit", {"patch": {"turn": deep}}),
        ("edit", {"patch": {}}),
    ]:
        assert moderate(war, action, expect=422, **more)["detail"]
    moderate(war, "rollback", to=10**30, expect=404)
    assert (war.read(), log(war)) == (before, [])


def test_rules_that_raise_on_resolving_pause_the_game(war, monkeypatch):
    monkeypatch.setattr("app.games.forum_war.game.ForumWar.close", lambda *_: {}["a secret"])
    assert "secret" not in moderate(war, "resolve", expect=409)["detail"]
    assert war.moderator.get("/moderation").json()[0]["needs"] == ["fault"]
