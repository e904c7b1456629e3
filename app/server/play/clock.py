"""The game clock: advances due games by letting bots order and closing windows."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from time import monotonic

from sqlalchemy import bindparam, select

from app.bots import EXPERT
from app.i18n import msg
from app.problems import NotFound
from app.referee.inputs import Close
from app.server.db import UNAVAILABLE
from app.server.limits.long_work import long_work
from app.server.play import signals
from app.server.play.bot_moves import ExpertPlaces, Question, awaited_expert, carry_out, move_for
from app.server.play.deadlines import everyone_is_ready, give_grace, next_bot, reschedule, resume
from app.server.play.faults import guard_game
from app.server.play.loaded_game import (
    FREE_GAMES,
    LoadedGame,
    from_locked_row,
    lock,
    lock_game,
    read_game,
)
from app.server.play.long_closes import LongClose, long_closes, with_long_close_outside
from app.server.play.models import PAUSED, RUNNING, GameRow
from app.server.play.outages import has_timed_out
from app.server.play.postponing import postponing
from app.server.play.steps import play
from app.server.site import Site

logger = logging.getLogger(__name__)

# Limits, so that neither an all-bot game nor many due games can stall the clock.
_MOVES_PER_ADVANCE = 60
_SECONDS_A_GAME = 1.5
_SECONDS_A_SWEEP = 20
_SECONDS_FOR_EXPERTS = 3
_BATCH_SIZE = 25
_SECONDS_A_BATCH = 0.25

_DUE = GameRow.due_at <= bindparam("now")
_DUE_IDS = select(GameRow.id).where(_DUE).order_by(GameRow.due_at)
_STILL_DUE = FREE_GAMES.where(_DUE).order_by(GameRow.due_at)


class _SlowGames:
    """The due games that this process has set aside, because they would hold up the others."""

    def __init__(self) -> None:
        self.long: dict[int, None] = {}
        self.with_experts: set[int] = set()


def sweep(site: Site) -> int:
    """Advance the due games, and return how many. Any number of processes may sweep.

    The worker runs the three parts in a thread each.
    """
    advanced = advance_due_games(site) + advance_long_games(site)
    consult_waiting_experts(site)
    return advanced


def advance_due_games(site: Site) -> int:
    slow = site.part(_SlowGames)
    ids = [row.id for row in site.db.rows(_DUE_IDS, now=site.now()) if row.id not in slow.long]
    stop, advanced = monotonic() + _SECONDS_A_SWEEP, 0
    while ids and monotonic() < stop:
        batch, ids = ids[:_BATCH_SIZE], ids[_BATCH_SIZE:]
        try:
            with long_closes(postponed=True):
                count, left = _advance_batch(site, batch, slow.with_experts)
        except LongClose as close:
            slow.long[close.game.id] = None
            count, left = 0, [each for each in batch if each != close.game.id]
        except Exception:
            if site.db.failed_within(1):
                raise
            # Nothing was saved. Retrying one by one finds the game at fault.
            logger.warning("a batch of %d due games failed; retrying each alone", len(batch))
            count, left = sum(advance(site, each, on_the_clock=True) for each in batch), []
        ids, advanced = left + ids, advanced + count
    return advanced


def advance_long_games(site: Site) -> int:
    long, stop, advanced = site.part(_SlowGames).long, monotonic() + _SECONDS_A_SWEEP, 0
    for game_id in list(long):
        if monotonic() < stop:
            try:
                advanced += advance(site, game_id, on_the_clock=True)
            finally:
                long.pop(game_id, None)
    return advanced


def consult_waiting_experts(site: Site) -> None:
    """In no fixed order, so that no game is always left out."""
    waiting, stop = site.part(_SlowGames).with_experts, monotonic() + _SECONDS_FOR_EXPERTS
    ids = list(waiting)
    for game_id in Random().sample(ids, len(ids)):
        waiting.discard(game_id)
        if monotonic() < stop:
            _consult_experts(site, game_id, on_the_clock=True)


def _advance_batch(site: Site, ids: list[int], with_experts: set[int]) -> tuple[int, list[int]]:
    """Advance games in one transaction. Return the count, and the ids that it had no time for.

    The games that then wait for an expert are added to `with_experts`.
    """
    with site.db.write() as session:
        rows = session.scalars(_STILL_DUE, {"ids": ids, "now": site.now()}).all()
        stop = monotonic() + _SECONDS_A_BATCH
        for count, row in enumerate(rows, 1):
            game = from_locked_row(site, session, row)
            _advance(game, on_the_clock=True)
            if awaited_expert(game):
                with_experts.add(row.id)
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
        # The change is committed, so nothing may make its caller run it again.
        with postponing(None), long_closes(postponed=False):
            advance(site, game_id)


def advance(site: Site, game_id: int, *, on_the_clock: bool = False) -> bool:
    """Let bots move and close finished windows. Return whether the game was due.

    A window times out only with `on_the_clock`, because only the worker credits outages first.
    """
    was_due, needs_expert = True, False

    def transaction() -> tuple[bool, bool]:
        with site.db.write() as session:
            game = lock(site, session, game_id, wait=not on_the_clock)
            if game is None or not game.is_due:
                return False, False
            _advance(game, on_the_clock)
            return True, awaited_expert(game) is not None

    try:
        with guard_game(site, game_id):
            was_due, needs_expert = with_long_close_outside(transaction)
    except UNAVAILABLE as error:
        # The next sweep tries again.
        logger.warning("game %d was not advanced: %s", game_id, type(error).__name__)
        return False
    if needs_expert:
        _consult_experts(site, game_id, on_the_clock)
    return was_due


def _consult_experts(site: Site, game_id: int, on_the_clock: bool) -> None:
    """Let experts decide from snapshots, and save each decision only if it still applies.

    If there is no place or time for them, the game stays due for the next sweep.
    """
    stop = monotonic() + _SECONDS_A_GAME
    try:
        with site.part(ExpertPlaces).taken(game_id) as has_place, guard_game(site, game_id):
            for _ in range(_MOVES_PER_ADVANCE if has_place else 0):
                if not _consult_expert(site, game_id, on_the_clock) or monotonic() > stop:
                    break
    except UNAVAILABLE as error:
        logger.warning("game %d was not advanced: %s", game_id, type(error).__name__)


def _consult_expert(site: Site, game_id: int, on_the_clock: bool) -> bool:
    """Return whether the game may need another decision."""
    try:
        with read_game(site, game_id) as game:
            if (seat := awaited_expert(game)) is None:
                return False
            question = Question.of(game, seat)
            seed = f"expert:{game.row.secret}:{question.window}:{question.seat}"
        with long_work():
            actions = question.answer(EXPERT, Random(seed))
        with lock_game(site, game_id) as game:
            if question.is_open(game):
                carry_out(game, game.seats[question.seat], actions)
                _advance(game, on_the_clock)
    except NotFound:  # A practice game can be deleted at any time.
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
            if bot.bot == EXPERT:
                break
            move_for(game, bot, bot.bot or "")
            continue
        timed_out = on_the_clock and has_timed_out(game)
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
