import re

import pytest
from sqlalchemy import func, select, update

from app.features.accounts.deletion import delete_account
from app.features.notifications.models import Notice
from app.features.practice import listeners, tasks
from app.features.practice.demo import open_demo
from app.features.practice.service import GuestSettings, delete_guest
from app.features.practice.tasks import delete_idle
from app.games import catalogue
from app.referee.inputs import Edit
from app.server.auth.invitations import AccountSettings
from app.server.auth.models import Account
from app.server.play import clock as game_clock
from app.server.play.clock import sweep
from app.server.play.loaded_game import lock_game, read_game
from app.server.play.models import GameRow
from app.server.play.steps import play
from tests.features.practice.positions import FAR_APART
from tests.support.people import PASSWORD, Person, Table


@pytest.fixture
def practise(site, client):
    def practise(game="forum-war", who=None, **more):
        who = who or Person(client)
        begun = who.post("/practice", game=game, **more).json()
        if begun["token"]:
            who.headers = {"Authorization": f"Bearer {begun['token']}"}
        return Table(site, begun["id"], who, [who]), who

    return practise


def count(site, model):
    with site.db.read() as session:
        return session.scalar(select(func.count()).select_from(model))


def settle(site):
    while sweep(site):
        pass


@pytest.mark.parametrize("game", catalogue())
def test_every_game_waits_for_the_player_only_when_there_is_a_choice(site, practise, game):
    table, guest = practise(game)
    phases = set()
    for _ in range(3):
        settle(site)
        seen = table.read()
        assert (seen["status"], seen["phase"]["deadline"]) == ("running", None)
        assert seen["me"]["awaited"] and not seen["me"]["ready"]
        assert {offer["mode"] for offer in guest.get(f"{table.path}/offers").json()} - {"standing"}
        phases.add(seen["phase"]["id"])
        table.order(guest, ready=True)
    assert len(phases) == 3


def test_a_night_with_nothing_to_do_passes(practise):
    table, guest = practise()
    for turn in (1, 2, 3):
        table.order(guest, ready=True)
        assert (table.read()["phase"]["name"], table.read()["phase"]["turn"]) == ("day", turn)


def test_practice_is_private_and_silent(site, practise, person):
    table, ana = practise(who=person("Ana"))
    table.order(ana, ready=True)
    assert count(site, Notice) == 0
    assert ana.get("/profiles/Ana").json()["games_playing"] == 0
    assert f'"{table.path}"' not in person().page("/") + ana.page("/games")
    assert ana.page("/").count(f'"{table.path}"') == 1
    person("Bruno").get(table.path, expect=404)
    ana.post(f"{table.path}/moderation", expect=404, action="pause")
    tabs = re.findall(rf'href="({table.path}/[^"]*)"', ana.page(table.path))
    assert f"{table.path}/rules" in tabs
    for tab in tabs:
        ana.page(tab)


@pytest.mark.both_databases
def test_an_account_has_one_game_of_each_kind(site, practise):
    first, guest = practise()
    assert practise(who=guest)[0].id == first.id
    second, _ = practise(who=guest, afresh=True)
    assert [each["id"] for each in guest.get("/practice").json()] == [second.id] != [first.id]
    assert (count(site, GameRow), count(site, Account)) == (1, 1)


def test_an_unknown_game_makes_no_guest(site, person):
    assert (
        "no game “chess”" in person().post("/practice", expect=422, game="chess").json()["detail"]
    )
    assert count(site, Account) == 0


@pytest.mark.both_databases
def test_a_guest_only_practises_until_signing_up(practise, new_table):
    real = new_table(start=False)
    table, guest = practise()
    guest.post(f"{real.path}/seats", expect=401)
    guest.post("/games", expect=401, game="forum-war", title="Mine")
    assert "me" not in guest.get(real.path).json()
    guest.post("/practice/account", expect=409, name="ANA", password=PASSWORD)
    guest.post("/practice/account", expect=422, name="Zoe", password="short")
    guest.post("/practice/account", name="Zoe", password=PASSWORD)
    guest.post("/practice/account", expect=409, name="Other", password=PASSWORD)
    guest.post("/tokens", name="zoe", password=PASSWORD)
    guest.post(f"{real.path}/seats")
    assert table.read()["me"]["name"] == "Zoe"


def test_a_server_closed_to_new_accounts_takes_no_guests(site, practise, person):
    _, guest = practise()
    site.parts[AccountSettings] = AccountSettings(signups=False)
    person().post("/practice", expect=403)
    guest.post("/practice/account", expect=403, name="Zoe", password=PASSWORD)


def test_a_deleted_accounts_game_stops(site, practise, person):
    table, ana = practise(who=person("Ana"))
    delete_account(site, ana.id)
    settle(site)
    with read_game(site, table.id) as game:
        assert game.row.status != "running" and "Ana" not in game.players


@pytest.mark.both_databases
def test_idle_games_and_guests_are_deleted(site, clock, practise, person):
    (_, idler), (busy, player), _ = practise(), practise(), practise(who=person("Ana"))
    clock.advance(days=6)
    busy.order(player, ready=True)
    clock.advance(days=2)
    delete_idle(site)
    assert (count(site, GameRow), count(site, Account)) == (1, 2)
    idler.get("/practice", expect=401)
    assert busy.read()["status"] == "running"


@pytest.mark.both_databases
def test_the_guest_limit_evicts_only_an_idle_guest(site, clock, practise, person):
    site.parts[GuestSettings] = GuestSettings(most_guests=1)
    _, first = practise()
    person().post("/practice", expect=503)
    clock.advance(hours=2)
    practise()
    first.get("/practice", expect=401)
    assert (count(site, GameRow), count(site, Account)) == (1, 1)


def test_the_bots_do_not_play_on_alone(site, practise):
    table, guest = practise()
    lands = {"brasil": "Amber", "japao": "Basalt", "alasca": "Cobalt"}
    with lock_game(site, table.id) as game:
        owned = {land: {"owner": name, "armies": 1} for land, name in lands.items()}
        play(game, Edit({"territories": owned}, game.players))
    settle(site)
    assert table.read()["status"] == "finished"
    assert practise(who=guest)[0].id != table.id


def test_a_game_has_a_last_phase(practise, monkeypatch):
    monkeypatch.setattr(listeners, "MOST_PHASES", 1)
    table, guest = practise()
    table.order(guest, ready=True)
    assert table.read()["status"] == "finished"


def test_a_fault_pauses_a_game_that_has_no_deadline(site, practise, monkeypatch):
    table, guest = practise()
    monkeypatch.setattr(game_clock, "close_window", lambda *_, **__: 1 / 0)
    table.order(guest, ready=True)
    assert (table.read()["status"], sweep(site)) == ("paused", 0)


def test_the_guide_follows_the_orders_given(practise):
    table, guest = practise()

    def advice():
        return " ".join(guest.get(f"{table.path}/practice/guide").json())

    name = table.read()["players"][0]["name"]
    assert "Tap two territories" in advice()
    table.arrange(territories=FAR_APART)
    assert "Tap Brazil, then Colombia, to attack with 4" in advice()
    table.order(guest, "attack 4 brasil > colombia")
    assert "Press Ready" in advice()
    table.order(guest, "")
    assert "Tap Brazil, then Colombia" in advice()
    table.order(guest, "attack 4 brasil > colombia", ready=True)
    assert "You took Colombia!" in advice() and "tap one to buy it" in advice()
    table.order(guest, "buy trenches")
    assert "Tap your capital" in advice()
    table.order(guest, "buy trenches; move 2 brasil > argentina", ready=True)
    table.arrange(territories=FAR_APART, seats={name: {"war_points": 0}})
    assert "You know the basics" in advice() and "event card" in advice()
    table.arrange(territories=FAR_APART, seats={name: {"war_points": 9}})
    assert "Event cards" in advice()
    table.arrange(territories=FAR_APART, seats={name: {"cards": ["conscription"]}})
    assert "tap it to play it" in advice()
    guest.delete(f"{table.path}/practice/guide")
    assert advice() == ""
    table, _ = practise(who=guest, afresh=True)
    assert advice() == ""


def test_the_demo_has_the_same_two_games_each_time(site):
    for _ in range(2):
        assert re.findall(r"/games/(\d+)", open_demo(site)) == ["1", "2"]
    with site.db.read() as session:
        games = session.execute(select(GameRow.game, GameRow.status).order_by(GameRow.id)).all()
    assert games == [("forum-war", "running"), ("fellowship", "running")]


def test_a_broken_game_is_listed_and_can_be_replaced(site, practise, person):
    table, ana = practise(who=person("Ana"))
    with site.db.write() as session:
        session.execute(update(GameRow).values(state={}))
    assert table.read()["status"] == "paused"
    table, _ = practise(who=ana)
    assert table.read()["status"] == "running"
    with site.db.write() as session:
        session.execute(update(GameRow).values(game="gone"))
    assert f'href="{table.path}"' in ana.page("/")


@pytest.mark.both_databases
def test_a_guest_who_cannot_be_deleted_does_not_keep_the_others(site, clock, practise, monkeypatch):
    practise(), practise()

    def fail_once(*_):
        monkeypatch.setattr(tasks, "delete_guest", delete_guest)
        raise ValueError

    monkeypatch.setattr(tasks, "delete_guest", fail_once)
    clock.advance(days=8)
    delete_idle(site)
    assert (count(site, GameRow), count(site, Account)) == (0, 1)


def test_experts_can_be_the_opponents_from_the_start_or_take_over(practise):
    table, guest = practise(bot="expert")
    table.order(guest, ready=True)
    assert table.read()["phase"]["name"] == "day"
    for asked, playing in [({}, "expert"), ({"bot": "smart"}, "smart")]:
        assert practise(who=guest, **asked)[0].id == table.id
        assert [each["bot"] for each in guest.get("/practice").json()] == [playing]


@pytest.mark.parametrize(
    ("game", "bot", "cause"),
    [("war-got", "expert", "has no expert bot"), ("forum-war", "clever", "not a known bot")],
)
def test_a_bot_that_the_game_lacks_is_refused(site, client, game, bot, cause):
    assert cause in Person(client).post("/practice", game=game, bot=bot, expect=422).text
    assert count(site, Account) == 0
