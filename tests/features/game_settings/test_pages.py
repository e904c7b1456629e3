"""A moderator edits settings and imports a game, in a browser of a phone's size."""

from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_usable


def test_editing_and_importing_on_a_phone(open_page, new_table):
    table = new_table(players=2, start=False)
    page = open_page(table.path, table.moderator, PHONE)
    page.get_by_role("button", name="Move up").click()
    page.get_by_role("link", name="Change the settings").click()
    page.get_by_role("link", name="Combat cards").click()
    page.locator("summary", has_text="Trenches").click()
    assert_usable(page)
    page.fill("[name='1.price']", "7")
    page.keyboard.press("Enter")
    expect(page.locator("summary", has_text="Trenches")).to_contain_text("Price: 7")
    assert table.read()["players"][0]["name"] == "Bruno"

    page.goto("/import")
    page.fill("textarea", page.locator("details pre").text_content())
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".sample svg").first).to_be_visible()
    assert_usable(page)
    page.get_by_label("Title").fill("Old war")
    page.get_by_role("button", name="Create the game").click()
    expect(page.get_by_text("Seats to claim")).to_be_visible()
