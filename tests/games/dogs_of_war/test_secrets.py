from app.engine import Mode
from app.orders import describe_offers
from app.referee.inputs import Stand

POOR = {"coins": 4, "points": 0, "support": "harlow", "cards": [], "soldiers": ["knight"]}
RICH = {
    "coins": 40,
    "points": 9,
    "support": "talbot",
    "cards": ["betrayal"],
    "soldiers": ["knight"] + ["war-machine"] * 8,
    "shields": {"talbot": 5},
}
OTHERS = {"Bia": {**POOR, "support": "hackett"}, "Caio": {**POOR, "support": "mallory"}}


def shown(table, seat):
    game, view = table.game, table.view(seat)
    return (
        game.result(view, table.players),
        game.to_position(view, table.players),
        game.presenter.panels(view),
        game.presenter.standings(view),
        game.presenter.draw(view, table.speaker, poster="Day 1"),
        seat is None
        or describe_offers(game, table.match.state, seat, Mode.SEALED, [], table.speaker),
    )


def test_a_screen_shows_to_its_owner_alone(sit):
    for stage in ("muster", "action", "outcome"):
        poor, rich = (sit(stage=stage, seats={"Ana": ana, **OTHERS}) for ana in (POOR, RICH))
        assert shown(poor, None) == shown(rich, None)
        assert shown(poor, 1) == shown(rich, 1)
        assert shown(poor, 0) != shown(rich, 0)


def test_every_screen_opens_at_the_end(sit):
    table = sit(stage="outcome", year=4, seats={"Ana": RICH, **OTHERS})
    told = table.told(table.close())
    assert table.game.result(table.view(), table.players)["seats"]["Ana"]["coins"] == 40
    assert (
        "Ana scores 32: 9 in play, -5 for shields, -2 for supporting Talbot, "
        "10 for unused cards and 20 for coins."
    ) in told


def test_purchases_are_told_only_to_the_buyer(sit):
    seats = {"Ana": POOR, "Bia": RICH}
    logs = [sit(stage="muster", seats=seats).close(text) for text in ("", "buy 1 war machine")]
    table = sit()
    assert [event.to for event in logs[0]] == [event.to for event in logs[1]]
    assert table.told(logs[0], 1) == table.told(logs[1], 1)
    assert "The piles ran out: 1 war machine could not be bought." in table.told(logs[1], 0)


def test_lines_passed_over_are_told_only_to_their_writer(sit):
    table = sit()
    events = table.close("back harlow with arquebusier at 1", "back harlow with arquebusier at 1")
    line = "Passed over: Arquebusier for Harlow. Space 1 of Harlow is taken."
    assert [line in table.told(events, seat) for seat in (None, 0, 1)] == [False, False, True]
    assert [event.to for event in events if event.to] == [[0], [1], [2]]


def test_a_drawn_tactic_is_named_only_to_its_holder(sit):
    table = sit(decks={"tactics": ["betrayal"]})
    events = table.close("back harlow with arquebusier at 3")
    assert "Ana draws Betrayal." in table.told(events, 0)
    assert table.told(events)[0] == (
        "Ana backs Harlow with 1 arquebusier at space 3, and gains 1 tactic. Harlow leads by 3."
    )
    assert not any("Betrayal" in line for line in table.told(events, 1))


def test_a_queue_is_secret(sit):
    table = sit({"pace": "classic"})
    before, orders = shown(table, 0), sit().orders(1, "back harlow with arquebusier")
    assert table.match.step(Stand(1, orders)).events == []
    assert table.game.standing(table.match.state, 1) == orders
    assert shown(table, 0) == before
