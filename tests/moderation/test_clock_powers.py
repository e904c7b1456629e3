"""Pause, resume, extend, resolve and the phase lengths."""

import pytest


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
