"""Decides what one read of a game's forum must cover, and how often reads are made."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import Field
from sqlalchemy import select

from app.features.forum.adapters import API_FORUMS
from app.features.forum.client import CLOCK_SLACK
from app.features.forum.members import members_of
from app.features.forum.models import THREAD, Contact, Link, Member, ProcessedPost
from app.server.play import LoadedGame
from app.server.site import Site
from app.settings import Environment

LAST_MOMENT = timedelta(seconds=10)
"""A poll this long before the deadline catches edits and deletions that have no timestamp."""
_REREAD_EVERY, _POLLS_PER_REREAD = timedelta(minutes=10), 10
_SHARE_OF_POLLS, _REQUESTS_FOR_INBOX, _LONGEST_SHARED = 1 / 3, 2, 30
_LONGEST_LAG = timedelta(hours=1)


class ForumSettings(Environment):
    forum_poll_seconds: float = Field(60, ge=1, le=3600)


@dataclass(frozen=True, slots=True)
class Plan:
    link: Link
    began: datetime
    stage: tuple[object, ...]
    """An interrupted read goes on only while this stays the same."""
    since: datetime
    is_whole: bool
    """Whether `since` goes back to the start of the phase."""
    new_since: datetime
    """Older messages were there at the last read."""
    others_since: datetime
    """The same for all games of the bot, which share what this read fetches."""
    fresh_after: datetime
    """What another game fetched after this time need not be fetched again."""
    conversations: list[str]
    rereads: list[str]
    """Conversations to check for edits, deletions, leavers and newcomers."""
    interval: float
    """The seconds until the next read."""


def usual_interval(site: Site) -> float:
    return site.part(ForumSettings).forum_poll_seconds


def plan_of(game: LoadedGame, link: Link, now: datetime, *, is_last: bool = False) -> Plan | None:
    """`is_last` means that the phase ends after this read."""
    if link.active_since is None:
        return None
    game.check()
    deadline, read_at = game.row.deadline, link.read_at or link.active_since
    interval, others_read_at = _pace(game, link)
    last_moment = deadline - LAST_MOMENT if deadline and now >= deadline - LAST_MOMENT else None
    shared_for = timedelta(seconds=0 if is_last else min(interval / 2, _LONGEST_SHARED))
    fresh_after = max(filter(None, (now - shared_for, read_at, link.closing_at, last_moment)))
    is_last |= link.closing_at is not None or last_moment is not None
    every = max(_REREAD_EVERY, timedelta(seconds=interval * _POLLS_PER_REREAD))
    if interval <= usual_interval(game.site):
        every = _REREAD_EVERY
    is_routine = now - (link.reread_at or link.active_since) >= every
    is_whole = is_last or is_routine
    since = min(read_at, max(link.opened_at, link.active_since)) if is_whole else read_at
    members = [member for _, member in members_of(game)]
    contacts = game.session.scalars(select(Contact).filter_by(game_id=game.id)).all()
    people: list[Member | Contact] = [*members, *contacts]
    rereads = _places_of(game, [each.user_id for each in people], since - CLOCK_SLACK)
    if is_routine and not is_last:
        rereads += [member.conversation for member in members if member.conversation]
    is_overdue = deadline is not None and now >= deadline
    return Plan(
        link=link,
        began=now,
        stage=(link.token, game.row.window, link.closing_at, last_moment, is_overdue),
        since=since - CLOCK_SLACK,
        is_whole=is_whole,
        new_since=read_at - CLOCK_SLACK,
        others_since=min(read_at, max(others_read_at or now, now - _LONGEST_LAG)) - CLOCK_SLACK,
        fresh_after=fresh_after,
        conversations=[each.conversation for each in people if each.conversation],
        rereads=[] if API_FORUMS[link.kind].keeps_messages else list(dict.fromkeys(rereads)),
        interval=interval,
    )


def _pace(game: LoadedGame, link: Link) -> tuple[float, datetime | None]:
    """Return the seconds between reads, and the oldest last read among the bot's games."""
    adapter = API_FORUMS[link.kind]
    query = select(Link.bot_id, Link.read_at).where(Link.base == link.base)
    query = query.where(Link.read_due.is_not(None))
    if adapter.limits_each_bot:
        query = query.where(Link.bot_id == link.bot_id)
    rows = game.session.execute(query).all()
    needed = (
        60 * (len(rows) + _REQUESTS_FOR_INBOX) / (adapter.requests_per_minute * _SHARE_OF_POLLS)
    )
    times = (at for bot_id, at in rows if at and bot_id == link.bot_id)
    return max(usual_interval(game.site), needed), min(times, default=None)


def _places_of(game: LoadedGame, user_ids: list[str | None], since: datetime) -> list[str]:
    """The conversations in which the game has read a message from one of these users."""
    query = select(ProcessedPost.place).filter_by(game_id=game.id).distinct()
    query = query.where(ProcessedPost.at >= since, ProcessedPost.user_id.in_(user_ids))
    return sorted(game.session.scalars(query.where(ProcessedPost.place != THREAD)))
