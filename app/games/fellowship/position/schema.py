"""The keys of a position, with their limits and defaults."""

import re
from collections.abc import Collection
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from app.engine import Invalid, Refused
from app.games.fellowship.base_values.combat_words import HABITS, KEYS, RACES, STAT_NAMES
from app.games.fellowship.cards import HIDDEN, LONGEST_NAME, TAGS
from app.games.fellowship.geography import atlas
from app.games.fellowship.plot import ROUNDS
from app.games.fellowship.state import OWN_PILES, Duration, Step
from app.games.fellowship.stats import Path
from app.games.fellowship.tally import HAND
from app.i18n import msg
from app.kit.board import identify

MOST_CARDS = 1600
CARD_LISTS = (
    *OWN_PILES, "shared", "shared_discard", "minion", "minion_discard", "stake", "hazards",
    "contested", "turned_up", "row", "drawn", "wanted",
)  # fmt: skip
"""The keys that hold `Cards`."""
_TAG = "|".join(TAGS)
_CARD = re.compile(
    rf"[^{{}}\x00-\x1f\ud800-\udfff]{{1,{LONGEST_NAME + 1}}}"
    rf"(\{{(({_TAG})[ ,]*)*([A-Z0-9]+-[A-Za-z0-9-]+)?\}})?"
)


def _card(text: str) -> str:
    if not _CARD.fullmatch(text):
        raise Invalid(msg("“{text}” is not a card's name with known tags.", text=text))
    return text


def _known(kind: str) -> AfterValidator:
    def check(text: str) -> str:
        try:
            return str(identify(atlas().lexicon[kind], text))
        except Refused as error:
            raise Invalid(error.reason) from None

    return AfterValidator(check)


def _among(values: Collection[str]) -> AfterValidator:
    def check(text: str) -> str:
        if text not in values:
            listed = ", ".join(filter(None, values))
            raise Invalid(msg("This must be one of {expected}.", expected=listed))
        return text

    return AfterValidator(check)


def _backs(value: Any) -> Any:
    """A number stands for that many unknown cards."""
    is_count = type(value) is int and value >= 0
    return [HIDDEN] * min(value, MOST_CARDS + 1) if is_count else value


def _as_piece(value: Any) -> Any:
    return {"card": value} if isinstance(value, str) else value


Card = Annotated[str, Field(max_length=250), AfterValidator(_card)]
Cards = Annotated[list[Card], Field(max_length=MOST_CARDS), BeforeValidator(_backs)]
SiteName = Annotated[str, _known("site")]
RegionName = Annotated[str, _known("territory")]
Sites = Annotated[list[SiteName], Field(max_length=200)]
Count = Annotated[int, Field(ge=0, le=1_000_000)]
CompanyKey = Annotated[str, Field(pattern=r"^(ring|(hero|fallen|minion)-[1-9][0-9]{0,2})$")]
PieceKey = Annotated[str, Field(pattern=r"^\w+(-\w+)*$", max_length=200)]


class Keys(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class PieceKeys(Keys):
    card: Card
    id: PieceKey | None = None
    owner: str | None = None
    company: CompanyKey | None = None
    on: PieceKey | None = None
    site: SiteName | None = None
    hidden: bool = False
    tapped: bool = False
    wounded: bool = False
    corruption: Count = 0
    follows: PieceKey | None = None
    since: Count = 0


Pieces = Annotated[
    list[Annotated[PieceKeys, BeforeValidator(_as_piece)]], Field(max_length=MOST_CARDS)
]


class CompanyKeys(Keys):
    site: SiteName
    members: Pieces = []
    turns: Count = 0
    visited: Sites = []
    entered: Sites = []
    reach: Annotated[int, Field(ge=4, le=6)] = 4
    moved: bool = False
    may_enter: bool = True


PieceIds = Annotated[list[PieceKey], Field(max_length=200)]
Keying = Annotated[str, _among(["", *KEYS])]


class ModifierKeys(Keys):
    seat: str
    stat: Annotated[str, _among(STAT_NAMES)]
    target: PieceKey | Literal[""] = ""
    amount: Annotated[int, Field(ge=-99, le=99)] = 0
    card: Card | None = None
    maximum: Count | None = None
    against: Annotated[str, _among(["", *RACES])] = ""
    duration: Duration = "roll"


class QueuedKeys(Keys):
    card: Card
    host: PieceKey | None = None
    key: Keying = ""
    targets: PieceIds = []
    later: bool = False
    modifiers: Annotated[list[ModifierKeys], Field(max_length=100)] = []


class StanceKeys(Keys):
    piece: PieceKey
    untapped: bool = False
    supporters: PieceIds = []
    ring: bool = False


class AttackKeys(Keys):
    company: CompanyKey
    by: str | None = None
    site: SiteName | None = None
    card: Card | None = None
    piece: PieceKey | None = None
    key: Keying = ""
    number: Count = 0
    targets: PieceIds = []
    plan: Annotated[list[StanceKeys], Field(max_length=200)] = []
    spared: PieceIds = []


class SeatKeys(Keys):
    hand: Cards | None = None
    hand_count: Annotated[int, Field(ge=0, le=MOST_CARDS)] = HAND
    deck: Cards | None = None
    discard: Cards = []
    sideboard: Cards = []
    stored: Cards = []
    eliminated: Cards = []
    in_play: Pieces = []
    sites: Sites = []
    tapped_sites: Sites = []
    points: dict[
        Literal["character", "item", "faction", "ally", "kill", "misc", "stage"],
        Annotated[int, Field(ge=-9999, le=9999)],
    ] = {}
    hand_bonus: Annotated[int, Field(ge=-5, le=10)] = 0
    least_influence: Count = 0
    forfeit: PieceKey | None = None
    contested: Cards = []
    swaps: Count = 0
    searching: Literal["deck", "hazards", "hazard-discard"] | None = None
    passes: dict[
        Literal["piles", "long-event", "hazards", "hand-on", "defence", "adjust", "end"],
        Annotated[int, Field(ge=1, le=ROUNDS)],
    ] = {}
    habits: Annotated[list[Annotated[str, _among(HABITS)]], Field(max_length=len(HABITS))] = []
    queue: Annotated[list[QueuedKeys], Field(max_length=200)] = []
    wanted: Cards = []


class DeckKeys(Keys):
    shared: Cards | None = None
    shared_discard: Cards = []
    minion: Cards | None = None
    minion_discard: Cards = []
    shuffle: bool = False


class ShownKeys(Keys):
    region: RegionName
    stake: Cards = []
    hazards: Cards = []
    piled: bool = True


class EncounterKeys(Keys):
    company: CompanyKey
    limit: Count | None = None
    used: Count = 0
    path: Annotated[list[RegionName], Field(max_length=12)] = []
    players: Annotated[list[str], Field(min_length=1, max_length=3)] | None = None
    turned_up: Cards = []
    handed_on: bool = False
    watcher: str | None = None
    terrain: Path = ""
    precious: Annotated[int, Field(ge=0, le=2)] | None = None


class MoveKeys(Keys):
    company: CompanyKey
    site: SiteName | None = None
    via: Annotated[list[RegionName], Field(max_length=6)] = []
    is_starter: bool = False


class TurnKeys(Keys):
    newcomer: PieceKey | None = None
    has_changed_character: bool = False
    has_lost_companion: bool = False
    freed: Annotated[list[PieceKey], Field(max_length=MOST_CARDS)] = []
    entered: Annotated[list[CompanyKey], Field(max_length=200)] = []
    extra_item: Annotated[list[CompanyKey], Field(max_length=200)] = []
    checked: Annotated[list[PieceKey], Field(max_length=MOST_CARDS)] = []


class Position(Keys):
    round: Annotated[int, Field(ge=1, le=ROUNDS)] = 1
    active: str | None = None
    step: Step = "organization"
    awaited: Annotated[list[str], Field(max_length=3)] | None = None
    asked: str | None = None
    tick: Count = 0
    numbers_used: Annotated[list[Literal[1, 2, 3]], Field(max_length=2)] = []
    moria_visited: bool = False
    has_drawn: bool = False
    row: Cards = []
    drawn: Cards = []
    piling: Annotated[int, Field(ge=0, le=2)] = 0
    shown: Annotated[list[ShownKeys], Field(max_length=3)] = []
    encounter: EncounterKeys | None = None
    companies: Annotated[dict[CompanyKey, CompanyKeys], Field(max_length=200)] | None = None
    planned: Annotated[list[MoveKeys], Field(max_length=200)] = []
    this_turn: TurnKeys = Field(default_factory=TurnKeys)
    pieces: Pieces = []
    attacks: Annotated[list[AttackKeys], Field(max_length=6)] = []
    modifiers: Annotated[list[ModifierKeys], Field(max_length=600)] = []
    seats: dict[str, SeatKeys] = {}
    decks: DeckKeys = Field(default_factory=DeckKeys)
    territories: Annotated[dict[str, Any], Field(max_length=0)] = {}
