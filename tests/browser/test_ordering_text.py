"""The box for typed orders: what it shows, and what saving does."""

import html
import re

from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_usable
from tests.support.ordering import order_by_form, order_by_text, saved_lines, settled, type_orders

PERU, TRENCHES = "attack 2 brasil > peru", "buy trenches"


def save(page):
    page.locator(".typing .primary").click()
    settled(page)


def test_text_adds_to_tapped_orders_and_says_what_it_removes(war, open_page):
    ana = war.players[0]
    page = open_page(war.path, ana, PHONE)
    reading = page.locator("#understood")
    type_orders(page, "Hello! I attack Peru with two armies from Brazil")
    expect(reading.locator("[data-status=order]")).to_contain_text("Peru")
    order_by_form(page, "buy", card="trenches")
    expect(reading).to_contain_text("Saving keeps the orders above.")
    save(page)
    assert saved_lines(war, ana) == [TRENCHES, PERU]

    type_orders(page, "cancel the attack on Peru")
    expect(reading.locator(".removed li")).to_have_text(["attack 2 Brazil → Peru"])
    assert_usable(page, in_the_dark_too=True)
    save(page)
    assert saved_lines(war, ana) == [TRENCHES]

    # The same, under the whole list as text.
    order_by_text(page, PERU)
    page.get_by_label("Replace the saved orders").check()
    expect(page.locator("#desk textarea")).to_have_value(f"{TRENCHES}\n{PERU}")
    order_by_text(page, f"{TRENCHES}\n{PERU}\ncancel the attack on Peru")
    assert saved_lines(war, ana) == [TRENCHES]
    expect(page.get_by_label("Replace the saved orders")).not_to_be_checked()

    # A removal that has not been on the screen waits for a second press.
    page.get_by_label("Replace the saved orders").check()
    page.locator("#desk textarea").evaluate("""(box) => {
        box.value = "deploy brasil";
        box.dispatchEvent(new Event("input"));
        document.querySelector("[name=ready]").click();
    }""")
    expect(reading.locator(".removed")).to_be_in_viewport()
    settled(page)
    assert saved_lines(war, ana) == [TRENCHES]
    save(page)
    assert saved_lines(war, ana) == ["deploy brasil"]


def test_a_question_and_a_refusal_are_answered_by_a_tap(war, open_page):
    ana = war.players[0]
    war.arrange(
        territories={
            "brasil": {"owner": "Ana", "armies": 5, "capital": True},
            "argentina": {"owner": "Ana", "armies": 5},
            "mexico": {"owner": "Bruno", "armies": 1, "capital": True},
            "australia": {"owner": "Carla", "armies": 1, "capital": True},
        }
    )
    page = open_page(war.path, ana, PHONE, locale="pt-BR")
    type_orders(page, "ataco o Peru com 2\nataco a Lua com 1 do Brasil")
    choices = page.locator("[data-status=question] button")
    expect(choices).to_have_count(2)
    assert_usable(page)
    choices.filter(has_text="Argentina").click()
    expect(page.locator("#understood [data-status=order]")).to_have_count(1)
    page.locator("[data-status=refused] button").click()
    expect(page.locator("#understood [data-status=order]")).to_have_count(2)
    save(page)
    first, _ = ana.get(f"{war.path}/orders").json()["orders"]
    assert first == {"verb": "attack", "armies": 2, "source": "argentina", "target": "peru"}


def test_late_answers_and_lost_connections_do_no_harm(war, open_page):
    ana = war.players[0]
    page = open_page(war.path, ana)
    reading, box, held = page.locator("#understood"), page.locator("#desk textarea"), []
    type_orders(page, "")
    page.route("**/reading", lambda route: held.append(route))
    with page.expect_request("**/reading"):
        box.press_sequentially("deploy brasil")
    with page.expect_request("**/reading") as latest:
        box.fill(TRENCHES)
    page.evaluate("0")
    assert 2 <= len(held) < 6, "one request for each pause, not for each key"
    held[-1].continue_()
    latest.value.response().finished()
    expect(reading).to_contain_text("Trenches")
    held[0].continue_()
    held[0].request.response().finished()
    page.unroute_all(behavior="ignoreErrors")
    expect(reading).not_to_contain_text("Brazil")

    page.context.set_offline(True)
    type_orders(page, PERU)
    expect(reading).to_contain_text("No connection")
    page.context.set_offline(False)
    expect(reading).to_contain_text("Peru")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/pulse", lambda route: route.abort())
    page.route("**/orders", lose_the_answer)
    save(page)
    expect(box).to_have_value(PERU)
    page.unroute("**/orders")
    save(page)
    page.reload()
    settled(page)
    assert saved_lines(war, ana) == [PERU]
    expect(box).to_have_value("")


def test_unsent_text_for_this_phase_comes_back_before_that_for_later(war, open_page):
    page = open_page(war.path, war.players[0], PHONE)
    type_orders(page, "hold", "standing")
    type_orders(page, TRENCHES, "sealed")
    page.reload()
    expect(page.locator("#desk textarea")).to_have_value(TRENCHES)


def live_turn(new_table):
    table = new_table("risk-got-skirmish", pace="classic")
    table.arrange(
        territories={
            "winterfell": {"owner": "Ana", "armies": 3},
            "pyke": {"owner": "Bruno", "armies": 3},
            "tarth": {"owner": "Carla", "armies": 3},
        }
    )
    ana = table.players[0]
    return (
        table,
        ana,
        lambda: sum("Winterfell" in e["text"] for e in ana.get(f"{table.path}/events").json()),
    )


def test_a_live_action_is_shown_before_it_is_played(new_table, open_page):
    table, ana, events = live_turn(new_table)
    before = events()
    page = open_page(table.path, ana, PHONE)
    type_orders(page, "")
    page.route("**/reading", lambda route: route.abort())
    type_orders(page, "I put 1 army in Winterfell")
    expect(page.locator(".typing .primary")).to_be_disabled()
    page.unroute_all()
    expect(page.locator("#understood")).to_contain_text("cannot be taken back")
    assert events() == before
    save(page)
    assert events() == before + 1

    plain = open_page(table.path, ana, PHONE, java_script_enabled=False)
    plain.locator("[data-mode=live] .typing > summary").click()
    plain.locator("[data-mode=live] textarea").fill("I put 1 army in Winterfell")
    plain.get_by_role("button", name="Check the text").click()
    # Text that was changed after its reading is only read again.
    plain.locator("[data-mode=live] textarea").fill("I put 2 armies in Winterfell")
    plain.get_by_role("button", name="Do it now").click()
    expect(plain.locator("#understood")).to_contain_text("2")
    assert events() == before + 1
    plain.get_by_role("button", name="Do it now").click()
    expect(plain.locator("#understood")).to_have_count(0)
    assert events() == before + 2


def test_the_answer_page_without_scripts(war, open_page):
    ana = war.players[0]
    war.order(ana, f"{TRENCHES}\n{PERU}")
    page = open_page(war.path, ana, PHONE, java_script_enabled=False)
    reading, box = page.locator("#understood"), page.locator("[data-mode=sealed] textarea")
    save_button = page.get_by_role("button", name="Save")
    page.locator("[data-mode=sealed] .typing > summary").click()
    box.fill("cancel the attack on Peru")
    save_button.click()
    expect(reading.locator(".removed li")).to_have_text(["attack 2 Brazil → Peru"])
    expect(reading).to_be_in_viewport()
    assert saved_lines(war, ana) == [TRENCHES, PERU]
    save_button.click()
    expect(reading).to_contain_text("Saved")
    assert saved_lines(war, ana) == [TRENCHES]

    box.fill("I attack <b>the Moon</b> from Brazil with 1")
    save_button.click()
    expect(reading.locator("q")).to_contain_text("<b>the Moon</b>")
    reading.get_by_role("button").click()
    expect(reading).to_contain_text("Saving keeps the orders above.")
    save_button.click()
    expect(reading).to_contain_text("Saved")
    page.reload()
    assert len(saved_lines(war, ana)) == 2


def test_the_examples_arrive_when_their_list_opens(war, open_page):
    ana = war.players[0]
    served = re.findall("<li>(.*?)</li>", ana.page(f"{war.path}/examples/sealed"))
    page = open_page(war.path, ana, PHONE)
    type_orders(page, PERU)
    page.get_by_text("Examples of orders").click()
    assert len(served) > 1
    expect(page.locator("#desk .examples li")).to_have_text([*map(html.unescape, served)])
