"""Create, join, leave, start and cancel games."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.engine import Json
from app.features.attendance.reliability import why_unreliable
from app.features.attendance.waiting_list import why_barred_as_member
from app.features.blocks.service import why_kept_out
from app.features.game_settings.presets import with_preset
from app.problems import Conflict
from app.server.limits import rates
from app.server.play import CANCELLED, OPEN, RUNNING, LoadedGame
from app.server.play.seats import (
    create_game,
    is_full,
    leave_seat,
    read_settings,
    require_unstarted,
    start,
    take_seat,
    with_site_data,
)
from app.server.web import RequestContext
from app.server.web.idempotency import Once


@contextmanager
def created_game(
    ctx: RequestContext, key: str, title: str, preset: str | None, settings: Json, once: Once
) -> Iterator[LoadedGame]:
    """Create a game that the caller moderates. It is committed when the block ends."""
    caller = ctx.require_caller()
    ctx.spend(rates.GAMES)
    rules, options = read_settings(key, with_preset(ctx, key, preset, settings))
    rules = with_site_data(ctx.site, rules)
    with ctx.site.db.write() as session:
        once.claim(session)
        yield create_game(ctx.site, session, caller.id, title, rules, options)


def join_game(ctx: RequestContext, game_id: int, phrase: str, invite: str | None) -> None:
    ctx.require_caller()
    with ctx.change_game(game_id, invite) as game:
        seat_caller(ctx, game, phrase)


def seat_caller(ctx: RequestContext, game: LoadedGame, phrase: str) -> None:
    caller = ctx.require_caller()
    if game.row.status == OPEN and (reason := why_unreliable(game, caller.id)):
        raise Conflict(reason)
    if reason := why_kept_out(game, caller.id) or why_barred_as_member(game, caller.id, None):
        raise Conflict(reason)
    take_seat(game, caller.name, caller.id, phrase)


def start_game(ctx: RequestContext, game_id: int) -> None:
    with ctx.change_game(game_id) as game:
        ctx.require_moderator(game)
        # The last player to join may have started it a moment ago.
        if not (game.row.status == RUNNING and is_full(game)):
            start(game)


def leave_game(ctx: RequestContext, game_id: int) -> None:
    with ctx.change_game(game_id) as game:
        seat = ctx.require_seat(game)
        leave_seat(game, seat)


def cancel(game: LoadedGame) -> None:
    require_unstarted(game)
    game.row.status, game.row.finished_at, game.row.opening = CANCELLED, game.now, None
