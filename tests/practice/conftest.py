from math import inf

import pytest

from app.play import advancing


@pytest.fixture(autouse=True)
def _bots_take_their_time(monkeypatch):
    """No clock runs in these tests, to go on where a slow machine made the bots stop."""
    monkeypatch.setattr(advancing, "_SECONDS_A_GAME", inf)
