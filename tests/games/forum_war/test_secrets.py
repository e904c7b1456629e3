"""Who sees what, and when."""

import pytest

from app.engine import PUBLIC, Viewer
from tests.games.forum_war.support import ANA, BRUNO, CAIO, PLAYERS, TERRITORIES, Scenario

RICH = {"Ana": {"war_points": 3, "cards": ["uprising", "spy"]}}


def seen_by(table, events, seat):
    """With a blank for each unheard event, since even their number could be counted."""
    return table.view(seat), [e if Viewer(seat).hears(e) else None for e in events]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("buy trenches", "buy sabotage"),
        ("buy trenches", "buy event"),
        ("", "counter spy from Bruno"),
        ("", "hold uprising"),
        ("", "ally Caio"),
    ],
)
def test_others_cannot_tell_these_days_apart(one, other):
    tables = [Scenario(seats=RICH), Scenario(seats=RICH)]
    first, second = (
        seen_by(t, t.close(o), BRUNO) for t, o in zip(tables, (one, other), strict=True)
    )
    assert first == second


def test_only_the_spy_reads_the_report():
    table = Scenario(seats=RICH | {"Bruno": {"cards": ["bunker"], "objective": "destroy Caio"}})
    events = table.close("play spy Bruno")
    news = "The spy reports that Bruno holds Bunker. Their objective: Destroy Caio."
    assert news in table.report(events, ANA)
    assert "Bunker" not in str([table.report(events, seat) for seat in (BRUNO, CAIO, None)])


def test_a_changed_objective_is_told_to_its_holder_alone():
    lands = TERRITORIES | {"egito": {}, "argentina": {"owner": "Caio", "armies": 0}}
    seen = []
    for objective in ("destroy Caio", "territories 30"):
        seats = {"Bruno": {"objective": objective}}
        table = Scenario({"base_income": 0}, territories=lands, seats=seats)
        table.close("attack 1 brasil > argentina")
        events = table.close()
        seen.append(seen_by(table, events, ANA))
        news = "Bruno draws an objective: Hold 24 territories."
        assert (news in table.report(events, BRUNO)) == (objective == "destroy Caio")
    assert seen[0] == seen[1]


def test_the_api_shows_another_seat_only_its_public_part():
    table = Scenario(seats=RICH)
    seat = table.game.result(table.view(BRUNO), PLAYERS)["seats"]["Ana"]
    assert seat == {"out": False, "allies": [], "first_capital": "brasil", "hand_size": 2}


def test_night_awaits_whoever_fights_with_any_card_in_hand():
    table = Scenario(seats={"Bruno": {"cards": ["spy"]}, "Caio": {"cards": ["bunker"]}})
    table.close("attack 4 brasil > colombia")
    assert table.match.status.window.seats == (BRUNO,)


@pytest.mark.parametrize(
    ("orders", "shown", "bound"),
    [("sealed", [], []), ("open", ["move", "attack", "play"], ["play"])],
)
def test_open_orders_show_moves_attacks_and_plays(orders, shown, bound):
    table = Scenario({"orders": orders}, seats=RICH)
    saved = table.orders(
        ANA,
        "deploy brasil; move 1 brasil > peru; attack 1 brasil > colombia; play spy Caio\n"
        "buy event; counter uprising; ally Bruno",
    )
    assert [o.verb for o in saved if table.game.discloses(table.state, ANA, o, PUBLIC)] == shown
    assert [o.verb for o in saved if table.game.binds(table.state, o)] == bound


def test_an_alliance_offer_is_shown_to_the_player_named_who_can_accept_it():
    table = Scenario()
    [offer] = table.orders(ANA, "ally Bruno")
    assert table.game.discloses(table.state, ANA, offer, Viewer(BRUNO))
    assert not table.game.discloses(table.state, ANA, offer, Viewer(CAIO))
    assert [table.presenter.reply(table.view(BRUNO), ANA, offer)] == table.orders(BRUNO, "ally Ana")
    assert table.presenter.reply(table.view(CAIO), ANA, offer) is None


def test_counters_that_did_not_fire_are_suggested_again():
    table = Scenario(seats=RICH | {"Bruno": {"cards": ["spy", "uprising", "uprising"]}})
    table.close("play uprising colombia", "counter uprising; counter spy from Caio")
    table.close()
    assert table.game.suggested(table.state, BRUNO) == table.orders(BRUNO, "counter spy from Caio")


def test_holds_are_suggested_again_while_the_card_is_in_hand():
    table = Scenario(seats=RICH)
    table.close("hold uprising; hold spy; play spy Caio")
    table.close()
    saved = table.game.load(table.game.dump(table.state))
    assert table.game.suggested(saved, ANA) == table.orders(ANA, "hold uprising")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("uprising", ""), ("uprising", "counter uprising")),
        (("uprising", "hold uprising"), ("bunker", "")),
    ],
)
def test_a_play_tells_only_whether_it_was_cancelled(one, other):
    seen = []
    for card, answer in (one, other):
        table = Scenario(seats=RICH | {"Bruno": {"cards": [card]}})
        play = "play uprising colombia"
        remark = table.presenter.remark(table.view(ANA), table.orders(ANA, play), 0)
        assert table.speaker.say(remark) == "Bruno cancels it if they have a free copy."
        seen.append(seen_by(table, table.close(play, answer), ANA))
    assert seen[0] == seen[1]
