"""Long work pauses for other requests, but not for ever."""

from contextvars import Context

import pytest

from app.orders.budget import Budget
from app.server.limits import long_work as module
from app.server.limits.long_work import long_work, request_began, request_ended


class Time:
    now = slept = 0.0

    def sleep(self, seconds):
        self.now += seconds
        self.slept += seconds


@pytest.fixture
def time(monkeypatch):
    time = Time()
    monkeypatch.setattr(module, "monotonic", lambda: time.now)
    monkeypatch.setattr(module, "sleep", time.sleep)
    monkeypatch.setattr(module, "_arrivals", {})
    return time


def pause_after(time, seconds):
    time.now += seconds
    before = time.slept
    Budget().spend(1)
    return time.slept - before


def test_it_pauses_only_while_another_request_is_recent(time):
    other = Context()
    request_began()
    with long_work():
        assert pause_after(time, 0.05) == 0
        time.now += 1
        other.run(request_began)
        assert pause_after(time, 0) == pytest.approx(0.1, abs=0.005)
        other.run(request_began)
        other.run(request_ended)
        assert pause_after(time, 0) == 0
    other.run(request_began)
    assert pause_after(time, 0) == 0


def test_short_work_never_pauses_and_long_work_keeps_a_quarter_of_its_speed(time):
    with long_work():
        Context().run(request_began)
        assert pause_after(time, 0.004) == 0
        for _ in range(100):
            Context().run(request_began)
            pause_after(time, 0.01)
    assert time.slept == pytest.approx(3.05, abs=0.02)
