"""Shows what an action will do, by running it in a transaction that is then rolled back."""

import secrets
from dataclasses import dataclass
from datetime import datetime

from app.engine import Json
from app.features.moderation.action_base import ActionContext, ModeratorAction
from app.features.moderation.approvals import approval_wanted
from app.features.moderation.service import count_news, parse_request, require_outsider
from app.features.notifications.clock_text import deadline_text, moment_text
from app.i18n import Message, msg
from app.server.play import OPEN, PAUSED, RUNNING, LoadedGame
from app.server.play.deadlines import deadline_of, everyone_is_ready
from app.server.web import RequestContext


@dataclass
class Preview(Exception):
    """Raised to roll the rehearsal back."""

    summary: list[str]
    deadline: datetime | None
    window: int
    """The window that was previewed, so that a confirmation can refuse any other."""
    news: int
    """Its `count_news`, so that a confirmation can tell whether the preview still holds."""


def preview_of(ctx: RequestContext, game_id: int, request: Json) -> Preview:
    def rehearse(game: LoadedGame) -> Preview:
        # With another secret, no die or draw of the rehearsal is one of the real game's.
        game.row.secret = secret
        game.__dict__.pop("match", None)
        window, news, speaker = game.row.window, count_news(game), ctx.speaker(game)
        sentences = map(speaker.say, _rehearse(*parse_request(ctx, game, request)))
        raise Preview(list(dict.fromkeys(sentences)), game.row.deadline, window, news)

    secret = secrets.token_hex(32)
    try:
        return ctx.change_orders(game_id, rehearse)
    except Preview as preview:
        return preview


def _rehearse(action_ctx: ActionContext, action: ModeratorAction) -> list[Message]:
    game = action_ctx.game
    if action.shows_secrets:
        require_outsider(action_ctx)
    needs_approval = approval_wanted(action_ctx, action)
    summary, before = action.intent(action_ctx), _clock_of(game)
    was_open, was_due = game.row.status == OPEN, _ends_at_once(game)
    were_out = [seat for seat in game.seats if seat.out]
    if action.shows_secrets and not action_ctx.sees_secrets:
        summary.append(
            msg(
                "This opens every player's secrets to you."
                " You can then never take a seat in this game."
            )
        )
    else:
        action.rehearse(action_ctx)
        summary += action_ctx.effects
    if was_open and game.has_started:
        summary.append(msg("The game will start."))
    elif names := [seat.name for seat in game.seats if seat.out and seat not in were_out]:
        summary.append(msg("This puts {names} out of the game.", names=names))
    ends_now = game.row.deadline is not None and game.row.deadline <= game.now
    if game.row.phase and _clock_of(game) != before and not ends_now:
        summary.append(_clock_text(action_ctx))
    if _ends_at_once(game) and not was_due:
        summary.append(msg("Everyone will be ready, so the phase will end at once."))
    if needs_approval:
        summary.append(msg("Another player must approve this first."))
    return summary


def _clock_of(game: LoadedGame) -> tuple[object, ...]:
    return game.row.status, game.row.window, game.row.deadline, game.row.seconds_left


def _ends_at_once(game: LoadedGame) -> bool:
    return game.row.status == RUNNING and not game.row.pending and everyone_is_ready(game)


def _clock_text(action_ctx: ActionContext) -> Message:
    game, deadline = action_ctx.game, deadline_of(action_ctx.game)
    if game.row.status != PAUSED:
        return deadline_text(game, deadline)
    time = moment_text(game, deadline)
    return msg("If resumed now, {phase} would end {time}.", phase=action_ctx.phase, time=time)
