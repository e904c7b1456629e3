"""The latest reports, for the game page."""

from collections.abc import Sequence
from itertools import islice

from app.engine import Event, Json, Line
from app.server.play import LoadedGame
from app.server.play.history import (
    events_of,
    log_of,
    sections,
    undone_windows,
    window_row,
    window_title,
)
from app.server.web import RequestContext

_PHASES_REPORTED = 2
_PHASES_SEARCHED = 6
_LATEST_EVENTS = 3


def latest_lines(game: LoadedGame, events: Sequence[Event]) -> list[Line]:
    """In a live phase, the latest events, so that a roll appears beside the order form."""
    if game.window is None or not game.window.live:
        return []
    described = (game.rules.presenter.describe(event) for event in reversed(events))
    newest_first = list(islice(filter(None, described), _LATEST_EVENTS))
    return [line for lines in reversed(newest_first) for line in lines]


def recent_reports(ctx: RequestContext, game: LoadedGame) -> list[Json]:
    """The latest phases in which something happened, newest first."""
    viewer, newest = ctx.viewer(game), game.row.window
    found: list[Json] = []
    undone = undone_windows(game)
    for number in range(newest, max(-1, newest - _PHASES_SEARCHED), -1):
        events, log = events_of(game, viewer, number), log_of(game, viewer, number, number)
        described = sections(game, events)
        if described or log:
            window = window_row(game, max(number, 1))
            title, events = window_title(game, window, undone), [] if number in undone else events
            found.append({"title": title, "events": events, "sections": described, "log": log})
        if len(found) == _PHASES_REPORTED:
            break
    return found
