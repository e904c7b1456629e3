"""Forum posts that have not arrived. Players' own mail and webhooks are not a moderator's."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import Select, select
from sqlalchemy.orm import Session, defer

from app.features.moderation.action_base import ActionContext, ModeratorAction
from app.i18n import msg
from app.problems import Conflict
from app.server.outbox import FAILED, POSTS, WAITING, OutboxMessage

_LISTED = 200
_FORGOTTEN_AFTER = timedelta(days=14)


def _stuck(game_ids: Collection[int], now: datetime) -> Select[OutboxMessage]:
    query = select(OutboxMessage).options(defer(OutboxMessage.payload)).order_by(OutboxMessage.id)
    return query.where(
        OutboxMessage.status.in_([WAITING, FAILED]),
        OutboxMessage.due_at > now - _FORGOTTEN_AFTER,
        OutboxMessage.game_id.in_(game_ids),
        OutboxMessage.channel == POSTS,
        OutboxMessage.error.is_not(None),
    )


def stuck_letters(
    session: Session, game_ids: Collection[int], now: datetime
) -> Sequence[OutboxMessage]:
    return session.scalars(_stuck(game_ids, now).limit(_LISTED)).all()


class Retry(ModeratorAction):
    """Sends the game's undelivered forum posts again now."""

    action: Literal["retry"]

    def use(self, action_ctx: ActionContext) -> None:
        game = action_ctx.game
        letters = game.session.scalars(_stuck([game.id], game.now).with_for_update()).all()
        if not letters:
            raise Conflict(msg("That changes nothing."))
        for letter in letters:
            letter.status, letter.due_at = WAITING, game.now
        action_ctx.log(msg("Undelivered posts are being sent again."))
