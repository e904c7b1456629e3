"""A cached response is never stale, and never another caller's."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import update
from starlette.testclient import TestClient

from app.main import create_app
from app.server.auth.credentials import TOKEN, issue_credential, revoke
from app.server.auth.models import Account
from app.server.db import Database
from app.server.site import Site
from app.server.web import context, response_cache
from app.server.web.batcher import Batcher
from tests.support.moderating import moderate


@pytest.fixture
def elsewhere(site):
    """Reads through another process's caches and connections."""
    other = Site(site.config, Database(site.config.database_url), site.now, wiring=site.wiring)
    with TestClient(create_app(other)) as client:

        def get(path, token=None, **headers):
            headers |= {"Authorization": f"Bearer {token}"} if token else {}
            first, again = (client.get(f"/api/v1{path}", headers=headers) for _ in range(2))
            assert (first.content, first.headers) == (again.content, again.headers)
            return again

        yield get
    other.db.close()


@pytest.mark.parametrize("path", ["", "/events", "/export", "/map.svg", "/feed.atom"])
def test_a_second_read_asks_only_for_the_version_and_the_token(war, person, statements, path):
    for who, asked in ((person(), 1), (war.players[0], 2)):
        who.get(war.path + path)
        assert len(statements(lambda who=who: who.get(war.path + path))) == asked
        assert not any("state" in each for each in statements(lambda w=who: w.get(war.path + path)))


@pytest.mark.both_databases
def test_each_caller_has_their_own_response_and_sees_each_change_at_once(war, elsewhere):
    ana, bruno, _ = war.players
    for seat, who in enumerate((ana, bruno)):
        assert elsewhere(war.path, who.token).json()["me"]["seat"] == seat
    assert "me" not in elsewhere(war.path).json()
    war.order(ana, "", ready=True)
    assert elsewhere(war.path, ana.token).json()["me"]["ready"]
    assert "Hear ye" not in elsewhere(f"{war.path}/export").text
    war.moderator.put(f"{war.path}/letterhead", header="Hear ye")
    assert "Hear ye" in elsewhere(f"{war.path}/export").text
    before = elsewhere(war.path).json()["phase"]["id"]
    war.time_out()
    assert elsewhere(war.path).json()["phase"]["id"] > before


@pytest.mark.both_databases
def test_access_ends_at_once_in_every_process(new_table, site, clock, elsewhere):
    table = new_table(players=4, public=False)
    ana, bruno, carla, davi = table.players
    brief = issue_credential(site, davi.id, TOKEN, life=timedelta(minutes=1))

    def suspend_carla():
        with site.db.write() as session:
            session.execute(update(Account).filter_by(id=carla.id).values(status="suspended"))

    for token, end, status in (
        (ana.token, lambda: revoke(site, ana.token), 401),
        (bruno.token, lambda: moderate(table, "replace", seat="Bruno"), 404),
        (carla.token, suspend_carla, 401),
        (brief, lambda: clock.advance(minutes=1), 401),
    ):
        paths = (table.path, f"{table.path}/export")
        assert [elsewhere(path, token).status_code for path in paths] == [200, 200]
        end()
        assert [elsewhere(path, token).status_code for path in paths] == [status, status]


def test_cookies_languages_and_encodings_are_cached_separately(war, site, elsewhere, monkeypatch):
    monkeypatch.setattr(context, "LANGUAGES", ["en", "pt_BR"])
    monkeypatch.setattr(context, "preferred_language", lambda asked: asked or "en")
    for seat, who in enumerate(war.players):
        assert (
            elsewhere(war.path, cookie=f"warpost_session={who.session}").json()["me"]["seat"]
            == seat
        )
    for asked, sent in (("gzip", "gzip"), ("identity", None)):
        answer = elsewhere(war.path, **{"accept-encoding": asked})
        assert answer.headers.get("content-encoding") == sent
    ana, events = war.players[0], f"{war.path}/events"
    war.order(ana, "attack 3 brasil > colombia")
    war.time_out()
    assert "Colômbia" not in elsewhere(events, ana.token).text
    assert "Colômbia" not in elsewhere(events).text
    assert "Colômbia" in elsewhere(events, **{"accept-language": "pt_BR"}).text
    with site.db.write() as session:
        session.get_one(Account, ana.id).language = "pt_BR"
    assert "Colômbia" in elsewhere(events, ana.token).text


@pytest.fixture
def small_cache(monkeypatch):
    monkeypatch.setattr(response_cache, "MOST_BYTES", 20_000)


def test_the_oldest_response_is_evicted(small_cache, war, person, statements):
    def is_cached(number):
        return len(statements(lambda: person().get(f"{war.path}/export", n=number))) == 1

    assert not any(map(is_cached, range(12)))
    assert (is_cached(11), is_cached(0)) == (True, False)


def test_nobody_joins_a_batch_that_has_begun():
    begun, may_end, batches = threading.Event(), threading.Event(), []

    def work(items):
        batches.append(items)
        begun.set()
        may_end.wait()
        return [-item for item in items]

    async def ask():
        batcher = Batcher(work, most=2)
        first = batcher.submit(1)
        await asyncio.to_thread(begun.wait)
        later = [batcher.submit(item) for item in (2, 3, 4, 5)]
        later.pop(0).cancel()
        may_end.set()
        return await asyncio.gather(first, *later)

    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, ask()).result() == [-1, -3, -4, -5]
    assert batches == [[1], [2, 3], [4, 5]]
