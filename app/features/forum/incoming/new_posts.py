"""Compares what a read has fetched with what the game has already handled."""

from dataclasses import replace
from datetime import datetime, timedelta

from sqlalchemy import select

from app.features.forum.adapters import API_FORUMS
from app.features.forum.adapters.base import ForumMessage
from app.features.forum.commands import CODE, has_marker, has_orders, parse_post
from app.features.forum.incoming.inbox import Copy
from app.features.forum.incoming.plan import Plan
from app.features.forum.incoming.post import Incoming
from app.features.forum.members import members_of
from app.features.forum.models import THREAD, Link, Member, ProcessedPost
from app.features.forum.requests.intake import concerns_bot
from app.features.forum.requests.message_records import read_elsewhere
from app.server.play import RUNNING, GameRow, LoadedGame

_DOUBT = timedelta(minutes=1)
_LEFT_FOR = timedelta(minutes=4)
"""Less than `CLOCK_SLACK`, so that the next read sees the message again."""


def new_and_deleted(
    game: LoadedGame, plan: Plan, bot_id: str, found: dict[str, Copy]
) -> tuple[list[Incoming], list[tuple[str, str]]]:
    """Return the new and edited posts, oldest first, and the keys of deleted ones."""
    start = (plan.link.active_since or plan.began).replace(microsecond=0)
    fresh = [(p, _dated(game, s)) for p, c in found.items() for s in c.messages if s.at >= start]
    oldest = min((message.at for _, message in fresh), default=plan.since)
    query = select(ProcessedPost).where(
        ProcessedPost.game_id == game.id, ProcessedPost.at >= min(oldest, plan.since)
    )
    processed = {(each.place, each.post_id): each for each in game.session.scalars(query)}
    posts, taken = [], _of_other_games(game, plan, fresh, oldest) - processed.keys()
    for place, message in sorted(fresh, key=lambda pair: pair[1].position):
        if message.author.id in (bot_id, "0") or message.is_blank or (place, message.id) in taken:
            continue
        ask = parse_post(message.text, game.rules.actions, private=place != THREAD)
        post = Incoming(place, message, ask, found[place].at)
        known = processed.get((place, message.id))
        is_new = not known and (ask or concerns_bot(game, plan.link, place, message))
        if is_new or (known and post.differs_from(known)):
            posts.append(post)
    present = {(place, message.id) for place, message in fresh}
    # An empty result proves no deletion: the bot may have lost a permission.
    gone = [
        key
        for key, each in processed.items()
        if each.undo and key not in present and (copy := found.get(each.place)) and copy.messages
        if each.at >= max(plan.since, copy.since)
    ]
    is_kept = API_FORUMS[plan.link.kind].keeps_messages
    return posts, [key for key in gone if key[0] == THREAD or not is_kept]


def _of_other_games(
    game: LoadedGame, plan: Plan, fresh: list[tuple[str, ForumMessage]], oldest: datetime
) -> set[tuple[str, str]]:
    """Messages that this game can pass by, which saves loading every other game for each.

    They are from people without a seat here, and another game has answered them or soon will.
    """
    skipped = {plan.link.bot_id, *(member.user_id for _, member in members_of(game))}
    others = {
        (place, each.id): each
        for place, each in fresh
        if place != THREAD and each.author.id not in skipped and not CODE.search(each.text)
    }
    if not others:
        return set()
    seen, players = read_elsewhere(game, plan.link, oldest), _players_of_bot(game, plan.link)

    def is_awaited(message: ForumMessage) -> bool:
        is_recent = plan.began - message.at < _LEFT_FOR
        if not is_recent or message.author.id not in players:
            return False
        return has_marker(message.text) or has_orders(message.text.split("\n"), game.rules.actions)

    return {key for key, each in others.items() if (seen[key] if key in seen else is_awaited(each))}


def _players_of_bot(game: LoadedGame, link: Link) -> set[str | None]:
    query = (
        select(Member.user_id)
        .join(Link, Link.game_id == Member.game_id)
        .join(GameRow, GameRow.id == Link.game_id)
    )
    query = query.where(link.has_same_bot)
    return set(game.session.scalars(query.where(GameRow.status == RUNNING, GameRow.id != game.id)))


def _dated(game: LoadedGame, message: ForumMessage) -> ForumMessage:
    """If the forum cannot tell on which side of the deadline it was sent, it was in time."""
    deadline, earliest = game.row.deadline, message.earliest
    if deadline and earliest and earliest < deadline <= message.at < deadline + _DOUBT:
        return replace(message, at=max(earliest, deadline - timedelta(seconds=1)))
    return message
