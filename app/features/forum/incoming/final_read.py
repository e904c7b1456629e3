"""Delays the end of a phase, for a limited time, until its thread has been read once more."""

from datetime import datetime, timedelta

from app.features.forum.members import link_of, linked_members, members_of
from app.features.forum.models import Link
from app.features.forum.queue import warn_moderators
from app.features.notifications.clock_text import moment_text
from app.i18n import msg
from app.server.play import RUNNING, LoadedGame
from app.server.play.deadlines import everyone_is_ready, reschedule

_LEAST_WAIT = timedelta(minutes=2)
_LONGEST_OVERTIME, _RECHECK = timedelta(minutes=15), timedelta(seconds=15)
_FAILURES_BEFORE_NOTICE = 4


def wait_for_final_read(game: LoadedGame) -> datetime | None:
    link = link_of(game)
    if link is None or link.active_since is None or not _needs_a_read(game, link):
        return None
    deadline = game.row.deadline
    if link.closing_at is None or (deadline and link.closing_at < deadline <= game.now):
        link.closing_at, link.may_close, link.told_of_wait = game.now, False, False
        link.read_due = None if link.is_pasted else game.now
        if link.is_pasted:
            warn_moderators(game, msg("The phase is waiting for the forum's last orders."))
    if link.may_close:
        return None
    if game.now < (until := waits_until(link)):
        return until
    if _is_untried(game, link) and game.now < until + _LONGEST_OVERTIME:
        return game.now + _RECHECK
    warn_moderators(game, msg("The phase closed without a last read of the forum."), log=True)
    return None


def _is_untried(game: LoadedGame, link: Link) -> bool:
    """Whether only this server has kept the read from happening, by a queue or a restart."""
    is_quiet = link.quiet_until is not None and link.quiet_until > game.now
    return not (link.is_pasted or link.told_of_wait or is_quiet)


def _needs_a_read(game: LoadedGame, link: Link) -> bool:
    if link.is_pasted:
        has_humans = any(seat.awaited for seat, _ in linked_members(game))
        return bool(link.wait_minutes) and is_overdue(game) and has_humans
    is_for_bots = all(seat.bot and not seat.away for seat in game.seats if seat.awaited)
    # A member who is not linked yet may just have posted their code, and then orders.
    return not is_for_bots and bool(members_of(game))


def waits_until(link: Link) -> datetime:
    wait, since = timedelta(minutes=link.wait_minutes), link.closing_at or link.opened_at
    return since + (wait if link.is_pasted else max(wait, _LEAST_WAIT))


def is_overdue(game: LoadedGame) -> bool:
    return game.row.deadline is not None and game.now >= game.row.deadline


def stop_waiting(link: Link) -> None:
    link.closing_at, link.may_close, link.told_of_wait = None, False, False


def _still_closes(game: LoadedGame, link: Link) -> bool:
    """An extension, a pause or a player who is no longer ready ends the wait."""
    if game.row.status != RUNNING or not (is_overdue(game) or everyone_is_ready(game)):
        stop_waiting(link)
    return link.closing_at is not None


def record_final_read(game: LoadedGame, link: Link, closing_at: datetime | None) -> None:
    """`closing_at` is the link's value from when the read began."""
    if _still_closes(game, link) and link.closing_at == closing_at:
        link.may_close = True
        reschedule(game)


def record_failure(game: LoadedGame, link: Link, *, is_told: bool) -> None:
    """`is_told` means that the moderators already know the reason."""
    if _still_closes(game, link) and not link.told_of_wait:
        link.told_of_wait = True
        time = moment_text(game, waits_until(link))
        notice = msg("The forum cannot be read. The phase waits until {time}.", time=time)
        warn_moderators(game, notice, log=True)
    elif link.failures == _FAILURES_BEFORE_NOTICE and link.error and not is_told:
        warn_moderators(game, msg("The forum cannot be read. {reason}", reason=link.error))
