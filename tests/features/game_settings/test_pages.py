"""A moderator edits settings and imports a game, in a browser of a phone's size."""

from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_usable


def test_editing_and_importing_on_a_phone(open_page, new_table):
    table = new_table(players=2, start=False)
    page = open_page(table.path, table.moderator, PHONE)
    page.get_by_role("button", name="Move up").click()
    page.get_by_role("link", name="Change the settings").click()
    page.get_by_label("Day length").fill("36h")
    page.get_by_role("button", name="Combat cards").click()
    page.locator("summary", has_text="Trenches").click()
    assert_usable(page)
    page.fill("[name='1.price']", "7")
    page.keyboard.press("Enter")
    expect(page.locator("summary", has_text="Trenches")).to_contain_text("Price: 7")
    assert table.read()["players"][0]["name"] == "Bruno"
    assert table.read()["settings"]["day"] == "36h"

    page.goto("/import")
    page.fill("textarea", page.locator("details pre").text_content())
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".sample svg").first).to_be_visible()
    assert_usable(page)
    page.get_by_label("Title").fill("Old war")
    page.fill("textarea", page.input_value("textarea").replace("7; Day", "8; Day"))
    page.get_by_role("button", name="Create the game").click()
    expect(page.get_by_role("heading", name="Day 8")).to_be_visible()
    page.get_by_label("Title").press("Enter")
    expect(page.get_by_text("Seats to claim")).to_be_visible()


def test_a_new_game_starts_in_the_browsers_zone_and_enter_creates_it(open_page, person):
    ana = person("Ana")
    page = open_page("/new", ana, PHONE, timezone_id="Asia/Calcutta")
    page.get_by_label("Title").fill("Mine")
    page.get_by_label("Day length").fill("36h")
    page.get_by_role("button", name="Live").click()
    expect(page.get_by_role("status")).to_contain_text("Day length")
    expect(page.locator("[name=timezone] option").first).to_have_text("India – Kolkata")
    assert_usable(page)
    page.get_by_label("Title").press("Enter")
    expect(page.get_by_role("heading", name="Mine")).to_be_visible()
    settings = ana.get("/games/1").json()["settings"]
    assert [settings[key] for key in ("day", "night", "timezone")] == ["36h", "2m", "Asia/Kolkata"]
