"""Buying, playing and trading by tapping cards."""

from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_usable
from tests.support.cards import A_SET, ODD_CARD, hand_of_four, trading_table
from tests.support.ordering import catch_up, confirm, open_pane, saved_lines, settled, tap


def face(within, name):
    return within.locator(".face").filter(has=within.page.get_by_text(name, exact=True)).first


def tap_card(page, name):
    settled(page)
    face(open_pane(page, "cards"), name).click(position={"x": 30, "y": 20})


def test_a_card_is_bought_aimed_and_named_for_a_battle(new_table, open_page):
    war = hand_of_four(new_table)
    ana = war.players[0]
    war.order(ana, "attack 2 brasil > colombia\nattack 2 brasil > argelia")
    page = open_page(war.path, ana, PHONE)
    pane = open_pane(page, "cards")

    face(pane, "Bunker").dblclick(position={"x": 30, "y": 20})
    expect(face(pane, "Bunker")).to_contain_text("In your orders")
    expect(pane).to_be_visible()
    expect(face(pane, "Sabotage")).to_contain_text("costs 3 War Points, and you have 2 left")
    assert_usable(page, in_the_dark_too=True)

    tap_card(page, "Conscription")
    expect(page.locator("#board .lit")).to_have_count(2)
    tap(page, "argentina")
    confirm(page)
    assert saved_lines(war, ana)[2:] == ["buy bunker", "play conscription argentina"]

    war.time_out()
    catch_up(page)
    tap_card(page, "Artillery")
    expect(page.locator("#board .lit")).to_have_count(2)
    tap(page, "argelia")
    expect(page.locator("#board .chosen")).to_have_attribute("data-id", "argelia")
    confirm(page)

    tap(page, "colombia")
    offered = page.get_by_role("dialog", name="Brazil → Colombia")
    expect(offered.locator(".name")).to_have_text(["Artillery"])
    expect(offered).to_contain_text("Your chance with no card: ")
    expect(offered.locator(".gives")).to_contain_text("% to ")
    assert_usable(page, in_the_dark_too=True)
    offered.locator(".face").click()
    expect(face(pane, "Artillery")).to_contain_text("In your orders ×2")
    assert sorted(saved_lines(war, ana)) == ["use artillery 1", "use artillery 2"]

    open_pane(page, "players").get_by_role("row").filter(has_text="Colombia").click()
    expect(offered).to_contain_text("You have no card left for this battle.")


def test_soldiers_are_bought_as_one_order_and_sent_to_a_space(new_table, open_page):
    table = new_table("dogs-of-war")
    ana = table.players[0]
    page = open_page(table.path, ana, PHONE)
    pane = open_pane(page, "cards")

    for name, tag in [("Footman", "orders"), ("Knight", "orders"), ("Footman", "orders ×2")]:
        settled(page)
        face(pane, name).get_by_role("button").press("Enter")
        expect(face(pane, name)).to_contain_text(f"In your {tag}")
    expect(page.locator("#purse")).to_contain_text("Coins 3")
    expect(page.locator(".orders .price")).to_have_text(
        "Coins: \N{MINUS SIGN}5, leaving 3. Soldiers: +3, making 3."
    )
    assert saved_lines(table, ana) == ["buy 2 footman, 1 knight"]

    # The form raises the sheet, which must not cover the space that was tapped.
    table.time_out()
    catch_up(page)
    open_pane(page, "orders", "peek")
    lowest = page.locator('#board [data-kind=space][data-id="4"]').nth(2)
    lowest.click()
    open_pane(page, "orders", "half")
    expect(page.locator(".composer")).to_be_visible()
    expect(lowest).to_be_in_viewport(ratio=0.9)


def test_a_set_is_picked_by_tapping_and_asks_before_a_live_trade(new_table, open_page):
    table = trading_table(new_table, "turn")
    ana = table.players[0]
    page = open_page(table.path, ana)
    pane = open_pane(page, "cards")

    for card in A_SET[:2]:
        tap_card(page, card)
    expect(pane.locator("[aria-pressed=true]")).to_have_count(2)
    expect(face(pane, ODD_CARD)).to_contain_text("It is not part of a set.")
    tap_card(page, A_SET[2])
    expect(page.locator(".composer")).to_have_attribute("data-verb", "trade")
    assert len(table.read(ana)["me"]["cards"]) == 4
    confirm(page)
    expect(pane.get_by_text(A_SET[0], exact=True)).to_have_count(0)
    assert len(table.read(ana)["me"]["cards"]) == 1
