"""The Forum tab in Chromium, on a phone."""

from playwright.sync_api import expect

from tests.features.forum.standins.board import BOT, KEY
from tests.features.forum.test_paste import PAGES
from tests.support.browsers import PHONE, assert_usable
from tests.support.ordering import open_menu


def test_a_moderator_links_a_thread_then_pastes_a_copied_page(war, board, open_page):
    page = open_page(war.path, war.moderator, PHONE)
    open_menu(page).get_by_role("link", name="Forum", exact=True).click()
    expect(page.get_by_label("Password", exact=False).last).to_be_hidden()
    page.get_by_label("Address of the thread").fill("forum.test/latest")
    page.get_by_label("Bot's name").fill(BOT)
    page.locator("[name=key]").fill(KEY)
    page.get_by_role("button", name="Save and test").click()
    expect(page.get_by_role("alert")).to_contain_text("A thread on Discourse looks like")
    expect(page.get_by_label("Bot's name")).to_have_value(BOT)
    board.may_upload = False
    page.get_by_label("Address of the thread").fill(board.address)
    page.locator("[name=key]").fill(KEY)
    page.get_by_role("button", name="Save and test").click()
    expect(page.locator(".checks")).to_contain_text("Missing Upload the map")
    assert_usable(page)

    page.get_by_text("Settings").click()
    page.locator("[name=kind]").select_option("phpbb")
    page.get_by_label("Bot's name").fill("")
    page.get_by_role("button", name="Save and test").click()
    expect(page.get_by_label("Pasted text")).to_be_visible()
    war.players[1].submit(f"{war.path}/forum/me", own="Bruno")
    forum = page.context.new_page()
    forum.set_content((PAGES / "phpbb.html").read_text())
    forum.keyboard.press("Control+A")
    forum.keyboard.press("Control+C")
    page.get_by_label("Pasted text").press("Control+V")
    expect(page.locator("#pasted-page")).to_be_visible()
    page.get_by_label("Pasted text").fill("Carla: Orders: buy trenches")
    page.get_by_role("button", name="Find the orders").click()
    expect(page.get_by_role("checkbox", name="Bruno")).to_be_checked()
    read = ["attack 2 Colombia → Brazil", "ready", "buy Trenches"]
    expect(page.locator("main li")).to_have_text(read)
    assert_usable(page)
    page.get_by_role("button", name="Confirm").click()
    expect(page.get_by_role("status")).to_have_text("Saved.")
    assert war.players[1].get(f"{war.path}/orders").json()["ready"]
