"""Joining and starting, alike from a page and from the API."""

from app.features.lobby.seats import unseat
from app.i18n import msg
from app.server.play.models import RUNNING
from app.server.play.seats import is_full, start, take_seat
from app.server.web import RequestContext


def join_game(ctx: RequestContext, game_id: int, phrase: str, invite: str | None) -> None:
    caller = ctx.require_caller()
    with ctx.change_game(game_id, invite) as game:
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
        unseat(game, seat)
        game.log("leave", msg("{name} has left the game.", name=seat.name))
