"""Ending a phase or a turn: nothing is dropped, nothing ends twice, and waste is asked about."""

import re

import pytest

from app.games.dogs_of_war.pieces import DOGS
from tests.features.game_page.test_costs import NORTH, page_data, purse
from tests.support.ordering import saved_lines


def finishing_form(table, who):
    """The hidden fields of the page's Ready form, with its text boxes empty."""
    page = who.page(table.path)
    own = re.search(r'id="typed">.*?</form>', page, re.DOTALL)[0]
    fields = dict(re.findall(r'type="hidden" name="(?!csrf)([^"]+)" value="([^"]*)"', own))
    fields |= dict(re.findall(r'form="typed" name="(revision\.\w+)" value="(\d+)"', page))
    boxes = re.findall(r'name="box" value="(\w+)"', page)
    return {**fields, "box": boxes, "text": [""] * len(boxes), "ready": "true"}


def send(table, who, form, expect=200, **changes):
    return who.submit(f"{table.path}/orders/sealed", expect=expect, **form | changes)


@pytest.fixture
def turn(new_table):
    """Ana's classic turn has just begun."""
    table = new_table("risk-got-skirmish", pace="classic")
    table.arrange(territories=NORTH)
    return table


def armies(table, territory):
    return table.read()["territories"][territory]["armies"]


def test_ready_sends_both_text_boxes(war):
    ana = war.players[0]
    form = finishing_form(war, ana)
    page = send(war, ana, form, 422, text=["buy the moon", "if attacking use artillery"])
    assert "buy the moon</textarea>" in page
    assert not war.read(ana)["me"]["ready"]
    send(war, ana, finishing_form(war, ana), text=["buy trenches", ""])
    assert saved_lines(war, ana) == ["buy trenches"]
    assert saved_lines(war, ana, "standing") == ["if attacking use artillery"]
    assert war.read(ana)["me"]["ready"]


def test_ready_sent_twice_ends_one_phase(war):
    ana, *others = war.players
    for each in others:
        war.order(each, ready=True)
    form = finishing_form(war, ana)
    send(war, ana, form)
    phase = war.read()["phase"]
    assert "that phase is over" in send(war, ana, form, 409)
    assert war.read()["phase"] == phase
    assert not war.read(ana)["me"]["ready"]


def test_a_stale_page_is_not_ready_for_orders_that_it_never_showed(war):
    ana = war.players[0]
    form = finishing_form(war, ana)
    war.order(ana, "buy trenches")
    assert "changed elsewhere" in send(war, ana, form, 409)


def test_a_live_action_for_another_phase_is_refused(turn):
    phase = turn.read()["phase"]["id"]
    turn.players[0].post(f"{turn.path}/actions", text="end", phase=phase - 1, expect=409)
    assert turn.read()["phase"]["id"] == phase


@pytest.mark.parametrize("kind", ["orders", "standing"])
def test_ending_the_turn_plays_a_saved_plan(turn, kind):
    ana = turn.players[0]
    income, phase = purse(turn)["Armies to place"], turn.read()["phase"]["id"]
    bound = {"phase": phase} if kind == "orders" else {}
    ana.put(f"{turn.path}/{kind}", text="deploy rest barrowlands", **bound)
    assert page_data(turn)["waste"] == []
    ana.post(f"{turn.path}/actions", text="end")
    assert armies(turn, "barrowlands") == 1 + income
    assert turn.read()["phase"]["id"] == phase + 1


def test_unplaced_armies_are_asked_about_once(turn):
    ana = turn.players[0]
    form = finishing_form(turn, ana)
    page = send(turn, ana, form)
    assert re.search(r"autofocus>\d+ armies are not placed", page)
    assert turn.read(ana)["me"]["awaited"]
    send(turn, ana, form, ready="anyway")
    assert not turn.read(ana)["me"]["awaited"]


def test_an_empty_muster_is_asked_about_but_not_by_the_api(new_table):
    table = new_table("dogs-of-war")
    ana, bruno, _ = table.players
    assert "mustered no soldiers" in page_data(table)["waste"][0]
    coins = purse(table)["Coins"]
    table.order(ana, "buy 1 footman")
    assert page_data(table)["waste"] == ["You have chosen no Dog of War, so you will be given one."]
    dog = next(iter(DOGS))
    table.order(ana, f"buy 1 footman\nchoose {dog}")
    assert page_data(table)["waste"] == []
    assert purse(table)["Coins"] < coins
    assert table.order(bruno, ready=True)["ready"]


def finish_until(table, step):
    while (game := table.read())["phase"]["name"] != step:
        awaited = next(each for each in game["players"] if each["awaited"] and not each["ready"])
        table.order(table.players[awaited["seat"]], ready=True)


def test_a_creature_on_the_table_is_asked_about(new_table):
    table = new_table("fellowship", base_rules=False)
    table.arrange(decks={"minion": ["wild-dogs-a"] * 50})
    carla = table.players[2]
    assert "Show regions" in page_data(table)["waste"][0]
    finish_until(table, "hazards")
    before = purse(table, carla)["Hazards to play"]
    carla.post(f"{table.path}/actions", text="hazard wild-dogs-a")
    assert purse(table, carla)["Hazards to play"] == before - 1
    finish_until(table, "adjust")
    assert "Wild dogs A is still on the table. Has it been fought?" in page_data(table)["waste"]


def test_the_end_says_how_the_game_was_won(new_table):
    table = new_table(turn_limit=1)
    while table.read()["status"] != "finished":
        table.time_out()
    victory = table.players[0].page(table.path).partition('class="victory"')[2]
    assert "wins" in victory.partition('class="looking-back"')[0]
