"""The protocol that every game implements."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from random import Random
from typing import Any, ClassVar, Generic, TypeVar

from pydantic import TypeAdapter

from app.engine.actions import Action, Mode
from app.engine.effects import Effects
from app.engine.events import Event, Viewer
from app.engine.names import Lexicon
from app.engine.offers import Offer
from app.engine.presenter import Presenter
from app.engine.schemas import Schemas
from app.engine.settings import Settings
from app.i18n import Message, Text, msg

SettingsT = TypeVar("SettingsT", bound=Settings)
StateT = TypeVar("StateT")
ViewT = TypeVar("ViewT")
Json = dict[str, Any]
Orders = Mapping[int, Sequence[Action]]
Offers = Callable[[type[Action], Sequence[Action]], Offer | Message | None]
"""One seat's offer of a kind after a draft."""


@dataclass(frozen=True, slots=True)
class Window:
    """A stretch of time in which seats may act. It depends on public facts only."""

    name: str
    turn: int
    seats: tuple[int, ...]
    """Who is awaited. If nobody is, every living seat must be ready to close it early."""
    clock: str
    """The setting that gives its length."""
    step: int = 0
    """A live action that changes the name, turn or step opens a new window."""
    live: bool = False
    """Whether actions happen at once, instead of being sealed."""
    plans: bool = False
    """Whether a live window also takes a sealed plan, played when it closes."""

    @property
    def takes_orders(self) -> bool:
        return self.plans or not self.live

    def continues(self, other: "Window | None") -> bool:
        mine = (self.name, self.turn, self.step)
        return other is not None and mine == (other.name, other.turn, other.step)


@dataclass(frozen=True, slots=True)
class Status:
    window: Window | None
    """None once the game is over."""
    turn: int
    winners: tuple[int, ...] = ()
    out: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class Preset:
    """Settings that a moderator may start from."""

    key: str
    title: Message
    blurb: Message
    settings: Json


@dataclass(frozen=True, slots=True)
class Desk(Generic[ViewT]):
    """All that a bot is given: its own seat's view and offers."""

    seat: int
    mode: Mode
    kinds: Sequence[type[Action]]
    look: Callable[[], ViewT]
    offer: Callable[[type[Action], Sequence[Action]], Offer | None]
    """The offer of that kind after a draft."""
    rng: Random


class Game(ABC, Generic[SettingsT, StateT, ViewT]):
    """One game's rules, bound to its frozen settings and shared between tables.

    States and views are dataclasses. `apply`, `stand` and `close` change the state in place and
    nothing else; the caller owns that copy and throws it away if they raise. Orders reach them
    already checked against the offers.
    """

    key: ClassVar[str]
    title: ClassVar[Message]
    blurb: ClassVar[Message]
    min_players: ClassVar[int]
    max_players: ClassVar[int]
    settings_type: ClassVar[type[Settings]]
    state_type: ClassVar[type]
    actions: ClassVar[tuple[type[Action], ...]]
    presets: ClassVar[tuple[Preset, ...]] = ()
    """Its own, beside those that every game has."""
    value_titles: ClassVar[Mapping[str, Message]] = {}
    """What the deck editors call the fields of a card or table, and their values."""
    turn_key: ClassVar[str] = "round"
    """What a position calls the number of the turn."""
    phase_words: ClassVar[Mapping[str, str]] = {
        "day": "day dia giorno",
        "night": "night noite noche notte",
    }
    """For each `phase` of a position, the words that an imported table may use for it."""
    follow_up_windows: ClassVar[tuple[str, ...]] = ("night",)
    """Names of windows that a player has not missed if they acted in the window before."""
    example_verbs: ClassVar[tuple[str, ...]] = ()
    """Orders for a post to show, best first. No secret may affect their required fields."""
    short_lengths: ClassVar[tuple[str, ...]] = ("night",)
    """The length settings that the Daily and Live presets make shorter than the others."""
    schemas: ClassVar[Schemas | None] = None
    """Describes its results and events in /openapi.json. Without it, they are open objects."""
    rules_version: ClassVar[int] = 1
    """Raise it when the same orders and dice would give another result."""
    upgrades: ClassVar[tuple[Callable[[Json], Json], ...]] = ()
    """`upgrades[0]` turns a saved state of version 1 into version 2, and so on."""

    def __init__(self, settings: SettingsT) -> None:
        self.settings = settings

    @abstractmethod
    def setup(self, seats: int, fx: Effects) -> StateT: ...

    @abstractmethod
    def status(self, state: StateT) -> Status: ...

    @abstractmethod
    def view(self, state: StateT, viewer: Viewer) -> ViewT:
        """Built by adding what the viewer may see, never by deleting from the state."""

    @abstractmethod
    def offer(
        self, state: StateT, seat: int, kind: type[Action], mode: Mode, draft: Sequence[Action]
    ) -> Offer | Message | None:
        """What the seat may order after its draft, or why it may not, or None for "not now"."""

    @abstractmethod
    def close(self, state: StateT, orders: Orders, fx: Effects) -> None:
        """Ends the window, with a default for whoever gave no order."""

    def draft_offers(self, state: StateT, seat: int, mode: Mode) -> Offers:
        """`offer` for a run of orders, during which the state does not change.

        Override it to work out once what all those offers share.
        """
        return lambda kind, draft: self.offer(state, seat, kind, mode, draft)

    def rank(self, kind: type[Action]) -> int:
        """Saving checks lower ranks first. Override it where that depends on a setting."""
        return kind.rank

    def apply(self, state: StateT, seat: int, action: Action, fx: Effects) -> None:
        """Carries out a live action. Only games that make live offers have any."""
        raise NotImplementedError

    def stand(self, state: StateT, seat: int, orders: Sequence[Action], fx: Effects) -> None:
        """Replaces the seat's standing orders. Only games that make standing offers have any."""
        if orders:
            raise NotImplementedError

    def standing(self, state: StateT, seat: int) -> Sequence[Action]:
        return ()

    def suggested(self, state: StateT, seat: int) -> Sequence[Action]:
        """What the order form starts from in a new window."""
        return ()

    def discloses(self, state: StateT, seat: int, order: Action, viewer: Viewer) -> bool:
        """Whether another viewer sees this order as soon as it is saved."""
        return False

    def binds(self, state: StateT, order: Action) -> bool:
        """Whether a saved order can no longer be withdrawn."""
        return False

    def example_kinds(self, state: StateT, seat: int, mode: Mode) -> Sequence[type[Action]] | None:
        """The kinds of orders to show as examples now, best first. None is all that are offered."""
        return None

    def reshuffle(self, state: StateT, fx: Effects) -> None:
        """Shuffles the undrawn cards again, after a rollback."""

    def reenact(
        self, position: Json, events: Sequence[Event], players: Sequence[str], seats: Sequence[int]
    ) -> dict[int, list[Action]]:
        """Orders for these seats that would bring the events about, for a downloaded case file.

        It adds to `position` whatever the events show that those seats held.
        """
        return {}

    def stack_decks(self, state: StateT, position: Json) -> None:
        """Adds the order of the undrawn cards to a position, for a finished game's case file."""

    def deal_missing(
        self, position: Json, players: Sequence[str], living: Sequence[int], fx: Effects
    ) -> None:
        """Adds objectives to an imported position, for the living seats that came without."""

    def seats_fault(self, seats: int) -> Message | None:
        """Why these settings cannot seat that many."""
        if self.min_players <= seats <= self.max_players:
            return None
        if self.min_players == self.max_players:
            return msg("This game takes {count} players, not {n}.", count=self.min_players, n=seats)
        return msg(
            "This game takes {low} to {high} players, not {n}.",
            low=self.min_players,
            high=self.max_players,
            n=seats,
        )

    @abstractmethod
    def lexicon(self, view: Callable[[], ViewT]) -> Lexicon:
        """Names by kind, without the players. Most games have fixed ones and need no view."""

    @abstractmethod
    def from_position(self, position: Json, players: Sequence[str], fx: Effects) -> StateT:
        """A state from a case's `territories`, `seats`, `decks` and own keys, or `Refused`."""

    @abstractmethod
    def to_position(self, view: ViewT, players: Sequence[str]) -> Json:
        """The reverse, in any phase, with only what the view holds and no None (it is TOML)."""

    @abstractmethod
    def result(self, view: ViewT, players: Sequence[str]) -> Json:
        """`territories`, `seats` by name and own keys, as cases and the API report them."""

    @abstractmethod
    def make_presenter(self) -> Presenter[ViewT]: ...

    def smart_orders(self, desk: Desk[ViewT]) -> list[Action] | None:
        """The smart bot's orders, or None without one. When live, an empty list ends its turn."""
        return None

    def expert_orders(self, desk: Desk[ViewT]) -> list[Action]:
        """A stronger bot, which may take up to 0.5 s. Only games that override this offer one."""
        raise NotImplementedError

    def traits(self, view: ViewT, seat: int) -> Mapping[str, Text]:
        """What a seat played with, for balance figures: its "objective", "house" or "character"."""
        return {}

    @cached_property
    def presenter(self) -> Presenter[ViewT]:
        return self.make_presenter()

    def dump(self, state: StateT) -> Json:
        data = _adapter(self.state_type).dump_python(state, mode="json")
        return {"state_version": len(self.upgrades) + 1, **data}

    def load(self, saved: Json) -> StateT:
        data = dict(saved)
        for upgrade in self.upgrades[data.pop("state_version") - 1 :]:
            data = upgrade(data)
        state: StateT = _adapter(self.state_type).validate_python(data)
        return state


AnyGame = Game[Any, Any, Any]


@cache
def _adapter(state_type: type) -> TypeAdapter[Any]:
    return TypeAdapter(state_type)
