"""The open board, the players' screens, and what a viewer sees of them."""

from dataclasses import dataclass, field, replace
from typing import Literal

from app.engine import Viewer
from app.games.dogs_of_war.actions import Ranked

Stage = Literal["muster", "action", "outcome", "over"]


@dataclass(frozen=True, slots=True)
class Post:
    """A taken space. It stays taken all Year, even if its captain or its soldiers leave."""

    seat: int | None
    soldiers: tuple[str, ...] = ()


@dataclass(slots=True)
class Side:
    house: str
    tile: str
    posts: list[Post | None]
    """One entry for each space of the tile."""

    def captains(self) -> list[int]:
        return [post.seat for post in self.posts if post and post.seat is not None]

    def soldiers(self) -> list[str]:
        return [soldier for post in self.posts if post for soldier in post.soldiers]

    def free(self) -> list[int]:
        """Spaces count from 1."""
        return [space for space, post in enumerate(self.posts, 1) if post is None]

    def remove_soldier(self, soldier: str) -> None:
        for index, post in enumerate(self.posts):
            if post and soldier in post.soldiers:
                left = list(post.soldiers)
                left.remove(soldier)
                self.posts[index] = Post(post.seat, tuple(left))
                return

    def withdraw(self, seat: int) -> None:
        self.posts = [
            Post(None, post.soldiers) if post and post.seat == seat else post for post in self.posts
        ]


@dataclass(slots=True)
class Battle:
    sides: list[Side]
    bonus: str
    marker: int = 0
    """Above 0 it leans to the first side, below 0 to the second."""

    def facing(self, house: str) -> tuple[Side, Side]:
        """That House's side, and the other."""
        first, second = self.sides
        return (first, second) if first.house == house else (second, first)

    def lead(self, house: str) -> int:
        return self.marker if self.sides[0].house == house else -self.marker

    def pull(self, house: str, steps: int, reach: int) -> None:
        lead = min(reach, self.lead(house) + steps)
        self.marker = lead if self.sides[0].house == house else -lead

    def leader(self) -> str | None:
        return self.sides[self.marker < 0].house if self.marker else None

    def backed_by(self, seat: int) -> str | None:
        return next((side.house for side in self.sides if seat in side.captains()), None)


@dataclass(slots=True)
class Company:
    """What everyone knows of a player."""

    dog: str | None = None
    captains: int = 0
    passed: bool = False
    idle: bool = False
    """Whether the last Day went by without an action."""


@dataclass(slots=True)
class Screen:
    support: str
    coins: int = 0
    points: int = 0
    soldiers: list[str] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)
    shields: dict[str, int] = field(default_factory=dict)
    queue: list[Ranked] = field(default_factory=list)
    sold_out: tuple[str, ...] = ()
    """The piles that this player has found empty in this muster."""

    def copy(self) -> "Screen":
        return replace(
            self,
            soldiers=list(self.soldiers),
            cards=list(self.cards),
            shields=dict(self.shields),
            queue=list(self.queue),
        )


@dataclass(slots=True)
class Board:
    """Everything that lies open on the table."""

    companies: list[Company]
    houses: dict[str, int]
    """The track value of each House in play."""
    first: int
    """Who holds the first-player marker."""
    opener: int
    """Who opens this Year's laps, which stays so when a pass takes the marker."""
    active: int
    """Whose turn it is, at the classic pace."""
    year: int = 1
    day: int = 1
    """Counts through the whole game. In a muster, the Day to come."""
    stage: Stage = "muster"
    may_yield: bool = True
    battles: list[Battle] = field(default_factory=list)
    discards: list[str] = field(default_factory=list)

    def clockwise(self, start: int) -> list[int]:
        count = len(self.companies)
        return [(start + step) % count for step in range(count)]

    def battle_of(self, house: str) -> Battle:
        return next(each for each in self.battles for side in each.sides if side.house == house)

    def sides(self) -> list[Side]:
        return [side for battle in self.battles for side in battle.sides]

    def seat_of(self, dog: str) -> int | None:
        return next((seat for seat, each in enumerate(self.companies) if each.dog == dog), None)

    def fields_of(self, seat: int) -> list[int]:
        """The battlefields, from 1, where the seat has a captain."""
        return [at for at, battle in enumerate(self.battles, 1) if battle.backed_by(seat)]

    def copy(self) -> "Board":
        return replace(
            self,
            companies=[replace(company) for company in self.companies],
            houses=dict(self.houses),
            battles=[
                replace(each, sides=[Side(s.house, s.tile, list(s.posts)) for s in each.sides])
                for each in self.battles
            ],
            discards=list(self.discards),
        )


@dataclass(slots=True)
class State:
    board: Board
    screens: list[Screen]
    deck: list[str]
    """The undrawn tactics, top first."""


@dataclass(slots=True)
class View:
    board: Board
    screens: dict[int, Screen]
    seat: int | None


def view_of(state: State, viewer: Viewer) -> View:
    is_over = state.board.stage == "over"
    screens = {
        seat: screen.copy()
        for seat, screen in enumerate(state.screens)
        if is_over or viewer.sees(seat)
    }
    return View(state.board.copy(), screens, viewer.seat)
