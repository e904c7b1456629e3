"""A Day's deployment, event plays and marches, in a form that is cheap to vary."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from app.engine import Action
from app.games.forum_war.actions import Attack, Deploy, Move, Play
from app.games.forum_war.state import World

Marches = tuple[tuple[str, int], ...]
"""Where one territory sends armies, and how many."""
Plays = tuple[tuple[str, str], ...]
"""Event cards, each with the territory that it strikes."""


@dataclass(frozen=True, slots=True)
class Plan:
    site: str | None = None
    """Where the income goes. By Night it has been placed already."""
    plays: Plays = ()
    marches: Mapping[str, Marches] = field(default_factory=dict)

    def sending(self, source: str, marches: Marches) -> "Plan":
        return replace(self, marches={**self.marches, source: marches})

    def steps(self) -> Iterator[tuple[str, str, int]]:
        for source, marches in self.marches.items():
            for target, armies in marches:
                yield source, target, armies

    def orders(self, world: World, seat: int) -> list[Action]:
        orders: list[Action] = [Deploy(territory=self.site)] if self.site else []
        orders += [Play(card=card, target=target) for card, target in self.plays]
        for source, target, armies in self.steps():
            kind = Move if world.owner[target] == seat else Attack
            orders.append(kind(source=source, target=target, armies=armies))
        return orders
