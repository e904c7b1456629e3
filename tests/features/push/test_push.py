import re
from contextlib import closing
from dataclasses import replace

import pytest
from sqlalchemy import select
from starlette.responses import Response

from app.features.notifications.tasks import dispatch, remind
from app.features.push import protocol
from app.features.push.keys import public_key
from app.features.push.models import SigningKey, Subscription
from app.features.push.service import MOST_SUBSCRIPTIONS
from app.server.db import Database
from app.server.db.backups import back_up, restore
from app.server.outbound import OutboundSettings
from app.server.outbox import OutboxMessage
from app.server.play.loaded_game import lock_game
from app.server.play.seats import take_seat
from tests.security.world import open_by_link
from tests.support.people import PASSWORD

API = "/api/v1"


def in_browser(who, method, path, body=None, expect=204):
    return who.browse(method, API + path, expect, json=body, headers={"X-CSRF-Token": "csrf"})


def subscriptions(site):
    return len(site.db.rows(select(Subscription.id)))


@pytest.fixture
def bruno(war, pushes):
    """His browser has subscribed, and the notices so far are dispatched."""
    dispatch(war.site)
    in_browser(war.players[1], "PUT", "/push", pushes.target())
    return war.players[1]


def write_to_bruno(war):
    war.players[0].post(f"{war.path}/talk/Bruno", text="Strike Carla at dawn")


def test_the_example_of_rfc_8291():
    body = protocol.encrypt(
        b"When I grow up, I want to be a watermelon",
        "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4",
        "BTBZMqHH6r4Tts7J_aSIgg",
        protocol.key_from_text("yfWPiYE-n46HLnH0KqZOF1fJJU3MYrct3AELtAQ-oRw"),
        protocol.decode("DGv6ra1nlYgDCS1FRnbzlw"),
    )
    assert protocol.encode(body) == (
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWA"
        "mS6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxs"
        "j_Qulcy4a-fN"
    )


@pytest.mark.both_databases
def test_a_push_is_signed_encrypted_and_holds_no_secret(war, bruno, pushes, site, clock):
    site.config.base_url = "https://war.test:8443"
    write_to_bruno(war)
    [message] = pushes.take()
    assert (message.title, message.text) == ("The War", "You have a new message.")
    assert message.path == f"{war.path}/talk"
    assert message.key == bruno.get("/push").json()["key"]
    assert 6 * 3600 < message.claims.pop("exp") - clock().timestamp() <= 12 * 3600
    assert message.claims == {"aud": pushes.url, "sub": "https://war.test"}
    assert message.headers["content-encoding"] == "aes128gcm"
    assert re.fullmatch(r"[\w-]{32}", message.headers["topic"])

    clock.advance(hours=1)
    write_to_bruno(war)
    [again] = pushes.take()
    for name in ("authorization", "topic"):
        assert again.headers[name] == message.headers[name]

    with lock_game(site, war.id) as game:
        clock.time = game.row.remind_at
        left = game.row.deadline - clock()
    remind(site)
    [reminder] = pushes.take()
    assert (reminder.path, reminder.headers["urgency"]) == (war.path, "high")
    assert reminder.headers["ttl"] == str(int(left.total_seconds()))
    assert reminder.headers["topic"] != message.headers["topic"]
    stored = [site.db.rows(select(each)) for each in (OutboxMessage.payload, Subscription.target)]
    assert pushes.url not in str(stored)


def test_an_attack_and_its_night_ring_once_and_the_choice_of_kinds_counts(war, bruno, pushes):
    war.order(bruno, "")
    war.order(war.players[0], "attack 3 brasil > colombia")
    war.time_out()
    assert len(pushes.take()) == 1
    war.players[0].post(f"{war.path}/talk/public", text="Hello")
    assert not pushes.take()
    bruno.put("/notices/settings", kinds={"push": ["phase"]})
    write_to_bruno(war)
    assert not pushes.take()


@pytest.mark.parametrize(
    ("status", "is_retried", "is_kept"),
    [(404, False, False), (410, False, False), (403, False, True), (503, True, True)],
)
def test_the_push_services_refusals(war, bruno, pushes, site, clock, status, is_retried, is_kept):
    pushes.answers.append(Response(status_code=status))
    write_to_bruno(war)
    assert len(pushes.take()) == 1
    clock.advance(minutes=1)
    assert (len(pushes.take()), subscriptions(site)) == (is_retried, is_kept)
    assert not war.moderator.get("/notices").json()


def test_a_busy_service_is_left_alone_and_an_outdated_push_is_dropped(war, bruno, pushes, clock):
    pushes.answers += [Response(status_code=429, headers={"Retry-After": "600"})] * 2
    war.order(war.players[0], "ally Bruno")
    assert len(pushes.take()) == 1
    clock.advance(seconds=599)
    assert not pushes.take()
    clock.advance(seconds=1)
    assert len(pushes.take()) == 1
    for each in war.players:
        war.order(each, "", ready=True)
    clock.advance(seconds=600)
    assert not pushes.take()


ENDINGS = {
    "switch": lambda who: in_browser(who, "DELETE", "/push"),
    "logout": lambda who: who.submit("/logout"),
    "another login": lambda who: who.submit("/login", name="Ana", password=PASSWORD),
    "revoked": lambda who: who.delete(f"/sessions/{who.get('/sessions').json()[0]['id']}"),
    "password": lambda who: who.put("/me/password", password=PASSWORD, new="new password"),
    "deletion": lambda who: who.post("/me/deletion", password=PASSWORD),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_end_of_a_login_stops_even_a_queued_push(war, bruno, pushes, site, ending):
    write_to_bruno(war)
    dispatch(site)
    ENDINGS[ending](bruno)
    assert not pushes.take()
    assert not subscriptions(site)


def test_an_expired_login_gets_no_push(war, bruno, pushes, clock):
    clock.advance(days=91)
    write_to_bruno(war)
    assert not pushes.take()


def test_a_seat_link_subscribes_in_its_language(new_table, site, client, pushes):
    table = new_table(start=False)
    with lock_game(site, table.id) as game:
        take_seat(game, "Dora")
    table.moderator.post(f"{table.path}/start")
    cookie = f"warpost_csrf=csrf; warpost_seat_{table.id}={open_by_link(table)[1]}"
    headers = {"Cookie": cookie, "X-CSRF-Token": "csrf", "Accept-Language": "pt"}
    page = client.get(table.path, headers=headers).text
    url = re.search('<push-switch [^>]*data-url="(.+?)"', page)[1]
    assert client.put(url, headers=headers, json=pushes.target()).status_code == 204
    table.time_out()
    assert "A partida aguarda suas ordens." in [each.text for each in pushes.take()]
    client.post(f"{table.path}/seat-link/close", headers=headers)
    assert not subscriptions(site)


@pytest.mark.both_databases
def test_an_account_keeps_its_newest_devices(war, bruno, pushes, clock):
    for number in (*range(MOST_SUBSCRIPTIONS), 9):
        clock.advance(seconds=1)
        token = bruno.post("/tokens", name="Bruno", password=PASSWORD).json()["token"]
        bruno.headers = {"Authorization": f"Bearer {token}"}
        bruno.put("/push", **pushes.target(number))
    write_to_bruno(war)
    assert sorted(each.device for each in pushes.take()) == list("0123456789")


def test_a_bad_subscription_is_refused_with_its_cause(person, pushes, site):
    ana, good = person("Ana"), pushes.target()
    for key in ({"auth": "short"}, {"p256dh": "B" + "A" * 86}, {"p256dh": "é"}):
        assert "keys" in ana.put("/push", 422, **good | {"keys": good["keys"] | key}).text
    assert "full address" in ana.put("/push", 422, **good | {"endpoint": "phone"}).text
    site.parts[OutboundSettings] = OutboundSettings()
    assert "private network" in ana.put("/push", 422, **good).text


@pytest.mark.both_databases
def test_the_key_is_shared_and_outlives_a_backup_and_a_wrong_secret(site, tmp_path):
    key = public_key(site)
    assert public_key(replace(site, parts={})) == key
    back_up(site.db, tmp_path / "backup")
    with closing(Database.at(tmp_path / "restored")) as restored:
        restore(restored, tmp_path / "backup")
        assert public_key(replace(site, db=restored, parts={})) == key
    elsewhere = site.config.model_copy(update={"data_dir": tmp_path / "elsewhere"})
    assert public_key(replace(site, config=elsewhere, parts={})) != key
    assert public_key(site) == key
    assert len(site.db.rows(select(SigningKey.number))) == 2
