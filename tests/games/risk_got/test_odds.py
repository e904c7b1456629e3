from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from app.engine import Effects
from app.engine.dice import SuppliedDice
from app.kit.risk.combat import Battle, Edge
from app.kit.risk.odds import Matchup, conquest_chance, estimate, roll_odds
from tests.games.risk_got.tables import Sitting, lands

PLAIN = Matchup()


def test_three_dice_against_two():
    ways = {losses: odds * 7776 for losses, odds in roll_odds(3, 2, PLAIN).items()}
    assert ways == {(0, 2): 2890, (1, 1): 2611, (2, 0): 2275}


@pytest.mark.parametrize(
    "edges",
    [
        (Edge(eights=1, best=2), Edge(every=1)),
        (Edge(wins_ties=True), Edge(eights=3)),
        (Edge(), Edge(rerolls_ones=True)),
    ],
)
def test_odds_agree_with_every_throw_of_the_rules(edges):
    # The last die is the defender's second try, which goes unused unless a 1 is rolled again.
    sides = [*edges[0].sides(2), *edges[1].sides(1) * 2]
    seen = Counter(
        Battle.roll((2, 1), edges, Effects(SuppliedDice(faces), None)).losses
        for faces in product(*(range(1, each + 1) for each in sides))
    )
    exact = {losses: Fraction(count, seen.total()) for losses, count in seen.items()}
    assert roll_odds(2, 1, Matchup(*edges)) == exact


def test_a_whole_assault():
    one, two = Fraction(15, 36), Fraction(125, 216)
    assert conquest_chance(3, 1, PLAIN) == two + (1 - two) * one
    assert conquest_chance(3, 1, PLAIN, until=2) == two
    assert conquest_chance(1, 1, PLAIN) == 0
    # Osborne's table (Mathematics Magazine, 2003) gives 0.568 for ten attackers against ten.
    assert round(float(conquest_chance(11, 10, PLAIN)), 3) == 0.568
    assert estimate(11, 10, PLAIN)[0] == pytest.approx(conquest_chance(11, 10, PLAIN))


@pytest.fixture
def sitting():
    territories = lands(winterfell=("Ana", 1), barrowlands=("Bo", 1), pyke=("Cy", 1))
    return Sitting("dominion", position={"phase": "day", "territories": territories})


def test_a_plans_odds_count_its_armies_and_cards(sitting):
    def odds(text, cards=()):
        orders = sitting.orders(0, text)
        return sitting.game.presenter.odds(sitting.view(0), orders, 0, cards)

    attack = "attack winterfell > barrowlands; deploy 3 winterfell"
    assert odds(attack).chance == conquest_chance(4, 1, PLAIN)
    assert odds(attack).cards == ["robb-stark"]
    with_robb = conquest_chance(4, 1, Matchup(Edge(every=1)))
    assert odds(attack + "; play robb-stark").chance == with_robb
    assert odds(attack, ["robb-stark"]).chance == with_robb
    assert odds("roll winterfell > barrowlands dice 1").chance == Fraction(15, 36)


def test_a_plan_shows_what_hangs_on_a_conquest(sitting):
    orders = sitting.orders(
        0,
        "attack winterfell > barrowlands; attack barrowlands > the-neck;"
        "move the-neck > winterfell; deploy 2 winterfell",
    )
    presenter, view = sitting.game.presenter, sitting.view(0)
    remarks = [presenter.remark(view, orders, index) for index in range(4)]
    assert [each and sitting.say(each) for each in remarks] == [
        None,
        "Only if you take Barrowlands first.",
        "Only if you take The Neck and Barrowlands first.",
        None,
    ]
    assert presenter.preview(view, orders) == {"winterfell": 4}


def test_no_card_joins_an_invasion_that_is_under_way():
    territories = lands(winterfell=("Ana", 4), barrowlands=("Bo", 1), pyke=("Cy", 1))
    turn = {"seat": 0, "stage": 4, "invasion": {"source": "winterfell", "target": "barrowlands"}}
    sitting = Sitting("dominion", position={"territories": territories, "turn": turn})
    orders = sitting.orders(0, "attack winterfell > barrowlands")
    odds = sitting.game.presenter.odds(sitting.view(0), orders, 0, ["robb-stark"])
    assert (odds.chance, odds.cards) == (conquest_chance(4, 1, PLAIN), [])
