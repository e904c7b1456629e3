"""Which of a pool's characters start, and who bears each starting item."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from app.games.fellowship.cards import face, has
from app.games.fellowship.decks.library import Library
from app.games.fellowship.decks.reading import Fault, Listed
from app.games.fellowship.sides import FALLEN, HERO, MINION
from app.i18n import msg

MOST_STARTERS = {HERO: 5, FALLEN: 5, MINION: 6}
MOST_MIND = 20


@dataclass(slots=True)
class Start:
    characters: list[str] = field(default_factory=list)
    items: list[str] = field(default_factory=list)
    bearers: list[int] = field(default_factory=list)
    """For each item, an index into `characters`."""
    others: list[str] = field(default_factory=list)
    spare: list[str] = field(default_factory=list)
    """The characters that do not start."""

    def pool(self) -> list[str]:
        """Each item after its bearer, which is how a company is laid out."""
        borne = list(zip(self.items, self.bearers, strict=True))
        if not self.characters:
            return self.items + self.others
        return [
            card
            for at, character in enumerate(self.characters)
            for card in (character, *(item for item, bearer in borne if bearer == at))
        ] + self.others


def start_of(pool: Sequence[str], side: int, library: Library, base_rules: bool) -> Start:
    """An item goes to the last starting character that is listed before it."""
    start, minds = Start(), list[int]()
    for card in pool:
        stats = library.numbers.find(card)
        if has(card, "character") and base_rules and stats:
            fits = len(minds) < MOST_STARTERS[side] and sum(minds) + stats.mind <= MOST_MIND
            (start.characters if fits else start.spare).append(card)
            minds += [stats.mind] * fits
        elif has(card, "character"):
            start.characters.append(card)
        elif has(card, "item"):
            start.items.append(card)
            start.bearers.append(max(0, len(start.characters) - 1))
        else:
            start.others.append(card)
    return start


def choose_bearers(start: Start, lines: Sequence[Listed], library: Library) -> list[Fault]:
    """Applies the lines under [bearers]. Each takes the next copy of its item."""
    faults, free = [], list(range(len(start.items)))
    names = [face(card).key for card in start.characters]
    for listed in lines:
        keys = library.keys(listed.name)
        copies = [at for at in free if face(start.items[at]).key in keys][: listed.count]
        bearer = next(
            (at for at, key in enumerate(names) if key in library.keys(listed.bearer)), -1
        )
        if len(copies) < listed.count:
            reason = msg("{name} is not among your starting items.", name=listed.name)
            faults.append(Fault(listed.line, reason))
        elif bearer < 0:
            reason = msg("{name} is not in your starting company.", name=listed.bearer)
            faults.append(Fault(listed.line, reason))
        else:
            for at in copies:
                start.bearers[at] = bearer
                free.remove(at)
    return faults
