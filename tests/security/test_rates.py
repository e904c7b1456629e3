import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from ipaddress import ip_network
from pathlib import Path

import anyio
import pytest
from fastapi import FastAPI, Request
from starlette.testclient import TestClient

from app.main import create_app
from app.server.limits import rates
from app.server.limits.concurrency import FILE_PARSING, FORUM_CALLS, PASSWORD_HASHING, queued
from app.server.limits.counters import RateLimited, delete_expired_counters, spend
from app.server.limits.models import RateCounter
from app.server.site import Site
from app.server.subprocesses import launcher
from tests.support.networks import MockNetwork
from tests.support.people import PASSWORD, Person

RATES = {name: rate for name, rate in vars(rates).items() if isinstance(rate, rates.Rate)}


@pytest.fixture
def limit(site, monkeypatch):
    """Turns the limits on, and lowers those named."""
    MockNetwork(site)

    def limit(**most):
        site.config.rate_limits = True
        for name, number in most.items():
            monkeypatch.setattr(rates, name, replace(RATES[name], most=number))

    return limit


def visitor_at(site, address, forwarded=None):
    """Calls the application in this process. The address is only a label."""
    visitor = Person(TestClient(create_app(site), client=(address, 1)))
    visitor.headers = {"X-Forwarded-For": forwarded} if forwarded else {}
    return visitor


def is_allowed(site, rate):
    try:
        spend(site, rate, "someone")
    except RateLimited:
        return False
    return True


@pytest.mark.both_databases
@pytest.mark.parametrize("batch", [1, 7])
def test_processes_share_one_count(site, clock, limit, batch):
    rate = rates.Rate("Test", 20, 1, batch)
    assert all(is_allowed(site, rate) for _ in range(30)), "limits are off"
    limit()
    processes = [Site(site.config, site.db, clock, wiring=site.wiring) for _ in range(3)]
    for _ in range(2):
        with ThreadPoolExecutor(6) as pool:
            assert sum(pool.map(lambda each: is_allowed(each, rate), processes * 25)) == 20
        clock.advance(seconds=60)
    delete_expired_counters(site)
    with site.db.read() as session:
        assert not session.query(RateCounter).count()


def test_orders_seldom_write_a_count_and_refusals_never(site, limit, monkeypatch):
    limit()
    writes, write = [], site.db.write
    monkeypatch.setattr(site.db, "write", lambda: writes.append(1) or write())
    assert sum(is_allowed(site, rates.CHANGES) for _ in range(5000)) == rates.CHANGES.most
    assert len(writes) == rates.CHANGES.most // rates.CHANGES.batch + 1


def test_each_costly_call_has_its_limit(war, person, limit, monkeypatch):
    ana, nobody, path = war.players[0], person(), war.path
    login = {"name": "Ana", "password": PASSWORD}
    board = ana.get(f"{path}/settings").json()["board"]
    first, last = board["territories"][0], board["territories"][-1]
    first["borders"].append(last["id"])
    last["borders"].append(first["id"])
    calls = {
        "SIGNUPS": [(nobody, "/accounts", login), (nobody, "page /signup", login)],
        "LOGINS": [(nobody, "/tokens", login), (nobody, "page /login", login)],
        "GUESSES": [(ana, "/me/deletion", login), (ana, "page /account/password", login)],
        "RESETS": [(nobody, "/password-resets", login), (nobody, "page /reset", login)],
        "GUESTS": [(nobody, "/practice", {}), (nobody, "page /practice", {})],
        "GAMES": [
            (ana, "/games", {"game": "forum-war", "title": "T"}),
            (ana, "page /new", {"game": "forum-war"}),
            (ana, "/practice", {}),
            (ana, f"{path}/sandboxes", {}),
        ],
        "CHANGES": [(ana, f"{path}/talk/public", {"text": "Hi"})],
        "ODDS": [(ana, f"{path}/odds", {"text": ""}), (ana, f"{path}/offers", {"text": ""})],
        "PICTURES": [(ana, "/maps/preview", {"board": board})],
        "UPLOADS": [(ana, "/imports/preview", {"text": ""}), (ana, "page /import", {})],
        "BALANCE_TESTS": [(ana, f"{path}/balance", {})],
    }
    assert ana.session
    for name, asked in calls.items():
        limit(**{name: 0})
        for who, target, body in asked:
            if target.startswith("page "):
                answer = who.browse("POST", target[5:], 429, data={"csrf": "csrf", **body})
            else:
                answer = who.post(target, expect=429, **body)
            assert answer.headers["Retry-After"] == str(RATES[name].minutes * 60), target
        monkeypatch.undo()
        war.site.now.advance(hours=1)


def test_only_new_pictures_count(war, person, limit, monkeypatch):
    monkeypatch.setattr(launcher, "_run", lambda module, given: b"picture")
    limit(PICTURES=1, ANIMATIONS=0)
    for _ in range(3):
        person().get(f"{war.path}/map.png")
    person().get(f"{war.path}/map.png", expect=429, phase=1)
    person().get(f"{war.path}/replay.gif", expect=429)
    war.players[0].get(f"{war.path}/map.png", phase=1)


def test_nobody_stops_anothers_orders_and_a_refused_form_keeps_its_text(war, clock, limit):
    ana, bruno = war.players[:2]
    limit(CHANGES=2)
    for expect in (200, 200, 429):
        war.order(bruno, expect=expect)
    answer = bruno.browse(
        "POST", f"{war.path}/orders/sealed", 429, data={"csrf": "csrf", "text": "my long draft"}
    )
    assert "my long draft" in answer.text and answer.headers["Retry-After"] == "60"
    war.order(ana)
    clock.advance(seconds=60)
    war.order(bruno)


def test_guessing_stops_the_guesser_and_not_the_owner(site, person, limit):
    person("Ana")
    limit()
    login = {"name": "Ana", "password": PASSWORD}
    neighbour, browser = visitor_at(site, "192.0.2.1"), visitor_at(site, "192.0.2.1").client
    browser.cookies.set("warpost_csrf", "csrf")

    def log_in():
        return browser.post("/login", data={"csrf": "csrf", **login}, follow_redirects=False)

    assert log_in().status_code == 303
    for _ in range(rates.GUESSES.most + 1):
        neighbour.post("/tokens", **login)
    for number in range(rates.GUESSES.most):
        neighbour.post("/tokens", expect=401, name=" " * number + "ÁNA", password="a wrong guess")
    neighbour.post("/tokens", expect=429, **login)
    visitor_at(site, "192.0.2.2").post("/tokens", **login)
    assert log_in().status_code == 303
    forged = "0" + browser.cookies.pop("warpost_browser")
    browser.cookies.set("warpost_browser", forged)
    assert log_in().status_code == 429


@pytest.mark.parametrize(
    ("first", "second", "are_one"),
    [
        (("192.0.2.1", "198.51.100.1"), ("192.0.2.1", "198.51.100.2"), True),
        (("10.0.0.1", "198.51.100.1"), ("10.0.0.1", "198.51.100.2"), False),
        (("10.0.0.1", "198.51.100.1, 192.0.2.1"), ("10.0.0.2", "10.0.0.9, 192.0.2.1"), True),
        (("10.0.0.1", "192.0.2.1:77, 10.0.0.2"), ("::ffff:192.0.2.1", None), True),
        (("2001:db8:0:1::1", None), ("2001:db8:0:2::2", None), True),
        (("2001:db8:1::1", None), ("2001:db8:2::1", None), False),
    ],
)
def test_an_address_cannot_be_forged(site, limit, first, second, are_one):
    site.config.trusted_proxies = [ip_network("10.0.0.0/8")]
    limit(SIGNUPS=1)
    visitor_at(site, *first).post("/accounts", name="A", password=PASSWORD)
    expect = 429 if are_one else 201
    visitor_at(site, *second).post("/accounts", expect=expect, name="B", password=PASSWORD)


def test_slow_work_waits_apart_from_orders(site):
    queues = {"/login": PASSWORD_HASHING, "/accounts": PASSWORD_HASHING}
    queues |= {"/forum": FORUM_CALLS, "/imports": FILE_PARSING}
    inside, app = [], FastAPI()

    async def work(request: Request):
        inside.append(request.scope["path"])
        await anyio.sleep_forever()

    app.post("/api/v1/games/1/actions")(work)
    for path, name in queues.items():
        app.post(path, dependencies=[queued(name)])(work)

    async def crowd():
        scope = {"type": "http", "method": "POST", "headers": [], "query_string": b"", "site": site}
        async with anyio.create_task_group() as group:
            for path in [*queues] * 30 + ["/api/v1/games/1/actions"]:
                group.start_soon(app, {**scope, "path": path}, None, None)
            await anyio.wait_all_tasks_blocked()
            group.cancel_scope.cancel()

    with ThreadPoolExecutor(1) as pool:  # Playwright may have a loop running in this thread.
        pool.submit(anyio.run, crowd).result()
    assert len(inside) == 13 and "/api/v1/games/1/actions" in inside


def test_the_manual_states_each_rate():
    manual = (Path(__file__).parents[2] / "docs/security.md").read_text("utf-8")
    stated = re.findall(r"^\| ([^|]+) \| ([\d,]+) \| (\d+) \|", manual, re.MULTILINE)
    assert stated == [(r.name, f"{r.most:,}", str(r.minutes)) for r in RATES.values()]
