"""Everything that leaves the server: queued with the change that caused it, sent afterwards."""

import logging
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ForeignKey, Index, bindparam, exists, select, update
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.engine import Json, Refused
from app.i18n import Message, msg
from app.server.db import Base, skip_on_error
from app.server.play.faults import PAUSED_BY_ERROR, UNREADABLE, pause_on_error
from app.server.play.loaded_game import BrokenGame
from app.server.play.models import GameRow
from app.server.signal import Signal
from app.server.site import Site

logger = logging.getLogger(__name__)

WAITING, SENT, FAILED = "waiting", "sent", "failed"
POSTS = "forum"
"""The channel of a game's own posts, which its moderator may see and retry."""
LEASE = timedelta(minutes=2)
"""After this long, a letter whose sender died is taken again. A courier must finish sooner."""
_FIRST_WAIT, _LONGEST_WAIT = 5, 1800
_AT_A_TIME = 200
_PATIENCE = 4


class OutboxMessage(Base):
    __tablename__ = "outbox"
    __table_args__ = (Index(None, "status", "due_at"), Index(None, "lane", "status"))

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int | None] = mapped_column(ForeignKey(GameRow.id), index=True)
    channel: Mapped[str]
    lane: Mapped[str | None]
    """Letters of one lane leave in order, one at a time."""
    payload: Mapped[dict[str, Any]]
    status: Mapped[str] = mapped_column(default=WAITING)
    attempts: Mapped[int] = mapped_column(default=0)
    """Counted before sending: above 1, an earlier attempt may have arrived."""
    error: Mapped[dict[str, Any] | None]
    created_at: Mapped[datetime]
    due_at: Mapped[datetime]


class DeliveryError(Refused):
    """Its reason is shown to users, so it must hold no key."""

    def __init__(self, reason: Message, *, wait: float = 0, final: bool = False) -> None:
        super().__init__(reason)
        self.wait = wait
        self.final = final


delivery_failed: Signal[[Site, Session, OutboxMessage, Message], None] = Signal()
"""A letter has failed for good, or for longer than a hiccup. Its game is not locked."""


def enqueue(
    site: Site,
    session: Session,
    channel: str,
    payload: Json,
    *,
    game_id: int | None = None,
    lane: str | None = None,
) -> OutboxMessage:
    now = site.now()
    letter = OutboxMessage(
        game_id=game_id, channel=channel, lane=lane, payload=payload, created_at=now, due_at=now
    )
    session.add(letter)
    return letter


def deliver(site: Site) -> int:
    for count in range(_AT_A_TIME):
        letter = _claim(site)
        if letter is None:
            return count
        outcome = _send(site, letter)
        with site.db.write() as session:
            session.execute(
                update(OutboxMessage).where(OutboxMessage.id == letter.id).values(outcome)
            )
            if outcome["status"] == FAILED or (outcome["error"] and letter.attempts == _PATIENCE):
                for listener in site.wiring.listeners_of(delivery_failed):
                    with skip_on_error(f"a listener for failed message {letter.id}", session):
                        listener(site, session, letter, Message(**outcome["error"]))
    return _AT_A_TIME


_EARLIER = OutboxMessage.__table__.alias()
_IS_BEHIND = exists().where(
    _EARLIER.c.lane == OutboxMessage.lane,
    _EARLIER.c.status == WAITING,
    _EARLIER.c.id < OutboxMessage.id,
)
_NEXT = (
    select(OutboxMessage)
    .where(OutboxMessage.status == WAITING, OutboxMessage.due_at <= bindparam("now"), ~_IS_BEHIND)
    .order_by(OutboxMessage.due_at, OutboxMessage.id)
    .limit(1)
)


def _claim(site: Site) -> OutboxMessage | None:
    if not site.db.rows(_NEXT, now=site.now()):
        return None
    with site.db.write() as session:
        free = _NEXT.with_for_update(skip_locked=True, of=OutboxMessage)
        letter = session.scalar(free, {"now": site.now()})
        if letter:
            letter.attempts += 1
            letter.due_at = site.now() + LEASE
        return letter


def _send(site: Site, letter: OutboxMessage) -> Json:
    try:
        site.wiring.senders[letter.channel](site, letter)
    except DeliveryError as error:
        failure = error
    except BrokenGame as error:
        is_paused = pause_on_error(site, error.game_id, error)
        failure = DeliveryError(PAUSED_BY_ERROR if is_paused else UNREADABLE)
    except Exception:
        logger.exception("message %d by %s raised an error", letter.id, letter.channel)
        # A damaged payload can never be sent, and would block its lane.
        is_damaged = not isinstance(letter.payload, dict)
        failure = DeliveryError(msg("Something went wrong on the server."), final=is_damaged)
    else:
        return {"status": SENT, "error": None}
    backoff = min(_FIRST_WAIT * 2 ** min(letter.attempts - 1, 20), _LONGEST_WAIT)
    return {
        "status": FAILED if failure.final else WAITING,
        "error": failure.reason.to_data(),
        "due_at": site.now() + timedelta(seconds=max(backoff, failure.wait)),
    }
