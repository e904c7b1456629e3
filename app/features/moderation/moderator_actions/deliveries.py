"""Undelivered forum posts. Moderators cannot see or retry players' e-mail and webhooks."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import Select, select
from sqlalchemy.orm import Session, defer

from app.features.moderation.action_base import ActionContext, ModeratorAction
from app.i18n import Message, msg
from app.problems import Conflict
from app.server.outbox import FAILED, FORUM_CHANNEL, WAITING, OutboxMessage

_MAX_LISTED = 200
_MAX_AGE = timedelta(days=14)


def _undelivered(game_ids: Collection[int], now: datetime) -> Select[OutboxMessage]:
    query = select(OutboxMessage).options(defer(OutboxMessage.payload)).order_by(OutboxMessage.id)
    return query.where(
        OutboxMessage.status.in_([WAITING, FAILED]),
        OutboxMessage.due_at > now - _MAX_AGE,
        OutboxMessage.game_id.in_(game_ids),
        OutboxMessage.channel == FORUM_CHANNEL,
        OutboxMessage.error.is_not(None),
    )


def undelivered_posts(
    session: Session, game_ids: Collection[int], now: datetime
) -> Sequence[OutboxMessage]:
    return session.scalars(_undelivered(game_ids, now).limit(_MAX_LISTED)).all()


class Retry(ModeratorAction):
    """Sends the game's undelivered forum posts again now."""

    action: Literal["retry"]

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        return [msg("Undelivered posts will be sent again now.")]

    def apply(self, action_ctx: ActionContext) -> None:
        game = action_ctx.game
        posts = game.session.scalars(_undelivered([game.id], game.now).with_for_update()).all()
        if not posts:
            raise Conflict(msg("That changes nothing."))
        for post in posts:
            post.status, post.due_at = WAITING, game.now
        action_ctx.log(msg("Undelivered posts are being sent again."))
