import hmac
import json
from base64 import b64decode, b64encode
from datetime import datetime

import pytest
from icalendar import Calendar
from sqlalchemy import select
from starlette.requests import Request
from starlette.responses import Response

from app.features.notifications import tasks, webhooks
from app.features.notifications.tasks import dispatch
from app.server.outbound import OutboundSettings
from app.server.outbox import OutboxMessage, deliver
from app.server.play.loaded_game import lock_game
from app.server.play.seats import take_seat
from tests.support.networks import MockNetwork
from tests.support.people import PASSWORD
from tests.support.servers import serving


@pytest.fixture
def mail_after(site, clock, mailbox):
    def mail_after(minutes):
        dispatch(site)
        clock.advance(minutes=minutes)
        dispatch(site)
        return mailbox.take()

    return mail_after


@pytest.mark.both_databases
def test_mail_gathers_what_is_unread_and_keeps_a_gap(war, mailbox, mail_after):
    ana, bruno, carla = war.players
    address = mailbox.confirm(bruno)
    carla.put("/me/email", password=PASSWORD, address="unconfirmed@example.org")
    mailbox.take()
    ana.post(f"{war.path}/talk/1", text="Paz? 🕊 <b>\nBcc: x@example.org")
    ana.post(f"{war.path}/talk/public", text="Hello")
    [mail] = mail_after(1)
    assert (mail["To"], mail["Bcc"]) == (address, None)
    assert mail["Subject"].startswith(
        "[The War] Day 1 awaits your orders. Ana wrote to you: Paz? 🕊"
    )
    assert f"{war.path}/talk/0" in mail.get_content()
    assert "Deadline: " in mail.get_content() and "everyone" not in mail.get_content()
    ana.post(f"{war.path}/talk/1", text="Well?")
    carla.post(f"{war.path}/talk/1", text="Read in time")
    assert not mail_after(10)
    bruno.page(f"{war.path}/talk/2")
    [mail] = mail_after(5)
    assert mail["Subject"] == "[The War] Ana wrote to you: Well?"
    assert not mail_after(60)


def test_one_click_unsubscribes_without_a_login(war, client, mailbox, mail_after):
    ana, bruno, _ = war.players
    mailbox.confirm(bruno)
    link = mail_after(1)[0]["List-Unsubscribe"].strip(" <>")
    client.cookies.clear()
    assert client.get(link).status_code == 200
    assert bruno.get("/notices/settings").json()["kinds"]["mail"]
    one_click = {"data": {"List-Unsubscribe": "One-Click"}, "follow_redirects": False}
    assert client.post(link + "x", **one_click).status_code == 404
    assert client.post(link, **one_click).status_code == 200
    ana.post(f"{war.path}/talk/1", text="Hello?")
    assert not mail_after(20)


def test_practice_against_bots_sends_no_mail(site, person, mailbox, mail_after):
    ana = person("Ana")
    mailbox.confirm(ana)
    game = ana.post("/games", game="forum-war", title="Practice", settings={"seats": 3}).json()
    with lock_game(site, game["id"]) as loaded:
        take_seat(loaded, "Ana", ana.id)
        take_seat(loaded, "Amber", bot="random")
        take_seat(loaded, "Basalt", bot="random")
    assert ana.get("/notices").json()
    assert not mail_after(1)


def test_a_webhook_gets_signed_json(war, site):
    calls, (ana, bruno, _) = [], war.players

    async def receiver(scope, receive, send):
        if scope["type"] == "http":
            request = Request(scope, receive)
            calls.append((request.headers, await request.body()))
            await Response(status_code=204)(scope, receive, send)

    site.parts[OutboundSettings] = OutboundSettings(allowed_networks="127.0.0.1")
    with serving(receiver) as url:
        saved = bruno.put("/notices/settings", webhook=url, kinds={"webhook": ["message"]}).json()
        ana.post(f"{war.path}/talk/1", text="@everyone **hi**")
        dispatch(site)
        deliver(site)
    [(headers, body)] = calls
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    digest = hmac.digest(b64decode(saved["webhook_secret"][6:]), signed, "sha256")
    assert headers["webhook-signature"] == "v1," + b64encode(digest).decode()
    sent = json.loads(body)
    assert [each["text"] for each in sent["notices"]] == ["Ana wrote to you: @everyone **hi**"]
    assert "@everyone" not in sent["content"] and "**hi**" not in sent["content"]


def test_a_webhook_goes_through_the_guard(war, site):
    network, ana = MockNetwork(site), war.players[0]
    page = ana.submit("/notices/settings", expect=422, url="http://10.0.0.1/hook")
    assert "private network" in page and 'value="http://10.0.0.1/hook"' in page
    network.names["hook.example"] = ["10.0.0.1"]
    ana.put("/notices/settings", webhook="http://hook.example/")
    dispatch(site)
    deliver(site)
    assert not network.connections
    assert "private network" in ana.get("/notices/settings").json()["webhook_error"]


@pytest.fixture
def hook(war, site):
    """Bruno's webhook on a mock network. `write()` sends him a message and runs the jobs."""
    network, (ana, bruno, _) = MockNetwork(site), war.players
    network.names["hook.example"] = ["93.184.216.34"]
    bruno.put("/notices/settings", webhook="http://hook.example/")

    def write():
        ana.post(f"{war.path}/talk/1", text="Hello")
        dispatch(site)
        deliver(site)

    network.write = write
    return network


def answer(status):
    return f"HTTP/1.1 {status} No\r\nContent-Length: 0\r\n\r\n".encode()


def is_told_it_is_off(who):
    return any("Your webhook is off" in each["text"] for each in who.get("/notices").json())


def test_a_webhook_may_be_slow_or_down_for_days(hook, site, clock):
    hook.answers, hook.seconds_a_read = [answer(500)] * 10, 18
    hook.write()
    for _ in range(12):
        clock.advance(hours=6)
        deliver(site)
    assert len(hook.connections) == 11
    assert site.db.rows(select(OutboxMessage.status, OutboxMessage.host)) == [
        ("sent", "hook.example:80")
    ]


@pytest.mark.both_databases
def test_a_failing_webhook_is_given_up_and_then_turned_off(war, hook, clock, monkeypatch):
    monkeypatch.setattr(webhooks, "MOST_FAILURES", 2)
    hook.answers, bruno = [answer(500)] * 20, war.players[1]
    for _ in range(5):
        hook.write()
        clock.time += tasks.WEBHOOK_RETRY_FOR
    assert len(hook.connections) == 4
    assert "status 500. The webhook is off" in bruno.page("/notices/settings")
    assert is_told_it_is_off(bruno)
    assert bruno.put("/notices/settings", webhook="http://hook.example/").json()["webhook_on"]


def test_a_410_turns_a_webhook_off_and_its_owner_is_told(war, hook):
    hook.answers = [answer(410)]
    for _ in range(3):
        hook.write()
    assert len(hook.connections) == 1
    assert is_told_it_is_off(war.players[1])


def test_saving_a_webhook_retries_its_calls_at_once(war, hook, site):
    hook.answers, hook.names["new.example"] = [answer(404)], ["93.184.216.35"]
    hook.write()
    war.players[1].put("/notices/settings", webhook="http://new.example/")
    deliver(site)
    assert hook.connections == ["93.184.216.34", "93.184.216.35"]


@pytest.mark.both_databases
def test_the_calendar_follows_the_deadline_at_an_address_that_can_be_replaced(war, site, person):
    ana, title = war.players[0], "Guerra; é, \\ 🎲 END:VEVENT " * 3
    with lock_game(site, war.id) as game:
        game.row.title = title
    address = ana.get("/notices/settings").json()["calendar"]
    [first] = Calendar.from_ical(person().page(address)).events
    war.moderator.post(f"{war.path}/moderation", action="extend", by="2h")
    [moved] = Calendar.from_ical(person().page(address)).events
    assert (moved["uid"], moved["summary"]) == (first["uid"], f"{title}: Day 1 ends")
    assert moved.start == datetime.fromisoformat(war.read()["phase"]["deadline"]) != first.start
    new = ana.post("/notices/calendar").json()["calendar"]
    for gone in (address, "/calendar/%00.ics"):
        person().page(gone, expect=404)
    war.moderator.post(f"{war.path}/moderation", action="pause")
    assert not Calendar.from_ical(person().page(new)).events
