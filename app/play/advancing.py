"""Moves due games on: bots give their orders, and windows close."""

import logging
from random import Random
from time import monotonic

from sqlalchemy import bindparam, select
from sqlalchemy.exc import DBAPIError

from app.bots import decide
from app.engine import Action, Mode
from app.i18n import msg
from app.orders import refusal
from app.play import signals
from app.play.deadlines import everyone_is_ready, give_grace, next_bot, pause, reschedule, resume
from app.play.ordering import play_live
from app.play.room import FREE_GAMES, Room, held, lock, locked
from app.play.stepping import close_window
from app.play.tables import PAUSED, RUNNING, GameRow, Seat
from app.site import Site

logger = logging.getLogger(__name__)

# These keep one game of bots, or a crowd of due games, from holding up the clock.
_MOVES_AT_A_TIME = 60
_SECONDS_A_GAME = 1.5
_SECONDS_A_SWEEP = 20
_GAMES_AT_A_TIME = 25
_SECONDS_A_BATCH = 0.25

_DUE = GameRow.due_at <= bindparam("now")
_DUE_IDS = select(GameRow.id).where(_DUE).order_by(GameRow.due_at)
_STILL_DUE = FREE_GAMES.where(_DUE).order_by(GameRow.due_at)


def sweep(site: Site) -> int:
    """Advances the due games, and says how many. Any number of processes may sweep."""
    ids = [row.id for row in site.db.rows(_DUE_IDS, now=site.now())]
    stop, advanced = monotonic() + _SECONDS_A_SWEEP, 0
    while ids and monotonic() < stop:
        batch, ids = ids[:_GAMES_AT_A_TIME], ids[_GAMES_AT_A_TIME:]
        try:
            count, left = _advance_together(site, batch)
        except Exception:
            # Nothing was saved. One by one, the fault stays with the game that has it.
            count, left = sum(advance(site, each, on_the_clock=True) for each in batch), []
        ids, advanced = left + ids, advanced + count
    return advanced


def _advance_together(site: Site, ids: list[int]) -> tuple[int, list[int]]:
    """One transaction. Returns how many it advanced, and those that it had no time for."""
    with site.db.write() as session:
        rows = session.scalars(_STILL_DUE, {"ids": ids, "now": site.now()}).all()
        stop = monotonic() + _SECONDS_A_BATCH
        for count, row in enumerate(rows, 1):
            _advance(held(site, session, row), on_the_clock=True)
            if monotonic() > stop:
                return count, [each.id for each in rows[count:]]
    return len(rows), []


def advance(site: Site, game_id: int, *, on_the_clock: bool = False) -> bool:
    """Call this after a change is committed, so that a fault in the rules cannot undo it.

    Only the clock ends a phase for lack of time, since only it knows of outages.
    """
    try:
        with site.db.write() as session:
            room = lock(site, session, game_id, wait=not on_the_clock)
            if room is None or not room.is_due:
                return False
            _advance(room, on_the_clock)
    except DBAPIError as error:
        # The database is at fault, not the game: the next sweep tries again.
        logger.warning("game %d was not advanced: %s", game_id, type(error.orig).__name__)
        return False
    except Exception as error:
        logger.exception("game %d raised an error and is paused", game_id)
        flag(site, game_id, error)
    return True


def _advance(room: Room, on_the_clock: bool) -> None:
    row, stop = room.row, monotonic() + _SECONDS_A_GAME
    if row.status == PAUSED and row.resume_at and row.resume_at <= room.now:
        resume(room)
        room.log("resume", msg("The game is resumed."))
    for move in range(_MOVES_AT_A_TIME):
        signals.reviewing.send(room)
        if row.status != RUNNING or row.pending or (move and monotonic() > stop):
            break
        if bot := next_bot(room):
            move_for(room, bot, bot.bot or "")
            continue
        timed_out = on_the_clock and row.deadline is not None and room.now >= row.deadline
        if not (timed_out or everyone_is_ready(room)):
            break
        if holds := [until for until in signals.holding.send(room) if until]:
            row.due_at = min(holds)
            return
        if timed_out and give_grace(room):
            break
        close_window(room, timed_out=timed_out)
    reschedule(room)


@signals.closing.connect
def _last_moves(room: Room, timed_out: bool) -> None:
    if room.window and not room.window.live:
        for seat in room.seats:
            if seat.bot and seat.awaited and seat.orders is None:
                move_for(room, seat, seat.bot)


def move_for(room: Room, seat: Seat, bot: str) -> None:
    """One decision of a bot. The seat is ready once the bot has no more to do."""
    window, number = room.window, room.row.window
    if window is None or not window.live:
        seat.orders = [order.to_data() for order in _decide(room, seat, bot, Mode.SEALED)]
        seat.ready, seat.revision = True, seat.revision + 1
        return
    played = False
    for action in _decide(room, seat, bot, Mode.LIVE):
        if room.row.window != number or room.row.pending:
            break
        if refusal(room.rules, room.match.state, seat.number, Mode.LIVE, action):
            break
        play_live(room, seat, action)
        played = True
    if not played:
        seat.ready = True


def _decide(room: Room, seat: Seat, bot: str, mode: Mode) -> list[Action]:
    try:
        return decide(bot, room.rules, room.match.state, seat.number, mode, Random())
    except Exception:
        logger.exception("the %s bot failed in game %d, and passes", bot, room.id)
        return []


def flag(site: Site, game_id: int, error: Exception) -> None:
    with locked(site, game_id) as room:
        if room.row.status == RUNNING:
            pause(room)
            # The error's text might hold a secret, so it goes to the operator's log alone.
            room.row.fault = type(error).__name__
            room.log("fault", msg("The game is paused by an error. No orders were lost."))
