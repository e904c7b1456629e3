"""The smart bot's choices in known positions."""

from random import Random

import pytest

from app.bots import decide
from app.engine import Mode
from app.games.fellowship.actions import Done, Enter, Hazard
from app.games.fellowship.base_rules.combat_actions import Face, Fight
from app.games.fellowship.base_rules.company_actions import Check, Equip, Recruit
from app.games.fellowship.geography import is_own_haven
from app.games.fellowship.sides import FALLEN, HERO, MINION
from app.games.fellowship.table_actions import Discard
from tests.games.fellowship.test_table import Play

BAND = ["turncoat", "sellsword", "archer"]


def table(step, site, members, hand, **more):
    """The Fallen-wizard's turn."""
    position = {
        "step": step,
        "active": "Bruno",
        "companies": {"fallen-1": {"site": site, "members": members, "moved": step == "hazards"}},
        "seats": {"Bruno": {"hand": hand}, "Ana": {"hand": more.pop("hazards", [])}},
    }
    return Play(position | more)


def choice(play, seat=FALLEN):
    return decide("smart", play.game, play.match.state, seat, Mode.LIVE, Random(0))


def hazards(members, cards, hand=()):
    encounter = {"company": "fallen-1", "path": ["rhudaur", "rhudaur"], "limit": 3}
    return table("hazards", "bree", members, list(hand), hazards=cards, encounter=encounter)


def test_it_goes_where_its_hand_is_playable():
    play = table("organization", "isengard", BAND, ["old-blade"])
    [move] = choice(play)
    assert "major" in play.match.state.site_stats(move.site, FALLEN).playable


def test_it_takes_the_wounded_to_a_haven():
    wounded = [{"card": card, "wounded": True} for card in BAND]
    [move] = choice(table("organization", "edoras", wounded, ["old-blade"]))
    assert is_own_haven(move.site, FALLEN)


def test_it_recruits_only_whom_its_influence_covers():
    assert choice(table("organization", "isengard", BAND, ["sellsword"])) == [
        Recruit(card="sellsword", company="fallen-1")
    ]
    crowd = ["sellsword"] * 10
    assert not isinstance(choice(table("organization", "isengard", crowd, ["archer"]))[0], Recruit)


@pytest.mark.parametrize(
    ("members", "hand", "expected"),
    [
        (BAND * 2, ["old-blade"], Enter),
        (BAND * 2, ["river-folk"], Done),
        (["gardener"], ["old-blade"], Done),
    ],
)
def test_it_faces_automatic_attacks_only_for_a_prize_that_is_worth_them(members, hand, expected):
    assert isinstance(choice(table("site", "moria", members, hand))[0], expected)


def test_it_gives_an_item_to_a_character_who_can_bear_its_corruption():
    members = [
        {"card": "turncoat", "corruption": 3},
        {"card": "lantern", "on": "turncoat"},
        "archer",
    ]
    play = table("site", "bree", members, ["plain-band"])
    play.act(FALLEN, *choice(play))
    assert choice(play) == [Equip(card="plain-band", host="archer")]


def test_it_plays_the_creature_that_hurts_and_holds_one_that_would_be_a_gift():
    play = hazards(["brute", "turncoat", "pathfinder"], ["raiders-a", "night-beast-f"])
    assert choice(play, HERO) == [Hazard(card="night-beast-f", key="wilderness")]
    play.act(HERO, *choice(play, HERO))
    assert choice(play, HERO) == [Done()]


def attacked(members, card, hand=()):
    play = hazards(members, [card], hand)
    play.act(HERO, Hazard(card=card), Done())
    play.act(MINION, Done())
    return play


def test_it_supports_a_fighter_in_danger():
    assert choice(attacked(BAND, "night-beast-f")) == [
        Face(piece="turncoat", supporters=["sellsword", "archer"]),
        Fight(),
    ]


def test_it_keeps_a_character_untapped_for_the_site():
    play = attacked(["turncoat"], "raiders-a", ["pack-pony"])
    assert choice(play) == [Face(piece="turncoat", untapped=True), Fight()]


def test_it_cancels_only_a_dangerous_attack():
    assert choice(attacked(["sellsword"], "night-beast-f", ["hideout"]))[0].card == "hideout"
    assert isinstance(choice(attacked(BAND, "raiders-a", ["hideout"]))[-1], Fight)


def test_it_discards_what_it_cannot_use():
    hand = ["mire-a", "old-blade", "hill-folk", "hideout", "pack-pony", "lost-lore", "lantern"]
    assert choice(table("end", "bree", BAND, hand)) == [Discard(cards=["mire-a"])]


def test_companions_help_the_most_corrupt_at_the_council():
    members = [{"card": "turncoat", "corruption": 3}, "sellsword", "archer"]
    assert choice(table("council", "bree", members, [], round=11)) == [
        Check(piece="turncoat", helpers=["sellsword", "archer"])
    ]
