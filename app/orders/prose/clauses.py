"""The words of one order, and the orders that they fit."""

from dataclasses import dataclass, field

from app.orders.prose.context import TERRITORY
from app.orders.prose.fitting import Fit
from app.orders.prose.segments import Part, Verb

AMENDING = frozenset({"cancel", "change"})


@dataclass(slots=True)
class Clause:
    verbs: list[Verb]
    parts: list[Part]
    tags: set[str]
    joiner: str = ""
    fits: list[Fit] = field(default_factory=list)
    is_elliptical: bool = False
    """Whether it repeats the verb of the clause before it."""

    @property
    def senses(self) -> set[str]:
        return {sense for verb in self.verbs for sense in verb.senses}

    @property
    def is_whole(self) -> bool:
        return any(not fit.missing for fit in self.fits)

    @property
    def is_setting(self) -> bool:
        """Whether it only says where: "In the attack on Peru, …"."""
        return all(verb.is_noun and verb.roles & {"in", "for"} for verb in self.verbs)

    @property
    def destination(self) -> Part | None:
        """The place that a later "there" means."""
        for fit in self.fits:
            for part in fit.given.get("target", []) + fit.given.get("territory", []):
                if TERRITORY in part.names:
                    return part
        return None


@dataclass(slots=True)
class Earlier:
    """What a sentence may lean on."""

    heading: Clause | None = None
    """A line such as "Attacks:"."""
    last: Clause | None = None
    """The clause just before it."""
    topic: Part | None = None
    """The one place of the remark just before it."""
