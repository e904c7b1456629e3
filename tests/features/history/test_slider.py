from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_usable


def test_the_slider_works_with_and_without_scripts(war, open_page):
    ana = war.players[0]
    war.order(ana, "attack 3 brasil > colombia")
    war.time_out()
    war.time_out()
    plain = open_page(f"{war.path}/history", java_script_enabled=False)
    plain.locator(".track").get_by_label("Day 1").click()
    expect(plain.locator(".slider h2")).to_contain_text("Day 1")

    page = open_page(f"{war.path}/history", ana, PHONE)
    page.click(".told .battle summary")
    expect(page.locator(".told .die").first).to_be_visible()
    assert_usable(page)
    night = page.inner_html(".picture")
    page.click("details[data-seat] summary")
    page.locator("[type=range]").fill("2")
    expect(page.locator("details[data-seat][open]")).to_contain_text("attack 3 Brazil")
    assert page.inner_html(".picture") != night
    assert page.url.endswith("?phase=2") and page.locator(".chart").count() == 2
    page.click("[rel=next]")
    expect(page.locator(".slider h2")).to_contain_text("Night 1")
    page.click(".slider [data-playback]")
    expect(page.locator(".playback h2")).to_contain_text("Night 1")
    page.goto(f"{war.path}/dice/luck")
    assert_usable(page)
