"""The one door for moderation, from a page and from the API alike."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import SQLAlchemyError

from app.engine import Json, Refused
from app.i18n import msg
from app.moderation.approvals import answer, close_proposals, propose
from app.moderation.powers import Deed, Power, read_power
from app.moderation.secrets import open_secrets
from app.play.advancing import advance, flag
from app.play.room import Room
from app.problems import Conflict
from app.web import Visit

logger = logging.getLogger(__name__)


def moderate(visit: Visit, game_id: int, request: Json) -> Json:
    """Returns what the moderator alone is told."""
    with _changing(visit, game_id) as room:
        deed, chosen = _read(visit, room, request)
        if not chosen.shows_secrets:
            _use(deed, chosen, request)
            return deed.answer
        open_secrets(deed)
    # In a transaction of its own, so that a refusal cannot erase the opening from the log.
    with _changing(visit, game_id) as room:
        deed, chosen = _read(visit, room, request)
        open_secrets(deed)
        chosen.use(deed)
    return deed.answer


def answer_proposal(visit: Visit, game_id: int, proposal_id: int, *, approve: bool) -> None:
    with _changing(visit, game_id) as room:
        answer(room, visit.require_seat(room), proposal_id, approve=approve)


def _read(visit: Visit, room: Room, request: Json) -> tuple[Deed, Power]:
    caller = visit.require_moderator(room)
    chosen, by = read_power(request), room.moderator_name(caller.name)
    return Deed(room, caller.id, by, request["action"], chosen.reason or ""), chosen


def _use(deed: Deed, chosen: Power, request: Json) -> None:
    others = [seat for seat in deed.room.seats if seat.account_id != deed.account_id]
    has_rivals = any(seat.account_id or seat.is_present for seat in others)
    if deed.plays and has_rivals and (summary := chosen.proposal(deed)):
        propose(deed, request, summary)
    else:
        close_proposals(deed.room, deed.action)
        chosen.use(deed)


@contextmanager
def _changing(visit: Visit, game_id: int) -> Iterator[Room]:
    """Rules that raise pause the game, as they do on the clock."""
    try:
        with visit.locked(game_id) as room:
            yield room
    except (Refused, SQLAlchemyError):
        raise
    except Exception as error:
        logger.exception("game %d raised an error and is paused", game_id)
        flag(visit.site, game_id, error)
        raise Conflict(msg("The game is paused by an error. No orders were lost.")) from None
    if room.is_due:
        advance(visit.site, game_id)
