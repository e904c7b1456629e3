"""Keeps the bot's first post current. A forum that refuses the edit stops nothing else."""

from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from hashlib import sha256

from app.features.forum.adapters import API_FORUMS
from app.features.forum.adapters.base import ApiForum, ForumError, Outgoing, User
from app.features.forum.budget import Budget, Use
from app.features.forum.client import CLOCK_SLACK, connect
from app.features.forum.members import link_of
from app.features.forum.models import Link
from app.features.forum.outgoing.guide import venue_of
from app.features.forum.queue import queue_post, queue_task, warn_moderators
from app.features.posts.document import Picture, Post
from app.features.posts.phases import latest_revision
from app.features.posts.pictures import map_png
from app.features.posts.reports import current_post
from app.features.posts.splitter import parts
from app.i18n import msg
from app.server.outbox import OutboxMessage
from app.server.play import LoadedGame
from app.server.play.loaded_game import lock_game, read_game
from app.server.site import Site

TASK = "first post"
REFERENCE_LENGTH = 48
"""The room for a post's reference, with its markup."""
_RETRY_AFTER = timedelta(minutes=5)


def queue_first_post(game: LoadedGame, link: Link) -> None:
    """A post that could never be brought up to date is not made."""
    if link.first_post and link.first_post.get("opens"):
        # The bot has opened the thread with it.
        return
    link.first_post = None
    if API_FORUMS[link.kind].can_edit():
        post = current_post(game, venue_of(game))
        reference = queue_post(game, link, post, label=TASK)
        at, digest = game.now.isoformat(), _digest(game)
        link.first_post = {"reference": f"{reference}P1", "at": at, "digest": digest}


def check_first_post(game: LoadedGame, link: Link) -> None:
    first = link.first_post
    if first is None or (
        first.get("retry_at") and game.now < datetime.fromisoformat(first["retry_at"])
    ):
        return
    if first["digest"] != (digest := _digest(game)):
        link.first_post = {**first, "digest": digest}
        # In the thread's lane, it waits for the first post itself, and for the phase's report.
        queue_task(game, link, TASK, in_order=True, digest=digest)


def _digest(game: LoadedGame) -> str:
    row = game.row
    revision = latest_revision(game, row.window) if game.has_started else 0
    facts = (row.title, row.status, row.window, revision, str(row.deadline), row.options)
    return sha256(
        repr((*facts, [(seat.name, seat.bot) for seat in game.seats])).encode()
    ).hexdigest()


def edit_first_post(site: Site, message: OutboxMessage) -> None:
    with read_game(site, message.game_id or 0) as game:
        link, payload = link_of(game), message.payload
        if not (link and link.first_post and link.token == payload["token"]):
            return
        # The outbox must not retry an edit, since reports would wait behind it.
        if link.first_post["digest"] != payload["digest"] or message.attempts > 1:
            return
        first, post = link.first_post, current_post(game, venue_of(game))
        window = game.row.window
    has_map = any(isinstance(block, Picture) for block in post.blocks)
    uploads = has_map and API_FORUMS[link.kind].uploads_for_edits
    image = map_png(site, link.game_id, window) if uploads else None
    post_id = first.get("id")
    try:
        with connect(site, link, budget=Budget(site, link, Use.REPORT)) as (forum, bot):
            post_id = post_id or _find(forum, bot, first["reference"], first["at"])
            if post_id:
                forum.edit(post_id, _outgoing(forum, link, post, first["reference"], image))
    except ForumError as error:
        _record(site, link, post_id, error)
    else:
        _record(site, link, post_id, None)


def _find(forum: ApiForum, bot: User, reference: str, at: str) -> str | None:
    posts = forum.read(None, datetime.fromisoformat(at) - CLOCK_SLACK)
    return next((p.id for p in posts if p.author.id == bot.id and reference in p.text), None)


def _outgoing(
    forum: ApiForum, link: Link, post: Post, reference: str, image: bytes | None
) -> Outgoing:
    blocks, upload = list(post.blocks), None
    if image and forum.sends_image_with_post:
        blocks = [block for block in blocks if not isinstance(block, Picture)]
    elif image:
        with suppress(ForumError):
            upload = forum.upload(image)
        if upload:
            blocks = [replace(b, url=upload.url) if isinstance(b, Picture) else b for b in blocks]
    limit = (link.longest_post or forum.dialect.limit) - REFERENCE_LENGTH
    text = parts(Post(post.title, blocks), forum.dialect, limit)[0]
    text = forum.dialect.with_reference(text, reference, has_small_print=False)
    attached = image if forum.sends_image_with_post else None
    return Outgoing(text, reference, upload.attachment if upload else None, attached)


def _record(site: Site, edited: Link, post_id: str | None, error: ForumError | None) -> None:
    with lock_game(site, edited.game_id) as game:
        link = link_of(game)
        if not (link and link.first_post and link.token == edited.token):
            return
        first, is_refused = link.first_post, bool(error and error.is_refusal)
        if error and is_refused and not first.get("is_refused"):
            notice = msg("The bot cannot edit its first post. {reason}", reason=error.reason)
            warn_moderators(game, notice)
        link.first_post = {**first, "id": post_id, "is_refused": is_refused}
        if error and not is_refused:
            retry_at = game.now + max(_RETRY_AFTER, timedelta(seconds=error.wait))
            link.first_post = {**link.first_post, "digest": "", "retry_at": retry_at.isoformat()}
