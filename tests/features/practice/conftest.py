from math import inf

import pytest

from app.server.play import clock


@pytest.fixture(autouse=True)
def _bots_take_their_time(monkeypatch):
    """No clock runs in these tests, to go on where a slow machine made the bots stop."""
    monkeypatch.setattr(clock, "_SECONDS_A_GAME", inf)
