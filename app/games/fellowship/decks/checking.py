"""A deck list against the scenario's rules, with each fault named by its line."""

from collections import Counter
from dataclasses import dataclass, field

from app.engine import Refused
from app.games.fellowship import placeholder_decks
from app.games.fellowship.cards import face, has, is_hazard, is_named
from app.games.fellowship.decks.library import Library
from app.games.fellowship.decks.reading import Fault, Listed, read
from app.games.fellowship.decks.resource_rules import ResourceRules
from app.games.fellowship.decks.starting import Start, choose_bearers, start_of
from app.games.fellowship.plot import PLOT_KEYS
from app.games.fellowship.sides import FALLEN, HERO, MINION
from app.i18n import Message, msg

MOST_CARDS = 500
MOST_FAULTS = 20
MOST_IN_POOL = 30
HAZARDS = {HERO: (30, 40), FALLEN: (30, 40), MINION: (100, 100)}
COPIES = {HERO: 2, FALLEN: 2, MINION: 3}
MOST_NAZGUL, MOST_MAIAR, FALLEN_AGENT_MIND = 3, 2, 6


@dataclass(slots=True)
class DeckList:
    deck: list[str] = field(default_factory=list)
    hazards: list[str] = field(default_factory=list)
    pool: list[str] = field(default_factory=list)
    sideboard: list[str] = field(default_factory=list)
    sites: list[str] = field(default_factory=list)
    """Empty for a player who may visit every site."""
    start: Start = field(default_factory=Start)


def placeholder_list(side: int, base_rules: bool) -> DeckList:
    return DeckList(
        placeholder_decks.resource_deck(side, base_rules),
        placeholder_decks.hazard_deck(side),
        placeholder_decks.starting_company(side, base_rules),
        placeholder_decks.sideboard(),
    )


def placeholder_text(side: int, base_rules: bool) -> str:
    """A side's placeholder decks as a deck list."""
    decks = placeholder_list(side, base_rules)
    parts = {"pool": decks.pool, "resources": decks.deck, "hazards": decks.hazards}
    return "\n\n".join(
        "\n".join([f"[{heading}]", *(f"{n} {card}" for card, n in Counter(cards).items())])
        for heading, cards in (parts | {"sideboard": decks.sideboard}).items()
    )


def check(
    text: str, side: int, library: Library, base_rules: bool = False, as_version_1: bool = False
) -> tuple[DeckList, list[Fault]]:
    """The decks, which may be used if there is no fault. Only the first faults are given."""
    try:
        lines, faults = read(text, as_version_1)
    except Refused as error:
        return DeckList(), [Fault(None, error.reason)]
    checker = _Checker(side, library, base_rules)
    for listed in (each for each in lines if each.zone != "bearers"):
        if len(faults) >= MOST_FAULTS:
            break
        try:
            checker.add(listed)
        except Refused as error:
            faults.append(Fault(listed.line, error.reason))
    if len(faults) < MOST_FAULTS:
        faults += checker.finish([each for each in lines if each.zone == "bearers"])
    faults.sort(key=lambda fault: (fault.line is None, fault.line))
    return checker.decks, faults[:MOST_FAULTS]


def to_confirm(side: int, library: Library) -> Message | None:
    """The checks that a list cannot answer."""
    if not library.entries:
        return msg(
            "There is no card database, so the moderator confirms the unique hazards, Nazgûl,"
            " Maiar and agents with this player."
        )
    if side == HERO:
        return msg("The moderator confirms that the Hero's Maiar are not in play.")
    return None


class _Checker:
    def __init__(self, side: int, library: Library, base_rules: bool) -> None:
        self.side, self.library = side, library
        self.resources = ResourceRules(side, library) if base_rules else None
        self.decks = DeckList()
        self.copies: Counter[str] = Counter()
        self.tagged: Counter[str] = Counter()
        self.total = 0

    def add(self, listed: Listed) -> None:
        kind = self.library.kind(listed)
        if kind == "site" and (site := self.library.site(listed)):
            self.decks.sites = sorted({*self.decks.sites, site})
        if kind != "card":
            return
        if self.total + listed.count > MOST_CARDS:
            raise Refused(msg("A list may hold {n} cards.", n=MOST_CARDS))
        self.total += listed.count
        card = self.library.card(listed, self.side)
        zone = "hazards" if listed.zone == "deck" and is_hazard(card) else listed.zone
        getattr(self.decks, zone).extend([card] * listed.count)
        reason = self._fault(card, listed)
        if self.resources:
            self.resources.count_sideboard(listed)
            other = None if is_hazard(card) else self.resources.fault(card, listed)
            reason = reason or other
        if reason:
            raise Refused(reason)

    def finish(self, bearers: list[Listed]) -> list[Fault]:
        """Lays the pool out. Characters that do not start join the deck."""
        decks, faults = self.decks, [Fault(None, reason) for reason in self._shortfalls()]
        decks.start = start_of(decks.pool, self.side, self.library, bool(self.resources))
        faults += choose_bearers(decks.start, bearers, self.library)
        if bearers or decks.start.spare:
            decks.pool = decks.start.pool()
            decks.deck += decks.start.spare
        return faults + (self.resources.last_faults() if self.resources else [])

    def _shortfalls(self) -> list[Message]:
        (low, high), n = HAZARDS[self.side], len(self.decks.hazards)
        found = []
        if low == high != n:
            found.append(msg("You need exactly {low} hazards, not {n}.", low=low, n=n))
        elif not low <= n <= high:
            found.append(msg("You need {low} to {high} hazards, not {n}.", low=low, high=high, n=n))
        if not n and not self.library.entries:
            found.append(msg("Put the hazards under a heading such as [hazards]."))
        if not self.decks.deck and not self.resources:
            found.append(msg("The list has no resources."))
        if len(self.decks.pool) > MOST_IN_POOL:
            found.append(msg("A pool may hold {n} cards.", n=MOST_IN_POOL))
        return found

    def _fault(self, card: str, listed: Listed) -> Message | None:
        name = listed.name
        if has(card, "hazard") and face(card).key in PLOT_KEYS:
            return msg("{name} is a plot card.", name=name)
        if has(card, "agent"):
            return self._agent_fault(card, name)
        if not is_hazard(card):
            return None
        if listed.zone == "pool":
            return msg("{name} is a hazard, and cannot start in play.", name=name)
        self.copies[face(card).key] += listed.count
        most = 1 if has(card, "unique") else COPIES[self.side]
        if self.copies[face(card).key] > most:
            return msg("Too many copies of {name}: the limit is {n}.", name=name, n=most)
        if has(card, "nazgul") and has(card, "unique") and self.side == MINION:
            self.tagged["nazgul"] += listed.count
            if listed.zone != "sideboard" or self.tagged["nazgul"] > MOST_NAZGUL:
                return msg("Up to {n} Nazgûl are allowed, in the sideboard only.", n=MOST_NAZGUL)
            return None
        return self._unique_fault(card, name) if has(card, "unique") else None

    def _unique_fault(self, card: str, name: str) -> Message | None:
        if self.side == HERO and has(card, "maia"):
            self.tagged["maia"] += 1
            if self.tagged["maia"] > MOST_MAIAR:
                return msg("Up to {n} Maiar are allowed.", n=MOST_MAIAR)
        elif not _is_allowed(card, self.side):
            return msg("{name} is a unique hazard that your side may not use.", name=name)
        return None

    def _agent_fault(self, card: str, name: str) -> Message | None:
        entry = self.library.entries.get(face(card).ref)
        if self.side == HERO:
            return msg("{name} is an agent, and the Hero uses none.", name=name)
        if self.side == FALLEN and entry and entry.mind > FALLEN_AGENT_MIND:
            return msg("{name} is an agent with a mind over {n}.", name=name, n=FALLEN_AGENT_MIND)
        return None


def _is_allowed(card: str, side: int) -> bool:
    """Whether a side may use this unique hazard."""
    key, tags = face(card).key, face(card).tags
    if side == HERO:
        return bool(tags & {"elf", "animal", "anti-wizard"}) or is_named(
            card, "Lord of the Carrock"
        )
    hunts = key.endswith(("ahunt", "decaza")) and not key.startswith(("smaug", "scatha"))
    if hunts or key.startswith(("earcaraxe", "earkaraxe")):
        return True
    if is_named(card, "Balrog of Moria", "Durin's Bane"):
        return True
    if side == FALLEN:
        return key.startswith("leucaruth")
    return bool(tags & {"orc", "troll"}) or is_named(card, "Many Sorrows Befall")
