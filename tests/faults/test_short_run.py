import pytest

from tests.faults.run import _repeats_and_gaps, run


@pytest.mark.parametrize("database", ["postgresql", "sqlite"])
def test_killed_processes_lose_and_repeat_nothing(database):
    outcome = run(database, kills=4)
    assert outcome.faults == []
    assert min(outcome.orders_acknowledged, outcome.phases_closed, outcome.posts) >= 3


def test_the_run_would_notice_a_repeat_or_a_gap():
    close = {"input": {"kind": "close"}}
    windows = [{}, {"number": 1, "commitment": "aa", "steps": [close, close]}, {}]
    assert list(_repeats_and_gaps({"windows": windows, "secret": "ff"}, ["aa", "aa"])) == [
        "phase 1 closed 2 times",
        "phase 1 was posted 2 times",
        "the ending was posted 0 times",
    ]
