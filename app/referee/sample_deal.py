"""A sample deal, for the names of a game that has not started."""

from typing import Any

from app.engine import PUBLIC, AnyGame, Lexicon
from app.referee.match import Match


def most_seats(rules: AnyGame) -> int:
    return next(n for n in range(rules.max_players, 0, -1) if not rules.seats_fault(n))


def sample_view(rules: AnyGame, seats: int) -> Any:
    return rules.view(Match.deal(rules, seats, b"", "")[0].state, PUBLIC)


def names_in(rules: AnyGame) -> Lexicon:
    """The names of a game that has not been dealt, on its largest board."""
    return rules.lexicon(lambda: sample_view(rules, most_seats(rules)))
