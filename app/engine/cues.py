"""How an event is acted out on the table, for playback."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from app.engine.events import Event
from app.engine.speaker import Speaker
from app.i18n import Text

CueKind = Literal["note", "move", "threat", "battle", "card", "news"]


class Holding(NamedTuple):
    owner: int | None
    armies: int


Holdings = Mapping[str, Holding]
"""By territory."""


@dataclass(frozen=True, slots=True)
class Played:
    """A card that the event shows."""

    seat: int | None
    name: Text
    id: str | None = None


@dataclass(frozen=True, slots=True)
class Cue:
    kind: CueKind = "note"
    """A "threat" is an attack that is yet to be fought. "news" matters to every player."""
    seat: int | None = None
    """Who acts."""
    others: Sequence[int | None] = ()
    """Whom it is done to. In a battle or a threat, the defender."""
    route: Sequence[str] = ()
    """Territories: one is pointed out, and more are joined by arrows."""
    holdings: Holdings = field(default_factory=dict)
    """The territories that it changes, as they are afterwards."""
    cards: Sequence[Played] = ()
    losses: tuple[int, int] = (0, 0)
    """In a battle, the attacker's and the defender's."""
    spot: tuple[str, str] | None = None
    """The `data-kind` and `data-id` of a part of the picture that is no territory."""
    redraw: Callable[[Speaker], str] | None = None
    """Draws the SVG element that then replaces `spot`."""


def shifted(holdings: Holdings, *changes: tuple[str, int]) -> dict[str, Holding]:
    """The named territories, after each has gained that many armies."""
    after: dict[str, Holding] = {}
    for name, gain in changes:
        owner, armies = after.get(name) or holdings[name]
        after[name] = Holding(owner, armies + gain)
    return after


def guessed_cue(event: Event, holdings: Holdings, threatened: int | None) -> Cue:
    """Points at the territories that the event names as `source`, `target` or `territory`."""
    named = (event.data.get(key) for key in ("source", "target", "territory"))
    route = [each for each in named if isinstance(each, str) and each in holdings]
    seat = event.data.get("seat")
    return Cue(
        "news" if event.kind == "won" else "move" if len(route) > 1 else "note",
        seat if isinstance(seat, int) else None,
        [] if threatened is None else [threatened],
        route,
    )
