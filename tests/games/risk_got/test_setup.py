from collections import Counter

import pytest

from app.engine import Refused, Speaker
from app.games import bind_stored
from tests.games.risk_got.tables import Sitting


@pytest.mark.parametrize(
    ("seats", "board", "shares"),
    [
        (2, "auto", {0: 12, 1: 12, None: 10}),
        (2, "westeros", {0: 16, 1: 16, None: 16}),
        (5, "auto", {0: 9, 1: 9, 2: 10, 3: 10, 4: 10}),
        (6, "auto", {0: 13, 1: 13, 2: 14, 3: 14, 4: 14, 5: 14}),
    ],
)
@pytest.mark.parametrize("mode", ["skirmish", "dominion"])
def test_the_deal(mode, seats, board, shares):
    sitting = Sitting(mode, seats, board=board, even_start=False)
    sitting.close()
    lands = sitting.state.lands.values()
    assert Counter(land.owner for land in lands) == shares
    assert {land.armies for land in lands if land.owner is None or mode == "skirmish"} <= {2}


@pytest.mark.parametrize(("pace", "short"), [("day-night", {0, 1, 2, 3, 4}), ("classic", {0, 1})])
def test_skirmish_deals_the_odd_territories_by_lot_unless_turns_are_classic(pace, short):
    found = set()
    for seed in range(12):
        sitting = Sitting("skirmish", 5, seed=bytes([seed]), pace=pace)
        sitting.close()
        shares = [len(sitting.state.held(seat)) for seat in range(5)]
        assert sorted(shares) == [9, 9, 10, 10, 10]
        found |= {seat for seat in range(5) if shares[seat] == 9}
    assert found == short


def test_houses_go_by_seat_order():
    sitting = Sitting("skirmish")
    sitting.close("house tyrell", "house tyrell", "")
    assert [seat.house for seat in sitting.state.seats] == ["tyrell", "stark", "baratheon"]
    assert (sitting.state.phase, sitting.state.order) == ("day", [0, 1, 2])


def test_a_board_must_suit_the_players():
    with pytest.raises(Refused, match="takes 2 to 5 players, not 6"):
        Sitting("skirmish", 6, board="westeros")


def test_the_end_card_lies_anywhere_in_the_lower_half():
    depths = set()
    for seed in range(80):
        sitting = Sitting("skirmish", 2, seed=bytes([seed]))
        sitting.close()
        depths.add(sitting.state.decks["territory"].cards.index("valar-morghulis"))
    assert (min(depths), max(depths)) == (17, 34)


def test_dominion_starts_from_the_houses():
    sitting = Sitting("dominion", pace="classic")
    sitting.close("house martell", "house lannister", "")
    state = sitting.state
    assert state.order == [2, 1, 0]
    assert [court.gold for court in state.courts] == [500, 300, 0]
    assert (state.lands["sunspear"].owner, state.lands["sunspear"].armies) == (0, 3)
    assert state.courts[2].characters == ["jon-snow", "ned-stark", "catelyn-stark", "robb-stark"]

    (first, second), [third] = state.courts[0].drawn[0].kept, state.courts[0].drawn[0].others
    others = list(state.courts[1].objectives)
    elsewhere = next(name for name in state.held(0) if name != "sunspear")
    sitting.close(f"place 4 {elsewhere}; deploy rest sunspear; keep {third}; keep {second}")
    # 28 armies, less 3 on the seat and 1 in each of 15 territories, leave 10 to place.
    assert (state.lands[elsewhere].armies, state.lands["sunspear"].armies) == (5, 9)
    assert [state.armies(seat) for seat in range(3)] == [28, 28, 28]
    assert sorted(state.courts[0].objectives) == sorted([second, third])
    assert state.courts[1].objectives == others
    assert first in state.decks["objective"].cards
    assert sitting.match.status.window.seats == (2,)


def test_a_moderators_board_is_played_and_drawn():
    names = [f"isle-{n}" for n in range(8)]
    territories = [
        {
            "id": name,
            "name": name,
            "region": "isles",
            "card": "knight",
            "borders": names[max(0, n - 1) : n] + names[n + 1 : n + 2],
            "at": [100 + 100 * n, 300 + 200 * (n % 2)],
        }
        for n, name in enumerate(names)
    ]
    houses = [
        {"id": f"h{n}", "name": f"H{n}", "seat": names[n], "order": n, "order_both_boards": n}
        for n in range(2)
    ]
    board = {"id": "isles", "name": "Isles", "regions": [{"id": "isles", "name": "Isles"}]}
    board |= {"territories": territories, "houses": houses, "starting_armies": {}}
    sitting = Sitting("skirmish", 2, board="essos", essos=board)
    sitting.close()
    picture = sitting.game.presenter.draw(sitting.view(), Speaker())
    assert all(f'data-id="{name}"' in picture for name in names)
    assert [len(sitting.state.held(seat)) for seat in (0, 1)] == [4, 4]
    assert list(sitting.game.settings.model_dump(mode="json")["drawings"]) == ["essos"]


def test_the_posters_key_is_not_cut_short():
    sitting = Sitting("dominion")
    sitting.close()
    assert ">Seat of power</text>" in sitting.game.presenter.draw(
        sitting.view(), Speaker(), poster="Day 1"
    )


def test_houses_have_other_gold_on_both_boards():
    sitting = Sitting("dominion", 7, pace="classic")
    sitting.close()
    courts = [sitting.state.courts[seat] for seat in sitting.state.order]
    assert [court.gold for court in courts] == [600, 900, 400, 100, 0, 0, 500]


@pytest.mark.parametrize(
    ("settings", "extra"),
    [({}, [3, 3, 1, 0]), ({"even_start": False}, [0] * 4), ({"pace": "classic"}, [0] * 4)],
)
def test_an_even_start_gives_the_weaker_houses_more_armies(settings, extra):
    sitting = Sitting("dominion", 4, **settings)
    report = sitting.report(sitting.close())
    state = sitting.state
    assert [state.armies(seat) + state.seats[seat].spare - 24 for seat in range(4)] == extra
    assert ("For an even start, Ana has 3 more armies to place." in report) == any(extra)


@pytest.mark.parametrize("mode", ["skirmish", "dominion"])
def test_a_stored_game_has_no_even_start(mode):
    assert not bind_stored(f"risk-got-{mode}", {}).settings.even_start
