"""The role, the status, and what an administrator may do to games."""

import pytest
from sqlalchemy import update
from typer.testing import CliRunner

from app.cli import cli
from app.i18n import msg
from app.server import outbox
from app.server.admin import clear_alert, tell_administrators
from app.server.play import GameRow
from app.server.play.faults import pause_on_error
from app.server.play.heartbeat import beat
from tests.support.moderating import moderate


def status(admin):
    return admin.get("/admin/status").json()


def test_the_command_line_makes_and_unmakes_an_administrator(site, person, admin, monkeypatch):
    monkeypatch.setattr("app.server.site.Site.open", lambda config, features: site)
    ana = person("Ana")
    assert 'href="/admin"' not in ana.page("/")
    for command, expect in (("promote", 200), ("demote", 403)):
        assert CliRunner().invoke(cli, ["account", command, "ana"]).exit_code == 0
        ana.get("/admin/status", expect=expect)
    assert 'href="/admin"' in admin.page("/")
    log = admin.page("/admin/log")
    assert "Made an administrator: <bdi>Ana" in log and "No longer an administrator" in log


@pytest.mark.both_databases
def test_the_status_shows_the_clocks_lag_and_stuck_deliveries(site, clock, admin, war):
    beat(site)
    assert status(admin)["clock"]["works"] and status(admin)["disk"]["free_bytes"] > 0
    with site.db.write() as session:
        session.execute(update(GameRow).values(due_at=site.now()))
        for host, state in (("a.test", "waiting"), ("a.test", "failed"), ("b.test", "sent")):
            row = outbox.enqueue(site, session, "forum", {"text": "a secret"}, host=host)
            row.status = state
            row.error = msg("The game is over.").to_data() if state == "failed" else None
    clock.advance(minutes=11)
    found = status(admin)
    assert (found["clock"]["works"], found["clock"]["lag_seconds"]) == (False, 660)
    [stuck] = found["deliveries"]
    assert (stuck["host"], stuck["waiting"], stuck["failed"]) == ("a.test", 1, 1)
    assert stuck["error"] == "The game is over."
    page = admin.page("/admin")
    assert "a.test" in page and "a secret" not in page


def test_the_mail_test_says_what_the_server_answered(admin, mailbox):
    assert status(admin)["mail"]["state"] == "unknown"
    mailbox.refusal = "554 Relaying denied"
    assert "Relaying denied" in admin.submit("/admin/mail", expect=409, address="a@example.org")
    mailbox.refusal = None
    assert "Tested the mail" in admin.submit("/admin/mail", address="a@example.org")
    assert [mail["To"] for mail in mailbox.take()] == ["a@example.org"]
    assert status(admin)["mail"]["state"] == "works"


@pytest.mark.both_databases
def test_an_alert_is_shown_until_cleared_and_mailed_once_a_day(site, clock, admin, person, mailbox):
    def tell():
        with site.db.write() as session:
            tell_administrators(site, session, "topic", msg("The game is over."))
        return [mail["To"] for mail in mailbox.take()]

    address = mailbox.confirm(admin)
    mailbox.confirm(person("Ana"))
    assert (tell(), tell()) == ([address], [])
    clock.advance(days=1)
    assert tell() == [address]
    assert [each["text"] for each in status(admin)["alerts"]] == ["The game is over."]
    with site.db.write() as session:
        clear_alert(session, "topic")
    assert status(admin)["alerts"] == []


def test_retry_resumes_only_a_game_that_an_error_paused(site, admin, war):
    moderate(war, "pause")
    admin.submit("/admin/retry", expect=409, game=war.id)
    moderate(war, "resume")
    pause_on_error(site, war.id, KeyError("a secret"))
    assert status(admin)["paused_games"] == [
        {"id": war.id, "title": "The War", "error": "KeyError"}
    ]
    assert f"Retried game {war.id}" in admin.submit("/admin/retry", game=war.id)
    assert war.read()["status"] == "running" and not status(admin)["paused_games"]
    assert "An administrator resumed the game." in war.moderator.page(f"{war.path}/log")
    pause_on_error(site, war.id, KeyError())
    with site.db.write() as session:
        session.execute(update(GameRow).values(state={"damaged": 1}))
    assert "must repair" in admin.submit("/admin/retry", expect=409, game=war.id)


@pytest.mark.both_databases
def test_an_abandoned_game_gets_a_moderator_from_outside(admin, person, new_table):
    table, zoe = new_table(public=False), person("Zoe")
    ana, _, carla = table.players
    carla.post(f"{table.path}/attendance", action="resign")
    assert status(admin)["abandoned_games"] == []
    admin.submit(f"/admin/accounts/{table.moderator.id}", action="suspend")
    assert [each["id"] for each in status(admin)["abandoned_games"]] == [table.id]
    for name, expect in (("Admin", 409), ("Ana", 409), ("Carla", 409), ("Nobody", 422)):
        page = admin.submit("/admin/moderator", expect=expect, game=table.id, name=name)
        assert page.index(f'value="{name}"') < page.index("Another game whose")
    page = admin.submit("/admin/moderator", game=table.id, name="zoe")
    assert f"Gave game {table.id} a moderator: <bdi>Zoe" in page
    zoe.post(f"{table.path}/moderation", action="pause")
    told = "An administrator made Zoe a moderator of this game."
    assert told in ana.page(f"{table.path}/log") and told in ana.page("/notices")
    assert status(admin)["abandoned_games"] == []
    admin.get(table.path, expect=404)


def test_trying_names_on_an_anonymous_game_is_in_its_log(admin, new_table):
    table = new_table(anonymous=True)
    admin.submit("/admin/moderator", expect=409, game=table.id, name="Ana")
    log = table.players[1].page(f"{table.path}/log")
    assert "tried to make a player of this game its moderator" in log and "Ana" not in log


def test_the_page_says_how_to_get_alerts_by_mail(admin, mailbox):
    assert "Confirm your address" in admin.page("/admin")
    mailbox.confirm(admin)
    assert "Confirm your address" not in admin.page("/admin")


def test_the_log_links_to_older_entries_only_if_there_are_some(admin):
    assert "Older entries" not in admin.page("/admin")
    for _ in range(6):
        admin.post("/admin/invitations")
    assert "Older entries" in admin.page("/admin")
