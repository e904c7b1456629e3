"""The base rules for a list's resources and characters. A card without numbers is only counted."""

from collections import Counter

from app.games.fellowship.cards import face, has, is_named, is_vague
from app.games.fellowship.decks.library import Library
from app.games.fellowship.decks.reading import Fault, Listed
from app.games.fellowship.sides import FALLEN, HERO, MINION
from app.games.fellowship.stats import Stats
from app.i18n import Message, msg

FEWEST_RESOURCES, MOST_RESOURCES = 30, 50
MOST_CHARACTERS, MOST_AVATARS, MOST_AGENTS_MIND = 10, 3, 36
MOST_IN_SIDEBOARD, MOST_AGAINST_FALLEN = 30, 10
MOST_STARTING_ITEMS = 2
MOST_STAGE_CARDS = STARTING_STAGE_POINTS = 3
_OWN_ALIGNMENT = {HERO: "hero", FALLEN: "fallen-wizard", MINION: "minion"}


class ResourceRules:
    def __init__(self, side: int, library: Library) -> None:
        self.side, self.library = side, library
        self.copies: Counter[str] = Counter()
        self.counts: Counter[str] = Counter()
        self.avatars: set[str] = set()
        self.specific: list[tuple[Listed, str]] = []

    def count_sideboard(self, listed: Listed) -> None:
        """Hazards count here too."""
        if listed.zone == "sideboard":
            self.counts["against" if listed.is_against_fallen else "sideboard"] += listed.count

    def fault(self, card: str, listed: Listed) -> Message | None:
        """Counts a line that is no hazard."""
        stats = self.library.numbers.find(card)
        self._count(card, listed, stats or Stats())
        if is_named(card, "The One Ring", "El Anillo Único"):
            return msg("The Ring-bearer starts with {name}, so no deck holds it.", name=listed.name)
        if stats and not self._is_aligned(card, stats):
            return msg("{name} belongs to another side.", name=listed.name)
        if self.copies[face(card).key] > (most := self._most_copies(card, stats)):
            return msg("Too many copies of {name}: the limit is {n}.", name=listed.name, n=most)
        if stats and listed.zone == "pool" and _place_in_pool(card, stats) is None:
            return msg(
                "{name} cannot start in play. A pool holds characters, Stage cards, and minor items"
                " that are neither unique nor hoard items.",
                name=listed.name,
            )
        return None

    def _count(self, card: str, listed: Listed, stats: Stats) -> None:
        n, counts = listed.count, self.counts
        self.copies[face(card).key] += n
        counts["agents-mind"] += n * stats.mind * has(card, "agent")
        if stats.avatar:
            self.avatars.add(face(card).key)
        if stats.specific:
            self.specific.append((listed, stats.specific))
        if listed.zone == "pool" and not is_vague(card):
            counts[f"pool-{_place_in_pool(card, stats)}"] += n
            counts["stage-points"] += n * stats.stage_points
        elif listed.zone == "deck" and stats.avatar:
            counts["avatars"] += n
            counts["different-avatars"] += not counts[f"avatar {face(card).key}"]
            counts[f"avatar {face(card).key}"] += n
        elif listed.zone == "deck" and (has(card, "character") or has(card, "agent")):
            counts["characters"] += n
            counts["may-be-avatars"] += n * is_vague(card)
        elif listed.zone == "deck":
            counts["resources"] += n
            counts["may-be-characters"] += n * (is_vague(card) and not listed.tags)

    def _is_aligned(self, card: str, stats: Stats) -> bool:
        if stats.alignment in ("", "dual", "neutral", _OWN_ALIGNMENT[self.side]):
            return True
        if self.side == FALLEN:
            return not stats.avatar
        return has(card, "item") and stats.alignment in ("hero", "minion")

    def _most_copies(self, card: str, stats: Stats | None) -> int:
        if stats and stats.avatar:
            return MOST_AVATARS
        if has(card, "unique"):
            return 1
        return 2 if self.side == FALLEN and stats and stats.alignment != "stage" else 3

    def last_faults(self) -> list[Fault]:
        """Those that need the whole list."""
        lines = [
            Fault(listed.line, msg("{name} needs an avatar that the list lacks.", name=listed.name))
            for listed, avatar in self.specific
            if avatar not in self.avatars
        ]
        return lines + [Fault(None, reason) for reason in self._sizes() + self._limits()]

    def _sizes(self) -> list[Message]:
        counts, found = self.counts, []
        doubtful = min(counts["may-be-characters"], MOST_CHARACTERS + MOST_AVATARS)
        if not FEWEST_RESOURCES <= counts["resources"] <= MOST_RESOURCES + doubtful:
            found.append(
                msg(
                    "You need {low} to {high} resources, not {n}.",
                    low=FEWEST_RESOURCES,
                    high=MOST_RESOURCES,
                    n=counts["resources"],
                )
            )
        if counts["different-avatars"] >= MOST_AVATARS:
            found.append(msg("A deck may hold only two different avatars."))
        if counts["pool-stage"] and counts["stage-points"] != STARTING_STAGE_POINTS:
            found.append(
                msg(
                    "The pool's Stage cards must total {most} stage points, not {n}.",
                    most=STARTING_STAGE_POINTS,
                    n=counts["stage-points"],
                )
            )
        return found

    def _limits(self) -> list[Message]:
        characters = MOST_CHARACTERS + min(self.counts["may-be-avatars"], MOST_AVATARS)
        limits = (
            ("characters", characters, msg("Characters in the deck")),
            ("avatars", MOST_AVATARS, msg("Avatars in the deck")),
            ("agents-mind", MOST_AGENTS_MIND, msg("Total mind of agents")),
            ("sideboard", MOST_IN_SIDEBOARD, msg("Sideboard")),
            ("against", MOST_AGAINST_FALLEN, msg("Sideboard against Fallen-wizards")),
            ("pool-character", MOST_CHARACTERS, msg("Characters in the pool")),
            ("pool-item", MOST_STARTING_ITEMS, msg("Starting items")),
            ("pool-stage", MOST_STAGE_CARDS, msg("Stage cards in the pool")),
        )
        return [
            msg("{what}: the limit is {most}, not {n}.", what=what, most=most, n=self.counts[key])
            for key, most, what in limits
            if self.counts[key] > most
        ]


def _place_in_pool(card: str, stats: Stats) -> str | None:
    if has(card, "character"):
        return "character"
    if stats.alignment == "stage":
        return "stage"
    is_common = not has(card, "unique") and "hoard-item" not in stats.keywords
    return "item" if stats.starting_item or (stats.item == "minor" and is_common) else None
