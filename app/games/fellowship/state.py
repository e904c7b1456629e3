"""The table. A view has the same shape, with a card's back wherever the viewer cannot look."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field, InstanceOf

from app.games.fellowship.cards import has
from app.games.fellowship.geography import region_of
from app.games.fellowship.numbers import NO_STATS, Numbers
from app.games.fellowship.plot import in_force
from app.games.fellowship.sides import FALLEN, HERO, MINION
from app.games.fellowship.stats import SiteStats, Stats

Step = Literal[
    "setup", "organization", "piles", "long-event", "movement", "hazards", "hand-on", "defence",
    "adjust", "site", "end", "council", "over",
]  # fmt: skip
Duration = Literal["roll", "attack", "turn", "in-play"]
ATTACK = "attack"
"""The target of a modifier on the attack, or if it lasts, on every attack."""
RING = "ring"
"""The id of the Ring's company."""
SOURCES = ("character", "item", "faction", "ally", "kill", "misc")
OWN_PILES = ("hand", "deck", "discard", "sideboard", "stored", "eliminated")
HAZARD_PILES = ("hazards", "hazard-discard")
Piles = dict[str, list[str]]
"""Cards by pile. A deck's top card is its first."""


def owner_of(company_id: str) -> int:
    return {"fallen": FALLEN, "minion": MINION}.get(company_id.split("-")[0], HERO)


def empty_piles(names: tuple[str, ...]) -> Piles:
    return {name: [] for name in names}


@dataclass(slots=True)
class Piece:
    """A card in play. Its id is made as it enters, from public facts."""

    id: str
    card: str
    owner: int | None
    """None for My Precious."""
    company: str | None = None
    on: str | None = None
    site: str | None = None
    """Where an agent is."""
    hidden: bool = False
    tapped: bool = False
    wounded: bool = False
    corruption: int = 0
    follows: str | None = None
    """The character whose direct influence controls it."""
    since: int = 0
    """The turn number at which a long-event was played."""


@dataclass(slots=True)
class Company:
    id: str
    owner: int
    site: str
    turns: int = 0
    """How many of its turns have ended in this region."""
    visited: tuple[str, ...] = ()
    entered: tuple[str, ...] = ()
    """These two list sites of this region, since it came."""
    reach: int = 4
    moved: bool = False
    may_enter: bool = True

    @property
    def region(self) -> str:
        return region_of(self.site)


@dataclass(frozen=True, slots=True)
class Modifier:
    """What a player declared from a card's text. It is public."""

    seat: int
    target: str
    """The id of a piece or of a company, or "attack"."""
    stat: str
    """Such as "prowess", "body", "direct-influence", "corruption" (points) or "check"."""
    amount: int = 0
    source: str = ""
    """The card whose text it is."""
    maximum: int | None = None
    against: str = ""
    """A race."""
    duration: Duration = "roll"


@dataclass(frozen=True, slots=True)
class Queued:
    """A hazard as its player sent it. The card stays where it is until its turn comes."""

    card: str
    host: str | None = None
    key: str = ""
    targets: tuple[str, ...] = ()
    later: bool = False
    modifiers: tuple[Modifier, ...] = ()


@dataclass(frozen=True, slots=True)
class Stance:
    """How one character will face a strike."""

    piece: str
    untapped: bool = False
    supporters: tuple[str, ...] = ()
    ring: bool = False


@dataclass(slots=True)
class PendingAttack:
    """A creature's attack, or without `card`, one of the site's."""

    company: str
    by: int
    site: str
    card: str = ""
    piece: str | None = None
    key: str = ""
    number: int = 0
    """Its place among the site's attacks."""
    targets: tuple[str, ...] = ()
    """The attacker's ranking."""
    plan: tuple[Stance, ...] = ()
    spared: tuple[str, ...] = ()


@dataclass(slots=True)
class Seat:
    piles: Piles = field(default_factory=lambda: empty_piles(OWN_PILES))
    sites: list[str] = field(default_factory=list)
    """The site deck. Empty allows every site."""
    tapped_sites: list[str] = field(default_factory=list)
    points: dict[str, int] = field(default_factory=dict)
    """By source, and "stage"."""
    hand_bonus: int = 0
    swaps: int = 0
    searching: str | None = None
    passes: dict[str, int] = field(default_factory=dict)
    """The steps passed in advance, each with its last round."""
    habits: list[str] = field(default_factory=list)
    queue: list[Queued] = field(default_factory=list)
    wanted: list[str] = field(default_factory=list)
    """Face-up cards to take when hands are adjusted."""
    least_influence: int = 0
    """The mind of a large starting company that the moderator set."""
    forfeit: str | None = None
    """The id of the ring to lose to Rolled down to the Sea. It is secret."""
    contested: list[str] = field(default_factory=list)
    """The scoring unique cards that the Council found in a rival's hand."""


@dataclass(slots=True)
class Shown:
    """A region that the Ring's company may go to, and what lies under it."""

    region: str
    stake: list[str] = field(default_factory=list)
    hazards: list[str] = field(default_factory=list)
    piled: bool = False


@dataclass(slots=True)
class Encounter:
    """One company's movement and hazard phase."""

    company: str
    limit: int
    used: int = 0
    path: list[str] = field(default_factory=list)
    """Its site path, in which a double land stands twice."""
    players: list[int] = field(default_factory=list)
    """Those who take part, and so adjust their hands."""
    turned_up: list[str] = field(default_factory=list)
    handed_on: bool = False
    watcher: int | None = None
    """Who plays on once their attacks are fought."""
    terrain: str = ""
    """The region codes of a starter move, whose path names no regions."""
    precious: int | None = None
    """Who has paid for a second action of My Precious."""


@dataclass(frozen=True, slots=True)
class PlannedMove:
    company: str
    site: str | None = None
    """None stays."""
    via: tuple[str, ...] = ()
    is_starter: bool = False


@dataclass(slots=True)
class TurnNotes:
    """What the base rules remember until the turn ends."""

    moves: list[PlannedMove] = field(default_factory=list)
    """Chosen ahead, and secret."""
    newcomer: str | None = None
    has_changed_character: bool = False
    has_lost_companion: bool = False
    freed: list[str] = field(default_factory=list)
    """Former followers, whom general influence need not cover yet."""
    entered: list[str] = field(default_factory=list)
    extra_item: list[str] = field(default_factory=list)
    """The companies that are inside their site, and those that may add a minor item."""
    checked: list[str] = field(default_factory=list)
    """The characters who have made the Council's corruption check."""


@dataclass(slots=True)
class Table:
    seats: list[Seat]
    hazards: list[Piles]
    """The shared hazard deck, then the Minion's."""
    round: int = 1
    active: int = HERO
    step: Step = "organization"
    awaited: list[int] = field(default_factory=list)
    asked: int | None = None
    """Who must respond before the step goes on."""
    tick: int = 0
    """Counts the steps, so that each has its own clock."""
    companies: list[Company] = field(default_factory=list)
    pieces: list[Piece] = field(default_factory=list)
    row: list[str] = field(default_factory=list)
    shown: list[Shown] = field(default_factory=list)
    piling: int = 0
    """Which shown region the Minion is working on."""
    drawn: list[str] = field(default_factory=list)
    """The Minion's ten cards for it."""
    numbers_used: list[int] = field(default_factory=list)
    moria_visited: bool = False
    has_drawn: bool = False
    """Whether a company has drawn for moving in this turn."""
    encounter: Encounter | None = None
    doubles_stop: bool = True
    turn: TurnNotes = field(default_factory=TurnNotes)
    base_rules: bool = False
    modifiers: list[Modifier] = field(default_factory=list)
    attacks: list[PendingAttack] = field(default_factory=list)
    """The first is being fought."""
    numbers: Annotated[InstanceOf[Numbers], Field(exclude=True)] = field(
        default_factory=Numbers, compare=False, repr=False
    )
    """From the settings, so it is not saved."""

    def stats(self, card: str) -> Stats:
        """Empty for a card's back, and for a card known only by its name."""
        return self.numbers.find(card) or NO_STATS

    def has_stats(self, card: str) -> bool:
        return self.numbers.find(card) is not None

    def site_stats(self, site: str, side: int) -> SiteStats:
        return self.numbers.site(site, side)

    @property
    def plot_round(self) -> int:
        """The last round whose plot cards have entered play."""
        is_early = self.active == HERO and self.step in ("setup", "organization", "piles")
        return self.round - is_early

    @property
    def plots(self) -> list[str]:
        """The plot cards in play."""
        return in_force(self.plot_round, self.base_rules)

    @property
    def turn_number(self) -> int:
        return 3 * self.round + self.active

    def company(self, company_id: str) -> Company | None:
        return next((each for each in self.companies if each.id == company_id), None)

    def piece(self, piece_id: str) -> Piece:
        return next(each for each in self.pieces if each.id == piece_id)

    def companies_of(self, seat: int) -> list[Company]:
        return [each for each in self.companies if each.owner == seat]

    def members(self, company_id: str) -> list[Piece]:
        return [each for each in self.pieces if each.company == company_id]

    def has_member(self, company_id: str, tag: str) -> bool:
        return any(has(each.card, tag) for each in self.members(company_id))

    def hand(self, seat: int) -> list[str]:
        return self.seats[seat].piles["hand"]

    def acts(self, seat: int, *steps: Step) -> bool:
        """Whether it is one of these steps, and the seat's to take."""
        return self.step in steps and seat in self.awaited and self.asked is None


@dataclass(slots=True)
class Before:
    """All that a table action can change, as it was before the last one."""

    seat: int
    seats: list[Seat]
    hazards: list[Piles]
    companies: list[Company]
    pieces: list[Piece]
    row: list[str]
    encounter: Encounter | None
    modifiers: list[Modifier] = field(default_factory=list)


@dataclass(slots=True)
class State(Table):
    before: Before | None = None
    has_version_1_lists: bool = False
    """A set-up that began at state version 1 reads lists as it did, so that its record verifies."""


@dataclass(slots=True)
class View(Table):
    seat: int | None = None
    sees_all: bool = False
