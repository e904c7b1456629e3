from collections import Counter
from fractions import Fraction

import pytest

from app.engine import Refused
from app.games import bind
from app.games.war_got.board import published
from app.games.war_got.cards import own_deck
from tests.games.risk_got.tables import lands
from tests.games.war_got.tables import Edition, assert_reenacted, finished

KEY = "war-got"
each_pace = pytest.mark.parametrize("pace", ["day-night", "classic"])
each_rules = pytest.mark.parametrize("rules", ["advanced", "basic"])


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_deal_is_even_and_houses_go_by_seat(seats):
    sitting = Edition(KEY, seats)
    sitting.close("house lannister", "house lannister")
    state = sitting.state
    assert [seat.house for seat in state.seats[:2]] == ["lannister", "stark"]
    assert {(len(state.held(seat)), state.armies(seat)) for seat in range(seats)} == {
        (36 // seats, 36 // seats)
    }
    assert (state.round, state.objectives) == (1, {})


def dealt_objectives(seats):
    for seed in range(15):
        sitting = Edition(KEY, seats, seed=bytes([seed]), rules="basic")
        sitting.close()
        assert list(sitting.view(1).state.objectives) == [1]
        assert not sitting.view().state.objectives
        yield from sitting.state.objectives.items()


def test_two_players_draw_only_regions():
    assert {objective.kind for _, objective in dealt_objectives(2)} == {"continents"}


def test_four_draw_every_kind_but_never_their_own_destruction():
    dealt = list(dealt_objectives(4))
    assert {each.kind for _, each in dealt} == {"continents", "territories", "destroy"}
    assert all(each.target != seat for seat, each in dealt)


def test_the_deck_covers_each_reach_with_both_durations():
    deck = own_deck()
    assert len({(card.reach, card.effect, card.amount) for card in deck}) == len(deck) >= 16
    assert len({(card.reach, card.lasts) for card in deck}) == 6


def test_a_house_event_falls_on_any_one_house_in_play():
    position = {
        "territories": lands(winterfell=("Ana", 90), white_harbor=("Bo", 1), oldtown=("Cy", 1)),
        "seats": {"Ana": {"track": 1}},
        "decks": {"event": ["rich-harvest"]},
    }
    touched = set()
    for seed in range(12):
        sitting = Edition(KEY, 3, position, bytes([seed]))
        sitting.close("attack winterfell > white-harbor flag")
        touched.add(tuple(sitting.state.touched))
    assert touched == {(0,), (2,)}


def test_odds_count_three_defence_dice():
    territories = lands(winterfell=("Ana", 4), oldtown=("Ana", 1), white_harbor=("Bo", 3))
    sitting = Edition(KEY, 2, {"territories": territories})
    odds = sitting.odds("deploy 3 oldtown; roll winterfell > white-harbor")
    assert odds.chance == Fraction(6420, 46656)


@each_pace
@each_rules
@pytest.mark.parametrize("seats", [3, 4])
def test_bots_finish_and_lose_no_card(pace, rules, seats):
    state = finished(KEY, (["smart", "random"] * 2)[:seats], pace=pace, rules=rules).state
    deck, events = state.decks["territory"], state.decks["event"]
    cards = deck.cards + deck.discards + [card for seat in state.seats for card in seat.cards]
    assert Counter(cards) == Counter(list(published().symbols))
    assert len(set(events.discards)) == sum(min(4, space // 2) for space in state.track.values())


@each_pace
@each_rules
@pytest.mark.parametrize("bots", [["smart", "random"], ["random", "smart"]])
def test_smart_beats_random(pace, rules, bots):
    match = finished(KEY, bots, pace=pace, rules=rules)
    assert match.status.winners == (bots.index("smart"),)


def test_the_bot_heads_for_its_regions():
    position = {
        "territories": lands(the_twins=("Ana", 6), oldtown=("Bo", 1)),
        "seats": {"Ana": {"objective": "continents vale-of-arryn the-south"}},
    }
    plan = Edition(KEY, 2, position, rules="basic").smart()
    assert plan[1]["target"] == "the-mountains-of-the-moon"


def test_a_changed_board_is_drawn_once_and_kept():
    board = published().model_dump(mode="json")
    assert bind(KEY, {"board": board}).settings.board.drawing is None
    board["territories"][0]["region"] = "riverlands"
    saved = bind(KEY, {"board": board}).settings.model_dump(mode="json")
    assert len(saved["board"]["drawing"]["territories"]) == 36


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        ([{"id": "a"}], "needs an effect or a text"),
        ([{"id": "a", "effect": "gain", "amount": -1}], "at least 1"),
        ([{"id": "a", "effect": "gain"}] * 2, "listed twice"),
    ],
)
def test_a_bad_deck_is_refused(deck, cause):
    with pytest.raises(Refused, match=cause):
        bind(KEY, {"event_deck": deck})


def test_a_downloaded_case_plants_the_same_flags():
    position = {"territories": lands(winterfell=("Ana", 30), oldtown=("Bo", 1))}
    assert_reenacted(KEY, position, "attack winterfell > white-harbor occupy 2 flag")


@pytest.mark.parametrize("plans", ["forgiving", "strict"])
def test_a_skipped_flag_names_its_player(plans):
    territories = lands(winterfell=("Ana", 90), white_harbor=("Bo", 1), oldtown=("Bo", 1))
    territories["white-harbor"]["flag"] = "Ana"
    position = {"territories": territories, "seats": {"Ana": {"track": 1}}}
    sitting = Edition("war-got", 2, position, plans=plans)
    events = sitting.close("roll winterfell > white-harbor; flag;" * 8)
    report = " ".join(sitting.report(events))
    assert "Skipped: Plant a flag (Ana). The flag of Ana already stands in White Harbor." in report
