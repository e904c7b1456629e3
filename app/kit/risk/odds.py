"""The chances of one roll and of a whole assault."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod

from app.kit.risk.combat import Edge, attack_dice, losses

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
    chance: dict[tuple[int, int], Fraction | int] = {}
    for ours in range(until + 1, armies + 1):
        for theirs in range(1, defenders + 1):
            dice = min(matchup.defence_dice, theirs)
            outcomes = roll_odds(attack_dice(ours, until, dice), dice, matchup)
            chance[ours, theirs] = sum(
                odds if killed == theirs else odds * chance.get((ours - lost, theirs - killed), 0)
                for (lost, killed), odds in outcomes.items()
            )
    return Fraction(chance.get((armies, defenders), 0))


def estimate(armies: int, defenders: int, matchup: Matchup) -> tuple[float, float]:
    """For bots: the chance of conquest, and the armies likely to be left if it succeeds."""
    scale = max(1.0, max(armies, defenders) / _ESTIMATED)
    chance, left = _estimate(round(armies / scale), max(1, round(defenders / scale)), matchup)
    return chance, (left / chance * scale if chance else 0)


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
