from math import inf

import pytest

from app.server.play import clock


@pytest.fixture(autouse=True)
def _no_time_limit_for_bots(monkeypatch):
    """No worker runs in these tests to resume bots that a slow machine has cut short."""
    monkeypatch.setattr(clock, "_SECONDS_A_GAME", inf)
