"""Events do what their buttons say, and the table says when a card or a step can do nothing."""

import pytest
from playwright.sync_api import expect

from tests.games.fellowship.test_card_table import at_site, buttons, face_of, press, table_of
from tests.support.browsers import PHONE, assert_usable


def under_hazards(new_table, hazards, hand=(), limit=4, tapped=False):
    table = new_table("fellowship")
    table.arrange(
        step="hazards",
        encounter={"company": "ring", "path": ["rhudaur"], "limit": limit},
        companies={
            "ring": {
                "site": "ettenmoors",
                "moved": True,
                "members": [{"card": "archer", "tapped": tapped}],
            },
            "minion-1": {"site": "dol-guldur", "members": ["brute"]},
        },
        seats={"Ana": {"hand": list(hand)}, "Carla": {"hand": hazards}},
    )
    return table, *table.players


def act(table, who, verb, **values):
    return who.post(f"{table.path}/actions", orders=[{"verb": verb, **values}]).json()["refused"]


def attacked(new_table, hand=(), tapped=False):
    table, ana, bruno, carla = under_hazards(new_table, ["wild-dogs-f"] * 2, hand, tapped=tapped)
    for _ in range(2):
        assert not act(table, carla, "hazard", card="wild-dogs-f")
    assert not act(table, carla, "done") and not act(table, bruno, "done")
    return table, ana


def test_our_own_events_are_played_with_their_effect(new_table):
    table, ana = attacked(new_table, ["battle-cry", "hideout"])
    press(table, ana, "Battle cry", "Play on Archer")
    assert "+ 2 (Battle cry)" in table_of(table, ana)
    press(table, ana, "Hideout", "Cancel the attack")
    assert "The attack is cancelled." in table_of(table, ana)
    assert not table.read(ana)["me"]["cards"]


def test_a_hazard_goes_only_on_the_moving_players_characters(new_table):
    table, _, _, carla = under_hazards(new_table, ["dread-a", "raiders-b"], limit=1)
    assert "You can play: Dread A." in table_of(table, carla)
    assert list(buttons(face_of(table, carla, "Dread A"))) == ["Play on Archer"]
    assert "not in the company under attack" in str(
        carla.post(
            f"{table.path}/actions",
            orders=[{"verb": "hazard", "card": "dread-a", "host": "brute"}],
            expect=422,
        ).json()
    )
    press(table, carla, "Dread A", "Play on Archer")
    assert "The hazard limit is used up. End the step." in carla.page(table.path)


def test_a_short_event_leaves_its_bearer_with_the_turn(new_table):
    table, ana = at_site(new_table, "bree", ["archer"], ["battle-cry"])
    assert not act(table, ana, "play", card="battle-cry", host="archer")
    assert 'class="name">Battle cry<' in table_of(table, table.players[1])
    assert not act(table, ana, "done")
    assert "tile green ready borne" not in table_of(table, table.players[1])


@pytest.mark.parametrize("tapped", [True, False])
def test_a_company_with_nobody_untapped_is_told_so(new_table, tapped):
    members = [{"card": "archer", "tapped": tapped}]
    table, ana = at_site(new_table, "ost-in-edhil", members, ["mail-coat"])
    assert ("Nobody in the company is untapped" in face_of(table, ana, "Mail coat")) == tapped
    table, ana = attacked(new_table, tapped=tapped)
    assert ("Tap a character to change the plan" in table_of(table, ana)) != tapped


def test_a_phone_keeps_the_hand_and_the_last_fight_in_sight(new_table, open_page):
    table, ana = attacked(new_table, ["second-wind"])
    waiting = open_page(table.path, table.players[1], PHONE)
    expect(waiting.locator('#desk .modes [value="live"]')).to_have_text("Out of turn")
    page = open_page(table.path, ana, PHONE)
    page.locator(".at-hand .tile").click()
    page.locator("#card-shown [data-card]").first.click()
    expect(page.locator("#composer")).to_contain_text("This only lays the card down.")
    page.locator("#composer").get_by_text("×").click()
    expect(page.locator(".at-hand .tile")).to_be_in_viewport()
    page.get_by_role("button", name="Fight", exact=True).click()
    expect(page.locator(".latest-rolls summary")).to_be_in_viewport()
    expect(page.locator("#card-table")).to_have_attribute("data-rolled", "")
    assert_usable(page)
