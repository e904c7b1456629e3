from collections import Counter
from fractions import Fraction
from itertools import islice

import pytest

from app.engine import Mode
from app.games.risk_lotr.board import published
from app.games.risk_lotr.ring import chances_of_end, turns_left
from app.referee.inputs import Stand
from tests.games.risk_got.tables import lands
from tests.games.war_got.tables import Edition, assert_reenacted, finished

KEY = "risk-lotr"
each_pace = pytest.mark.parametrize("pace", ["day-night", "classic"])


def sitting_with(hand=(), leader=None, deck=(), **held):
    territories = lands(andrast=("Ana", 1), rhun_hills=("Bo", 1), **held)
    if leader:
        territories[leader]["leader"] = True
    seats, decks = {"Ana": {"adventure": list(hand)}}, {"adventure": list(deck)}
    return Edition(KEY, 2, {"territories": territories, "seats": seats, "decks": decks})


def test_how_soon_the_ring_ends_the_game():
    assert turns_left(published(), 0) == (18, 24)
    assert list(islice(chances_of_end(published(), 0), 16, 18)) == [0, 1 / 64]
    assert list(islice(chances_of_end(published(), 16), 3)) == [0, 1 / 4, 1 / 2]


@pytest.mark.parametrize(
    ("orders", "cards", "in_36"),
    [
        ("attack eregion > moria", (), 15),
        ("attack eregion > moria without leader", (), 10),
        ("attack eregion > moria", ["breached-wall"], 21),
        ("play breached-wall; attack eregion > moria", (), 21),
        ("attack eregion > moria", ["honeyed-words"], 36),
    ],
)
def test_odds_count_leaders_strongholds_and_cards(orders, cards, in_36):
    hand = ["breached-wall", "honeyed-words"]
    sitting = sitting_with(hand, "eregion", eregion=("Ana", 2), moria=("Bo", 1))
    assert sitting.odds(f"deploy 3 andrast; {orders}", cards).chance == Fraction(in_36, 36)


def test_only_its_drawer_learns_where_friends_wait():
    sitting = sitting_with(leader="buckland", deck=["hidden-friends"], buckland=("Ana", 90))
    events = sitting.close("attack buckland > fornost")
    [(place, armies)] = sitting.view(0).state.companies[0].quests.items()
    assert (armies, place in sitting.state.held(0)) == (4, False)
    assert not sitting.view(1).state.companies[0].quests
    told = [any("wait for you" in line for line in sitting.report(events, s)) for s in (0, 1)]
    assert told == [True, False]


@each_pace
@pytest.mark.parametrize("seats", [3, 4])
def test_bots_finish_and_lose_no_card_or_leader(pace, seats):
    match = finished(KEY, (["smart", "random"] * 2)[:seats], pace=pace)
    state, deck = match.state, match.state.decks["adventure"]
    cards = [card for each in state.companies for card in each.hand + each.played]
    assert Counter(cards + deck.cards + deck.discards) == Counter(match.game.settings.box)
    for seat in state.living():
        assert len(state.leaders(seat)) + state.companies[seat].fallen == 2


@each_pace
@pytest.mark.parametrize("bots", [["smart", "random"], ["random", "smart"]])
def test_smart_beats_random(pace, bots):
    assert finished(KEY, bots, pace=pace).status.winners == (bots.index("smart"),)


def test_the_bot_runs_missions_and_arms_its_cards():
    sitting = sitting_with(
        ["vale-of-erech", "help-at-dawn"], "andrast", anfalas=("Ana", 1), vale_of_erech=("Ana", 1)
    )
    errand = {"source": "andrast", "target": "vale-of-erech", "armies": 0, "leader": True}
    assert {"verb": "move", **errand} in sitting.smart()
    assert sitting.smart(Mode.STANDING) == [{"verb": "guard", "card": "help-at-dawn"}]


@pytest.mark.parametrize("armies", [0, 2])
def test_a_downloaded_case_moves_the_same_leaders(armies):
    territories = lands(buckland=("Ana", 30), moria=("Bo", 1))
    territories["buckland"]["leader"] = True
    plan = "attack buckland > fornost occupy 3 without leader"
    plan += f"; move {armies} buckland > fornost with leader"
    assert_reenacted(KEY, {"territories": territories}, plan)


def test_defending_without_a_leader_is_a_secret_standing_order():
    sitting = sitting_with(leader="buckland", buckland=("Ana", 1))
    sitting.close("defend buckland without leader")
    game, state = sitting.game, sitting.state
    assert [each.to_data() for each in game.standing(state, 0)] == [
        {"verb": "defend-alone", "place": "buckland"}
    ]
    assert [sitting.view(seat).state.is_led("buckland") for seat in (0, 1)] == [False, True]
    sitting.match.step(Stand(0, []))
    assert state.is_led("buckland")


def test_a_downloaded_case_declines_the_same_leader():
    position = {"territories": lands(buckland=("Ana", 3), moria=("Bo", 1))}
    assert_reenacted(KEY, position | {"seats": {"Ana": {"fallen": 1}}}, "decline leader")


def test_a_downloaded_case_defends_without_the_same_leader():
    territories = lands(buckland=("Ana", 30), fornost=("Bo", 1))
    territories["fornost"]["leader"] = True
    sitting = Edition(KEY, 2, {"territories": territories, "seats": {"Bo": {"unled": ["*"]}}})
    before = sitting.game.to_position(sitting.view(0), sitting.players)
    assert "unled" not in before["seats"]["Bo"]
    events = sitting.close("attack buckland > fornost")
    sitting.game.reenact(before, events, sitting.players, [0])
    assert before["seats"]["Bo"]["unled"] == ["fornost"]


def test_a_plan_cannot_both_reveal_and_keep_a_mission():
    sitting = sitting_with(["fornost"], "fornost", fornost=("Ana", 1))
    with pytest.raises(AssertionError, match="already given an order for the mission Fornost"):
        sitting.orders(0, "mission fornost; decline mission fornost")


def test_only_its_player_hears_why_a_leader_returns_elsewhere():
    territories = lands(buckland=("Ana", 9), fornost=("Bo", 1), rhun_hills=("Bo", 1))
    sitting = Edition(KEY, 2, {"territories": territories, "seats": {"Ana": {"fallen": 1}}})
    events = sitting.close("leader fornost; attack buckland > fornost until 50")
    line = "Skipped: Place a leader, Fornost (Ana). Ana did not take Fornost."
    assert [line in sitting.report(events, seat) for seat in (0, 1)] == [True, False]
    assert sitting.state.leaders(0) == ["buckland"]
