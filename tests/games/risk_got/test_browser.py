from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_usable
from tests.support.ordering import (
    catch_up,
    listed,
    order_by_form,
    order_by_tapping,
    press_ready,
)

LANDS = {
    "winterfell": {"owner": "Ana", "armies": 60},
    "barrowlands": {"owner": "Bruno", "armies": 1},
    "casterly-rock": {"owner": "Bruno", "armies": 3},
    "sunspear": {"owner": "Carla", "armies": 3},
}


def test_a_dominion_round_is_planned_on_a_phone(new_table, open_page):
    table = new_table("risk-got-dominion")
    ana, bruno, carla = table.players
    seats = {"Ana": {"gold": 200, "objectives": ["gold-500"]}}
    table.arrange(phase="day", territories=LANDS, seats=seats)
    page = open_page(table.path, ana, PHONE)

    def turn_phase():
        press_ready(page)
        table.order(bruno, ready=True)
        table.order(carla, ready=True)
        catch_up(page)

    order_by_tapping(page, "winterfell", verb="deploy", armies=3)
    order_by_form(page, "score", objective="gold-500")
    order_by_tapping(page, "winterfell", "barrowlands")
    order_by_tapping(page, "barrowlands", "the-neck")
    assert len(listed(page)) == 4
    expect(page.locator("#desk")).to_contain_text("63 against 1")
    expect(page.locator("#desk")).to_contain_text("Only if you take Barrowlands first.")
    assert_usable(page)
    assert "will attack" not in bruno.page(table.path)
    turn_phase()

    expect(page.locator("#phase")).to_have_text("Night 1")
    assert "Ana will attack Barrowlands (Bruno) from Winterfell." in bruno.page(table.path)
    expect(page.locator("main")).to_contain_text("Attack, Barrowlands → The Neck")
    assert "Your plan for dawn" not in bruno.page(table.path)
    assert_usable(page)
    order_by_form(page, "play", card="robb-stark")
    turn_phase()

    expect(page.locator("#phase")).to_have_text("Day 2")
    expect(page.locator("main")).to_contain_text("Ana plays Robb Stark for 300 gold")
    game = table.read(ana)
    assert game["territories"]["the-neck"]["owner"] == "Ana"
    assert (game["me"]["points"], game["me"]["gold"]) == (1, 200)


def test_a_classic_skirmish_turn_shows_each_roll_at_once(new_table, open_page):
    table = new_table("risk-got-skirmish", pace="classic")
    table.arrange(phase="turn", territories=LANDS)
    page = open_page(table.path, table.players[0])

    order_by_tapping(page, "winterfell", verb="deploy", mode="live", armies=3)
    order_by_tapping(page, "winterfell", "barrowlands", mode="live", occupy=5)
    expect(page.locator("main")).to_contain_text("Ana takes Barrowlands (Bruno) from Winterfell.")
    order_by_tapping(page, "winterfell", "barrowlands", verb="move", mode="live", armies=2)
    press_ready(page)

    expect(page.locator("main")).to_contain_text("Bruno is playing.")
    game = table.read(table.players[0])
    taken = game["territories"]["barrowlands"]
    assert (taken["owner"], taken["armies"]) == ("Ana", 7)
    assert len(game["me"]["cards"]) == 1
