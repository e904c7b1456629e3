"""The game page without JavaScript."""

from playwright.sync_api import expect

from tests.support.browsers import PHONE
from tests.support.ordering import listed, saved_lines
from tests.support.people import PASSWORD


def send(page, verb, **fields):
    form = page.locator(f"[data-verb={verb}]")
    if form.get_attribute("open") is None:
        form.locator("summary").click()
    for name, value in fields.items():
        field = form.locator(f'[name="order.{name}"]')
        field.fill(str(value)) if isinstance(value, int) else field.select_option(value)
    form.get_by_role("button").click()


def test_a_day_of_orders_without_scripts(war, open_page):
    ana, bruno, _ = war.players
    war.order(bruno, "ally Ana")
    page = open_page(war.path, ana, PHONE, java_script_enabled=False)
    send(page, "attack", source="brasil", target="peru", armies=3)
    expect(page.locator(".orders")).to_contain_text("% to take Peru")
    send(page, "buy", card="trenches")
    page.get_by_role("button", name="Accept").click()
    page.get_by_label("Move up: ally Bruno").click()
    page.get_by_label("Remove: buy Trenches").click()
    expect(page.locator(".orders li")).to_have_count(2)
    assert listed(page) == ["attack 3 Brazil → Peru", "ally Bruno"]

    page.locator("[data-mode=sealed] .typing > summary").click()
    page.locator("[data-mode=sealed] textarea").fill("attack 1 brasil > colombia")
    page.context.clear_cookies(name="warpost_session")
    page.get_by_role("button", name="Save").click()
    page.get_by_label("Name").fill("Ana")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    page.get_by_role("button", name="Send it now").click()

    page.get_by_text("Standing orders").click()
    send(page, "if-attacked", card="trenches")
    page.get_by_role("button", name="Ready").click()
    expect(page.get_by_role("button", name="Not ready after all")).to_be_visible()
    assert saved_lines(war, ana)[1:] == ["ally Bruno", "attack 1 brasil > colombia"]
    assert saved_lines(war, ana, "standing") == ["if attacked use trenches"]
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE
