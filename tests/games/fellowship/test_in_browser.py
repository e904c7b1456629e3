from playwright.sync_api import expect

from tests.support.browsers import DESKTOP, PHONE, assert_usable
from tests.support.ordering import (
    catch_up,
    order_by_form,
    order_by_tapping,
    order_by_text,
    press_ready,
)

REGIONS = ["rhudaur", "hollin", "angmar"]
PILES = ["wild-dogs", "swarm", "raiders"]


def panel(page, title):
    return page.locator("section.card", has=page.locator("h2", has_text=title))


def test_a_hero_turn_with_three_regions_through_the_hazards_and_the_hand_on(new_table, open_page):
    table = new_table("fellowship", base_rules=False)
    table.arrange(
        seats={"Bruno": {"hand": ["dread-f"] * 6}, "Carla": {"hand": []}},
        decks={"minion": [f"{name}-a" for name in PILES for _ in range(10)] + ["mire-b"] * 20},
    )
    ana, bruno, carla = table.players
    hero = open_page(table.path, ana, PHONE)
    expect(hero.locator(".prompt")).to_contain_text("show regions for the Ring company")
    order_by_tapping(hero, *REGIONS)
    expect(hero.locator(".prompt")).to_have_text("Hazard piles: waiting for Carla (Minion).")

    minion = open_page(table.path, carla, DESKTOP)
    order_by_form(minion, "place", cards=["wild-dogs-a"] * 7)
    press_ready(minion)
    for name in PILES[1:]:
        order_by_text(minion, f"place {', '.join([f'{name}-a'] * 7)}")
        table.time_out()
        catch_up(minion)

    catch_up(hero)
    expect(panel(hero, "Shown regions")).to_contain_text("7 face down")
    assert "Swarm" not in hero.content()
    press_ready(hero)
    order_by_tapping(hero, "hollin", site="ost-in-edhil")
    expect(panel(hero, "Turned-up hazards")).to_contain_text("7 × Swarm A")
    assert_usable(hero)

    catch_up(minion)
    expect(minion.locator(".prompt")).to_contain_text("Left of the limit: 4.")
    for _ in range(3):
        order_by_form(minion, "hazard", card="swarm-a")
    press_ready(minion)

    fallen = open_page(table.path, bruno, PHONE)
    expect(fallen.locator(".prompt")).to_contain_text("Left of the limit: 1.")
    order_by_form(fallen, "hazard", card="dread-f", host="ring-bearer")
    expect(panel(fallen, "Ring company").last).to_contain_text("Ring-bearer with Dread F")
    expect(fallen.locator('#desk [data-verb="hazard"]')).to_have_count(0)
    press_ready(fallen)
    table.time_out()

    catch_up(hero)
    order_by_form(hero, "enter")
    game = table.read(ana)
    assert game["companies"]["ring"]["entered"] == ["ost-in-edhil"]
    assert (game["phase"]["name"], len(game["me"]["cards"])) == ("site", 7)
