"""The transactional outbox: a message is queued with the change that caused it, and sent later."""

import logging
import threading
from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ForeignKey, Index, Select, bindparam, exists, select, update
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.engine import Json, Refused
from app.i18n import Message, msg
from app.server.db import Base, skip_on_error
from app.server.limits import call_slots
from app.server.play import BrokenGame, GameRow
from app.server.play.faults import PAUSED_BY_ERROR, UNREADABLE, pause_on_error
from app.server.signal import Signal
from app.server.site import Site

logger = logging.getLogger(__name__)

WAITING, SENT, FAILED = "waiting", "sent", "failed"
FORUM_CHANNEL = "forum"
"""The channel of a game's own posts, which its moderator may see and retry."""
LEASE = timedelta(minutes=2)
"""A sender must finish within this time. After it, the message is claimed and sent again."""
MOST_AT_ONCE = 4 * call_slots.MOST
"""Enough threads for every channel to fill its slots."""
_FIRST_WAIT, _LONGEST_WAIT = 5, 1800
_MESSAGES_PER_RUN = 200
_ALERT_AT = 4


class OutboxMessage(Base):
    __tablename__ = "outbox"
    __table_args__ = (Index(None, "status", "due_at"), Index(None, "lane", "status"))

    id: Mapped[int] = mapped_column(primary_key=True)
    game_id: Mapped[int | None] = mapped_column(ForeignKey(GameRow.id), index=True)
    channel: Mapped[str]
    host: Mapped[str] = mapped_column(default="", server_default="")
    """Where it goes, as `outbound.host_of` names it. One host gets only a few calls at once."""
    lane: Mapped[str | None]
    """Messages of one lane are sent in order, one at a time."""
    payload: Mapped[dict[str, Any]]
    status: Mapped[str] = mapped_column(default=WAITING)
    attempts: Mapped[int] = mapped_column(default=0)
    """Counted before sending: above 1, an earlier attempt may have arrived."""
    error: Mapped[dict[str, Any] | None]
    created_at: Mapped[datetime]
    due_at: Mapped[datetime]


class DeliveryPostponed(Exception):
    """Raised by a sender that must wait its turn. It is no failure, and counts as no attempt."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class DeliveryError(Refused):
    """Raised by a sender. Users see the reason, so it must contain no secret."""

    def __init__(self, reason: Message, *, wait: float = 0, final: bool = False) -> None:
        super().__init__(reason)
        self.wait = wait
        self.final = final


delivery_failed: Signal[[Site, Session, OutboxMessage, Message], None] = Signal()
"""Sent when a delivery fails permanently, or for the fourth time. The game is not locked."""


def enqueue(
    site: Site,
    session: Session,
    channel: str,
    payload: Json,
    *,
    game_id: int | None = None,
    lane: str | None = None,
    host: str = "",
) -> OutboxMessage:
    now = site.now()
    message = OutboxMessage(
        game_id=game_id,
        channel=channel,
        host=host,
        lane=lane,
        payload=payload,
        created_at=now,
        due_at=now,
    )
    session.add(message)
    return message


class _Sending:
    """The messages that this process is sending. Each channel has slots of its own."""

    def __init__(self) -> None:
        self.claiming = threading.Lock()
        self.slots: defaultdict[str, call_slots.CallSlots] = defaultdict(call_slots.CallSlots)


def deliver(site: Site) -> int:
    """Send the due messages that have a free slot, and return how many were attempted."""
    for count in range(_MESSAGES_PER_RUN):
        message = _claim(site)
        if message is None:
            return count
        try:
            outcome = _send(site, message)
        finally:
            site.part(_Sending).slots[message.channel].release(message.host)
        with site.db.write() as session:
            session.execute(update(OutboxMessage).filter_by(id=message.id).values(outcome))
            if outcome["status"] == FAILED or (outcome["error"] and message.attempts == _ALERT_AT):
                for listener in site.wiring.listeners_of(delivery_failed):
                    with skip_on_error(f"a listener for failed message {message.id}", session):
                        listener(site, session, message, Message(**outcome["error"]))
    return _MESSAGES_PER_RUN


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
    sending = site.part(_Sending)
    with sending.claiming:
        query = _with_free_slot(sending)
        if not site.db.rows(query, now=site.now()):
            return None
        with site.db.write() as session:
            free = query.with_for_update(skip_locked=True, of=OutboxMessage)
            message = session.scalar(free, {"now": site.now()})
            if message is None:
                return None
            message.attempts += 1
            message.due_at = site.now() + LEASE
        sending.slots[message.channel].take(message.host)
        return message


def _with_free_slot(sending: _Sending) -> Select[OutboxMessage]:
    query = _NEXT
    for channel, slots in sending.slots.items():
        if slots.is_full:
            query = query.where(OutboxMessage.channel != channel)
        elif busy := slots.busy_hosts():
            query = query.where(
                (OutboxMessage.channel != channel) | OutboxMessage.host.not_in(busy)
            )
    return query


def _send(site: Site, message: OutboxMessage) -> Json:
    try:
        site.wiring.senders[message.channel](site, message)
    except DeliveryPostponed as later:
        due_at = site.now() + timedelta(seconds=max(later.seconds, 1))
        # It stays above 0, which would say that the sender has not touched the payload.
        attempts = max(message.attempts - 1, 1)
        return {"status": WAITING, "error": None, "due_at": due_at, "attempts": attempts}
    except DeliveryError as error:
        failure = error
    except BrokenGame as error:
        is_paused = pause_on_error(site, error.game_id, error)
        failure = DeliveryError(PAUSED_BY_ERROR if is_paused else UNREADABLE)
    except Exception:
        logger.exception("message %d by %s raised an error", message.id, message.channel)
        # A damaged payload can never be sent, and would block its lane.
        is_damaged = not isinstance(message.payload, dict)
        failure = DeliveryError(msg("Something went wrong on the server."), final=is_damaged)
    else:
        return {"status": SENT, "error": None}
    backoff = min(_FIRST_WAIT * 2 ** min(message.attempts - 1, 20), _LONGEST_WAIT)
    return {
        "status": FAILED if failure.final else WAITING,
        "error": failure.reason.to_data(),
        "due_at": site.now() + timedelta(seconds=max(backoff, failure.wait)),
    }
