"""A hash that changes whenever one viewer's game page would."""

import hashlib

from app.server.play import LoadedGame
from app.server.play.history import last_event, log_of
from app.server.play.player_orders import disclosed, standing_of
from app.server.web import RequestContext
from app.server.web.templates import fill_slot


def mark_of(ctx: RequestContext, game: LoadedGame) -> str:
    """Hash only what the viewer may see, so that another player's secret order never changes it.

    A feature adds its own part, such as a count of unread messages, in the slot "game.pulse".
    """
    row, viewer, seat = game.row, ctx.viewer(game), game.seat_of(ctx.account_id)
    seen: list[object] = [
        (row.status, row.window, row.deadline and row.deadline.timestamp(), bool(row.pending)),
        [(each.name, each.bot, each.out, each.awaited, each.ready) for each in game.seats],
        (last_event(game, viewer), len(log_of(game, viewer, row.window))),
        str(fill_slot("game.pulse", ctx, game)),
    ]
    if game.window:
        seen.append(disclosed(game, viewer))
        seen.append(seat and (seat.revision, standing_of(game, seat)))
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]
