"""Run moderator actions, answer proposals, open a game's secrets and query its log."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Query, Response
from sqlalchemy import ColumnElement, Select, func, select

from app.engine import REFEREE, Json
from app.features.attendance.models import Insider
from app.features.moderation.action_base import ActionContext, ModeratorAction, read_action
from app.features.moderation.approvals import answer, approval_wanted, close_proposals, propose
from app.i18n import Message, msg
from app.orders import write
from app.problems import Conflict, Forbidden, moved_on
from app.server.db import LARGEST_ID
from app.server.play import LoadedGame, signals
from app.server.play.deadlines import require_in_play
from app.server.play.faults import PAUSED_BY_ERROR, CloseFailed, pause_on_error
from app.server.play.long_closes import with_long_close_outside
from app.server.play.models import LogEntry
from app.server.web import RequestContext
from app.server.web.idempotency import Once

LOG_PAGE_SIZE = 200
LogOffset = Annotated[int, Query(ge=0, le=LARGEST_ID // 2)]


class Outdated(Conflict):
    """Something was logged between an action's preview and its confirmation."""


def _is_news(game: LoadedGame) -> ColumnElement[bool]:
    """The public log entries. Opening the secrets is left out, since an action may do it."""
    is_public = (LogEntry.game_id == game.id) & LogEntry.to.is_(None)
    return is_public & (LogEntry.action != "open_secrets")


def count_news(game: LoadedGame) -> int:
    return game.session.scalar(select(func.count()).where(_is_news(game))) or 0


def _outdated(game: LoadedGame) -> Outdated:
    text = moved_on().reason
    newest = select(LogEntry.message).where(_is_news(game)).order_by(LogEntry.id.desc())
    if news := game.session.scalar(newest.limit(1)):
        text = msg("{fault} The latest in the log: {news}", fault=text, news=Message(**news))
    return Outdated(text)


def moderate(
    ctx: RequestContext,
    game_id: int,
    request: Json,
    once: Once,
    respond: Callable[[LoadedGame, Json], Response],
    news_seen: int | None = None,
) -> Response:
    """Apply or propose an action. `respond` gets its outcome, which only the moderator may see.

    `news_seen` is `count_news` at the time of the action's preview.
    """
    kind = ctx.site.wiring.moderator_actions.get(request.get("action", ""))
    if kind and kind.shows_secrets:
        # A transaction of its own, so that a refusal cannot roll back the log entry of the opening.
        with ctx.change_game(game_id) as game:
            _open_secrets(parse_request(ctx, game, request)[0])
    window, warning = (
        _fetch_orders(ctx, game_id, request) if kind and kind.fetches_orders else (None, None)
    )

    def act(game: LoadedGame) -> tuple[Response, Json, bool]:
        once.claim(game.session)
        if window not in (None, game.row.window):
            # The fetched orders ended the phase. The next one must not be ended in its place.
            return once.keep(game.session, respond(game, {})), {}, False
        action_ctx, action = parse_request(ctx, game, request)
        if news_seen is not None and news_seen != count_news(game):
            raise _outdated(game)
        outcome = action_ctx.outcome
        if warning:
            outcome["warning"] = ctx.speaker().say(warning)
        if action.shows_secrets:
            _open_secrets(action_ctx)
        if summary := approval_wanted(action_ctx, action):
            propose(action_ctx, request, summary)
        else:
            close_proposals(game, action_ctx.action)
            action.apply(action_ctx)
        return once.keep(game.session, respond(game, outcome)), outcome, game.is_due

    with _pausing_if_rules_fail(ctx, game_id):
        response, outcome, advances = with_long_close_outside(
            lambda: ctx.change_orders(game_id, act)
        )
    if advances:
        # The action let bots move or the phase end. Answer with the game as it then is.
        with ctx.read_game(game_id) as game:
            response = respond(game, outcome)
        with ctx.site.db.write() as session:
            once.keep(session, response)
    return response


def _fetch_orders(
    ctx: RequestContext, game_id: int, request: Json
) -> tuple[int | None, Message | None]:
    """Return the window that was open before the fetch, and a warning if the fetch failed."""
    with ctx.read_game(game_id) as game:
        ctx.require_moderator(game)
        window, is_linked = game.row.window, game.row.on_forum and game.row.phase is not None
    if not is_linked or read_action(ctx.site, request).phase not in (None, window):
        return None, None
    warnings = [
        each(ctx.site, game_id) for each in ctx.site.wiring.listeners_of(signals.fetch_orders)
    ]
    return window, next(filter(None, warnings), None)


def answer_proposal(ctx: RequestContext, game_id: int, proposal_id: int, *, approve: bool) -> None:
    with _pausing_if_rules_fail(ctx, game_id), ctx.change_game(game_id) as game:
        answer(game, ctx.require_seat(game), proposal_id, approve=approve)


def parse_request(
    ctx: RequestContext, game: LoadedGame, request: Json
) -> tuple[ActionContext, ModeratorAction]:
    caller = ctx.require_moderator(game)
    action, by = read_action(game.site, request), game.moderator_name(caller.name)
    if action.phase not in (None, game.row.window):
        raise Conflict(msg("Too late: that phase is over."))
    return ActionContext(game, caller.id, by, request["action"], action.reason or ""), action


@contextmanager
def _pausing_if_rules_fail(ctx: RequestContext, game_id: int) -> Iterator[None]:
    """Pause a game whose phase cannot close, as the clock does. No other error pauses it."""
    try:
        yield
    except CloseFailed as error:
        pause_on_error(ctx.site, game_id, error)
        raise Conflict(PAUSED_BY_ERROR) from None


def visible_log(ctx: RequestContext, game: LoadedGame) -> Select[LogEntry]:
    is_visible = LogEntry.to.is_(None) | (LogEntry.to == ctx.viewer(game).seat)
    return select(LogEntry).where(LogEntry.game_id == game.id, is_visible).limit(LOG_PAGE_SIZE)


def require_outsider(action_ctx: ActionContext) -> None:
    require_in_play(action_ctx.game)
    if action_ctx.plays:
        raise Forbidden(msg("A moderator who plays cannot see other players' secrets."))


def _open_secrets(action_ctx: ActionContext) -> None:
    """Open the secrets, until the phase ends, to a moderator who does not play."""
    game = action_ctx.game
    require_outsider(action_ctx)
    if not action_ctx.sees_secrets:
        game.session.merge(
            Insider(game_id=game.id, account_id=action_ctx.account_id, window=game.row.window)
        )
        text = msg("The moderator opened the secrets.")
        game.log("open_secrets", text, by=action_ctx.by, reason=action_ctx.reason)


def secrets_of(game: LoadedGame, language: str) -> Json:
    lexicon = game.lexicon(REFEREE)
    return {
        "position": game.rules.to_position(game.view(REFEREE), game.players),
        "orders": {s.name: write(game.orders_of(s), lexicon, language) for s in game.seats},
    }
