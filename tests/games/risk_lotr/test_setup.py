from collections import Counter

import pytest

from app.engine import Refused
from app.games import bind, bind_stored
from app.games.risk_lotr.board import published
from tests.games.war_got.tables import Edition

KEY = "risk-lotr"


def kinds(state, seat):
    return Counter(published().realms[name].land for name in state.held(seat))


@pytest.mark.parametrize(
    ("shares", "neutral", "armies"),
    [
        ([{"evil": 16}, {"good": 16}], 21, 60),
        ([{"evil": 8, "neutral": 8}, {"good": 16}, {"evil": 8, "neutral": 8}], 0, 52),
        ([{"evil": 8}, {"good": 8}, {"good": 8}, {"evil": 8}], 0, 45),
    ],
)
def test_the_three_set_ups(shares, neutral, armies):
    sitting = Edition(KEY, len(shares), even_start=False)
    sitting.close("side evil")
    state, seats = sitting.state, range(len(shares))
    assert [kinds(state, seat) for seat in seats] == shares
    sitting.close()
    assert [state.lands[name].armies for name in state.held(None)] == [2] * neutral
    for seat in seats:
        hand = state.companies[seat].hand
        assert (state.armies(seat), len(state.leaders(seat))) == (armies, 2)
        assert (len(state.seats[seat].cards), len(hand)) == (1, 4)
        assert not any(map(sitting.game.settings.is_event, hand))
    assert len(state.decks["adventure"].cards) == 60 - 4 * len(shares)


@pytest.mark.parametrize(
    ("pace", "side", "armies"),
    [
        ("day-night", "good", [81, 60]),
        ("day-night", "evil", [66, 75]),
        ("classic", "good", [75, 60]),
        ("day-night", "evil", [63, 52, 63]),
        ("day-night", "evil", [45, 45, 45, 45]),
    ],
)
def test_a_weaker_side_or_seat_starts_with_more(pace, side, armies):
    sitting = Edition(KEY, len(armies), pace=pace)
    sitting.close(f"side {side}")
    sitting.close()
    assert [sitting.state.armies(seat) for seat in range(len(armies))] == armies


def test_claims_go_in_seat_order_and_leaders_follow():
    sitting = Edition(KEY, 4)
    sitting.close()
    sitting.close(
        "claim carrock, angmar; place 3 carrock; deploy rest angmar; leader carrock; leader angmar",
        "claim carrock, khand; place 5 carrock; deploy rest khand; leader carrock",
    )
    state = sitting.state
    assert (state.leaders(0), state.lands["carrock"].armies) == (["angmar", "carrock"], 4)
    assert state.lands["khand"].armies == 45 - 15
    assert "khand" in state.leaders(1)


def test_leaders_start_apart():
    sitting = Edition(KEY)
    sitting.close()
    with pytest.raises(AssertionError, match="Fornost already has a leader"):
        sitting.orders(0, "leader fornost; leader fornost")


def test_the_deck_is_as_published():
    settings = bind(KEY).settings
    effects = Counter(map(settings.effect, settings.box))
    events = sum(map(settings.is_event, settings.box))
    ring = sum(count for effect, count in effects.items() if str(effect).startswith("ring"))
    assert (len(settings.box), effects[None], events, ring) == (60, 22, 13, 10)
    assert {card.duration for card in settings.adventure_deck} >= {"turn", "round", "next-event"}


def test_older_settings_keep_the_former_deck_and_draw():
    settings = bind_stored(KEY, {}).settings
    assert (settings.draw_after_event, bind(KEY).settings.draw_after_event) == (True, False)
    assert not settings.even_start
    assert (len(settings.box), settings.box.count("a-captain-rises")) == (60, 4)


@pytest.mark.parametrize(
    ("card", "cause"),
    [
        ({"id": "a", "effect": "text"}, "needs an effect or a text"),
        ({"id": "a", "effect": "favour"}, "needs a place and a side"),
        ({"id": "a", "effect": "ring-hold", "place": "paris"}, "not on this board"),
        ({"id": "a", "effect": "halve", "lasts": "round"}, "cannot have that duration"),
        ({"id": "a", "effect": "halt", "lasts": "next-event"}, "cannot have that duration"),
        ({"id": "a", "effect": "wreck", "leader": True}, "must be an event"),
        ({"id": "khand", "effect": "halve"}, "listed twice"),
    ],
)
def test_a_bad_card_is_refused(card, cause):
    with pytest.raises(Refused, match=cause):
        bind(KEY, {"adventure_deck": [card]})
