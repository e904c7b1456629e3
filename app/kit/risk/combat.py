"""One roll of the dice. The rules and the odds both decide it here."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from app.engine import Effects

MOST_DICE = 3
Bonus = Annotated[int, Field(ge=-9999, le=9999)]


@dataclass(frozen=True, slots=True)
class Edge:
    """What favours one side's dice."""

    eights: Annotated[int, Field(ge=0)] = 0
    """How many of them are eight-sided."""
    best: Bonus = 0
    every: Bonus = 0
    wins_ties: bool = False
    """Only an attacker needs it."""
    rerolls_ones: bool = False

    def __add__(self, other: "Edge") -> "Edge":
        return Edge(
            min(MOST_DICE, self.eights + other.eights),
            self.best + other.best,
            self.every + other.every,
            self.wins_ties or other.wins_ties,
            self.rerolls_ones or other.rerolls_ones,
        )

    def sides(self, dice: int) -> list[int]:
        eights = min(self.eights, dice)
        return [8] * eights + [6] * (dice - eights)

    def scores(self, faces: Sequence[int]) -> list[int]:
        """Highest first, with the bonuses."""
        scores = sorted(
            [face + self.every for face in faces] if self.every else faces, reverse=True
        )
        scores[0] += self.best
        return scores


NO_EDGE = Edge()


def losses(attack: Sequence[int], defence: Sequence[int], wins_ties: bool) -> tuple[int, int]:
    """The attacker's and the defender's, from their scores."""
    wins = [a > d or (wins_ties and a == d) for a, d in zip(attack, defence, strict=False)]
    return len(wins) - sum(wins), sum(wins)


@dataclass(slots=True)
class Throw:
    """One side's dice on the table."""

    edge: Edge
    sides: list[int]
    faces: list[int]

    @property
    def scores(self) -> list[int]:
        return self.edge.scores(self.faces)

    def reroll(self, die: int, fx: Effects) -> None:
        self.faces[die] = fx.roll(self.sides[die])


@dataclass(slots=True)
class Battle:
    attack: Throw
    defence: Throw

    @classmethod
    def roll(cls, dice: tuple[int, int], edges: tuple[Edge, Edge], fx: Effects) -> "Battle":
        throws = []
        for count, edge in zip(dice, edges, strict=True):
            sides = edge.sides(count)
            throws.append(Throw(edge, sides, [fx.roll(each) for each in sides]))
        for throw in throws:
            if throw.edge.rerolls_ones:
                for die, face in enumerate(throw.faces):
                    if face == 1:
                        throw.reroll(die, fx)
        return cls(*throws)

    @property
    def losses(self) -> tuple[int, int]:
        return losses(self.attack.scores, self.defence.scores, self.attack.edge.wins_ties)


def attack_dice(armies: int, until: int, defence_dice: int) -> int:
    """The most dice that cannot leave fewer than `until` armies at home."""
    at_stake = armies - until
    if at_stake < defence_dice:
        return max(0, min(MOST_DICE, at_stake))
    return min(MOST_DICE, armies - 1)
