"""The main button, and the numbers and prices of the order form."""

from playwright.sync_api import expect

from tests.features.game_page.test_costs import NORTH
from tests.support.browsers import PHONE, assert_usable
from tests.support.ordering import (
    confirm,
    fill,
    open_pane,
    order_by_form,
    press_ready,
    saved_lines,
    settled,
    tap,
    type_orders,
)

PRESS_AS_THE_PHASE_TURNS = """() => {
    const desk = document.getElementById("desk"), { mark } = desk.dataset;
    window.pressed = new Promise((done) => new MutationObserver((_, watcher) => {
        if (desk.dataset.mark === mark || desk.ariaBusy === "true") return;
        watcher.disconnect();
        document.querySelector("[name=ready]").click();
        done();
    }).observe(desk, { attributes: true }));
}"""


def test_a_second_tap_does_not_end_the_next_phase(war, open_page):
    ana, *others = war.players
    for each in others:
        war.order(each, ready=True)
    page = open_page(war.path, ana, PHONE)
    settled(page)
    phase = war.read()["phase"]["id"]
    page.evaluate(PRESS_AS_THE_PHASE_TURNS)
    page.locator("[name=ready]").click()
    page.evaluate("pressed")
    expect(page.locator("[name=ready][value=true]")).to_be_enabled()
    settled(page)
    assert war.read()["phase"]["id"] == phase + 1
    assert not war.read(ana)["me"]["ready"]


def test_ready_sends_all_text_and_keeps_all_taps(war, open_page):
    ana = war.players[0]
    page = open_page(war.path, ana)
    type_orders(page, "if attacking use artillery", "standing")
    order_by_form(page, "buy", mode="sealed", card="trenches")
    type_orders(page, "")
    page.get_by_label("Replace the saved orders").check()
    type_orders(page, "attack 2 brasil > peru")
    order_by_form(page, "buy", card="air-support")
    expect(page.locator("#purse")).to_contain_text("War Points 0")
    expect(page.locator("#understood .removed li")).to_have_text(["buy Trenches"])
    expect(page.locator("#understood")).to_have_attribute("aria-busy", "false")
    press_ready(page)
    assert saved_lines(war, ana) == ["attack 2 brasil > peru", "buy air-support"]
    assert saved_lines(war, ana, "standing") == ["if attacking use artillery"]
    assert war.read(ana)["me"]["ready"]


def test_text_saved_offline_is_sent_when_the_connection_returns(war, open_page):
    ana = war.players[0]
    page = open_page(war.path, ana)
    settled(page)
    page.context.set_offline(True)
    type_orders(page, "buy trenches")
    page.locator(".typing .primary").click()
    expect(page.locator("#desk .alert")).to_contain_text("will be sent when it returns")
    page.context.set_offline(False)
    expect(page.locator("#saved")).to_have_text("Saved")
    assert saved_lines(war, ana) == ["buy trenches"]


def test_a_live_turn_with_its_numbers_and_its_question(new_table, open_page):
    table = new_table("risk-got-skirmish", pace="classic")
    table.arrange(territories=NORTH)
    ana = table.players[0]
    page = open_page(table.path, ana, PHONE)
    page.get_by_role("button", name="End the turn").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("3 armies are not placed")
    assert_usable(page)
    page.get_by_role("button", name="Go back").click()

    tap(page, "winterfell")
    number = page.locator(".composer [type=number]")
    expect(number).to_have_value("3")
    expect(page.locator(".composer .price")).to_contain_text("leaving 0")
    fill(page, armies=7)
    expect(page.locator(".composer .fault")).to_have_text("You have 3 armies left to place.")
    expect(page.locator("#confirm")).to_be_disabled()
    fill(page, armies=3)
    confirm(page)

    open_pane(page, "orders")
    page.locator(".offered [data-verb=attack]").click()
    fill(page, source="winterfell", target="white-harbor", until=2)
    page.get_by_label("Decrease: Move in").click()
    expect(page.get_by_role("spinbutton", name="Move in")).to_have_value("7")
    page.get_by_label("Cancel").click()
    page.get_by_role("button", name="End the turn").click()
    expect(page.locator("[name=ready]")).to_have_count(0)
    assert not table.read(ana)["me"]["awaited"]
