"""Polls each linked thread and the bot's private messages. No game is locked during a fetch."""

import logging
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial

from pydantic import Field
from sqlalchemy import select, update
from sqlalchemy.exc import DBAPIError

from app.features.forum.adapters import API_FORUMS
from app.features.forum.adapters.base import ApiForum, ForumError, ForumMessage, MustWait, Stopped
from app.features.forum.client import CLOCK_SLACK, SECONDS, connect
from app.features.forum.commands import parse_post
from app.features.forum.incoming import after_end, full_mailbox, groups
from app.features.forum.incoming.dispatch import process_post, undo_post
from app.features.forum.incoming.final_read import record_failure, record_final_read
from app.features.forum.incoming.post import Incoming
from app.features.forum.incoming.read_queue import for_each_due_game
from app.features.forum.incoming.shown_links import renew_published, without_keys
from app.features.forum.members import link_of, members_of
from app.features.forum.models import THREAD, Contact, Link, ProcessedPost
from app.features.forum.outgoing.first_post import check_first_post
from app.features.forum.outgoing.open_orders import check_open_orders
from app.features.forum.queue import queue_report_if_due, warn_moderators
from app.features.forum.requests.intake import concerns_bot
from app.i18n import msg
from app.server.play import BrokenGame, LoadedGame
from app.server.play.clock import change_game
from app.server.play.faults import guard_game
from app.server.play.loaded_game import lock_game, read_game
from app.server.play.postponing import with_long_work_outside
from app.server.site import Site
from app.settings import Environment

logger = logging.getLogger(__name__)

_LEASE = timedelta(minutes=3)
_REREAD_EVERY = timedelta(minutes=10)
_LAST_MOMENT = timedelta(seconds=10)
"""A poll this long before the deadline catches edits and deletions that have no timestamp."""
_DOUBT = timedelta(minutes=1)
_WHILE_CLOSING, _LONGEST_WAIT = 15, 900


class ForumSettings(Environment):
    forum_poll_seconds: float = Field(60, ge=1, le=3600)


@dataclass(frozen=True, slots=True)
class Plan:
    link: Link
    began: datetime
    since: datetime
    is_whole: bool
    """Whether to read back to the start of the phase."""
    conversations: list[str]
    checked: list[str]
    """Conversations to check for leavers and newcomers, even if nobody has written there."""


def read_forums(site: Site) -> None:
    """Read each due game whose forum has a free slot. Several runs may overlap."""
    for_each_due_game(site, read_forum)


def read_forum(site: Site, game_id: int) -> None:
    """Poll one game. If it cannot be loaded, back off and pause it."""
    with guard_game(site, game_id):
        try:
            if plan := _claim(site, game_id):
                _finish(site, plan, read_posts(site, plan))
        except BrokenGame:
            with lock_game(site, game_id) as game:
                if link := link_of(game):
                    link.failures += 1
                    _schedule(game, link, _interval(site, link.failures))
            raise


def read_posts(site: Site, plan: Plan, seconds: float = SECONDS) -> ForumError | None:
    try:
        with connect(site, plan.link, seconds) as (forum, bot):
            found = _fetch(forum, plan)
            readers = groups.readers_of(forum, bot.id, [*found, *plan.checked], found)
            has_room = full_mailbox.make_room(site, forum, plan.link)
        if not has_room:
            full_mailbox.warn(site, plan.link.game_id)
        renew_published(site, plan.link.game_id, found[THREAD])
        found = {place: without_keys(messages) for place, messages in found.items()}
        _process_all(site, plan, bot.id, found, readers)
        if forum.is_holding_back:
            return full_mailbox.HeldBack()
    except ForumError as error:
        return error
    except Exception:
        logger.exception("the forum of game %d was not read", plan.link.game_id)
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


def plan_of(game: LoadedGame, link: Link, now: datetime, *, is_last: bool = False) -> Plan | None:
    """`is_last` means that the phase ends after this read."""
    if link.active_since is None:
        return None
    game.check()
    deadline, since = game.row.deadline, link.read_at or link.active_since
    is_last |= link.closing_at is not None
    is_last |= deadline is not None and now >= deadline - _LAST_MOMENT
    is_routine = now - (link.reread_at or link.active_since) >= _REREAD_EVERY
    if is_whole := is_last or is_routine:
        since = min(since, max(link.opened_at, link.active_since))
    members = [member for _, member in members_of(game)]
    contacts = game.session.scalars(select(Contact.conversation).filter_by(game_id=game.id))
    own = [member.conversation for member in members if member.conversation]
    known = [*own, *filter(None, contacts)]
    checked = own if is_routine and not is_last else []
    return Plan(link, now, since - CLOCK_SLACK, is_whole, known, checked)


def _fetch(forum: ApiForum, plan: Plan) -> dict[str, list[ForumMessage]]:
    """Read the thread and the conversations, skipping any that the bot may not read."""
    found = {THREAD: forum.read(None, plan.since)}
    try:
        listed = forum.conversations(plan.since)
    except ForumError as error:
        if error.status != 403 or plan.conversations:
            raise
        listed = []
    for place in dict.fromkeys(plan.conversations if listed is None else listed):
        try:
            found[place] = forum.read(place, plan.since)
        except ForumError as error:
            if error.status not in (403, 404):
                raise
    return found


def _process_all(
    site: Site,
    plan: Plan,
    bot_id: str,
    found: dict[str, list[ForumMessage]],
    readers: dict[str, groups.Readers],
) -> None:
    """Use one transaction per post, so that an error in one does not stop the others."""
    game_id = plan.link.game_id
    with read_game(site, game_id) as game:
        posts, gone = _changes(game, plan, bot_id, found)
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
                undo_post(game, link, *change, plan.began)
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


def _changes(
    game: LoadedGame, plan: Plan, bot_id: str, found: dict[str, list[ForumMessage]]
) -> tuple[list[Incoming], list[tuple[str, str]]]:
    """Return the new and edited posts, oldest first, and the keys of deleted ones."""
    start = (plan.link.active_since or plan.began).replace(microsecond=0)
    fresh = [(p, _dated(game, s)) for p, posts in found.items() for s in posts if s.at >= start]
    oldest = min((message.at for _, message in fresh), default=plan.since)
    query = select(ProcessedPost).where(
        ProcessedPost.game_id == game.id, ProcessedPost.at >= min(oldest, plan.since)
    )
    processed = {(each.place, each.post_id): each for each in game.session.scalars(query)}
    posts = []
    for place, message in sorted(fresh, key=lambda pair: pair[1].position):
        if message.author.id in (bot_id, "0"):
            continue
        ask = parse_post(message.text, game.rules.actions, private=place != THREAD)
        post, known = Incoming(place, message, ask, plan.began), processed.get((place, message.id))
        is_new = not known and (ask or concerns_bot(game, plan.link, place, message))
        if is_new or (known and post.differs_from(known)):
            posts.append(post)
    present = {(place, message.id) for place, message in fresh}
    # An empty result proves no deletion: the bot may have lost a permission.
    gone = [
        key
        for key, each in processed.items()
        if each.undo and each.at >= plan.since and found.get(each.place) and key not in present
    ]
    is_kept = API_FORUMS[plan.link.kind].keeps_messages
    return posts, [key for key in gone if key[0] == THREAD or not is_kept]


def _dated(game: LoadedGame, message: ForumMessage) -> ForumMessage:
    """If the forum cannot tell on which side of the deadline it was sent, it was in time."""
    deadline, earliest = game.row.deadline, message.earliest
    if deadline and earliest and earliest < deadline <= message.at < deadline + _DOUBT:
        return replace(message, at=max(earliest, deadline - timedelta(seconds=1)))
    return message


def _finish(site: Site, plan: Plan, error: ForumError | None) -> None:
    with change_game(site, plan.link.game_id) as game:
        link = link_of(game)
        if link is None or link.token != plan.link.token:
            return
        queue_report_if_due(game, link)
        # Bots and moderators change orders too, and no signal tells of that.
        check_open_orders(game, link)
        seconds = _interval(site)
        if isinstance(error, MustWait):
            seconds = error.wait
            link.read_at = plan.began if isinstance(error, full_mailbox.HeldBack) else link.read_at
        elif error:
            is_news = isinstance(error, Stopped) and link.error != error.reason.to_data()
            link.failures, link.error = link.failures + 1, error.reason.to_data()
            link.quiet_until = game.now + timedelta(seconds=error.wait)
            if is_news:
                warn_moderators(game, error.reason)
            record_failure(game, link, is_told=isinstance(error, Stopped))
            backoff = _interval(site, link.failures)
            seconds = min(seconds, _WHILE_CLOSING) if link.closing_at else backoff
        else:
            link.failures, link.error, link.read_at = 0, None, plan.began
            link.reread_at = plan.began if plan.is_whole else link.reread_at
            check_first_post(game, link)
            record_final_read(game, link, plan.link.closing_at)
            seconds = 0 if link.closing_at and not link.may_close else seconds
        _schedule(game, link, seconds)


def _interval(site: Site, failures: int = 1) -> float:
    """Return the seconds between polls, doubled for each failure after the first."""
    usual = site.part(ForumSettings).forum_poll_seconds
    return min(usual * 2.0 ** min(failures - 1, 10), max(usual, _LONGEST_WAIT))


def _schedule(game: LoadedGame, link: Link, seconds: float) -> None:
    due, deadline = game.now + timedelta(seconds=seconds), game.row.deadline
    if deadline and game.now < deadline - _LAST_MOMENT:
        due = min(due, deadline - _LAST_MOMENT)
    link.read_due = after_end.next_read(game, due) if after_end.is_over(game) else due
