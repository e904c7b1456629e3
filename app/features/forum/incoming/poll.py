"""Polls each linked thread and the bot's private messages. No game is locked during a fetch."""

import logging
from dataclasses import replace
from datetime import timedelta
from functools import partial

from sqlalchemy import update
from sqlalchemy.exc import DBAPIError

from app.features.forum.adapters.base import ForumError, MustWait, Stopped
from app.features.forum.budget import USUAL_PAUSE, Budget, OverBudget, Use
from app.features.forum.client import SECONDS, connect
from app.features.forum.incoming import after_end, full_mailbox, groups
from app.features.forum.incoming.dispatch import process_post, undo_post
from app.features.forum.incoming.fetch import Read, is_request_limit
from app.features.forum.incoming.final_read import record_failure, record_final_read
from app.features.forum.incoming.inbox import KEPT_FOR, Copy, shared_inbox
from app.features.forum.incoming.new_posts import new_and_deleted
from app.features.forum.incoming.plan import LAST_MOMENT, Plan, plan_of, usual_interval
from app.features.forum.incoming.post import Incoming
from app.features.forum.incoming.read_queue import bring_forward, for_each_due_game, rest
from app.features.forum.incoming.shown_links import renew_published, without_keys
from app.features.forum.members import link_of
from app.features.forum.models import THREAD, Link
from app.features.forum.outgoing.first_post import check_first_post
from app.features.forum.outgoing.open_orders import check_open_orders
from app.features.forum.queue import queue_report_if_due, warn_moderators
from app.i18n import msg
from app.server.play import BrokenGame, LoadedGame
from app.server.play.clock import change_game
from app.server.play.faults import guard_game
from app.server.play.loaded_game import lock_game, read_game
from app.server.play.postponing import with_long_work_outside
from app.server.site import Site

logger = logging.getLogger(__name__)

_LEASE = timedelta(minutes=3)
_WHILE_CLOSING, _LONGEST_WAIT = 15, 900


class _Unfinished(dict[int, Read]):
    """The reads that a request limit has cut short, by game."""


def read_forums(site: Site) -> None:
    """Read each due game whose forum has a free slot. Several runs may overlap."""
    for_each_due_game(site, read_forum)


def read_forum(site: Site, game_id: int) -> None:
    """Poll one game. If it cannot be loaded, back off and pause it."""
    with guard_game(site, game_id):
        try:
            if plan := _claim(site, game_id):
                _poll(site, plan)
        except BrokenGame:
            with lock_game(site, game_id) as game:
                if link := link_of(game):
                    link.failures += 1
                    _schedule(game, link, _backoff(site, link.failures))
            raise


def _poll(site: Site, plan: Plan) -> None:
    unfinished, link = site.part(_Unfinished), plan.link
    read, last = Read(plan, plan.fresh_after), unfinished.pop(link.game_id, None)
    if last and last.plan.stage == plan.stage and timedelta() <= plan.began - last.at < KEPT_FOR:
        is_cut_short = last.plan.link.read_at == link.read_at and last.answers
        read = last if is_cut_short else Read(plan, last.reread_after)
    known = len(read.answers)
    error = read_posts(site, read)
    if error and error.status == 429 and len(read.answers) > known:
        # It has got further, so nothing has failed.
        error = MustWait(error.wait or USUAL_PAUSE)
    if error is None:
        read.answers, read.copies = {}, {}
    if is_request_limit(error) if error else plan.is_whole and not read.is_complete:
        unfinished[link.game_id] = read
    if isinstance(error, OverBudget):
        rest(site, link, error.wait)
    _finish(site, read, error)


def read_posts(
    site: Site, read: Read, seconds: float = SECONDS, use: Use = Use.READ
) -> ForumError | None:
    link, budget = read.plan.link, Budget(site, read.plan.link, use)
    try:
        with connect(site, link, seconds, budget=budget) as (forum, bot):
            read.fetch_thread(forum)
            with shared_inbox(site, link, bot.id, seconds / 2) as inbox:
                read.fetch_conversations(forum, bot, inbox, budget)
            has_room = full_mailbox.make_room(site, forum, link)
        if not has_room:
            full_mailbox.warn(site, link.game_id)
        bring_forward(site, link, read.writers)
        thread = read.copies[THREAD]
        renew_published(site, link.game_id, thread.messages)
        found = read.copies | {THREAD: replace(thread, messages=without_keys(thread.messages))}
        _process_all(site, read.plan, bot.id, found)
        if forum.is_holding_back:
            return full_mailbox.HeldBack()
    except ForumError as error:
        return error
    except Exception:
        logger.exception("the forum of game %d was not read", link.game_id)
        return ForumError(msg("Something went wrong on the server."))
    return None


def _claim(site: Site, game_id: int) -> Plan | None:
    now = site.now()
    mine = update(Link).where(Link.game_id == game_id, Link.read_due <= now)
    with site.db.write() as session:
        if not session.scalar(mine.values(read_due=now + _LEASE).returning(Link.game_id)):
            return None
    with read_game(site, game_id) as game:
        link = link_of(game)
        return plan_of(game, link, now) if link else None


def _process_all(site: Site, plan: Plan, bot_id: str, found: dict[str, Copy]) -> None:
    """Use one transaction per post, so that an error in one does not stop the others."""
    game_id = plan.link.game_id
    readers = {place: each.readers for place, each in found.items() if each.readers}
    with read_game(site, game_id) as game:
        posts, gone = new_and_deleted(game, plan, bot_id, found)
        must_move = groups.has_unsuited(game, readers)
    if must_move:
        with lock_game(site, game_id) as game:
            if (link := link_of(game)) and link.token == plan.link.token:
                groups.replace_unsuited(game, link, readers)
    changes: list[Incoming | tuple[str, str]] = [*gone, *posts]

    def process(change: Incoming | tuple[str, str]) -> bool:
        with lock_game(site, game_id) as game:
            link = link_of(game)
            if link is None or link.token != plan.link.token:
                return False
            if not isinstance(change, Incoming):
                undo_post(game, link, *change, found[change[0]].at)
            elif groups.screen(game, link, change, readers.get(change.place)):
                process_post(game, link, change)
        return True

    for change in changes:
        try:
            if not with_long_work_outside(partial(process, change)):
                return
        except (DBAPIError, BrokenGame):
            raise
        except Exception:
            logger.exception("a post in game %d raised an error", game_id)


def _finish(site: Site, read: Read, error: ForumError | None) -> None:
    plan = read.plan
    with change_game(site, plan.link.game_id) as game:
        link = link_of(game)
        if link is None or link.token != plan.link.token:
            return
        queue_report_if_due(game, link)
        # Bots and moderators change orders too, and no signal tells of that.
        check_open_orders(game, link)
        seconds = usual_interval(site)
        if isinstance(error, MustWait):
            seconds = error.wait
            link.read_at = read.at if isinstance(error, full_mailbox.HeldBack) else link.read_at
        elif error:
            is_news = isinstance(error, Stopped) and link.error != error.reason.to_data()
            link.failures, link.error = link.failures + 1, error.reason.to_data()
            link.quiet_until = game.now + timedelta(seconds=error.wait)
            if is_news:
                warn_moderators(game, error.reason)
            record_failure(game, link, is_told=isinstance(error, Stopped))
            backoff = _backoff(site, link.failures)
            seconds = min(seconds, _WHILE_CLOSING) if link.closing_at else backoff
        else:
            seconds = _record_success(game, link, read)
        _schedule(game, link, seconds)
        if isinstance(error, OverBudget):
            # It keeps its turn. The queue passes over this forum until there is room.
            link.read_due = link.read_at or link.active_since


def _record_success(game: LoadedGame, link: Link, read: Read) -> float:
    """Return the seconds until the next read."""
    plan = read.plan
    link.failures, link.error, link.read_at = 0, None, read.at
    check_first_post(game, link)
    if read.is_complete:
        link.reread_at = plan.began if plan.is_whole else link.reread_at
        record_final_read(game, link, plan.link.closing_at)
    is_new_wait = read.is_complete or link.closing_at != plan.link.closing_at
    if link.closing_at and not link.may_close and is_new_wait:
        return 0
    return max(plan.interval - (game.now - plan.began).total_seconds(), plan.interval / 2)


def _backoff(site: Site, failures: int) -> float:
    """Return the seconds between polls, doubled for each failure after the first."""
    usual = usual_interval(site)
    return min(usual * 2.0 ** min(failures - 1, 10), max(usual, _LONGEST_WAIT))


def _schedule(game: LoadedGame, link: Link, seconds: float) -> None:
    due, deadline = game.now + timedelta(seconds=seconds), game.row.deadline
    if deadline and game.now < deadline - LAST_MOMENT:
        due = min(due, deadline - LAST_MOMENT)
    link.read_due = after_end.next_read(game, due) if after_end.is_over(game) else due
