from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_usable
from tests.support.ordering import catch_up, listed, order_by_form, order_by_tapping, press_ready

BATTLES = [
    {"houses": ["harlow", "talbot"], "tiles": ["vanguard", "levy"], "bonus": "laurels"},
    {"houses": ["hackett", "mallory"], "tiles": ["baggage-train", "rearguard"], "bonus": "ransom"},
]


def test_a_year_is_played_on_a_phone(new_table, open_page):
    table = new_table("dogs-of-war")
    ana, bruno, carla = table.players
    table.arrange(battles=BATTLES, seats={"Ana": {"support": "hackett", "cards": ["charge"]}})
    page = open_page(table.path, ana, PHONE)

    def others(brunos, carlas=None):
        press_ready(page)
        table.order(bruno, brunos, ready=True)
        if carlas:
            table.order(carla, carlas, ready=True)
        catch_up(page)

    order_by_form(page, "choose", dog="conqueror")
    order_by_form(page, "buy", soldiers={"footman": 1, "arquebusier": 1, "knight": 1})
    others("choose omalley; buy 1 footman, 1 arquebusier, 1 knight", "choose stormcrow")

    expect(page.locator("#phase")).to_have_text("Day 1")
    order_by_tapping(page, ("house:harlow", "space:5"), soldier="knight", tactic="charge")
    order_by_tapping(page, ("house:hackett", "space:3"), soldier="arquebusier")
    assert len(listed(page)) == 2
    expect(page.locator('#board [data-id="hackett"] [data-id="3"]')).to_contain_text("#2")
    assert_usable(page)
    others("back talbot with knight at 4; back mallory with arquebusier at 1", "pass")

    expect(page.locator("#phase")).to_have_text("Day 2")
    expect(page.locator("main")).to_contain_text("Harlow leads by 3.")
    order_by_tapping(page, ("house:harlow", "space:4"), soldier="footman")
    others("back mallory with footman at 3")

    expect(page.locator("#phase")).to_have_text("Night 2")
    order_by_tapping(page, "battlefield:2")
    press_ready(page)

    # A point from a space, 3 beaten captains and a bonus of 2; 2 coins kept, 2 won and 3 of income.
    expect(page.locator("#board")).to_contain_text("Year 2 of 4")
    expect(page.locator("main")).to_contain_text("Hackett defeats Mallory, and stands at 0.")
    expect(page.locator("main")).to_contain_text("7 coins and 6 points")
    assert "7 coins" not in bruno.page(table.path)


def test_a_classic_tap_acts_at_once_and_a_queue_waits(new_table, open_page):
    table = new_table("dogs-of-war", pace="classic")
    table.arrange(stage="action", battles=BATTLES)
    page = open_page(table.path, table.players[0])

    order_by_tapping(page, ("house:harlow", "space:1"), soldier="arquebusier", mode="live")
    assert table.read()["markers"]["harlow"] == 3
    order_by_tapping(page, ("house:harlow", "space:2"), soldier="arquebusier")
    assert table.read()["markers"]["harlow"] == 3
    table.time_out()
    table.time_out()
    assert table.read()["markers"]["harlow"] == 6
