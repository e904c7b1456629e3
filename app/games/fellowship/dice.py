"""The odds of two dice, which every roll of the card game uses."""

from fractions import Fraction

_TOTALS = [one + other for one in range(1, 7) for other in range(1, 7)]
_ABOVE = [Fraction(sum(total > n for total in _TOTALS), len(_TOTALS)) for n in range(13)]


def chance_above(number: int) -> Fraction:
    return _ABOVE[max(0, min(12, number))]
