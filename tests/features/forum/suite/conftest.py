"""`forum` is each stand-in, Misago, and the real forum in WARPOST_TEST_FORUM."""

import json
import os
from contextlib import closing
from datetime import timedelta
from urllib.parse import urlsplit

import httpx
import pytest

from app.features.forum.adapters.base import ApiForum, ForumError
from app.features.forum.outgoing import sender
from app.i18n import msg
from tests.features.forum.bridge import BOARDS
from tests.features.forum.misago.fixtures import use_real_forum
from tests.features.forum.suite.forums import RealForum, StandIn

GIVEN = json.loads(os.environ.get("WARPOST_TEST_FORUM") or "null")


def pytest_generate_tests(metafunc):
    if "forum" in metafunc.fixturenames:
        stand_ins = getattr(metafunc.module, "STAND_INS", BOARDS)
        # Its members may have to wait minutes between posts.
        given = [pytest.param("given", marks=pytest.mark.timeout(7200))] if GIVEN else []
        metafunc.parametrize("kind", [*stand_ins, "misago", *given])


@pytest.fixture
def forum(request, kind, site, monkeypatch):
    if kind in BOARDS:
        yield StandIn(request.getfixturevalue("board"))
        return
    if kind == "misago":
        given = request.getfixturevalue("misago").new_thread()
    else:
        use_real_forum(site, monkeypatch, urlsplit((given := GIVEN)["address"]).hostname)
    monkeypatch.setattr(sender, "SETTLE_TIME", timedelta(seconds=1))
    with closing(RealForum(given)) as forum:
        yield forum


class Faults:
    """Failures between the bot and its forum. Members' requests are spared."""

    def __init__(self):
        self.is_down = self.loses_cookies = False
        self.answers_to_lose = 0

    def exchange(self, send, forum, method, url, **request):
        if self.is_down:
            return httpx.Response(502, html="Bad Gateway", request=httpx.Request(method, url))
        if self.loses_cookies:
            self.loses_cookies = False
            forum.http.cookies.clear()
        response = send(forum, method, url, **request)
        # Only a post or a message has a reference.
        is_made = method == "POST" and response.status_code < 400 and "WP" in repr(request)
        if self.answers_to_lose and is_made:
            self.answers_to_lose -= 1
            raise ForumError(msg("The other server could not be reached."), unsure=True)
        return response


@pytest.fixture
def faults(monkeypatch):
    faults, send = Faults(), ApiForum.exchange

    def exchange(forum, *place, **request):
        if forum.login.site:
            return faults.exchange(send, forum, *place, **request)
        return send(forum, *place, **request)

    monkeypatch.setattr(ApiForum, "exchange", exchange)
    return faults
