"""Queues posts and private messages in the outbox, and notices for the moderators."""

import secrets
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from datetime import timedelta
from hashlib import sha256
from typing import Any

from sqlalchemy import select

from app.engine import Json
from app.features.forum.models import Contact, Link, Member
from app.features.notifications import notify_moderators
from app.features.posts import document
from app.features.posts.document import Block, Paragraph, Post
from app.i18n import Message, msg
from app.server.outbound import host_of
from app.server.outbox import FORUM_CHANNEL, WAITING, OutboxMessage, enqueue
from app.server.play import LoadedGame

_LIVE_REPORT_INTERVAL = timedelta(hours=1)
MOST_REPEATS = 8


def queue_report(game: LoadedGame, link: Link, *, is_first: bool = False) -> None:
    number = game.row.window
    since = number - 1 if is_first else min(link.reported, number - 1)
    link.reported, link.reported_turn, link.reported_at = number, game.row.turn, game.now
    _queue(game, link, None, {"window": number, "since": since, "is_first": is_first})


def queue_report_if_due(game: LoadedGame, link: Link) -> None:
    """Live windows can number hundreds, so they share one report per turn or per hour."""
    if not game.has_started or link.reported == game.row.window or not _sends(link):
        return
    is_gathered = game.window and game.window.live and link.reported_turn == game.row.turn
    if not (
        is_gathered and link.reported_at and game.now - link.reported_at < _LIVE_REPORT_INTERVAL
    ):
        queue_report(game, link)


def queue_post(
    game: LoadedGame,
    link: Link,
    post: Post,
    to: Member | None = None,
    *,
    label: str = "",
    may_repeat: bool = False,
) -> str:
    """Return the post's reference, if it is queued. `label` says what kind of post it is."""
    payload = _answer(game, to, post) if to and not may_repeat else {"post": to_data(post)}
    return _queue(game, link, to, payload | ({"label": label} if label else {})) if payload else ""


def _answer(game: LoadedGame, to: Member | Contact, post: Post) -> Json:
    """Return the payload, or nothing if the member has had this very answer too often in a row.

    That ends a loop with an automatic reply. An answer to changed orders differs, so it is sent.
    """
    query = select(OutboxMessage.payload).filter_by(lane=_lane(game, to))
    query = query.where(OutboxMessage.created_at > game.now - timedelta(days=1))
    last = game.session.scalar(query.order_by(OutboxMessage.id.desc()).limit(1)) or {}
    digest = sha256(repr((to.user_id, to_data(post))).encode()).hexdigest()
    times = last["times"] + 1 if last.get("digest") == digest else 1
    if times > MOST_REPEATS:
        return {}
    if times == MOST_REPEATS:
        notice = msg("I will not repeat this answer again today. I still take and confirm orders.")
        text = game.speaker(game.options.language).say(notice)
        post = Post(post.title, [*post.blocks, Paragraph([text])])
    return {"post": to_data(post), "digest": digest, "times": times}


def queue_task(
    game: LoadedGame, link: Link, task: str, *, in_order: bool = False, **values: str
) -> None:
    """Queue work for the sender that is not a new post."""
    _queue(game, link, None, {"task": task, **values}, in_order=in_order)


def count_queued(game: LoadedGame, to: Member, label: str, within: timedelta) -> int:
    query = select(OutboxMessage.payload).filter_by(lane=_lane(game, to))
    payloads = game.session.scalars(query.where(OutboxMessage.created_at > game.now - within))
    return sum(each.get("label") == label for each in payloads)


def queue_to_contact(
    game: LoadedGame, link: Link, post: Post, contact: Contact, member: Member | None
) -> None:
    if payload := _answer(game, member or contact, post):
        _queue(game, link, member or contact, {**payload, "needs_seat": False})


def queue_urgent(game: LoadedGame, link: Link, blocks: Sequence[Block]) -> None:
    """Queue a post outside the thread's lane, so that a stuck report cannot delay it."""
    _queue(game, link, None, {"post": to_data(Post("", blocks))}, in_order=False)


def queue_update(game: LoadedGame, link: Link, member: Member) -> None:
    """Queue a placeholder that the sender fills in, so that several updates make one message."""
    if not member.has_news and _sends(link):
        member.has_news = True
        _queue(game, link, member, {"news": True})


def queue_reply(
    game: LoadedGame, link: Link, blocks: Sequence[Block], closing: Sequence[Block] = ()
) -> None:
    """Queue a post in the thread, or append it to the previous one if that is unsent.

    The `closing` blocks are said once, at the end.
    """
    query = select(OutboxMessage).filter_by(lane=_lane(game, None), status=WAITING)
    last = game.session.scalar(query.order_by(OutboxMessage.id.desc()).limit(1).with_for_update())
    if last and not last.attempts and last.payload.get("replies") == link.token:
        earlier = [b for b in from_data(last.payload["post"]).blocks if b not in closing]
        last.payload = {**last.payload, "post": to_data(Post("", [*earlier, *blocks, *closing]))}
    else:
        post = Post("", [*blocks, *closing])
        _queue(game, link, None, {"post": to_data(post), "replies": link.token})


def _sends(link: Link) -> bool:
    return link.active_since is not None and not link.is_pasted


def _lane(game: LoadedGame, to: Member | Contact | None) -> str:
    """Each member has a lane, so one who refuses messages delays nobody else."""
    if isinstance(to, Contact):
        return f"forum:{game.id}:user:{to.user_id}"
    return f"forum:{game.id}:{to.seat_id if to else 'thread'}"


def new_reference() -> str:
    return "WP" + secrets.token_hex(5).upper()


def _queue(
    game: LoadedGame,
    link: Link,
    to: Member | Contact | None,
    payload: Json,
    *,
    in_order: bool = True,
) -> str:
    reference = new_reference()
    if _sends(link):
        payload = {**payload, "token": link.token, "reference": reference, "to": to and to.user_id}
        lane = _lane(game, to) if in_order else None
        host = host_of(link.base)
        enqueue(
            game.site, game.session, FORUM_CHANNEL, payload, game_id=game.id, lane=lane, host=host
        )
    return reference


def to_data(value: Any) -> Any:
    if is_dataclass(value):
        return {type(value).__name__: [to_data(getattr(value, f.name)) for f in fields(value)]}
    return value if isinstance(value, str) else [to_data(each) for each in value]


def from_data(data: Any) -> Any:
    if isinstance(data, dict):
        [(kind, values)] = data.items()
        return getattr(document, kind)(*map(from_data, values))
    return data if isinstance(data, str) else [from_data(each) for each in data]


def warn_moderators(game: LoadedGame, notice: Message, *, log: bool = False) -> None:
    """Pass `log` if the notice concerns every player."""
    if log:
        game.log("forum", notice)
    notify_moderators(game, notice, topic="log:forum", path="/forum")
