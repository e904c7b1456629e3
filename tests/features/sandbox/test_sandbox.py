import json

import pytest
from sqlalchemy import func, select, update

from app.features.sandbox import tasks
from app.features.sandbox.retention import MOST_SANDBOXES, delete_game
from app.features.sandbox.tasks import delete_expired
from app.games import catalogue
from app.server.play import signals
from app.server.play.clock import sweep
from app.server.play.heartbeat import beat
from app.server.play.loaded_game import read_game
from app.server.play.models import FrozenSettings, GameRow, StepRow
from tests.support.bot_games import finish, play_phases, seat_any

ATTACK = "attack 3 brasil > colombia"


def copy(table, who, **body):
    return f"/games/{who.post(f'{table.path}/sandboxes', expect=201, **body).json()['id']}"


def step(who, box, direction="forward", expect=None, **more):
    return who.post(f"{box}/step", expect, direction=direction, **more).json()


def test_the_copy_holds_only_what_its_maker_sees_and_has_other_dice(site, war):
    ana, bruno, _ = war.players
    war.order(ana, ATTACK)
    war.order(bruno, "attack 2 colombia > peru")
    box = copy(war, ana)
    assert ana.get(box, seat=0).json()["me"]["cards"] == ["artillery"]
    assert ana.get(f"{box}/orders", seat=0).json()["text"] == ATTACK
    assert ana.get(f"{box}/orders", seat=1).json()["text"] == ""
    with read_game(site, war.id) as real, read_game(site, int(box.split("/")[-1])) as made:
        assert made.row.secret != real.row.secret and made.row.salt != real.row.salt
        for secret in ("trenches", "africa"):
            assert secret in json.dumps(real.row.state["seats"])
            assert secret not in json.dumps(made.row.state["seats"])


@pytest.mark.both_databases
def test_one_person_orders_for_everyone_and_steps_both_ways(war):
    ana = war.players[0]
    before, box = war.read(ana), copy(war, ana)
    start = ana.get(box).json()
    ana.put(f"{box}/orders?seat=0", phase=1, text=ATTACK)
    ana.put(f"{box}/orders?seat=1", phase=1, text="attack 2 colombia > peru")
    ana.put(f"{box}/standing?seat=0", text="if attacking use artillery")
    assert len(step(ana, box, phase=1)["battles"]) == 2
    step(ana, box, phase=1, expect=409)
    assert step(ana, box)["phase"]["turn"] == 2
    step(ana, box, "back")
    again = step(ana, box, "back")
    assert again["territories"] == start["territories"]
    assert again["phase"]["commitment"] != start["phase"]["commitment"]
    assert ana.get(f"{box}/orders", seat=1).json()["text"] == "attack 2 colombia > peru"
    assert "artillery" in ana.get(f"{box}/standing", seat=0).json()["text"]
    assert ana.get(f"{box}/events").json() == []
    assert "first phase" in step(ana, box, "back", expect=409)["detail"]
    ana.get(box, 422, seat=7)
    ana.delete(f"{box}/sandbox", 204)
    ana.get(box, 404)
    assert war.read(ana) == before


def test_it_is_private_silent_and_has_no_clock(site, clock, war, person, monkeypatch):
    ana, bruno, _ = war.players
    received = []
    monkeypatch.setitem(site.wiring.listeners, signals.window_opened, [received.append])
    box = copy(war, ana)
    step(ana, box)
    assert received == []
    for other in (bruno, war.moderator, person()):
        other.get(box, 404)
    step(bruno, box, expect=404)
    step(ana, war.path, expect=404)
    ana.delete(f"{war.path}/sandbox", 404)
    ana.get(f"{box}/export", 404)
    ana.post(f"{box}/sandboxes", 404)
    assert f'href="{box}"' not in ana.page("/") + ana.page("/games")
    beat(site)
    clock.advance(days=5)
    beat(site)
    sweep(site)
    phase = ana.get(box).json()["phase"]
    assert (phase["id"], phase["deadline"]) == (2, None)


@pytest.mark.both_databases
def test_sandboxes_are_bounded_in_number_and_age(site, clock, war):
    ana = war.players[0]
    boxes = [copy(war, ana) for _ in range(MOST_SANDBOXES)]
    assert "The limit is 10 sandboxes" in ana.submit(f"{war.path}/sandboxes", expect=409)
    ana.submit(f"{boxes[-1]}/sandbox/delete", next=f"{war.path}/sandboxes")
    clock.advance(days=6)
    newest = copy(war, ana)
    assert newest not in boxes
    clock.advance(days=1)
    delete_expired(site)
    assert [f"/games/{each['id']}" for each in ana.get("/sandboxes").json()] == [newest]
    with site.db.read() as session:
        assert session.scalar(select(func.count(GameRow.id))) == 2
        assert session.scalar(select(func.count(StepRow.game_id.distinct()))) == 2


def test_plain_forms_keep_to_the_chosen_seat(war):
    ana = war.players[0]
    box = copy(war, ana)
    assert f'action="{box}/orders/sealed?seat=1"' in ana.page(f"{box}?seat=1")
    page = ana.submit(f"{box}/orders/sealed?seat=1", phase=1, text="attack 2 colombia > peru")
    assert f'action="{box}/step?seat=1"' in page
    assert "Night 1" in ana.submit(f"{box}/step?seat=1", phase=1, direction="forward")
    assert "moved on" in ana.submit(f"{box}/step", expect=409, phase=1, direction="forward")


def test_a_finished_game_is_copied_from_a_phase_with_everyones_orders(war, person):
    war.order(war.players[0], ATTACK)
    war.time_out()
    finish(war)
    zoe = person("Zoe")
    zoe.post(f"{war.path}/sandboxes", 409)
    zoe.post(f"{war.path}/sandboxes", 404, phase=2**40)
    box = copy(war, zoe, phase=2)
    assert zoe.get(f"{box}/orders", seat=0).json()["text"] == ATTACK
    assert zoe.get(box, seat=1).json()["me"]["cards"] == ["trenches"]


@pytest.mark.parametrize("key", catalogue())
def test_every_game_can_be_copied_and_stepped(new_table, key):
    table = seat_any(new_table, catalogue()[key])
    play_phases(table, 3)
    ana = table.players[0]
    box = copy(table, ana)
    start = ana.get(box).json()
    assert start["territories"] == table.read(ana)["territories"]
    assert step(ana, box)["phase"]["id"] == 2
    assert "Step back" in ana.page(box)
    back = step(ana, box, "back")
    assert back | {"phase": 0, "commitment": 0} == start | {"phase": 0, "commitment": 0}


def test_in_live_play_the_seat_follows_the_turn_and_a_step_back_undoes_it(new_table):
    table = new_table("risk-got-skirmish", pace="classic")
    table.time_out()
    ana = table.players[0]
    box = copy(table, ana)
    start = ana.get(box).json()
    own = next(
        id for id, land in start["territories"].items() if land["owner"] == start["me"]["name"]
    )
    ana.post(f"{box}/actions", text=f"deploy 1 {own}")
    assert ana.get(box).json()["territories"] != start["territories"]
    assert step(ana, box, "back")["territories"] == start["territories"]
    ana.post(f"{box}/actions", text=f"deploy rest {own}; end")
    assert ana.get(box).json()["me"]["seat"] != start["me"]["seat"]
    back = step(ana, box, "back")
    assert (back["me"]["seat"], back["territories"]) == (start["me"]["seat"], start["territories"])


def test_a_broken_sandbox_is_listed_and_can_be_deleted(site, war):
    ana = war.players[0]
    box = copy(war, ana)
    with site.db.write() as session:
        session.add(FrozenSettings(digest="gone", game="gone", settings={}))
        session.flush()
        session.execute(update(GameRow).where(GameRow.id != war.id).values(edition="gone"))
    assert f'href="{box}"' in ana.page(f"{war.path}/sandboxes")
    ana.delete(f"{box}/sandbox")
    assert ana.get("/sandboxes").json() == []


@pytest.mark.both_databases
def test_a_sandbox_that_cannot_be_deleted_does_not_keep_the_others(site, clock, war, monkeypatch):
    ana = war.players[0]
    first, *_ = [int(copy(war, ana).split("/")[-1]) for _ in range(2)]
    monkeypatch.setattr(tasks, "delete_game", lambda s, id: 1 / (id - first) and delete_game(s, id))
    clock.advance(days=8)
    delete_expired(site)
    assert [each["id"] for each in ana.get("/sandboxes").json()] == [first]
