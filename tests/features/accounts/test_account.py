"""Passwords, sessions and tokens, the operator's commands, and deleting an account."""

import json

import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from app.cli import cli
from app.features.notifications.webhooks import WEBHOOK
from app.referee.audit import verify
from app.server.auth.invitations import AccountSettings
from app.server.auth.models import Account
from app.server.db import Base
from app.server.mail.messages import MAIL
from app.server.outbox import OutboxMessage, enqueue
from tests.support.mailboxes import link_in
from tests.support.people import PASSWORD, Table

NEW = "another horse"


def other_session(who):
    first, who._session = who.session, None
    return first, who.session


def test_changing_a_password_ends_other_sessions(person):
    ana = person("Ana")
    old, _ = other_session(ana)
    ana.submit("/account/password", expect=403, password="wrong", new_password=NEW)
    ana.submit("/account/password", password=PASSWORD, new_password=NEW)
    ana.page("/account")
    assert len(ana.get("/sessions").json()) == 1
    ana._session = old
    ana.page("/account", expect=401)
    ana.post("/tokens", expect=401, name="Ana", password=PASSWORD)
    ana.put("/me/password", password=NEW, new=PASSWORD)


@pytest.mark.both_databases
def test_a_reset_link_works_once_and_expires(person, mailbox, clock):
    ana, visitor = person("Ana"), person()
    address = mailbox.confirm(ana)
    ana.put("/me/email", expect=403, address="thief@example.org", password="wrong")
    visitor.post("/password-resets", expect=202, name="Nobody")
    visitor.submit("/reset", name="ana")
    [late] = map(link_in, mailbox.take())
    clock.advance(minutes=61)
    visitor.page(late, expect=404)
    for _ in range(5):
        visitor.post("/password-resets", name=address.upper())
    first, second, _ = map(link_in, mailbox.take())
    visitor.submit(first, expect=422, password="short")
    visitor.submit(first, password=NEW)
    for link in (first, second):
        visitor.put(f"/password-resets/{link.rpartition('/')[2]}", expect=404, password=PASSWORD)
    ana.get("/me", expect=401)
    ana.page("/account", expect=401)
    visitor.post("/tokens", name="Ana", password=NEW)


def test_listing_and_revoking(person):
    ana, bia = person("Ana"), person("Bia")
    old, _ = other_session(ana)
    [token] = ana.get("/tokens").json()
    assert token["current"] and ana.token not in ana.page("/account")
    bia.delete(f"/tokens/{token['id']}", expect=404)
    ana.delete(f"/sessions/{ana.get('/sessions').json()[1]['id']}")
    ana.submit("/account/revoke", token=token["id"])
    ana.get("/me", expect=401)
    ana._session = old
    ana.page("/account", expect=401)


def test_closed_sign_ups(site, person, monkeypatch):
    ana = person("Ana")
    monkeypatch.setenv("WARPOST_SIGNUPS", "off")
    site.parts[AccountSettings] = AccountSettings()
    person().post("/accounts", expect=403, name="Bia", password=PASSWORD)
    person().submit("/signup", expect=403, name="Bia", password=PASSWORD)
    ana.page("/account")


def test_the_operators_commands(site, person, clock, monkeypatch):
    monkeypatch.setattr("app.server.site.Site.open", lambda config, features: site)

    def run(*words, code=0):
        result = CliRunner().invoke(cli, ["account", *words])
        assert result.exit_code == code, result.output
        return result.output.strip()

    ana = person("Ana")
    run("suspend", "ana")
    ana.get("/me", expect=401)
    person().post("/tokens", expect=403, name="Ana", password=PASSWORD)
    run("restore", "Ana")
    ana.get("/me")
    assert "Ana" in person().page(run("reset-link", "Ana"))
    run("delete", "Ana", code=1)
    run("delete", "Ana", "--yes")
    assert "no account named" in run("restore", "Ana", code=2)


def everything_in(site):
    with site.db.read() as session:
        rows = {t.name: session.execute(select(t)).all() for t in Base.metadata.sorted_tables}
    return {name: json.dumps([list(r) for r in each], default=str) for name, each in rows.items()}


@pytest.mark.both_databases
def test_a_deleted_account_leaves_no_name_and_its_games_go_on(site, war, person, mailbox):
    carla, mod = war.players[2], war.moderator
    address = mailbox.confirm(carla)
    own = carla.post("/games", game="forum-war", title="Hers").json()["id"]
    carla.post("/presets", name="Carla's", game_id=own)
    waiting = Table(site, mod.post("/games", game="forum-war", title="Next").json()["id"], mod, [])
    carla.post(f"{waiting.path}/seats")
    carla.post(f"{war.path}/talk/public", text="Goodbye")
    war.time_out()
    mailbox.take()
    carla.post("/me/deletion", expect=403, password="wrong")
    carla.submit("/account/delete", password=PASSWORD)
    carla.get("/me", expect=401)
    kept = everything_in(site)
    assert [name for name, rows in kept.items() if "Carla" in rows or address in rows] == []
    assert mod.get(f"/games/{own}").json()["status"] == "cancelled"
    assert waiting.read()["players"] == []
    before = war.read()["phase"]["id"]
    for who in war.players[:2]:
        war.order(who, ready=True)
    assert war.read()["phase"]["id"] > before
    assert "Former player" in person().page(war.path)
    mod.post(f"{war.path}/moderation", action="end")
    assert verify(mod.get(f"{war.path}/export", format="record").json()).replayed
    person().post("/accounts", expect=201, name="Carla", password=PASSWORD)


def test_a_player_named_like_a_territory_can_be_deleted(person):
    mod, peru = person("Mod"), person("Peru")
    game = mod.post("/imports", title="T", text="peru,Peru,3\nchina,Bia,3").json()
    path = f"/games/{game['id']}"
    peru.post(f"{path}/claims", key=mod.get(f"{path}/claims").json()[0]["key"])
    mod.post(f"{path}/start")
    peru.post("/me/deletion", password=PASSWORD)
    record = mod.get(f"{path}/export", format="record").json()
    assert verify(record).replayed and "Peru" not in json.dumps(record["windows"])


@pytest.mark.both_databases
def test_only_a_deleted_accounts_outbox_messages_are_dropped(site, person):
    ana, bia = person("Ana"), person("Bia")
    with site.db.write() as session:
        for who in (ana, bia):
            address = session.get_one(Account, who.id).email = f"{who.name}@example.org"
            enqueue(site, session, MAIL, {"to": address, "for": who.name})
            enqueue(site, session, WEBHOOK, {"for": who.name}, lane=f"{WEBHOOK}:{who.id}")
    ana.post("/me/deletion", password=PASSWORD)
    with site.db.read() as session:
        assert [message.payload["for"] for message in session.scalars(select(OutboxMessage))] == [
            "Bia"
        ] * 2
