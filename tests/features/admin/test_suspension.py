import pytest
from sqlalchemy import select

from app.features.push.models import Subscription
from app.features.push.service import live_subscriptions
from app.server.auth.models import Credential
from app.server.outbox import WAITING, OutboxMessage
from tests.support.people import PASSWORD


def suspend(admin, who, action="suspend", expect=200):
    return admin.submit(f"/admin/accounts/{who.id}", expect, action=action, reason="Insults")


def test_accounts_are_found_by_a_part_of_their_name(admin, person):
    person("Fábio"), person("Ana")
    found = admin.page("/admin/accounts?q=FAB")
    assert "Fábio" in found and "<bdi>Ana" not in found
    assert "No account has such a name." in admin.page("/admin/accounts?q=%25")
    suspend(admin, admin, expect=409)


@pytest.mark.both_databases
def test_nothing_of_a_suspended_account_works_until_it_is_restored(site, admin, person, mailbox):
    ana, visitor = person("Ana"), person()
    mailbox.confirm(ana)
    calendar = ana.get("/notices/settings").json()["calendar"]
    assert ana.session
    with site.db.write() as session:
        login = session.scalars(select(Credential.id).filter_by(account_id=ana.id)).first()
        session.add(
            Subscription(
                id="1", credential_id=login, target="", language="en", created_at=site.now()
            )
        )
    visitor.post("/password-resets", name="Ana")

    def works():
        return [
            ana.client.get("/api/v1/me", headers=ana.headers).is_success,
            "API tokens" in ana.page("/account", expect=None),
            visitor.browse("GET", calendar, None).is_success,
            ana.client.post(
                "/api/v1/tokens", json={"name": "Ana", "password": PASSWORD}
            ).is_success,
            bool(site.db.rows(live_subscriptions(site))),
        ]

    assert "Suspended" in suspend(admin, ana)
    assert not any(works())
    assert not site.db.rows(select(OutboxMessage.id).filter_by(status=WAITING))
    suspend(admin, ana, "restore")
    assert all(works())
    log = admin.page("/admin/log")
    assert "Suspended an account: <bdi>Ana</bdi> <q>Insults" in log and "Ended a suspension" in log


def test_games_go_on_without_a_suspended_player(admin, new_table):
    running, unstarted = new_table(stand_in="caretaker"), new_table(start=False)
    ana, bruno, carla = running.players
    suspend(admin, ana)
    assert [each["name"] for each in unstarted.read()["players"]] == ["Bruno", "Carla"]
    phase = running.read()["phase"]["id"]
    for each in (bruno, carla):
        running.order(each, ready=True)
    assert running.read()["phase"]["id"] > phase
    suspend(admin, ana, "restore")
    ana.post(f"{running.path}/attendance", action="come_back")
    assert "Ana is back." in bruno.page(f"{running.path}/log")


def test_a_suspension_shows_nothing_in_an_anonymous_game(admin, new_table):
    table = new_table(anonymous=True, missed_turns=2)
    ana, bruno, _ = table.players
    alias = table.read(ana)["me"]["name"]

    def seen():
        return [bruno.get(table.path + part).text for part in ("", "/attendance", "/log")]

    before = seen()
    suspend(admin, ana)
    assert seen() == before
    for _ in range(3):
        table.time_out()
    assert f"The seat of {alias} is offered" in bruno.page(f"{table.path}/log")
