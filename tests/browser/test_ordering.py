"""Orders on the map, by finger and by keyboard."""

import re

from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_usable
from tests.support.ordering import (
    catch_up,
    confirm,
    fill,
    listed,
    order_by_form,
    order_by_tapping,
    press_ready,
    saved_lines,
    settled,
    tap,
)


def ids(page, selector):
    return set(page.locator(selector).evaluate_all("all => all.map(each => each.dataset.id)"))


def test_a_day_of_orders_on_a_phone(war, open_page):
    ana, bruno, _ = war.players
    war.order(bruno, "ally Ana")
    page = open_page(war.path, ana, PHONE)
    expect(page.locator("#saved")).to_have_text("Nothing saved yet")

    tap(page, "brasil")
    assert ids(page, ".lit") == {"colombia", "peru", "argelia", "argentina"}
    tap(page, "colombia")
    fill(page, armies=3)
    odds = {
        cards: ana.post(f"{war.path}/odds", text="attack 3 brasil > colombia", cards=cards).json()
        for cards in ((), ("artillery",))
    }
    expect(page.locator(".odds")).to_have_text(odds[()]["odds"]["text"])
    page.get_by_text("What would a card change?").click()
    page.get_by_role("checkbox", name="Artillery").check()
    expect(page.locator(".trial output")).to_contain_text(odds["artillery",]["odds"]["text"])
    expect(page.locator(".odds")).to_have_text(odds[()]["odds"]["text"])
    source = page.locator("[data-armies-of=brasil]").bounding_box()
    assert 0 < source["y"] < page.locator(".composer").bounding_box()["y"] - source["height"]
    assert_usable(page, in_the_dark_too=True)
    confirm(page)
    order_by_tapping(page, "brasil", "argentina")
    assert listed(page) == ["attack 3 Brazil → Colombia", "move 1 Brazil → Argentina"]
    expect(page.locator("#saved")).to_have_text("Saved")
    expect(page.locator(".arrow[data-source=brasil]")).to_have_count(2)
    expect(page.locator(".previewed [data-armies-of=argentina]")).to_have_text("2")

    # A change that makes another line illegal is shown there, and nothing is saved until mended.
    page.locator(".order").first.click()
    fill(page, armies=4)
    page.locator("#confirm").click()
    expect(page.locator(".refused")).to_contain_text("Brazil can send 0 armies, not 1.")
    expect(page.locator("#saved")).to_have_text("Not saved")
    page.locator("[name=ready]").click()
    settled(page)
    assert not war.read(ana)["me"]["ready"]
    assert saved_lines(war, ana)[0] == "attack 3 brasil > colombia"
    page.get_by_label("Remove: move 1").click()

    page.get_by_role("button", name="Accept").click()
    expect(page.locator(".proposal")).to_have_text("Bruno has offered you an alliance. Accepted")
    page.get_by_label("Move up: ally Bruno").click()
    order_by_form(page, "if-attacked", mode="standing", territory="brasil", card="trenches")
    press_ready(page)
    assert saved_lines(war, ana) == ["ally Bruno", "attack 4 brasil > colombia"]
    assert saved_lines(war, ana, "standing") == ["if brasil is attacked use trenches"]
    assert war.read(ana)["me"]["ready"]


def test_dragging_and_pinching_change_no_order(war, open_page):
    ana = war.players[0]
    war.order(ana, "attack 1 brasil > peru")
    page = open_page(war.path, ana, PHONE, has_touch=True, is_mobile=True)
    settled(page)
    screen = page.context.new_cdp_session(page)

    def view():
        return [float(n) for n in page.locator("svg.map").get_attribute("viewBox").split()]

    def brasil():
        box = page.locator("[data-armies-of=brasil]").bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(*frames):
        for kind, points in zip(["touchStart", *["touchMove"] * 9], frames, strict=False):
            fingers = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        page.evaluate("new Promise(requestAnimationFrame)")

    start, (x, y) = view(), brasil()
    touch(*([(x - step, y)] for step in (0, 20, 40, 60)))
    assert view()[0] > start[0]
    x, y = brasil()
    touch(*([(x - step, y), (x + 20 + step, y)] for step in (0, 15, 30, 45)))
    assert view()[2] < start[2] / 1.5
    x, y = brasil()
    touch([(x, y), (x + 30, y)])
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 40, y)
    page.mouse.move(x, y)
    page.mouse.up()
    assert not page.locator(".composer").count()
    assert ana.get(f"{war.path}/orders").json()["revision"] == 1

    page.touchscreen.tap(*brasil())
    expect(page.locator(".chosen")).to_have_attribute("data-id", "brasil")


def test_the_keyboard_gives_changes_and_removes_an_order(war, open_page):
    ana = war.players[0]
    page = open_page(war.path, ana)
    settled(page)

    def press(*keys):
        for key in keys:
            page.keyboard.press(key)

    def tab_to(selector, key="Tab"):
        for _ in range(30):
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            press(key)
        raise AssertionError(f"{key} never reaches {selector}")

    tab_to(".frame")
    press("ArrowUp")
    expect(page.locator("figcaption")).to_contain_text("Brazil")
    press("Enter", "ArrowRight")
    expect(page.locator("figcaption")).to_contain_text("Algeria")
    press("Enter")
    tab_to(".stepper input")
    press("ArrowDown", "Enter")
    settled(page)
    assert saved_lines(war, ana) == ["attack 3 brasil > argelia"]

    expect(page.locator(".offered .chip").first).to_be_focused()
    tab_to(".order", "Shift+Tab")
    press("Enter")
    expect(page.locator(".composer")).to_be_focused()
    tab_to(".stepper input")
    press("2", "Enter")
    settled(page)
    assert saved_lines(war, ana) == ["attack 2 brasil > argelia"]
    tab_to("[data-key=remove]", "Shift+Tab")
    press("Enter")
    settled(page)
    assert saved_lines(war, ana) == []


def test_a_live_roll_shows_at_once_to_the_player_and_to_a_watcher(new_table, open_page):
    table = new_table("risk-got-skirmish", pace="classic")
    while not table.read()["phase"]["live"]:
        table.time_out()
    player = next(each for each in table.players if table.read(each)["me"]["awaited"])

    def first_branch(verb):
        offers = player.get(f"{table.path}/offers").json()
        return next(o for o in offers if (o["mode"], o["verb"]) == ("live", verb))["branches"][0]

    page, watcher = open_page(table.path, player, PHONE), open_page(table.path)
    deploy = first_branch("deploy")
    order_by_tapping(page, deploy["territory"]["values"][0], armies=deploy["armies"]["high"])
    roll = first_branch("roll")
    order_by_tapping(page, *(roll[end]["values"][0] for end in ("source", "target")), verb="roll")
    expect(page.locator(".latest .die").last).to_be_in_viewport()
    catch_up(watcher)
    dice = page.locator(".latest .die").all_inner_texts()
    assert watcher.locator(".latest .die").all_inner_texts() == dice
    assert all(re.fullmatch("[1-6]", die) for die in dice)


def test_another_script_begins_an_order(war, open_page):
    ana = war.players[0]
    page = open_page(war.path, ana)
    settled(page)

    def run(call, *arguments):
        script = f"async (all) => (await import('/static/js/orders/compose.js')).{call}(...all)"
        return page.evaluate(script, list(arguments))

    assert ("standing", "if-attacked") in {(o["mode"], o["verb"]) for o in run("currentOffers")}
    run("compose", {"verb": "attack", "values": {"source": "brasil"}})
    assert ids(page, ".lit") == {"colombia", "peru", "argelia"}
    run("compose", {"verb": "buy", "values": {"card": "trenches"}})
    expect(page.locator("#saved")).to_have_text("Saved")
    assert saved_lines(war, ana) == ["buy trenches"]
