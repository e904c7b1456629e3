"""Forum posts that have not arrived. Players' own mail and webhooks are not a moderator's."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import Select, select
from sqlalchemy.orm import Session, defer

from app.i18n import msg
from app.moderation.powers import Deed, Power, power
from app.play.outbox import FAILED, POSTS, WAITING, Letter
from app.problems import Conflict

_LISTED = 200
_FORGOTTEN_AFTER = timedelta(days=14)


def _stuck(game_ids: Collection[int], now: datetime) -> Select[Letter]:
    query = select(Letter).options(defer(Letter.payload)).order_by(Letter.id)
    return query.where(
        Letter.status.in_([WAITING, FAILED]),
        Letter.due_at > now - _FORGOTTEN_AFTER,
        Letter.game_id.in_(game_ids),
        Letter.channel == POSTS,
        Letter.error.is_not(None),
    )


def stuck_letters(session: Session, game_ids: Collection[int], now: datetime) -> Sequence[Letter]:
    return session.scalars(_stuck(game_ids, now).limit(_LISTED)).all()


@power
class Retry(Power):
    """Sends the game's undelivered forum posts again now."""

    action: Literal["retry"]

    def use(self, deed: Deed) -> None:
        room = deed.room
        letters = room.session.scalars(_stuck([room.id], room.now).with_for_update()).all()
        if not letters:
            raise Conflict(msg("That changes nothing."))
        for letter in letters:
            letter.status, letter.due_at = WAITING, room.now
        deed.log(msg("Undelivered posts are being sent again."))
