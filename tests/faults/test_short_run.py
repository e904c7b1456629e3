import pytest

from tests.faults.run import _not_sent_once, _repeats_and_gaps, run


@pytest.mark.real_processes
@pytest.mark.parametrize("database", ["postgresql", "sqlite"])
def test_killed_processes_lose_and_repeat_nothing(database):
    outcome = run(database, kills=4)
    assert outcome.faults == []
    assert min(outcome.orders_acknowledged, outcome.phases_closed, outcome.posts) >= 3
    assert outcome.forum_orders >= 2


def test_the_run_would_notice_a_repeat_or_a_gap():
    close = {"input": {"kind": "close"}}
    windows = [{}, {"number": 1, "commitment": "aa", "steps": [close, close]}, {}]
    assert list(_repeats_and_gaps({"windows": windows, "secret": "ff"}, ["aa", "aa"])) == [
        "phase 1 closed 2 times",
        "phase 1 was posted 2 times",
        "the ending was posted 0 times",
    ]
    payloads = [{"reference": name, "parts": ["text"]} for name in ("WPA", "WPB", "WPC")]
    messages = zip(("sent", "sent", "failed"), payloads, strict=True)
    assert list(_not_sent_once(messages, ["WPAP1", "WPBP1", "WPBP1"])) == [
        "WPBP1 was posted 2 times",
        "WPC has failed",
        "WPCP1 was posted 0 times",
    ]
