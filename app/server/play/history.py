"""A game's past, as one viewer may see it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Select, bindparam, or_, select

from app.engine import Event, Line, Viewer
from app.i18n import Message, msg
from app.problems import NotFound
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import LogEntry, StepRow, WindowRow
from app.server.play.steps import audience_of

UNDONE = msg("A rollback undid this phase. Nothing in it counts.")
RECENT_PHASES = 6

_LOG = select(LogEntry).where(LogEntry.game_id == bindparam("game_id")).order_by(LogEntry.id)
_IS_ROLLBACK = LogEntry.action == "rollback"
_ROLLBACKS = _LOG.where(_IS_ROLLBACK)
_LOG_BETWEEN = _LOG.where(LogEntry.window.between(bindparam("first"), bindparam("last")))
_RECENT_LOG = _LOG.where(or_(LogEntry.window >= bindparam("first"), _IS_ROLLBACK))


@dataclass(frozen=True, slots=True)
class NumberedEvent:
    number: int
    """From 1, counting only the events that this viewer may see."""
    window: int
    at: datetime
    event: Event


def last_event(game: LoadedGame, viewer: Viewer) -> int:
    return int(game.row.heard.get(audience_of(viewer), 0))


def events_after(game: LoadedGame, viewer: Viewer, after: int, limit: int) -> list[NumberedEvent]:
    """List numbered events. A finished game's secret ones stay out, so numbers never change."""
    viewer, audience = Viewer(viewer.seat), audience_of(viewer)
    if after >= last_event(game, viewer):
        return []
    before = StepRow.heard[audience].as_integer()
    newest_first = (StepRow.window.desc(), StepRow.id.desc())
    of_game = StepRow.game_id == game.id
    start = select(StepRow.window).where(of_game, before <= after).order_by(*newest_first).limit(1)
    steps = select(StepRow).where(of_game, StepRow.window >= (game.session.scalar(start) or 0))
    found: list[NumberedEvent] = []
    steps = steps.where(before.is_(None) | (before < after + limit))
    for step in game.session.scalars(steps.order_by(StepRow.window, StepRow.id)):
        first = step.heard.get(audience, 0) + 1
        numbered = enumerate(visible_events(step.events, viewer), first)
        found += [
            NumberedEvent(n, step.window, step.at, event) for n, event in numbered if n > after
        ]
    return found[:limit]


def events_of(game: LoadedGame, viewer: Viewer, window: int) -> list[Event]:
    """List the events of that window, including its close."""
    query = select(StepRow.events).where(StepRow.game_id == game.id, StepRow.window == window)
    steps = game.session.scalars(query.order_by(StepRow.id))
    return [event for events in steps for event in visible_events(events, viewer)]


def steps_of(game: LoadedGame, window: int) -> Sequence[StepRow]:
    """List a window's steps. They hold every secret, so filter them before showing them."""
    query = select(StepRow).filter_by(game_id=game.id, window=window).order_by(StepRow.id)
    return game.session.scalars(query).all()


def orders_given(game: LoadedGame, viewer: Viewer, window: int) -> dict[int, list[Any]]:
    """Return a window's sealed orders, for the seats whose secrets the viewer may see."""
    given = {seat.number: seat.orders for seat in game.seats if seat.orders}
    if window != game.row.window:
        closes = (step.input for step in steps_of(game, window) if step.input["kind"] == "close")
        given = {int(seat): each for close in closes for seat, each in close["orders"].items()}
    return {seat: orders for seat, orders in given.items() if viewer.sees(seat)}


def visible_events(stored: Sequence[Any], viewer: Viewer) -> list[Event]:
    return [event for data in stored if viewer.hears(event := Event(**data))]


def window_row(game: LoadedGame, number: int) -> WindowRow:
    has_begun = 1 <= number <= game.row.window
    found = game.session.get(WindowRow, (game.id, number)) if has_begun else None
    if found is None:
        raise NotFound(msg("That phase has not begun."))
    return found


def undone_windows(game: LoadedGame) -> frozenset[int]:
    """Return the windows that rollbacks have taken out of the game's course."""
    log = _recent_log(game) if game.is_read_only else _entries(game, _ROLLBACKS)
    targets = {each.window: each.detail["to"] for each in log if each.action == "rollback"}
    if not targets:
        return frozenset()
    undone, number = set(range(1, game.row.window)), game.row.window
    while number > 0:
        # The window after a rollback takes the place of its target.
        while number - 1 in targets:
            number = targets[number - 1]
        number -= 1
        undone.discard(number)
    return frozenset(undone)


def course_of(game: LoadedGame, last: int) -> list[int]:
    """List the windows from 1 to `last` that no rollback has undone."""
    undone = undone_windows(game)
    return [number for number in range(1, last + 1) if number not in undone]


def window_title(game: LoadedGame, window: WindowRow, undone: Collection[int]) -> Message:
    return marked(game.phase_title(window.name, window.turn), window.number in undone)


def marked(title: Message, is_undone: bool) -> Message:
    return msg("{phase} (undone)", phase=title) if is_undone else title


def view_at(game: LoadedGame, viewer: Viewer, number: int) -> Any:
    """Return the view at the start of that window."""
    return game.rules.view(game.rules.load(window_row(game, number).checkpoint or {}), viewer)


def sections(game: LoadedGame, events: Sequence[Event]) -> list[tuple[Message | None, list[Line]]]:
    """Describe the events, and group consecutive lines under their heading."""
    grouped: list[tuple[Message | None, list[Line]]] = []
    for event in events:
        for line in game.rules.presenter.describe(event):
            if not grouped or grouped[-1][0] != line.section:
                grouped.append((line.section, []))
            grouped[-1][1].append(line)
    return grouped


def log_of(
    game: LoadedGame, viewer: Viewer, first: int = 0, last: int | None = None
) -> list[LogEntry]:
    """List the game's log entries from window `first` to window `last`."""
    last = game.row.window if last is None else last
    if game.is_read_only and first >= game.row.window - RECENT_PHASES:
        entries = [each for each in _recent_log(game) if first <= each.window <= last]
    else:
        entries = _entries(game, _LOG_BETWEEN, first=first, last=last)
    return [entry for entry in entries if entry.to is None or viewer.sees(entry.to)]


def _recent_log(game: LoadedGame) -> list[LogEntry]:
    """The latest phases' entries and every rollback, which several parts of a page need."""
    first = game.row.window - RECENT_PHASES
    return game.once("recent log", lambda: _entries(game, _RECENT_LOG, first=first))


def _entries(game: LoadedGame, query: Select[LogEntry], **values: int) -> list[LogEntry]:
    return list(game.session.scalars(query, {"game_id": game.id, **values}))
