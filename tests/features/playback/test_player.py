from playwright.sync_api import expect

from tests.features.playback.test_news import news, siege  # noqa: F401
from tests.support.browsers import PHONE, assert_usable
from tests.support.ordering import open_pane


def test_a_returning_player_reads_the_news_and_steps_through_it(siege, open_page):  # noqa: F811
    bruno = siege.players[1]
    siege.time_out()
    page = open_page("/rules", bruno, PHONE, reduced_motion="reduce")
    with page.expect_response("**/seen"):
        page.goto(siege.path)
    expect(page.locator("#board-overlay .news")).to_contain_text("You lost Colombia to Ana.")
    assert news(siege, bruno)["lines"] == []
    assert not page.evaluate("performance.getEntries().some(({ name }) => /player.js/.test(name))")

    page.click(".news .play")
    player = page.locator(".playback")
    colombia = player.locator(".territory[data-id=colombia]")
    expect(player.locator("h2")).to_contain_text("Day 1")
    expect(colombia).to_have_attribute("data-seat", "1")
    player.get_by_label("Skip this phase").click()
    expect(player.locator(".outcome")).to_have_text("Ana takes Colombia from Bruno.")
    expect(colombia).to_have_attribute("data-seat", "0")
    expect(player.locator("[data-armies-of=colombia]")).to_have_text("3")
    expect(player.locator(".played-arrow")).to_be_in_viewport()
    assert_usable(page, in_the_dark_too=True)
    player.get_by_label("Previous step").click()
    expect(colombia).to_have_attribute("data-seat", "1")

    player.locator("[value=speed]").click(click_count=2)
    player.get_by_label("Next step").click()
    player.get_by_label("Play back").click()
    player.get_by_role("button", name="Done").click()
    expect(player).to_have_count(0)


def test_the_news_does_not_take_a_tap_meant_for_a_report(siege, open_page):  # noqa: F811
    siege.time_out()
    page = open_page(siege.path, siege.players[1], PHONE, reduced_motion="reduce")
    expect(page.locator("#board-overlay .news")).to_be_visible()
    open_pane(page, "report").locator(".report-head .play").first.click()
    expect(page.locator(".playback h2")).to_contain_text("Night 1")


def test_history_uses_the_player_which_survives_a_lost_connection(siege, open_page):  # noqa: F811
    siege.time_out()
    page = open_page(f"{siege.path}/history", width=PHONE, reduced_motion="reduce")
    expect(page.locator(".frame")).to_have_class("frame held zoomed")
    page.route("**/playback?*", lambda route: route.abort(), times=1)
    page.click(".report-head .play")
    expect(page.locator(".playback [role=alert]")).to_be_visible()
    page.get_by_label("Previous step").click()
    expect(page.locator(".playback .outcome")).to_have_text("Ana takes Colombia from Bruno.")
