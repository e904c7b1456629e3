"""Run moderator actions, answer proposals, open a game's secrets and query its log."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Query
from sqlalchemy import Select, select
from sqlalchemy.exc import SQLAlchemyError

from app.engine import REFEREE, Json, Refused
from app.features.attendance.models import Insider
from app.features.moderation.action_base import ActionContext, ModeratorAction, read_action
from app.features.moderation.approvals import answer, close_proposals, propose
from app.i18n import msg
from app.orders import write
from app.problems import Conflict, Forbidden
from app.server.db import LARGEST_ID
from app.server.play import LoadedGame
from app.server.play.deadlines import require_in_play
from app.server.play.faults import PAUSED_BY_ERROR, pause_on_error
from app.server.play.models import LogEntry
from app.server.web import RequestContext

LOG_PAGE_SIZE = 200
LogOffset = Annotated[int, Query(ge=0, le=LARGEST_ID // 2)]


def moderate(ctx: RequestContext, game_id: int, request: Json) -> Json:
    """Apply or propose an action. Return its outcome, which only the moderator may see."""
    with _change_or_pause(ctx, game_id) as game:
        action_ctx, action = _parse(ctx, game, request)
        if not action.shows_secrets:
            _apply_or_propose(action_ctx, action, request)
            return action_ctx.outcome
        _open_secrets(action_ctx)
    # Use a second transaction, so that a refusal cannot roll back the log entry of the opening.
    with _change_or_pause(ctx, game_id) as game:
        action_ctx, action = _parse(ctx, game, request)
        _open_secrets(action_ctx)
        action.apply(action_ctx)
    return action_ctx.outcome


def answer_proposal(ctx: RequestContext, game_id: int, proposal_id: int, *, approve: bool) -> None:
    with _change_or_pause(ctx, game_id) as game:
        answer(game, ctx.require_seat(game), proposal_id, approve=approve)


def _parse(
    ctx: RequestContext, game: LoadedGame, request: Json
) -> tuple[ActionContext, ModeratorAction]:
    caller = ctx.require_moderator(game)
    action, by = read_action(game.site, request), game.moderator_name(caller.name)
    return ActionContext(game, caller.id, by, request["action"], action.reason or ""), action


def _apply_or_propose(action_ctx: ActionContext, action: ModeratorAction, request: Json) -> None:
    others = [seat for seat in action_ctx.game.seats if seat.account_id != action_ctx.account_id]
    has_rivals = any(seat.account_id or seat.is_present for seat in others)
    if action_ctx.plays and has_rivals and (summary := action.proposal(action_ctx)):
        propose(action_ctx, request, summary)
    else:
        close_proposals(action_ctx.game, action_ctx.action)
        action.apply(action_ctx)


@contextmanager
def _change_or_pause(ctx: RequestContext, game_id: int) -> Iterator[LoadedGame]:
    """If the rules raise an error, pause the game, as the clock does."""
    try:
        with ctx.change_game(game_id) as game:
            yield game
    except (Refused, SQLAlchemyError):
        raise
    except Exception as error:
        pause_on_error(ctx.site, game_id, error)
        raise Conflict(PAUSED_BY_ERROR) from None


def visible_log(ctx: RequestContext, game: LoadedGame) -> Select[LogEntry]:
    is_visible = LogEntry.to.is_(None) | (LogEntry.to == ctx.viewer(game).seat)
    return select(LogEntry).where(LogEntry.game_id == game.id, is_visible).limit(LOG_PAGE_SIZE)


def _open_secrets(action_ctx: ActionContext) -> None:
    """Open the secrets, until the phase ends, to a moderator who does not play."""
    game = action_ctx.game
    require_in_play(game)
    if action_ctx.plays:
        raise Forbidden(msg("A moderator who plays cannot see other players' secrets."))
    if not has_opened(game, action_ctx.account_id):
        game.session.merge(
            Insider(game_id=game.id, account_id=action_ctx.account_id, window=game.row.window)
        )
        text = msg("The moderator opened the secrets.")
        game.log("open_secrets", text, by=action_ctx.by, reason=action_ctx.reason)


def has_opened(game: LoadedGame, account_id: int) -> bool:
    insider = game.session.get(Insider, (game.id, account_id))
    return insider is not None and insider.window == game.row.window


def secrets_of(game: LoadedGame, language: str) -> Json:
    lexicon = game.lexicon(REFEREE)
    return {
        "position": game.rules.to_position(game.view(REFEREE), game.players),
        "orders": {s.name: write(game.orders_of(s), lexicon, language) for s in game.seats},
    }
