from playwright.sync_api import expect

from tests.support.browsers import PHONE, assert_usable
from tests.support.ordering import order_by_form, order_by_tapping, press_ready

LANDS = {
    "buckland": {"owner": "Ana", "armies": 60, "leader": True},
    "fornost": {"owner": "Bruno", "armies": 1},
    "moria": {"owner": "Bruno", "armies": 3},
}


def test_a_leader_takes_a_site_and_the_ring_moves(new_table, open_page):
    table = new_table("risk-lotr", 2, pace="classic")
    ana = table.players[0]
    seats = {"Ana": {"adventure": ["war-horns"]}}
    table.arrange(phase="turn", territories=LANDS, seats=seats, decks={"adventure": ["khand"]})
    page = open_page(table.path, ana)
    expect(page.locator("main")).to_contain_text("about 24, and at least 18")

    order_by_tapping(page, "buckland", verb="deploy", mode="live", armies=3)
    order_by_form(page, "play", mode="live", card="war-horns")
    order_by_tapping(page, "buckland", "fornost", mode="live", occupy=5)
    expect(page.locator("main")).to_contain_text("Ana takes Fornost (Bruno) from Buckland.")
    order_by_tapping(page, "fornost", "buckland", verb="move", mode="live", leader=True, armies=0)
    press_ready(page)

    expect(page.locator("main")).to_contain_text("The Ring is in Buckland, step 2 of 18.")
    assert_usable(page)
    game = table.read(ana)
    assert game["territories"]["fornost"] == {"owner": "Ana", "armies": 5, "leader": False}
    assert game["territories"]["buckland"]["leader"]
    assert (game["me"]["played"], game["me"]["adventure"]) == (["war-horns"], ["khand"])


def test_a_player_declines_by_form(new_table, open_page):
    table = new_table("risk-lotr", 2, pace="classic")
    seats = {"Ana": {"adventure": ["fornost"], "fallen": 1}}
    lands = LANDS | {"fornost": {"owner": "Ana", "armies": 1, "leader": True}}
    lands["buckland"] = {"owner": "Ana", "armies": 2}
    table.arrange(phase="turn", territories=lands, seats=seats)
    page = open_page(table.path, table.players[0], PHONE)

    order_by_form(page, "decline-mission", mode="live", card="fornost")
    order_by_form(page, "decline-leader", mode="live")
    order_by_form(page, "defend-alone", mode="live", place="fornost")
    expect(page.locator("main")).to_contain_text("Keep a mission unrevealed, Fornost.")
    press_ready(page)

    expect(page.locator("main")).to_contain_text("You keep the mission Fornost unrevealed.")
    expect(page.locator("main")).to_contain_text("Ana leaves a lost leader off the board.")
    expect(page.locator("main")).to_contain_text("You defend without a leader: Fornost.")
