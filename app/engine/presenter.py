"""How a game is shown. Pages, posts, notices and charts are all built from these parts."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from app.engine.actions import Action, Mode
from app.engine.card_table import CardTable
from app.engine.cards import Card, Fight
from app.engine.cues import Cue, Holdings, guessed_cue
from app.engine.events import Event
from app.engine.overview import Goal, KeyEntry
from app.engine.speaker import Speaker
from app.i18n import Message, Text, msg

ViewT = TypeVar("ViewT")


@dataclass(frozen=True, slots=True)
class Roll:
    """One side's dice as they fell. No seat means neutral armies, or nobody."""

    seat: int | None
    values: Sequence[int]


@dataclass(frozen=True, slots=True)
class Line:
    """A sentence of a report. Lines with the same section stand under that heading."""

    text: Message
    section: Message | None = None
    seat: int | None = None
    rolls: Sequence[Roll] = ()
    """Printed after the sentence, so the sentence need not repeat them."""


@dataclass(frozen=True, slots=True)
class Table:
    headings: Sequence[Text]
    rows: Sequence[Sequence[Text | int]]
    routes: Sequence[tuple[str, str]] = ()
    """If each row is a battle, its source and target. A tap on the viewer's own offers cards."""


@dataclass(frozen=True, slots=True)
class Panel:
    title: Message
    lines: Sequence[Text] = ()
    table: Table | None = None
    private: bool = False
    """Whether it shows the viewer's own secrets."""
    cards: Sequence[Card] = ()
    """In the place of a table. The lines follow them."""

    def as_table(self) -> Table | None:
        """For posts and the API, which cannot draw cards. Empty columns are left out."""
        if not self.cards:
            return self.table
        cells = [_cells(card) for card in self.cards]
        headings: list[Message] = []
        for heading, value in (cell for row in cells for cell in row):
            if value is not None and heading not in headings:
                headings.append(heading)
        rows = [
            [
                next((v for h, v in row if h == heading and v is not None), "–")
                for heading in headings
            ]
            for row in cells
        ]
        return Table(headings, rows)


def _cells(card: Card) -> list[tuple[Message, Text | int | None]]:
    name = card.name
    if card.copies > 1:
        name = Message("{name} ×{n}", {"name": name, "n": card.copies})
    if card.status:
        name = Message("{name} ({status})", {"name": name, "status": card.status})
    effect = card.effect or card.moment
    if card.effect and card.moment:
        effect = msg("{moment}: {effect}", moment=card.moment, effect=card.effect)
    return [
        (msg("Player"), card.owner_name),
        (card.noun or msg("Card"), name),
        (msg("Price"), card.price),
        (msg("Effect") if card.effect else msg("Kind"), effect),
        *card.numbers,
        (msg("Progress"), card.progress and "{}/{}".format(*card.progress)),
    ]


@dataclass(frozen=True, slots=True)
class Column:
    """One value for each seat, in seat order."""

    title: Message
    values: Sequence[Text | int]
    charted: bool = False


@dataclass(frozen=True, slots=True)
class Odds:
    chance: Fraction
    summary: Message
    """What the chance is of: "to take Colombia"."""
    cards: Sequence[str] = ()
    """The viewer's cards (ids of kind "card") that could change it."""


@dataclass(frozen=True, slots=True)
class Funds:
    """Something to spend, such as gold or armies to place."""

    title: Message
    left: int


@dataclass(frozen=True, slots=True)
class Luck:
    seat: int
    expected: Fraction
    actual: Fraction


class Presenter(ABC, Generic[ViewT]):
    """Reads views and events, never the state."""

    luck_unit: Message | None = None
    """What `luck` counts, such as battles won. None for a game without open dice."""

    @abstractmethod
    def phase_title(self, name: str, turn: int) -> Message:
        """Such as "Day 3"."""

    @abstractmethod
    def prompt(self, view: ViewT) -> Message:
        """One or two sentences on what this viewer can do now, or who is awaited."""

    @abstractmethod
    def describe(self, event: Event) -> Sequence[Line]: ...

    @abstractmethod
    def standings(self, view: ViewT) -> Sequence[Column]:
        """Public columns, without the players' names."""

    @abstractmethod
    def panels(self, view: ViewT) -> Sequence[Panel]:
        """Everything else worth showing: the viewer's hand, tonight's battles, a track."""

    @abstractmethod
    def draw(
        self,
        view: ViewT,
        speaker: Speaker,
        *,
        events: Sequence[Event] = (),
        orders: Sequence[Action] = (),
        poster: Text | None = None,
    ) -> str:
        """The table as SVG, with what just happened and the viewer's own orders.

        With `poster`, a title, it is the forum's image and carries its own legend. An element
        with `data-kind` and `data-id` can be tapped to fill an order's field of that kind.
        """

    def goal(self, view: ViewT, seat: int) -> Goal | None:
        """How the viewer, who plays `seat` in a running game, wins, and how near they are."""
        return None

    def key(self, view: ViewT, speaker: Speaker) -> Sequence[KeyEntry]:
        """What the picture's signs mean. The page adds the players' colours."""
        return ()

    def reference(self) -> Sequence[Panel]:
        """What never changes in this game, such as the price list."""
        return ()

    def shops(self, view: ViewT) -> Sequence[Panel]:
        """The cards that the viewer may buy, now or later. Only the game page shows them."""
        return ()

    def card_table(self, view: ViewT) -> CardTable | None:
        """For a game that is played with cards on a table: always one, even if it is empty."""
        return None

    def fights(self, view: ViewT) -> Sequence[Fight]:
        """The viewer's coming battles. A tap on one offers the cards that can name it."""
        return ()

    def card(self, card: str) -> Card | None:
        """The face of a card that an event names."""
        return None

    def preview(self, view: ViewT, orders: Sequence[Action]) -> Mapping[str, int]:
        """The armies of each territory that the viewer's orders would change."""
        return {}

    def remark(self, view: ViewT, orders: Sequence[Action], index: int) -> Message | None:
        """A note beside `orders[index]`, such as the earlier conquest that it depends on."""
        return None

    def route(self, view: ViewT, orders: Sequence[Action], index: int) -> Sequence[str]:
        """The territories that `orders[index]` would pass through, drawn while it is written."""
        return ()

    def purse(self, view: ViewT, orders: Sequence[Action], mode: Mode) -> Sequence[Funds]:
        """What the viewer would have left after these orders, always in the same order.

        The page shows the change that each order makes as its price.
        """
        return ()

    def price(self, view: ViewT, orders: Sequence[Action], index: int) -> Message | None:
        """What `orders[index]` costs that the purse does not show."""
        return None

    def obstacle(
        self, view: ViewT, order: Action, mode: Mode, sealed: Sequence[Action]
    ) -> Message | None:
        """Why a legal order would do nothing as things stand, given the viewer's sealed ones."""
        return None

    def waste(self, view: ViewT, sealed: Sequence[Action]) -> Sequence[Message]:
        """What the awaited viewer would leave unused by ending now. The page then asks first."""
        return ()

    def odds(
        self, view: ViewT, orders: Sequence[Action], index: int, cards: Sequence[str] = ()
    ) -> Odds | None:
        """The exact chance of `orders[index]`, if dice decide it, with those cards played."""
        return None

    def holdings(self, view: ViewT) -> Holdings | None:
        """Each territory's owner and armies. None reads them from `result`, which is slower."""
        return None

    def cues(self, view: ViewT, events: Sequence[Event], holdings: Holdings) -> Iterable[Cue]:
        """For playback, one cue for each of the events that followed `view`.

        Yield them one by one: the caller applies each cue to `holdings` before taking the next.
        Whatever they leave unexplained on the map changes in one last step.
        """
        return (guessed_cue(event, holdings, self.threatened(event)) for event in events)

    def luck(self, event: Event) -> Sequence[Luck]:
        return ()

    def threatened(self, event: Event) -> int | None:
        """The seat that this event puts under attack."""
        return None

    def passed_over(
        self, events: Sequence[Event], orders: Mapping[int, Sequence[Action]]
    ) -> Sequence[tuple[int, Message]]:
        """After a window closes: for a seat, why an order came to nothing, where no event says."""
        return ()

    def sample_order(self, view: ViewT) -> Action | None:
        """For a post, where only secrets decide who may give an order: one that fits the table."""
        return None

    def target_of(self, view: ViewT, order: Action) -> int | None:
        """The seat against which a disclosed order is aimed."""
        return None

    def calls_moderator(self, event: Event) -> bool:
        """Whether the moderators get a notice of this event. Only public events are asked about."""
        return event.kind == "called"

    def allies(self, view: ViewT, seat: int) -> Sequence[int]:
        return ()

    def offer_text(self, seat: int, order: Action) -> Message:
        """The notice of an order that has a `reply`."""
        return msg("{who:player} has made you an offer.", who=seat)

    def reply(self, view: ViewT, seat: int, order: Action) -> Action | None:
        """The order that accepts what `seat` has disclosed to the viewer, such as an alliance."""
        return None
