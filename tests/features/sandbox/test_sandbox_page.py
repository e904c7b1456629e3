from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_usable
from tests.support.ordering import listed, order_by_form, order_by_tapping, settled


def test_two_seats_order_on_the_map_and_the_phase_is_taken_back(war, open_page):
    ana = war.players[0]
    page = open_page(f"{war.path}/sandboxes", ana, PHONE)
    page.get_by_role("button", name="Try it in a sandbox").click()
    order_by_tapping(page, "brasil", "colombia", armies=3)
    page.locator(".sandbox-bar a", has_text="Bruno").click()
    page.wait_for_url("**?seat=1")
    settled(page)
    assert listed(page) == []
    order_by_form(page, "deploy", territory="mexico")
    assert_usable(page)
    page.get_by_role("button", name="Step forward").click()
    expect(page.locator("#phase")).to_have_text("Night 1")
    page.get_by_role("button", name="Step back").click()
    expect(page.locator("#phase")).to_have_text("Day 1")
    settled(page)
    assert listed(page) == ["deploy Mexico"]
    assert ana.get(f"{war.path}/orders").json()["orders"] == []
