"""The final score, which can be worked out at any moment."""

from dataclasses import dataclass

from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import Board, Screen, State


@dataclass(frozen=True, slots=True)
class Score:
    points: int
    shields: int
    support: int
    unused: int
    coins: int

    @property
    def total(self) -> int:
        return self.points + self.shields + self.support + self.unused + self.coins


def score(rules: DogsSettings, board: Board, screen: Screen) -> Score:
    numbers = rules.numbers
    return Score(
        points=screen.points,
        shields=sum(count * board.houses[house] for house, count in screen.shields.items()),
        support=numbers.support_shields * board.houses[screen.support],
        unused=numbers.unused_points * (len(screen.cards) + len(screen.soldiers)),
        coins=screen.coins // numbers.coins_per_point,
    )


def stake(rules: DogsSettings, screen: Screen, house: str) -> int:
    """The player's shields of a House, with the support card."""
    support = rules.numbers.support_shields if screen.support == house else 0
    return screen.shields.get(house, 0) + support


def winners(rules: DogsSettings, state: State) -> tuple[int, ...]:
    totals = [score(rules, state.board, screen).total for screen in state.screens]
    return tuple(seat for seat, total in enumerate(totals) if total == max(totals))
