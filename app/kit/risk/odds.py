"""The chances of one roll and of a whole assault."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from itertools import product
from math import lcm, prod

from app.kit.risk.combat import MOST_DICE, Edge, attack_dice, losses

LARGEST = 15_000
"""Attackers times defenders, past which exact odds take too long."""
_ESTIMATED = 40


@dataclass(frozen=True, slots=True)
class Matchup:
    attack: Edge = Edge()  # noqa: RUF009
    defence: Edge = Edge()  # noqa: RUF009
    defence_dice: int = 2


@lru_cache(maxsize=512)
def _scores(dice: int, edge: Edge) -> Counter[tuple[int, ...]]:
    """Each list of scores, weighted by the ways to throw it."""

    def ways(face: int, sides: int) -> int:
        return 1 + sides if edge.rerolls_ones and face > 1 else 1

    sides = edge.sides(dice)
    found: Counter[tuple[int, ...]] = Counter()
    for faces in product(*(range(1, each + 1) for each in sides)):
        found[tuple(edge.scores(faces))] += prod(map(ways, faces, sides))
    return found


@lru_cache(maxsize=4096)
def roll_odds(attack: int, defence: int, matchup: Matchup) -> dict[tuple[int, int], Fraction]:
    """The chance of each pair of losses (attacker, defender) with that many dice."""
    found: Counter[tuple[int, int]] = Counter()
    for ours, ways in _scores(attack, matchup.attack).items():
        for theirs, other_ways in _scores(defence, matchup.defence).items():
            found[losses(ours, theirs, matchup.attack.wins_ties)] += ways * other_ways
    total = found.total()
    return {outcome: Fraction(ways, total) for outcome, ways in found.items()}


def conquest_chance(armies: int, defenders: int, matchup: Matchup, until: int = 1) -> Fraction:
    """Exact. `armies` counts all in the source, those that stay at home too."""
    sizes = product(range(1, MOST_DICE + 1), range(1, matchup.defence_dice + 1))
    rolls = {dice: roll_odds(*dice, matchup) for dice in sizes}
    # Whole numbers are far quicker than fractions: each chance is kept times `base` to the power
    # of the armies left on both sides.
    base = lcm(*(odds.denominator for roll in rolls.values() for odds in roll.values()))
    weights = {
        dice: [(*dead, int(odds * base ** sum(dead))) for dead, odds in roll.items()]
        for dice, roll in rolls.items()
    }
    scaled = {(ours, 0): base**ours for ours in range(1, armies + 1)}
    for ours in range(until + 1, armies + 1):
        for theirs in range(1, defenders + 1):
            dice = min(matchup.defence_dice, theirs)
            scaled[ours, theirs] = sum(
                weight * scaled.get((ours - lost, theirs - killed), 0)
                for lost, killed, weight in weights[attack_dice(ours, until, dice), dice]
            )
    return Fraction(scaled.get((armies, defenders), 0), base ** (armies + defenders))


def estimate(armies: int, defenders: int, matchup: Matchup) -> tuple[float, float]:
    """For bots: the chance of conquest, and the armies likely to be left if it succeeds."""
    scale = max(1.0, max(armies, defenders) / _ESTIMATED)
    chance, left = _estimate(round(armies / scale), max(1, round(defenders / scale)), matchup)
    return chance, (left / chance * scale if chance else 0)


@lru_cache(maxsize=256)
def estimator(matchup: Matchup) -> Callable[[int, int], tuple[float, float]]:
    """`estimate` for one matchup, which is slow to hash."""
    return lru_cache(maxsize=2048)(partial(estimate, matchup=matchup))


@lru_cache(maxsize=65536)
def _estimate(armies: int, defenders: int, matchup: Matchup) -> tuple[float, float]:
    if defenders == 0:
        return 1, armies
    if armies < 2:
        return 0, 0
    dice = min(matchup.defence_dice, defenders)
    chance = left = 0.0
    for (lost, killed), odds in roll_odds(attack_dice(armies, 1, dice), dice, matchup).items():
        later_chance, later_left = _estimate(armies - lost, defenders - killed, matchup)
        chance += float(odds) * later_chance
        left += float(odds) * later_left
    return chance, left
