"""What cases cannot show of plans: their reports, their offers, and what stays secret."""

import re
from random import Random
from unittest.mock import patch

import pytest

from app.bots.simulation import Simulation
from app.engine import PUBLIC, Mode, Refused, Speaker
from app.games import bind, bind_stored
from app.kit.risk.attacking import Attacking
from app.orders import check, entries_of, refusal
from app.orders.checking import offers_of
from app.referee.cases import lexicon_for
from app.referee.inputs import Close
from tests.games.risk_got.tables import Sitting, lands

LANDS = lands(
    winterfell=("Ana", 30), the_gift=("Ana", 1), barrowlands=("Bo", 1), sandstone=("Bo", 1)
)
KEYS = ["risk-got-skirmish", "risk-got-dominion", "war-got", "risk-lotr"]


def at(phase, mode="dominion", seats=None, **settings):
    position = {"phase": phase, "territories": LANDS, "seats": seats or {}}
    return Sitting(mode, 2, position, **settings)


@pytest.mark.parametrize("key", KEYS)
def test_a_stored_game_keeps_the_former_rulings(key):
    new, old = bind(key).settings, bind_stored(key, {}).settings
    assert (new.plans, new.dawn, new.nights) == ("forgiving", "reinforce-first", "when-needed")
    assert (old.plans, old.dawn, old.nights) == ("strict", "whole-turns", "always")
    assert (old.rotate, old.handicap) == (new.rotate, new.handicap) == (True, False)


@pytest.mark.parametrize(
    ("plan", "line"),
    [
        ("deploy 7 the-gift", "Adjusted: Deploy, The Gift (Ana). The plan said 7; 3 is the"),
        ("buy maester 9", "Adjusted: Buy maester cards (Ana). The plan said 9; 1 is the"),
        ("attack winterfell > barrowlands occupy 1", "That is the nearest allowed to 1."),
        ("move the-gift > winterfell", "Ana has only 1 army in The Gift, and it must stay."),
        ("attack winterfell > barrowlands until 40", "33 armies in Winterfell, and chose to stop"),
        ("attack winterfell > barrowlands;" * 2, "Ana has already taken Barrowlands."),
        ("buy maester; buy objective", "That costs 200 gold, and Ana has 100."),
    ],
)
def test_the_table_hears_the_difference_and_its_cause(plan, line):
    sitting = at("turn")
    assert line in " ".join(sitting.report(sitting.close(plan)))


def test_checking_a_plan_foresees_each_order_once():
    sitting = at("day", "skirmish")
    with patch.object(Attacking, "foresee", autospec=True, side_effect=Attacking.foresee) as spy:
        assert len(sitting.orders(0, "attack winterfell > barrowlands\n" * 50)) == 50
    assert spy.call_count == 49


@pytest.mark.parametrize("key", KEYS)
def test_a_growing_draft_is_checked_as_if_each_order_came_alone(key):
    simulation, rng = Simulation(bind(key), ["smart"] * 4, most_turns=2), Random(0)
    game, refused = simulation.game, 0
    for given in simulation.inputs():
        state = simulation.match.state
        for seat, orders in given.orders.items() if isinstance(given, Close) else ():
            plan = [order for order in (*orders, *given.orders[0]) if not order.replaces]
            rng.shuffle(plan)
            plan.sort(key=lambda order: game.rank(type(order)))
            accepted = []
            for order in plan:
                if not refusal(game, state, seat, Mode.SEALED, order, accepted):
                    accepted.append(order)
            assert check(game, state, seat, Mode.SEALED, entries_of(plan)).accepted == accepted
            refused += len(plan) - len(accepted)
        simulation.step(given)
    assert refused


def test_a_lost_territory_is_named_with_its_new_owner():
    sitting = at("day", "skirmish")
    events = sitting.close("attack winterfell > barrowlands", "attack barrowlands > the-neck")
    line = "Skipped: Attack, Barrowlands → The Neck (Bo). Barrowlands is held by Ana, not by Bo."
    assert line in sitting.report(events)


def test_only_its_player_hears_why_a_card_was_not_played():
    seats = {"Ana": {"maester": ["theft"]}, "Bo": {"gold": 500}}
    idle, sitting = at("turn", seats=seats), at("turn", seats=seats)
    quiet, events = idle.close(""), sitting.close("play theft; play jon-snow")
    assert sitting.report(events, 1) == idle.report(quiet, 1)
    assert [(each.kind, each.to) for each in events] == [(each.kind, each.to) for each in quiet]
    assert sitting.report(events, 0)[-2:] == [
        "Skipped: Play a card, Theft (Ana). That costs 200 gold, and Ana has 0.",
        "Skipped: Play a card, Jon Snow (Ana). No step of this turn could use it.",
    ]


def test_a_cut_in_units_is_not_told_as_armies():
    sitting = at("turn", seats={"Ana": {"maester": ["free-knight"]}})
    plan = "play free-knight winterfell; move 3 winterfell > the-gift with 3 knight"
    line = "Adjusted: Move, Winterfell → The Gift, Units (Ana). The plan said 3; 1 is the nearest"
    assert line in " ".join(sitting.report(sitting.close(plan)))


def test_a_card_for_land_that_was_not_taken_says_so():
    sitting = at("turn", seats={"Ana": {"maester": ["free-knight"]}})
    plan = "attack winterfell > barrowlands until 50; play free-knight barrowlands; buy maester"
    line = "Skipped: Play a card, Free Knight (Ana). Ana did not take Barrowlands."
    assert line in sitting.report(sitting.close(plan), 0)


def test_a_lost_place_for_the_rest_is_reported():
    sitting = at("day", "skirmish", dawn="whole-turns")
    events = sitting.close("attack winterfell > barrowlands", "deploy rest barrowlands")
    line = "Skipped: Deploy the rest, Barrowlands (Bo). Barrowlands is held by Ana, not by Bo."
    assert line in sitting.report(events)


def test_a_strict_plans_stored_reason_is_told_of_its_player():
    sitting = at("turn", plans="strict")
    plan = "attack winterfell > barrowlands until 50; attack barrowlands > the-neck"
    events = sitting.close(plan)
    assert "You do not hold {place:territory}." in str(events)
    line = "Skipped: Attack, Barrowlands → The Neck (Ana). Ana does not hold Barrowlands."
    assert line in sitting.report(events)


@pytest.mark.parametrize("plans", ["forgiving", "strict"])
@pytest.mark.parametrize("key", KEYS)
def test_no_skip_speaks_to_its_reader(key, plans):
    game = bind(key, {"plans": plans})
    simulation = Simulation(game, ["random"] * 3, seed=2, most_turns=8)
    events = [each for given in simulation.inputs() for each in simulation.step(given).events]
    speaker = Speaker(lexicon=lexicon_for(game, simulation.match.state, PUBLIC, simulation.players))
    skips = [each for each in events if each.kind == "skipped"]
    lines = [speaker.say(line.text) for each in skips for line in game.presenter.describe(each)]
    assert lines
    assert [line for line in lines if re.search(r"\byou", line, re.I) or "Bot" not in line] == []


@pytest.mark.parametrize(("plans", "is_offered"), [("forgiving", True), ("strict", False)])
@pytest.mark.parametrize("draft", ["move 1 winterfell > the-gift", "buy maester", "end"])
def test_an_attack_is_offered_after_a_later_step(draft, plans, is_offered):
    sitting = at("day", plans=plans)
    offers = offers_of(sitting.game, sitting.state, 0, Mode.SEALED, sitting.orders(0, draft))
    assert any(offer.kind.__name__ == "UnitAttack" for offer in offers) == is_offered


@pytest.mark.parametrize(
    ("order", "lack"), [("buy maester 9", 1300), ("buy maester 3", 100), ("buy objective", None)]
)
def test_the_form_warns_of_a_purchase_beyond_the_gold_and_the_income(order, lack):
    sitting = at("day", seats={"Ana": {"gold": 200}})
    remark = sitting.game.presenter.remark(sitting.view(0), sitting.orders(0, order), 0)
    assert (remark and remark.params) == (lack and {"gold": lack})


def test_the_form_warns_of_a_number_that_will_be_cut():
    sitting = at("day")
    orders = sitting.orders(0, "deploy 7 the-gift")
    remark = sitting.game.presenter.remark(sitting.view(0), orders, 0)
    assert sitting.say(remark) == "Armies likely to be left to place by then: 3."
    assert sitting.game.presenter.preview(sitting.view(0), orders) == {"the-gift": 4}


@pytest.mark.parametrize(
    ("plan", "start"),
    [
        ("move 1 winterfell > the-gift; attack winterfell > barrowlands", "This move waits until"),
        ("attack wolfswood > sandstone", "Only a card opens this way. Add the order"),
        ("attack wolfswood > sandstone; play coastal-raid", "Only a card opens this way, and"),
    ],
)
def test_the_form_says_what_a_step_waits_for(plan, start):
    territories, seats = LANDS | lands(wolfswood=("Ana", 5)), {"Ana": {"maester": ["coastal-raid"]}}
    sitting = Sitting("dominion", 2, {"phase": "day", "territories": territories, "seats": seats})
    remark = sitting.game.presenter.remark(sitting.view(0), sitting.orders(0, plan), 0)
    assert sitting.say(remark).startswith(start)


def test_a_roll_can_be_given_its_armies_after_a_card():
    sitting = at("day")
    draft = sitting.orders(0, "play robb-stark; roll winterfell > barrowlands")
    offers = offers_of(sitting.game, sitting.state, 0, Mode.SEALED, draft)
    assert "Occupy" in [offer.kind.__name__ for offer in offers]


def test_by_night_only_its_player_sees_a_plan():
    sitting = at("day")
    sitting.close("buy maester 2; attack winterfell > barrowlands until 3; deploy 2 the-gift")

    def plans(seat):
        panels = sitting.game.presenter.panels(sitting.view(seat))
        mine = [each for each in panels if sitting.say(each.title) == "Your plan for dawn"]
        return [sitting.say(line) for panel in mine for line in panel.lines]

    assert plans(0) == [
        "Deploy · Armies: 2 · Territory: The Gift",
        "Attack, Winterfell → Barrowlands · Stop at: 3",
        "Buy maester cards · Cards: 2",
    ]
    assert plans(1) == plans(None) == []
    for seat, is_shown in ((0, True), (1, False)):
        result = sitting.game.result(sitting.view(seat), sitting.players)
        assert ("plan" in result["seats"]["Ana"]) == is_shown


def test_each_pass_of_a_dawn_has_its_own_headings():
    sitting = at("day", "skirmish")
    events = sitting.close("attack winterfell > barrowlands")
    lines = [line for event in events for line in sitting.game.presenter.describe(event)]
    assert list(dict.fromkeys(sitting.say(line.section) for line in lines)) == [
        "Attacks",
        "Reinforcements of Ana",
        "Reinforcements of Bo",
        "Turn of Ana",
    ]


@pytest.mark.parametrize(
    "keys",
    [
        {"seats": {"Ana": {"waiting": [{"verb": "deploy", "armies": 1, "territory": "nowhere"}]}}},
        {"seats": {"Ana": {"waiting": [{"verb": "deploy-rest", "territory": "nowhere"}]}}},
        {"seats": {"Ana": {"waiting": [{"verb": "play", "card": "nowhere"}]}}},
        {"seats": {"Ana": {"armed": [{"card": "nowhere"}]}}},
        {"turn": {"seat": 0, "stage": 2, "reserve": 3, "rest": "nowhere"}},
    ],
)
def test_a_position_is_refused_if_a_plan_names_something_unknown(keys):
    with pytest.raises(Refused) as refusal:
        Sitting("dominion", position={"territories": {"winterfell": {"owner": "Ana"}}, **keys})
    assert refusal.value.reason.params["text"] == "nowhere"
