"""The latest reports, for the game page."""

from collections.abc import Iterator, Sequence
from itertools import islice

from app.engine import Event, Json, Line, Viewer
from app.features.playback.folding import in_sections, items_of, pages_of
from app.features.playback.service import Happenings, happenings_in
from app.i18n import Message
from app.referee.playback import shortened
from app.server.play import LoadedGame
from app.server.play.history import RECENT_PHASES, log_of, marked, undone_windows, window_row
from app.server.web import RequestContext

_PHASES_REPORTED = 2
_LATEST_ROLLS = 10
_LATEST_EVENTS = 3
_ROOM = 150
_MOST_LOGGED = 30


def latest_lines(game: LoadedGame, events: Sequence[Event]) -> list[Line]:
    """In a live phase, the latest events, so that a roll appears beside the order form."""
    if game.window is None or not game.window.live:
        return []
    described = (game.rules.presenter.describe(event) for event in reversed(events))
    newest_first = list(islice(filter(None, described), _LATEST_EVENTS))
    return [shortened(line) for lines in reversed(newest_first) for line in lines]


def latest_rolls(game: LoadedGame, events: Sequence[Event]) -> list[Line]:
    """For a card table, where a fight is over in the same tap that ends its step."""
    lines = (line for event in reversed(events) for line in game.rules.presenter.describe(event))
    return [*islice((line for line in lines if line.rolls), _LATEST_ROLLS)][::-1]


def verdict_lines(game: LoadedGame, events: Sequence[Event]) -> list[Line]:
    """In a finished game, how it was won."""
    if game.window is not None:
        return []
    # Dogs of War also calls a House's battle "won", and that names no seat.
    won = (e for e in events if e.kind == "won" and e.data.keys() & {"seat", "seats"})
    return [line for event in won for line in game.rules.presenter.describe(event)]


def recent_reports(ctx: RequestContext, game: LoadedGame) -> list[Json]:
    """The latest phases in which something happened, newest first. A long one shows its end."""
    viewer = ctx.viewer(game)
    found: list[Json] = []
    undone = undone_windows(game)
    for number, happened in _newest_first(game, viewer):
        items, log = items_of(happened.moments), log_of(game, viewer, number, number)
        if items or log:
            shown = pages_of(items[::-1], _ROOM)[0][::-1]
            title = happened.title or _title(game, max(number, 1))
            found.append(
                {
                    "number": max(number, 1),
                    "title": marked(title, max(number, 1) in undone),
                    "events": [] if number in undone else happened.events,
                    "sections": in_sections(shown),
                    "log": log[-_MOST_LOGGED:],
                    "is_cut": len(shown) < len(items) or len(log) > _MOST_LOGGED,
                    "can_play": number > 0 and bool(happened.moments),
                }
            )
        if len(found) == _PHASES_REPORTED:
            break
    return found


def _newest_first(game: LoadedGame, viewer: Viewer) -> Iterator[tuple[int, Happenings]]:
    """The open phase and the two before it are usually enough, so they are read together."""
    numbers = range(game.row.window, max(-1, game.row.window - RECENT_PHASES), -1)
    usual = 1 + _PHASES_REPORTED
    for group in (numbers[:usual], *([number] for number in numbers[usual:])):
        yield from happenings_in(game, viewer, group).items()


def _title(game: LoadedGame, number: int) -> Message:
    window = window_row(game, number)
    return game.phase_title(window.name, window.turn)
