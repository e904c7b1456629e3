"""The odds, against the rules' table and against every roll played out."""

import re
from fractions import Fraction
from itertools import product

import pytest

from app.engine.dice import OutOfDice, SuppliedDice
from app.games.forum_war.combat import Clash, fight
from app.games.forum_war.odds import chance
from app.games.forum_war.settings import WarSettings
from app.resources import TEMPLATES
from tests.games.forum_war.support import ANA, BRUNO, Scenario

TABLE = {
    (1, 1): Fraction(15, 36),
    (1, 2): Fraction(0),
    (2, 1): Fraction(125, 216),
    (2, 2): Fraction(295, 1296),
    (3, 1): Fraction(1),
    (3, 2): Fraction(5501, 7776),
}


def played_out(clash, attackers, defenders, dice=()):
    """The attacker's chance, by fighting the battle with every sequence of dice."""
    supplied = SuppliedDice(dice)
    try:
        return Fraction(fight(clash, attackers, defenders, lambda: supplied.roll(6)).won)
    except OutOfDice:
        return sum(played_out(clash, attackers, defenders, (*dice, n)) for n in range(1, 7)) / 6


@pytest.mark.parametrize("armies", TABLE)
def test_the_table_by_enumeration(armies):
    assert played_out(Clash(), *armies) == chance(Clash(), *armies) == TABLE[armies]


def test_the_rules_page_shows_the_table():
    page = (TEMPLATES / "games/forum-war/rules.html").read_text(encoding="utf-8")
    assert re.findall(r"<td>(\d+)%", page) == [str(round(each * 100)) for each in TABLE.values()]


@pytest.mark.parametrize(
    ("combat", "attack", "defence", "armies"),
    [
        ("majority", ["artillery", "shock-troops"], ["trenches"], (2, 2)),
        ("majority", ["air-support"], ["ambush", "bunker"], (3, 1)),
        ("majority", ["artillery"], ["sabotage"], (2, 1)),
        ("pairs", [], [], (2, 1)),
        ("pairs", ["air-support"], ["trenches"], (1, 2)),
        ("pairs", ["shock-troops"], ["ambush"], (2, 1)),
    ],
)
def test_odds_with_cards_match_every_roll_played_out(combat, attack, defence, armies):
    clash = Clash.of(WarSettings(combat=combat), attack, defence)
    assert chance(clash, *armies) == played_out(clash, *armies)


def test_pairs_give_the_board_games_known_odds():
    """Osborne, "Markov Chains for the RISK Board Game Revisited" (2003)."""
    known = {(3, 2): 0.656, (5, 5): 0.506, (10, 10): 0.568}
    assert {n: round(float(chance(Clash(in_pairs=True), *n)), 3) for n in known} == known


def test_a_huge_battle_in_pairs_has_no_odds():
    assert chance(Clash(in_pairs=True), 5000, 5000) is None


def test_no_card_hurts_its_own_side():
    for combat, armies in product(("majority", "pairs"), TABLE):
        rules = WarSettings(combat=combat)
        plain = chance(Clash.of(rules, [], []), *armies)
        for card in rules.combat_cards:
            if card.side == "attack":
                assert chance(Clash.of(rules, [card.id], []), *armies) >= plain
            elif combat == "majority" or card.id != "bunker":  # Its die also adds a pair to lose.
                assert chance(Clash.of(rules, [], [card.id]), *armies) <= plain


def test_two_lines_of_one_battle_share_their_odds_and_todays_purchases():
    table = Scenario(seats={"Ana": {"cards": ["trenches"], "war_points": 2}})
    orders = table.orders(
        ANA, "attack 1 brasil > colombia; attack 2 brasil > colombia; buy artillery"
    )
    odds = table.presenter.odds(table.view(ANA), orders, 0)
    assert (odds.chance, odds.cards) == (TABLE[3, 2], ["artillery"])
    assert table.speaker.say(odds.summary) == "to take Colombia"
    assert table.presenter.odds(table.view(ANA), orders, 0, ["artillery"]).chance > odds.chance


def test_odds_say_when_a_win_cannot_take_the_territory():
    table = Scenario()
    odds = table.presenter.odds(table.view(ANA), table.orders(ANA, "attack 2 brasil > colombia"), 0)
    assert "too few armies" in table.speaker.say(odds.summary)


def test_a_defender_sees_the_odds_with_their_cards():
    table = Scenario(seats={"Bruno": {"cards": ["ambush"]}})
    table.close("attack 4 brasil > colombia")
    odds = table.presenter.odds(table.view(BRUNO), table.orders(BRUNO, "use ambush 1"), 0)
    assert odds.chance == 1 - TABLE[2, 2]


def test_luck_sets_the_result_against_the_odds():
    table = Scenario()
    table.close("attack 4 brasil > colombia")
    events = table.close(dice=SuppliedDice([6, 3, 1, 4, 3]))
    luck = [(x.seat, x.expected, x.actual) for e in events for x in table.presenter.luck(e)]
    assert luck == [(ANA, TABLE[3, 2], 1), (BRUNO, 1 - TABLE[3, 2], 0)]
