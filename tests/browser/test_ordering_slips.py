"""The game page after Back, a double tap, or a failure while scrolled away."""

import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE
from tests.support.ordering import (
    fill,
    listed,
    open_menu,
    open_pane,
    order_by_form,
    press_ready,
    saved_lines,
    settled,
    tap,
    type_orders,
)


def double_tap(page, locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    settled(page)


def test_back_shows_the_present_phase(war, open_page):
    ana, *others = war.players
    for each in others:
        war.order(each, ready=True)
    page = open_page(war.path, ana, PHONE)
    order_by_form(page, "attack", source="brasil", target="colombia", armies=2)
    press_ready(page)
    expect(page.locator("#phase")).to_have_text("Night 1")
    open_menu(page).get_by_role("link", name="History").click()
    page.wait_for_url("**/history*")
    # The next regular poll would never come.
    page.add_init_script(
        "const later = setTimeout; setTimeout = (work, wait) => wait < 1000 && later(work, wait)"
    )
    page.go_back()
    expect(page.locator("#phase")).to_have_text("Night 1")

    # A page kept in memory is told by an event.
    war.time_out()
    settled(page)
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect(page.locator("#phase")).to_have_text("Day 2")


@pytest.mark.parametrize("unsent", ["text", "tap"])
def test_a_failure_is_shown_where_the_player_is_looking(war, open_page, unsent):
    page = open_page(war.path, war.players[0], PHONE)
    order_by_form(page, "buy", card="trenches")
    if unsent == "text":
        type_orders(page, "attack 2 brasil > peru")
    page.context.set_offline(True)
    if unsent == "tap":
        page.get_by_label("Remove: buy Trenches").click()
    for _ in range(2):
        open_pane(page, "players")
        page.locator("[name=ready]").click()
        settled(page)
        alert = page.locator("#desk .alert")
        expect(alert).to_contain_text("No connection")
        expect(page.locator("#saved")).to_have_text("Not saved")
        expect(alert).to_be_in_viewport(ratio=1)


def test_a_double_tap_counts_once(war, open_page):
    ana = war.players[0]
    war.order(ana, "buy trenches; deploy brasil; attack 1 brasil > peru")
    page = open_page(war.path, ana, PHONE, has_touch=True)
    page.locator(".offered [data-verb=attack]").click()
    fill(page, source="brasil", target="colombia", armies=1)
    expect(page.locator("[name=ready]")).to_have_count(0)
    double_tap(page, page.get_by_label("Increase: Armies"))
    expect(page.locator(".composer [type=number]")).to_have_value("3")

    # Ready takes the place of the form's button.
    double_tap(page, page.locator("#confirm"))
    assert saved_lines(war, ana)[3:] == ["attack 3 brasil > colombia"]
    expect(page.locator(".composer")).to_have_count(0)
    assert not ana.get(f"{war.path}/orders").json()["ready"]

    page.get_by_label("Remove: buy Trenches").dblclick()
    settled(page)
    assert len(listed(page)) == 3
    page.locator("[name=ready]").dblclick(delay=150)
    settled(page)
    assert ana.get(f"{war.path}/orders").json()["ready"]


def test_a_form_that_is_pressed_twice_is_sent_once(open_page):
    page = open_page("/signup", width=PHONE)
    page.get_by_label("Name").fill("Davi")
    page.get_by_label("Password").fill("a long password")
    # Both presses come before the answer, which a driver's second tap could not promise.
    held_back = page.get_by_role("button", name="Sign up").evaluate("""(button) => {
        const submit = () => new SubmitEvent("submit", { bubbles: true, cancelable: true });
        const press = () => !button.form.dispatchEvent(submit());
        const found = [press(), press()];
        dispatchEvent(new PageTransitionEvent("pageshow", { persisted: true }));
        return [...found, press()];
    }""")
    assert held_back == [False, True, False]
    page.get_by_label("Name").fill("Davina")
    page.get_by_role("button", name="Sign up").click()
    expect(page.locator(".own-name")).to_have_text("Davina")


def test_a_tap_on_my_battle_with_no_card_begins_no_standing_order(war, open_page):
    bruno = war.players[1]
    war.order(bruno, "attack 2 colombia > peru")
    war.time_out()
    page = open_page(war.path, bruno, PHONE)
    settled(page)
    tap(page, "peru")
    expect(page.get_by_role("dialog", name="Colombia → Peru")).to_contain_text("no card")
    expect(page.locator(".composer")).to_have_count(0)
