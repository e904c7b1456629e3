"""One Misago serves the whole run. Tests take turns at it, also from several xdist workers."""

import fcntl
import os
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache

import pytest

from app.features.forum.adapters.base import ApiForum
from app.features.forum.incoming import plan
from app.features.forum.incoming.plan import ForumSettings
from app.features.forum.outgoing import first_post, sender
from app.features.posts.pictures import map_png
from app.server.outbound import Network, OutboundSettings
from app.server.outbound.lookups import system_resolver
from tests.features.forum.misago.server import Misago


@contextmanager
def turn_at(forum):
    with (forum.folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


@pytest.fixture(scope="session")
def _misago(tmp_path_factory):
    """The worker that starts it also stops it, once no other is using it."""
    base = tmp_path_factory.getbasetemp()
    forum = Misago((base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "misago")
    forum.folder.mkdir(exist_ok=True)
    started = ExitStack()
    yield forum, started
    with turn_at(forum):
        started.close()


def use_real_forum(site, monkeypatch, host):
    """The site may reach only that host, and its clock becomes the wall's, as the forum's is."""

    def resolve(asked):
        assert asked == host
        return system_resolver(host)

    site.now = lambda: datetime.now(UTC)
    site.parts[Network] = Network(resolve)
    site.parts[OutboundSettings] = OutboundSettings(allowed_networks=",".join(resolve(host)))
    site.parts[ForumSettings] = ForumSettings(forum_poll_seconds=1)
    # Reads come sixty times as often as usual, and so does everything else.
    monkeypatch.setattr(ApiForum, "requests_per_minute", 60 * ApiForum.requests_per_minute)
    # A report and the first post show the same map, and drawing it is slow.
    draw = cache(lambda game_id, window: map_png(site, game_id, window))
    for module in (sender, first_post):
        monkeypatch.setattr(module, "map_png", lambda _, *which: draw(*which))


@pytest.fixture
def misago(site, _misago, monkeypatch):
    use_real_forum(site, monkeypatch, "127.0.0.1")
    # It shares our clock. With the usual slack, each poll would read earlier tests' conversations.
    monkeypatch.setattr(plan, "CLOCK_SLACK", timedelta(seconds=5))
    forum, started = _misago
    with turn_at(forum):
        if not forum.is_running:
            started.enter_context(forum.running())
        yield forum
