"""A seat link in Chromium, on a phone."""

from playwright.sync_api import expect

from tests.features.forum.members_only import forum_game, link_of
from tests.support.browsers import PHONE, assert_usable
from tests.support.moderating import moderate
from tests.support.ordering import open_menu, order_by_tapping

DENIED = (401, 403, 404)


def test_a_member_plays_a_private_game_by_tapping(new_table, board, open_page):
    game = forum_game(new_table, board, public=False)
    url = link_of(game, "Ana")
    page, requests, refused = open_page(url, width=PHONE), [], []
    assert_usable(page)
    page.on("request", lambda request: requests.append(request))
    page.on("response", lambda answer: answer.status in DENIED and refused.append(answer.url))
    page.get_by_role("button", name="Open my seat").click()
    order_by_tapping(page, "brasil", "colombia")
    expect(page.locator("#saved")).to_have_text("Saved")
    assert len(game.orders("Ana")) == 1
    assert not any(url in each.headers.get("referer", "") for each in requests)
    assert url not in page.url + page.evaluate("document.referrer")

    tabs = page.locator("nav.tabs a").evaluate_all("all => all.map(each => each.pathname)")
    assert len(tabs) > 5
    expect(open_menu(page).get_by_role("link", name="My seat")).to_be_visible()
    for path in tabs[1:]:
        page.goto(path)
        expect(page.get_by_role("link", name="My seat")).to_be_visible()
    assert not refused
    page.get_by_role("link", name="My seat").click()
    assert_usable(page)

    page.goto(game.table.path)
    expect(page.locator(".order")).to_have_count(1)
    moderate(game.table, "replace", seat="Ana")
    page.locator("[name=ready]").click()
    expect(page.get_by_role("alert")).to_contain_text("Open it again with the bot's latest link")


def test_the_button_works_without_scripts(new_table, board, open_page):
    game = forum_game(new_table, board)
    page = open_page(link_of(game, "Ana"), width=PHONE, java_script_enabled=False)
    page.get_by_role("button", name="Open my seat").click()
    expect(page.locator("main")).to_contain_text("Artillery")
