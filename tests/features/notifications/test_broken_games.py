"""One broken game, or one bad notice, does not affect the notices of other games."""

from datetime import timedelta

import pytest
from icalendar import Calendar
from sqlalchemy import select, update

from app.features.notifications import tasks
from app.features.notifications.models import Notice
from app.server.auth.models import Account
from app.server.outbox import OutboxMessage
from app.server.play.models import FrozenSettings, GameRow
from tests.support.networks import MockNetwork

DAMAGE = [{"state": "x"}, {"state": {}}, {"options": "x"}, {"edition": "unknown"}]
AWAITED = "Setup awaits your orders."
pytestmark = pytest.mark.both_databases


@pytest.fixture
def games(new_table):
    """Two games with the same players."""
    return new_table(), new_table()


def damage(site, table, values):
    with site.db.write() as session:
        session.add(FrozenSettings(digest="unknown", game="unknown", settings={}))
        session.flush()
        session.execute(update(GameRow).filter_by(id=table.id).values(values))


def texts(person, kind):
    return {n["game"]: n["text"] for n in person.get("/notices").json() if n["kind"] == kind}


def mails(site, clock, mailbox):
    for _ in range(2):
        tasks.dispatch(site)
        clock.advance(minutes=1)
    return mailbox.take()


@pytest.mark.parametrize("values", DAMAGE)
def test_reminders_pause_a_broken_game_and_reach_the_others(new_table, site, clock, values):
    first, broken, last = new_table(), new_table(), new_table()
    damage(site, broken, values)
    with site.db.read() as session:
        clock.time = session.get_one(GameRow, first.id).deadline - timedelta(hours=1)
    tasks.remind(site)
    assert texts(first.players[0], "deadline").keys() == {first.id, last.id}
    assert "paused by an error" in texts(broken.moderator, "moderation")[broken.id]
    with site.db.read() as session:
        row = session.get_one(GameRow, broken.id)
        assert (row.status, row.seconds_left) == ("paused", 3600)


@pytest.mark.parametrize("values", DAMAGE)
def test_every_channel_still_shows_a_broken_game(games, site, clock, mailbox, values):
    ana = games[0].players[0]
    mailbox.confirm(ana)
    MockNetwork(site).names["hook.example"] = ["93.184.216.34"]
    calendar = ana.put("/notices/settings", webhook="http://hook.example/").json()["calendar"]
    with site.db.write() as session:
        session.get_one(Account, ana.id).language = None
    damage(site, games[0], values)
    assert texts(ana, "phase") == {game.id: AWAITED for game in games}
    assert len(Calendar.from_ical(ana.page(calendar)).events) == 2
    tasks.dispatch(site)
    with site.db.read() as session:
        call = session.scalars(select(OutboxMessage).filter_by(channel="notice-webhook")).one()
    assert [each["text"] for each in call.payload["body"]["notices"]] == [AWAITED] * 2
    [mail] = mails(site, clock, mailbox)
    assert mail.get_content().count(AWAITED) == 2


@pytest.mark.parametrize("lines", ["x", [{"template": "{missing}"}]])
def test_a_bad_notice_shows_its_kind(games, site, clock, mailbox, lines):
    ana = games[0].players[0]
    mailbox.confirm(ana)
    with site.db.write() as session:
        session.execute(update(Notice).filter_by(game_id=games[0].id).values(lines=lines))
    assert texts(ana, "phase") == {games[0].id: "A phase awaits me", games[1].id: AWAITED}
    [mail] = mails(site, clock, mailbox)
    assert AWAITED in mail.get_content()


def test_a_failed_digest_is_dropped_and_the_others_are_sent(war, site, clock, mailbox, monkeypatch):
    bad, good = (mailbox.confirm(each) for each in war.players[:2])
    send_mail = tasks.send_mail

    def send_or_fail(site, session, address, *args, **kwargs):
        send_mail(site, session, address, *args, **kwargs)
        assert address != bad

    monkeypatch.setattr(tasks, "send_mail", send_or_fail)
    assert [mail["To"] for mail in mails(site, clock, mailbox)] == [good]
    assert not site.db.rows(select(Notice.id).where(Notice.fresh | Notice.mail_at.is_not(None)))


def test_the_calendar_leaves_out_a_game_without_a_deadline(games, site):
    ana = games[0].players[0]
    damage(site, games[0], {"practice": True, "deadline": None})
    calendar = ana.get("/notices/settings").json()["calendar"]
    assert len(Calendar.from_ical(ana.page(calendar)).events) == 1
