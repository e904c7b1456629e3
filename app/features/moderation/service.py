"""The one door for moderation, from a page and from the API alike."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import SQLAlchemyError

from app.engine import Json, Refused
from app.features.moderation.action_base import ActionContext, ModeratorAction, read_action
from app.features.moderation.approvals import answer, close_proposals, propose
from app.features.moderation.secrets import open_secrets
from app.problems import Conflict
from app.server.play.faults import PAUSED_BY_ERROR, pause_on_error
from app.server.play.loaded_game import LoadedGame
from app.server.web import RequestContext


def moderate(ctx: RequestContext, game_id: int, request: Json) -> Json:
    """Returns what the moderator alone is told."""
    with _changing(ctx, game_id) as game:
        action_ctx, chosen = _read(ctx, game, request)
        if not chosen.shows_secrets:
            _use(action_ctx, chosen, request)
            return action_ctx.answer
        open_secrets(action_ctx)
    # In a transaction of its own, so that a refusal cannot erase the opening from the log.
    with _changing(ctx, game_id) as game:
        action_ctx, chosen = _read(ctx, game, request)
        open_secrets(action_ctx)
        chosen.use(action_ctx)
    return action_ctx.answer


def answer_proposal(ctx: RequestContext, game_id: int, proposal_id: int, *, approve: bool) -> None:
    with _changing(ctx, game_id) as game:
        answer(game, ctx.require_seat(game), proposal_id, approve=approve)


def _read(
    ctx: RequestContext, game: LoadedGame, request: Json
) -> tuple[ActionContext, ModeratorAction]:
    caller = ctx.require_moderator(game)
    chosen, by = read_action(game.site, request), game.moderator_name(caller.name)
    return ActionContext(game, caller.id, by, request["action"], chosen.reason or ""), chosen


def _use(action_ctx: ActionContext, chosen: ModeratorAction, request: Json) -> None:
    others = [seat for seat in action_ctx.game.seats if seat.account_id != action_ctx.account_id]
    has_rivals = any(seat.account_id or seat.is_present for seat in others)
    if action_ctx.plays and has_rivals and (summary := chosen.proposal(action_ctx)):
        propose(action_ctx, request, summary)
    else:
        close_proposals(action_ctx.game, action_ctx.action)
        chosen.use(action_ctx)


@contextmanager
def _changing(ctx: RequestContext, game_id: int) -> Iterator[LoadedGame]:
    """Rules that raise pause the game, as they do on the clock."""
    try:
        with ctx.change_game(game_id) as game:
            yield game
    except (Refused, SQLAlchemyError):
        raise
    except Exception as error:
        pause_on_error(ctx.site, game_id, error)
        raise Conflict(PAUSED_BY_ERROR) from None
