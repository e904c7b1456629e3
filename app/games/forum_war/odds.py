"""Exact chances, by putting every roll through the combat rules."""

from collections import Counter
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product

from app.games.forum_war.combat import Clash, Pair, after_roll, wins_outright

SIDES = 6
LARGEST_BATTLE = 40_000
"""Attackers times defenders. Past it, repeated rolls take too long to work out exactly."""


def chance(clash: Clash, attackers: int, defenders: int) -> Fraction | None:
    """That the attacker wins the battle."""
    if not defenders:
        return Fraction(1)
    if clash.in_pairs:
        too_large = attackers * defenders > LARGEST_BATTLE
        return None if too_large else _last_standing(clash, attackers, defenders)
    results = _results(clash, clash.dice(attackers, defenders))
    wins = sum(ways for pairs_won, ways in results.items() if wins_outright(pairs_won))
    return Fraction(wins, results.total())


@lru_cache(maxsize=1024)
def _last_standing(clash: Clash, attackers: int, defenders: int) -> Fraction:
    """Counts in whole numbers: the chance of (a, d) is `ways[a, d] / unit ** (a + d)`."""
    unit = SIDES ** sum(clash.dice(attackers, defenders))
    ways = {(ours, 0): unit**ours for ours in range(1, attackers + 1)}
    for ours, theirs in product(range(1, attackers + 1), range(1, defenders + 1)):
        results = _results(clash, clash.dice(ours, theirs))
        total = 0
        for pairs_won, count in results.items():
            left = after_roll(ours, theirs, pairs_won)
            total += ways.get(left, 0) * count * unit ** (ours + theirs - sum(left))
        ways[ours, theirs] = total // results.total()
    return Fraction(ways[attackers, defenders], unit ** (attackers + defenders))


@lru_cache(maxsize=1024)
def _results(clash: Clash, dice: Pair) -> Counter[Pair]:
    """In how many ways one roll gives each split of the pairs."""
    results: Counter[Pair] = Counter()
    for (attack, ours), (defence, theirs) in product(*(_throws(n).items() for n in dice)):
        results[clash.pairs_won(attack, defence)] += ours * theirs
    return results


@cache
def _throws(dice: int) -> Counter[tuple[int, ...]]:
    return Counter(tuple(sorted(each)) for each in product(range(1, SIDES + 1), repeat=dice))
