from datetime import timedelta

import pytest
from sqlalchemy import event, func, select

from app.features.notifications.models import Notice
from app.features.notifications.tasks import dispatch, prune, remind
from app.i18n import msg
from app.referee.inputs import End
from app.server import outbox
from app.server.auth.models import Account
from app.server.play import signals
from app.server.play.deadlines import extend
from app.server.play.loaded_game import lock_game
from app.server.play.steps import play


def unread(who):
    return {each["kind"]: each["text"] for each in who.get("/notices").json() if not each["read"]}


def seen_by_all(table):
    for each in table.players:
        each.post("/notices/read")


@pytest.mark.both_databases
def test_an_attack_is_told_to_its_target_once_it_is_declared(war):
    ana, bruno, carla = war.players
    assert unread(bruno) == {"phase": "Day 1 awaits your orders."}
    war.order(bruno, "")
    war.order(ana, "attack 3 brasil > colombia")
    assert not unread(bruno)
    war.time_out()
    assert unread(bruno)["attack"].startswith("You are under attack.\nBattle 1: Ana sends 3")
    assert "attack" not in unread(ana) | unread(carla)
    assert '<b class="count">2</b></a>' in bruno.page("/rules")
    assert "under attack" in bruno.page("/notices")
    assert not unread(bruno)


def test_notices_are_in_their_readers_language(war, site, clock, mailbox):
    ana, bruno, _ = war.players
    mailbox.confirm(bruno)
    war.order(ana, "attack 3 brasil > colombia")
    war.time_out()
    with site.db.write() as session:
        session.get_one(Account, bruno.id).language = "pt_BR"
    for _ in range(2):
        dispatch(site)
        clock.advance(minutes=1)
    assert "Colômbia" in mailbox.take()[0].get_content()


def test_a_close_writes_all_its_notices_in_one_statement(new_table, site):
    table, statements = new_table(players=6), []
    event.listen(site.db.engine, "before_cursor_execute", lambda *a: statements.append(a[2]))
    table.time_out()
    assert len([each for each in statements if "notice" in each]) == 1
    assert all(unread(each) for each in table.players)


def test_many_windows_leave_one_notice(new_table):
    table = new_table("dogs-of-war")
    for _ in range(6):
        table.time_out()
    for each in table.players:
        assert [notice["kind"] for notice in each.get("/notices").json()].count("phase") == 1


@pytest.mark.both_databases
def test_a_reminder_comes_once_to_those_without_orders(war, site, clock):
    ana, bruno, _ = war.players
    war.order(ana, "")
    with lock_game(site, war.id) as game:
        first = game.row.deadline
        extend(game, timedelta(days=1))
    seen_by_all(war)
    clock.time = first - timedelta(hours=1)
    remind(site)
    assert "deadline" not in unread(bruno)
    clock.advance(days=1)
    remind(site)
    assert unread(bruno)["deadline"] == "Day 1 ends soon, and you have given no orders."
    assert not unread(ana)
    war.order(bruno, "")
    remind(site)
    assert not unread(bruno)


def test_a_log_entry_reaches_its_seat_and_the_end_reaches_everyone(war, site):
    seen_by_all(war)
    with lock_game(site, war.id) as game:
        game.log("dropped", msg("First."), to=1)
        game.log("dropped", msg("Second."), to=1)
    assert [unread(each) for each in war.players] == [{}, {"seat": "First.\nSecond."}, {}]
    with lock_game(site, war.id) as game:
        play(game, End([2]))
    for each in (war.moderator, *war.players):
        assert unread(each)["end"] == "The game is over. Victory goes to Carla."


def test_a_fault_is_told_to_the_moderator_and_its_phase_to_nobody(site, war, monkeypatch):
    def fail(*_):
        raise RuntimeError

    seen_by_all(war)
    listeners, opened = site.wiring.listeners, signals.window_opened
    monkeypatch.setitem(listeners, opened, [*listeners[opened], fail])
    war.time_out()
    monkeypatch.setattr("app.server.play.loaded_game.LoadedGame.lexicon", fail)
    assert "paused by an error" in unread(war.moderator)["moderation"]
    assert all(list(unread(each)) == ["seat"] for each in war.players)


def test_the_moderator_is_asked_for_dice(new_table):
    table = new_table(dice="manual")
    lands = {"brasil": "Ana", "colombia": "Bruno", "australia": "Carla"}
    table.arrange(territories={k: {"owner": v, "armies": 4} for k, v in lands.items()})
    table.order(table.players[0], "attack 3 brasil > colombia")
    table.time_out()
    table.time_out()
    assert "enter dice" in unread(table.moderator)["moderation"]


def test_the_moderator_hears_of_a_post_that_keeps_failing(war, site, clock, monkeypatch):
    def refuse(site, message):
        raise outbox.DeliveryError(msg("The key is wrong."))

    monkeypatch.setitem(site.wiring.senders, "broken", refuse)
    with site.db.write() as session:
        outbox.enqueue(site, session, "broken", {}, game_id=war.id)
    for _ in range(4):
        assert not unread(war.moderator)
        outbox.deliver(site)
        clock.advance(minutes=1)
    assert unread(war.moderator)["moderation"].endswith("forum. The key is wrong.")


def test_nobody_is_told_of_a_window_that_their_own_action_opens(new_table, site):
    table = new_table("fellowship")
    with lock_game(site, table.id) as game:
        signals.orders_saved.send(game, game.seats[0])
        for seat in game.seats:
            seat.awaited = True
        signals.window_opened.send(game)
    assert ["phase" in unread(each) for each in table.players] == [False, True, True]


def test_a_call_for_the_moderator_reaches_them(new_table):
    table = new_table("fellowship")
    table.players[1].post(f"{table.path}/actions", text="call Is this legal?")
    assert unread(table.moderator) == {"moderation": "Bruno calls the moderator: Is this legal?"}


def test_a_game_says_which_events_call_the_moderator(war, site, monkeypatch):
    with lock_game(site, war.id) as game:
        presenter = type(game.rules.presenter)
    monkeypatch.setattr(presenter, "calls_moderator", lambda self, event: True)
    war.order(war.players[0], "attack 3 brasil > colombia")
    war.time_out()
    assert "moderation" in unread(war.moderator)


def test_a_replacement_is_told_that_the_phase_awaits_them(war, person):
    davi = person("Davi")
    war.moderator.post(f"{war.path}/moderation", action="replace", seat=1, name="Davi")
    assert unread(davi)["phase"] == "Day 1 awaits your orders."


def test_a_kind_can_be_left_out_of_the_site(war):
    ana = war.players[0]
    ana.submit("/notices/settings", site=["attack", "nonsense"])
    assert ana.get("/notices/settings").json()["kinds"]["site"] == ["attack"]
    assert not unread(ana)
    assert 'class="count"' not in ana.page("/rules")


def test_old_notices_are_pruned(war, site, clock):
    for days, left in ((29, 3), (2, 0)):
        clock.advance(days=days)
        prune(site)
        with site.db.read() as session:
            assert session.scalar(select(func.count(Notice.id))) == left


@pytest.mark.parametrize(("card", "is_told"), [("trenches", True), ("artillery", False)])
def test_only_a_player_with_a_choice_is_told_that_the_night_waits(war, site, clock, card, is_told):
    ana, bruno, _ = war.players
    war.arrange(
        territories={
            "brasil": {"owner": "Ana", "armies": 1, "capital": True},
            "colombia": {"owner": "Bruno", "armies": 3, "capital": True},
            "australia": {"owner": "Carla", "armies": 1, "capital": True},
        },
        seats={"Bruno": {"cards": [card]}},
    )
    war.order(ana, "attack 3 brasil > colombia")
    war.order(bruno, "")
    war.time_out()
    with lock_game(site, war.id) as game:
        clock.time = game.row.remind_at
    remind(site)
    calendar = bruno.page(bruno.get("/notices/settings").json()["calendar"])
    [listed] = bruno.get("/games", mine=True).json()
    told = ["phase" in unread(bruno), "deadline" in unread(bruno), "VEVENT" in calendar]
    assert [*told, listed["waits_for_me"]] == [is_told] * 4
    # Others must not learn what his hand cannot do.
    assert war.read(ana)["players"][1]["awaited"]


def test_a_night_without_battles_nags_nobody(war, site, clock):
    for each in war.players:
        war.order(each, "")
    war.time_out()
    with lock_game(site, war.id) as game:
        assert game.row.phase == "night"
        clock.time = game.row.remind_at
    remind(site)
    assert [unread(each) for each in war.players] == [{}, {}, {}]


def test_an_offer_of_alliance_is_told_once_and_only_to_its_player(war):
    ana, bruno, carla = war.players
    seen_by_all(war)
    war.order(ana, "ally Bruno")
    assert unread(bruno) == {"message": "Ana has offered you an alliance."}
    seen_by_all(war)
    for text in ("", "ally Bruno"):
        war.order(ana, text)
    war.order(bruno, "ally Ana")
    assert [unread(each) for each in (ana, bruno, carla)] == [{}, {}, {}]
