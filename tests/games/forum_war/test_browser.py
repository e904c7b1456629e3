"""Forum War on the game page, in Chromium."""

from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_usable
from tests.support.ordering import catch_up, listed, order_by_form, order_by_tapping, press_ready


def test_a_day_and_a_night_with_cards_on_both_sides(war, open_page):
    ana, bruno = open_page(war.path, war.players[0]), open_page(war.path, war.players[1], PHONE)
    order_by_tapping(ana, "brasil", "argentina", armies=1)
    order_by_tapping(ana, "brasil", "colombia", armies=3)
    order_by_form(ana, "buy", card="shock-troops")
    expect(ana.locator("#desk")).to_contain_text("70.7% to take Colombia")
    order_by_form(bruno, "if-attacked", mode="standing", territory="colombia", card="trenches")
    assert listed(bruno) == ["if Colombia is attacked use Trenches"]

    war.time_out()
    catch_up(ana)
    catch_up(bruno)
    order_by_form(ana, "use", card="shock-troops", battle=1)
    expect(bruno.locator("main")).to_contain_text("standing orders name Trenches for battle 1")
    assert_usable(bruno)

    war.time_out()
    catch_up(bruno)
    expect(bruno.locator("main")).to_contain_text("Ana uses Shock Troops. Bruno uses Trenches.")
    assert war.read(war.players[0])["me"]["cards"] == ["artillery"]


def test_starting_territories_are_picked_on_the_map(new_table, open_page):
    table = new_table(players=2)
    lands = {"brasil": "Ana", "japao": "Bruno"}
    capitals = {place: {"owner": name, "capital": True} for place, name in lands.items()}
    table.arrange(phase="setup", territories=capitals)
    order_by_tapping(open_page(table.path, table.players[0]), "argelia", "peru")
    table.time_out()
    held = [place for place, each in table.read()["territories"].items() if each["owner"] == "Ana"]
    assert held == ["argelia", "brasil", "peru"]


def test_a_hold_is_given_by_form_and_carried_over(war, open_page):
    lands = {"brasil": "Ana", "mexico": "Bruno", "australia": "Carla"}
    capitals = {place: {"owner": name, "capital": True} for place, name in lands.items()}
    war.arrange(
        territories=capitals, seats={name: {"cards": ["uprising"]} for name in ("Ana", "Bruno")}
    )
    bruno = open_page(war.path, war.players[1], PHONE)
    order_by_form(bruno, "hold", card="uprising")
    expect(bruno.locator("#desk")).to_contain_text("It will not cancel a play against you today.")
    assert_usable(bruno)

    war.time_out()
    war.time_out()
    catch_up(bruno)
    press_ready(bruno)
    war.order(war.players[0], "play uprising mexico")
    war.time_out()
    assert war.read(war.players[1])["me"]["cards"] == ["uprising"]
    assert war.read()["territories"]["mexico"]["armies"] == 5
