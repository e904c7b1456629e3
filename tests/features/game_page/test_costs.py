"""Prices, running balances, orders that cannot fire, and the numbers that a form starts from."""

import json
import re

import pytest

NORTH = {
    "winterfell": {"owner": "Ana", "armies": 6},
    "barrowlands": {"owner": "Ana", "armies": 1},
    "pyke": {"owner": "Bruno", "armies": 3},
    "tarth": {"owner": "Carla", "armies": 3},
}


def page_data(table, who=None):
    page = (who or table.players[0]).page(table.path)
    return json.loads(re.search(r'id="game-data">(.*?)</script>', page, re.DOTALL)[1])


def notes(table, mode, key, who=None):
    pad = next(each for each in page_data(table, who)["pads"] if each["mode"] == mode)
    return [line[key] for line in pad["lines"]]


def purse(table, who=None):
    return {each["title"]: each["left"] for each in page_data(table, who)["purse"]}


def price(table, text):
    return table.players[0].post(f"{table.path}/odds", text=text).json()["price"]


def test_the_list_keeps_a_running_balance(war):
    assert price(war, "buy bunker") == "War Points: \N{MINUS SIGN}2, leaving 0."
    war.order(war.players[0], "buy trenches; attack 1 brasil > peru; buy air-support")
    assert notes(war, "sealed", "price") == [
        "War Points: \N{MINUS SIGN}1, leaving 1.",
        None,
        "War Points: \N{MINUS SIGN}1, leaving 0.",
    ]
    assert purse(war) == {"War Points": 0}


def test_leaving_an_alliance_shows_its_price_without_scripts_too(war):
    ana, bruno, _ = war.players
    war.order(ana, "ally Bruno")
    war.order(bruno, "ally Ana")
    while war.read()["phase"]["turn"] < 2:
        war.time_out()
    left = purse(war)["War Points"] - 1
    cost = f"War Points: \N{MINUS SIGN}1, leaving {left}. You gain no War Points this turn."
    assert price(war, "leave") == cost
    assert f'<small class="price">{cost}</small>' in ana.page(war.path)


def test_a_standing_order_that_cannot_fire_says_why(war):
    ana = war.players[0]
    text = "if attacked use trenches; if peru is attacked use trenches; if attacking use artillery"
    ana.put(f"{war.path}/standing", text=text)
    lacking = "This cannot fire now. You do not hold Trenches."
    assert notes(war, "standing", "obstacle") == [lacking, lacking, None]
    war.order(ana, "buy trenches")
    foreign = "This cannot fire now. You do not hold Peru."
    assert notes(war, "standing", "obstacle") == [None, foreign, None]


def test_a_plan_for_later_says_which_step_the_game_has_overtaken(new_table):
    table = new_table("risk-got-skirmish", pace="classic")
    held = {"winterfell": ("Ana", 90), "barrowlands": ("Bruno", 1)}
    table.arrange(territories=NORTH | {k: {"owner": v[0], "armies": v[1]} for k, v in held.items()})
    ana, bruno, _ = table.players
    bruno.put(f"{table.path}/standing", text="deploy 2 barrowlands")
    assert notes(table, "standing", "obstacle", bruno) == [None]
    ana.post(
        f"{table.path}/actions", text="deploy rest winterfell; attack winterfell > barrowlands"
    )
    assert notes(table, "standing", "obstacle", bruno) == [
        "This cannot fire now. You do not hold Barrowlands."
    ]


def test_a_maester_card_and_an_army_have_a_price(new_table):
    table = new_table("risk-got-dominion", pace="classic")
    table.arrange(territories=NORTH, seats={"Ana": {"gold": 100}})
    before = purse(table)
    armies, gold = before["Armies to place"], before["Gold with income"]
    assert gold == 100 + 100 * armies
    table.order(table.players[0], "deploy 2 winterfell; buy maester 2")
    assert notes(table, "sealed", "price") == [
        f"Armies to place: \N{MINUS SIGN}2, leaving {armies - 2}.",
        f"Gold with income: \N{MINUS SIGN}400, leaving {gold - 400}.",
    ]


def test_the_rest_costs_what_later_lines_leave(new_table):
    table = new_table("risk-got-skirmish", pace="classic")
    table.arrange(territories=NORTH)
    rest = purse(table)["Armies to place"] - 1
    table.order(table.players[0], "deploy rest winterfell; deploy 1 barrowlands")
    assert notes(table, "sealed", "price") == [
        f"Armies to place: \N{MINUS SIGN}{rest}, leaving 0.",
        f"Armies to place: \N{MINUS SIGN}1, leaving {rest}.",
    ]


@pytest.mark.parametrize("mode", ["live", "sealed"])
def test_a_number_starts_at_its_usual_value_and_shows_no_false_limit(new_table, mode):
    table = new_table("risk-got-skirmish", pace="classic")
    table.arrange(territories=NORTH)
    ana = table.players[0]
    armies = purse(table)["Armies to place"]

    def branch(verb):
        offers = ana.get(f"{table.path}/offers").json()
        found = next(each for each in offers if (each["mode"], each["verb"]) == (mode, verb))
        return next(b for b in found["branches"] if "winterfell" in json.dumps(b.get("source", b)))

    assert branch("deploy")["armies"]["usual"] == armies
    ana.post(f"{table.path}/actions", text="deploy rest winterfell")
    assert branch("attack")["occupy"]["usual"] == 6 + armies - 1
    assert branch("attack")["occupy"]["unlimited"]
    assert 'max="9999"' not in ana.page(table.path)
    asked = {"verb": "attack", "source": "winterfell", "target": "white-harbor", "occupy": 0}
    refusal = ana.post(f"{table.path}/odds", orders=[asked], mode=mode, expect=422).json()
    assert refusal["errors"][0]["reason"] == "Move in: choose 1 or more."


def test_a_combat_card_says_where_its_battle_is(war):
    war.order(war.players[0], "attack 2 brasil > peru")
    war.time_out()
    war.order(war.players[0], "use artillery 1")
    assert notes(war, "sealed", "remark") == ["Battle 1: Brazil → Peru"]
