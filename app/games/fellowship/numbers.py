"""Finds the numbers of a card or a site: in the game's database, or else among our own."""

from collections.abc import Iterable
from typing import Protocol, Self

from app.games.fellowship.cards import card_of, face
from app.games.fellowship.geography import atlas
from app.games.fellowship.placeholder_sites import placeholder_site
from app.games.fellowship.placeholders import PLACEHOLDERS
from app.games.fellowship.plot import PRECIOUS_CARD
from app.games.fellowship.sides import SIDE_KEYS
from app.games.fellowship.stats import Bonus, SiteStats, Stats
from app.i18n import fold

ONE_RING = card_of("The One Ring", ["resource", "unique", "item"], "TW-347")
NO_STATS = Stats()
_SCENARIO_CARDS = {
    ONE_RING: Stats(
        alignment="hero",
        keywords=("the-one-ring",),
        item="special",
        points=6,
        points_type="item",
        corruption=7,
        company_corruption=1,
        bonuses=(
            Bonus(stat="prowess", amount=5),
            Bonus(stat="body", amount=5, maximum=10),
            Bonus(stat="direct-influence", amount=5),
        ),
    ),
    PRECIOUS_CARD: Stats(prowess=2, body=9, races=("hobbit",), skills=("scout",)),
}


class _Entry(Protocol):
    """A card of the database."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def alignment(self) -> str: ...
    @property
    def stats(self) -> Stats | None: ...
    @property
    def site(self) -> SiteStats | None: ...


class Numbers:
    def __init__(self, entries: Iterable[_Entry] = ()) -> None:
        self._cards: dict[str, Stats] = {}
        self._sites: dict[tuple[str, str], SiteStats] = {}
        for entry in entries:
            if entry.stats:
                self._cards[entry.id] = entry.stats
            if entry.site and (found := atlas().lexicon["site"].exact(fold(entry.name))):
                self._sites[str(found[0]), entry.alignment] = entry.site

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def find(self, card: str) -> Stats | None:
        if card in _SCENARIO_CARDS:
            return _SCENARIO_CARDS[card]
        found = face(card)
        if not found.ref and found.name in PLACEHOLDERS:  # By name, since a mark adds tags.
            return PLACEHOLDERS[found.name].stats
        return self._cards.get(found.ref)

    def site(self, site: str, side: int) -> SiteStats:
        for alignment in (fold(SIDE_KEYS[side]), "hero", ""):
            if found := self._sites.get((site, alignment)):
                kind = found.type or atlas().sites[site].version(side).type
                return found if found.type else found.model_copy(update={"type": kind})
        return placeholder_site(site, side)
