from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_usable
from tests.support.ordering import catch_up, order_by_tapping, press_ready

LANDS = {
    "winterfell": {"owner": "Ana", "armies": 60},
    "white-harbor": {"owner": "Bruno", "armies": 1},
    "the-wolfswood": {"owner": "Bruno", "armies": 1, "flag": "Bruno"},
    "oldtown": {"owner": "Bruno", "armies": 3},
}


def test_a_planned_turn_plants_two_flags_on_a_phone(new_table, open_page):
    table = new_table("war-got", 2)
    ana, bruno = table.players
    table.arrange(phase="day", territories=LANDS, decks={"event": ["long-summer"]})
    page = open_page(table.path, ana, PHONE)

    order_by_tapping(page, "winterfell", verb="deploy", armies=3)
    order_by_tapping(page, "winterfell", "white-harbor", flag=True)
    order_by_tapping(page, "winterfell", "the-wolfswood", flag=True)
    expect(page.locator("#desk")).to_contain_text("63 against 1")
    expect(page.locator("#desk")).to_contain_text("The flag costs 2, and a toll of 2.")
    for _ in ("day", "night"):
        press_ready(page)
        table.order(bruno, ready=True)
        catch_up(page)

    expect(page.locator("main")).to_contain_text("Ana plants flag 2 of 9 in The Wolfswood.")
    expect(page.locator("main")).to_contain_text("In force for Ana and Bruno: Long Summer.")
    expect(page.locator("#board .marker-flag")).to_have_count(2)
    assert_usable(page)
    post = ana.get(f"{table.path}/export?format=text").text
    assert "2/9" in post
    assert "Flags of Ana: The Wolfswood and White Harbor." in post
