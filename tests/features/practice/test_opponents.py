"""Choosing the expert, in Chromium."""

from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_usable


def test_a_visitor_plays_against_experts_and_then_easier_bots(open_page, person):
    page = open_page("/", person(), PHONE)
    page.get_by_role("button", name="Play against experts").click()
    expect(page.locator("main")).to_contain_text("Your opponents are experts.")
    assert_usable(page)
    game = page.url
    page.get_by_role("button", name="Play against easier bots").click()
    expect(page.get_by_role("button", name="Play against experts")).to_be_visible()
    assert page.url == game


def test_a_moderator_adds_an_expert(new_table, open_page):
    table = new_table(players=1, start=False)
    page = open_page(table.path, table.moderator)
    page.get_by_role("button", name="Add an expert bot").click()
    expect(page.locator("main")).to_contain_text("An expert bot will take a seat.")
    page.get_by_role("button", name="Confirm").click()
    expect(page.locator("main")).to_contain_text("An expert bot plays Amber.")
