"""What a player has written is never lost, and never overwrites anything in silence."""

from playwright.sync_api import expect

from tests.support.browsers import PHONE
from tests.support.ordering import (
    catch_up,
    fill,
    listed,
    order_by_form,
    order_by_text,
    saved_lines,
    settled,
    type_orders,
)
from tests.support.people import PASSWORD, Table


def attack(page, target):
    """Adds an attack, whatever then becomes of it."""
    page.locator(".offered [data-verb=attack]").click()
    fill(page, source="brasil", target=target, armies=1)
    page.locator("#confirm").click()
    settled(page)


def test_a_draft_outlasts_the_login(war, open_page):
    ana = war.players[0]
    page = open_page(war.path, ana, PHONE)
    type_orders(page, "if attacked use tren", mode="standing")
    page.locator(".modes [value=sealed]").click()
    page.context.clear_cookies()
    attack(page, "peru")
    expect(page.locator("#saved")).to_have_text("Not saved")
    # Looking for news must not swap in the visitor's page.
    with page.expect_response(f"**{war.path}"):
        page.evaluate("dispatchEvent(new Event('focus'))")
    settled(page)
    assert listed(page) == ["Attack · Brazil · Peru · 1"]

    page.locator("#desk").get_by_role("link", name="Log in").click()
    page.get_by_label("Name").fill("Ana")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    settled(page)
    assert saved_lines(war, ana) == ["attack 1 brasil > peru"]
    expect(page.locator("#desk textarea")).to_have_value("if attacked use tren")


def test_a_draft_outlasts_the_connection_and_counts_once(war, open_page):
    ana = war.players[0]
    page = open_page(war.path, ana)
    settled(page)

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    page.route("**/pulse", lambda route: route.abort())
    page.route("**/orders", lose_the_answer)
    attack(page, "peru")
    assert saved_lines(war, ana) == ["attack 1 brasil > peru"]
    page.context.set_offline(True)
    page.unroute_all()
    attack(page, "colombia")
    expect(page.locator("#saved")).to_have_text("Not saved")
    expect(page.locator("#desk .alert")).to_contain_text("No connection")
    expect(page.locator(".sketch")).to_have_count(2)

    page.context.set_offline(False)
    expect(page.locator("#saved")).to_have_text("Saved")
    assert saved_lines(war, ana) == ["attack 1 brasil > peru", "attack 1 brasil > colombia"]

    # One that misses the deadline is shown, and is not sent into the next phase.
    settled(page)
    page.context.set_offline(True)
    attack(page, "argelia")
    war.time_out()
    page.context.set_offline(False)
    expect(page.locator("#desk .alert")).to_contain_text("The phase ended before")
    expect(page.locator("#desk .alert")).to_contain_text("Algeria")
    assert saved_lines(war, ana) == []


def test_a_stale_tab_is_told_and_overwrites_nothing(war, open_page):
    ana = war.players[0]
    page = open_page(war.path, ana)
    page.route("**/pulse", lambda route: route.abort())
    war.order(ana, "attack 2 brasil > colombia")
    attack(page, "peru")
    expect(page.locator("#desk .alert")).to_contain_text("attack 2 Brazil → Colombia")
    assert saved_lines(war, ana) == ["attack 2 brasil > colombia"]
    page.get_by_role("button", name="Save mine instead").click()
    settled(page)
    assert saved_lines(war, ana) == ["attack 1 brasil > peru"]

    # Text is added to orders that were saved elsewhere, once they have been seen.
    type_orders(page, "buy trenches")
    war.order(ana, "deploy brasil")
    page.locator(".typing .primary").click()
    expect(page.locator("#desk .alert")).to_contain_text("changed elsewhere")
    expect(page.locator("#desk textarea")).to_have_value("buy trenches")
    assert saved_lines(war, ana) == ["deploy brasil"]
    order_by_text(page, "buy trenches")
    assert saved_lines(war, ana) == ["deploy brasil", "buy trenches"]


def test_the_page_turns_with_the_phase_and_keeps_what_is_being_typed(war, open_page):
    ana = war.players[0]
    page = open_page(war.path, ana)
    order_by_text(page, "attack 4 brasil > colombia")
    page.get_by_label("Replace the saved orders").check()
    type_orders(page, "attack 6 brasil > colombia")
    page.locator(".typing .primary").click()
    expect(page.locator("#understood")).to_contain_text("Brazil can send 4 armies, not 6.")
    war.order(war.players[1], ready=True)
    page.locator("#desk textarea").focus()
    catch_up(page)
    expect(page.locator(".standings")).to_contain_text("Ready")
    expect(page.locator("#desk textarea")).to_be_focused()

    war.time_out()
    catch_up(page)
    expect(page.locator("#phase")).to_have_text("Night 1")
    expect(page.locator("svg.map .marker-battle")).to_have_count(1)
    expect(page.locator("#desk textarea")).to_have_value("attack 6 brasil > colombia")


def test_names_stay_text(site, person, open_page):
    names = ["<b>Zé</b> 🎲", "[url]=1+1 @everyone", "</script>'\"$&"]
    first, *others = map(person, names)
    game = first.post("/games", game="forum-war", title="<i>War</i>", settings={"seats": 3}).json()
    table = Table(site, game["id"], first, [first, *others])
    for each in table.players:
        each.post(f"{table.path}/seats")
    table.time_out()
    for each in others:
        table.order(each, "ally seat-1")
    page = open_page(table.path, first, PHONE)
    order_by_form(page, "ally", player=1)
    page.get_by_role("button", name="Accept").click()
    settled(page)
    assert listed(page) == [f"ally {name}" for name in names[1:]]
    expect(page.get_by_label(f"Remove: ally {names[2]}")).to_be_visible()
    expect(page.locator("h1")).to_have_text("<i>War</i>")
    assert page.locator(".standings bdi").all_inner_texts() == names
    assert names[0] in page.locator("svg.map").text_content()
