"""The report, the panels and the map."""

from app.engine.dice import SuppliedDice
from app.games.forum_war.presenter.picture import scene_of
from tests.games.forum_war.support import ANA, BRUNO, TERRITORIES, Scenario

DAY = "move 1 brasil > peru; attack 3 brasil > colombia"


def arrows(table, seat=None, events=(), orders=()):
    scene = scene_of(
        table.game.settings.board, table.view(seat), table.speaker, events, orders, None
    )
    return [(each.kind, each.target, each.label, each.outcome) for each in scene.arrows]


def test_a_turn_reads_as_a_post():
    table = Scenario(seats={"Bruno": {"war_points": 1}})
    assert table.report(table.close(DAY, "buy trenches")) == [
        "Ana places 4 armies in Brazil.",
        "Bruno places 4 armies in Mexico.",
        "Caio places 4 armies in Egypt.",
        "Bruno buys 1 card.",
        "Ana moves 1 army from Brazil to Peru.",
        "Battle 1: Ana sends 3 armies from Brazil against Colombia (Bruno, 3 armies).",
    ]
    assert table.report(table.close("", "use trenches 1", dice=SuppliedDice([1, 6, 3, 4, 3]))) == [
        "Battle 1: Ana sends 3 armies from Brazil against Colombia (Bruno, 3 armies). "
        "Bruno uses Trenches. The pairs are 6–5, 3–3, and 1–0. Ana takes Colombia.",
        "1 War Point for Ana, Bruno, and Caio.",
    ]


def test_arrows_follow_orders_then_battles_then_results():
    table = Scenario()
    planned = [("move", "peru", "1", None), ("attack", "colombia", "3", None)]
    assert arrows(table, ANA, orders=table.orders(ANA, DAY)) == planned
    assert arrows(table, events=table.close(DAY)) == planned
    dawn = table.close(dice=SuppliedDice([1, 1, 1, 6, 6]))
    assert arrows(table, events=dawn) == [("attack", "colombia", "3", "lost")]


def test_the_preview_counts_income_moves_attacks_and_recruits():
    table = Scenario(seats={"Ana": {"cards": ["conscription"]}})
    orders = table.orders(ANA, "move 1 brasil > peru; attack 2 brasil > colombia; play consc peru")
    assert table.presenter.preview(table.view(ANA), orders) == {"brasil": 2, "peru": 5}


def test_a_declared_attack_warns_the_defender():
    table = Scenario()
    warned = [table.presenter.threatened(event) for event in table.close(DAY)]
    assert [seat for seat in warned if seat is not None] == [BRUNO]


def test_by_night_a_player_sees_what_their_standing_orders_will_use():
    table = Scenario(seats={"Bruno": {"cards": ["bunker"]}})
    table.stand(BRUNO, "if colombia is attacked use bunker")
    table.close(DAY)
    panels = table.presenter.panels(table.view(BRUNO))
    lines = [table.speaker.say(line) for panel in panels if panel.private for line in panel.lines]
    assert "Your standing orders name Bunker for battle 1." in lines


def test_a_moderators_card_name_is_never_read_as_a_template():
    card = {"id": "odd", "name": "{n} <b>", "counter": "{x}", "effect": "halve"}
    table = Scenario(
        {"event_cards": [card]}, seats={n: {"cards": ["odd"]} for n in ("Ana", "Bruno")}
    )
    events = table.close("play odd colombia", "counter odd")
    assert "Ana plays {n} <b> on Colombia, but Bruno cancels it with {x}." in table.report(events)


def test_an_alliance_offer_says_what_it_still_needs():
    table = Scenario(territories=TERRITORIES | {"egito": {}, "australia": {"owner": "Caio"}})
    orders = table.orders(BRUNO, "ally Ana; ally Caio")
    remarks = [table.presenter.remark(table.view(BRUNO), orders, index) for index in (0, 1)]
    assert [table.speaker.say(each) for each in remarks] == [
        "It begins at dusk if the orders of Ana ask for it too.",
        "Allies need land in the same or in bordering continents.",
    ]


def test_an_attack_on_a_capital_warns_of_the_days_income():
    table = Scenario()
    orders = table.orders(BRUNO, "attack 1 colombia > brasil; attack 1 colombia > peru")
    capital, other = (table.presenter.remark(table.view(BRUNO), orders, n) for n in (0, 1))
    assert table.speaker.say(capital) == "Ana may place 4 armies there at dusk."
    assert other is None
