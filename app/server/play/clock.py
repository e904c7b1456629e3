"""The game clock: advances due games by letting bots order and closing windows."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from time import monotonic

from sqlalchemy import bindparam, select

from app.bots import decide
from app.engine import Action, Mode
from app.i18n import msg
from app.orders import refusal
from app.referee.inputs import Close
from app.server.db import UNAVAILABLE
from app.server.play import signals
from app.server.play.deadlines import everyone_is_ready, give_grace, next_bot, reschedule, resume
from app.server.play.faults import guard_game
from app.server.play.loaded_game import FREE_GAMES, LoadedGame, from_locked_row, lock, lock_game
from app.server.play.models import PAUSED, RUNNING, GameRow, Seat
from app.server.play.player_orders import play_live
from app.server.play.steps import play
from app.server.site import Site

logger = logging.getLogger(__name__)

# Limits, so that neither an all-bot game nor many due games can stall the clock.
_MOVES_PER_ADVANCE = 60
_SECONDS_A_GAME = 1.5
_SECONDS_A_SWEEP = 20
_BATCH_SIZE = 25
_SECONDS_A_BATCH = 0.25

_DUE = GameRow.due_at <= bindparam("now")
_DUE_IDS = select(GameRow.id).where(_DUE).order_by(GameRow.due_at)
_STILL_DUE = FREE_GAMES.where(_DUE).order_by(GameRow.due_at)


def sweep(site: Site) -> int:
    """Advance the due games, and return how many. Any number of processes may sweep."""
    ids = [row.id for row in site.db.rows(_DUE_IDS, now=site.now())]
    stop, advanced = monotonic() + _SECONDS_A_SWEEP, 0
    while ids and monotonic() < stop:
        batch, ids = ids[:_BATCH_SIZE], ids[_BATCH_SIZE:]
        try:
            count, left = _advance_batch(site, batch)
        except Exception:
            # Nothing was saved. Retrying one by one finds the game at fault.
            logger.warning("a batch of %d due games failed; retrying each alone", len(batch))
            count, left = sum(advance(site, each, on_the_clock=True) for each in batch), []
        ids, advanced = left + ids, advanced + count
    return advanced


def _advance_batch(site: Site, ids: list[int]) -> tuple[int, list[int]]:
    """Advance games in one transaction. Return the count, and the ids that it had no time for."""
    with site.db.write() as session:
        rows = session.scalars(_STILL_DUE, {"ids": ids, "now": site.now()}).all()
        stop = monotonic() + _SECONDS_A_BATCH
        for count, row in enumerate(rows, 1):
            _advance(from_locked_row(site, session, row), on_the_clock=True)
            if monotonic() > stop:
                return count, [each.id for each in rows[count:]]
    return len(rows), []


@contextmanager
def change_game(site: Site, game_id: int) -> Iterator[LoadedGame]:
    """Lock a game, commit the block's changes, and then advance the game if they made it due.

    Advancing is a transaction of its own, so that an error in the rules cannot undo the change.
    """
    with lock_game(site, game_id) as game:
        yield game
        is_due = game.is_due
    if is_due:
        advance(site, game_id)


def advance(site: Site, game_id: int, *, on_the_clock: bool = False) -> bool:
    """Let bots move and close finished windows. Return whether the game was due.

    A window times out only with `on_the_clock`, because only the worker credits outages first.
    """
    try:
        with guard_game(site, game_id), site.db.write() as session:
            game = lock(site, session, game_id, wait=not on_the_clock)
            if game is None or not game.is_due:
                return False
            _advance(game, on_the_clock)
    except UNAVAILABLE as error:
        # The next sweep tries again.
        logger.warning("game %d was not advanced: %s", game_id, type(error).__name__)
        return False
    return True


def _advance(game: LoadedGame, on_the_clock: bool) -> None:
    row, stop = game.row, monotonic() + _SECONDS_A_GAME
    if row.status == PAUSED and row.resume_at and row.resume_at <= game.now:
        resume(game)
        game.log("resume", msg("The game is resumed."))
    for move in range(_MOVES_PER_ADVANCE):
        signals.between_steps.send(game)
        if row.status != RUNNING or row.pending or (move and monotonic() > stop):
            break
        if bot := next_bot(game):
            move_for(game, bot, bot.bot or "")
            continue
        timed_out = on_the_clock and row.deadline is not None and game.now >= row.deadline
        if not (timed_out or everyone_is_ready(game)):
            break
        if delays := [until for until in signals.delay_close.send(game) if until]:
            row.due_at = min(delays)
            return
        if timed_out and give_grace(game):
            break
        close_window(game, timed_out=timed_out)
    reschedule(game)


def close_window(game: LoadedGame, *, timed_out: bool = False) -> None:
    """Close the window with the saved orders. Bots that have not ordered yet do so first."""
    if game.window and not (game.window.live or game.is_sandbox or game.is_practice):
        for seat in game.seats:
            if seat.bot and seat.awaited and seat.orders is None:
                move_for(game, seat, seat.bot)
    signals.before_close.send(game, timed_out)
    play(game, Close({seat.number: game.orders_of(seat) for seat in game.seats if seat.orders}))


def move_for(game: LoadedGame, seat: Seat, bot: str) -> None:
    """Play one decision of a bot, and mark the seat ready once the bot has no more to do."""
    window, number = game.window, game.row.window
    if window is None or not window.live:
        seat.orders = [order.to_data() for order in _decide(game, seat, bot, Mode.SEALED)]
        seat.ready, seat.revision = True, seat.revision + 1
        return
    played = False
    for action in _decide(game, seat, bot, Mode.LIVE):
        if game.row.window != number or game.row.pending:
            break
        if refusal(game.rules, game.match.state, seat.number, Mode.LIVE, action):
            break
        play_live(game, seat, action)
        played = True
    if not played:
        seat.ready = True


def _decide(game: LoadedGame, seat: Seat, bot: str, mode: Mode) -> list[Action]:
    try:
        return decide(bot, game.rules, game.match.state, seat.number, mode, Random())
    except Exception:
        logger.exception("the %s bot failed in game %d, and passes", bot, game.id)
        return []
