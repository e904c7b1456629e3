"""Linking a game to a thread, and testing the link."""

import io
import secrets
from datetime import timedelta
from typing import Literal

from PIL import Image
from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import delete, update

from app.engine import Invalid
from app.features.forum.adapters import ADAPTERS, base
from app.features.forum.adapters.base import Check, Forum, ForumError, User
from app.features.forum.client import visiting
from app.features.forum.incoming.final_read import stop_waiting
from app.features.forum.members import link_of, linked_members
from app.features.forum.models import PASTED, Link, Member, ProcessedPost
from app.features.forum.outgoing.queue import CHANNEL, queue_news, queue_post, queue_report
from app.features.forum.outgoing.replies import guide_blocks
from app.features.posts.dialects import DIALECTS
from app.features.posts.document import Post
from app.features.posts.reports import signup_post
from app.i18n import msg
from app.server import outbound
from app.server.outbox import WAITING, OutboxMessage
from app.server.play.deadlines import reschedule
from app.server.play.history import window_row
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import OPEN
from app.server.site import Site
from app.typed_text import clean_line, clean_text

Kind = Literal["discourse", "xenforo", "nodebb", "misago", "discord", "phpbb", "mybb", "smf"]
_CLOCKS_AGREE = timedelta(minutes=1)
_ADDRESS = msg("Address of the thread")


class LinkIn(BaseModel):
    model_config = ConfigDict(extra="forbid")

    kind: Kind
    address: str = Field("", description="Of the thread, as a browser shows it")
    user: str = Field("", description="The bot's name; on XenForo, its id, for a super user key")
    key: str = Field("", description="On Misago, the password. Empty keeps the saved one.")
    password: str = Field("", description="Only for NodeBB, which needs it for uploads")
    longest_post: int | None = Field(None, ge=500, le=1_000_000)
    wait_minutes: int | None = Field(
        None, ge=0, le=7 * 24 * 60, description="How long a phase waits for its last read"
    )
    joining: bool = Field(True, description="Whether a post can take a seat")


def save_link(game: LoadedGame, given: LinkIn) -> Link:
    address, origin, thread = _place(game.site, given)
    link = link_of(game)
    if link and (link.kind, link.base) != (given.kind, origin):
        # A saved key must never go to another address.
        unlink(game)
        link = None
    if link is None:
        link = Link(game_id=game.id, kind=given.kind, base=origin, key="", password="")
        link.opened_at = (
            window_row(game, game.row.window).opened_at if game.has_started else game.now
        )
    if link.thread != thread:
        link.thread, link.token, link.checks = thread, secrets.token_hex(8), []
        link.active_since = game.now if link.is_pasted else None
        link.read_due = link.read_at = link.reread_at = link.error = None
    link.address, link.longest_post, link.joining = address, given.longest_post, given.joining
    link.wait_minutes = usual_wait(link) if given.wait_minutes is None else given.wait_minutes
    link.user = clean_line(given.user, msg("Bot's name"), 100, required=False)
    if not link.is_pasted:
        _keep_keys(game.site, link, given)
    game.session.add(link)
    game.session.flush()
    game.row.on_forum = True
    reschedule(game)
    return link


def usual_wait(link: Link) -> int:
    return 12 * 60 if link.is_pasted else 30


def _place(site: Site, given: LinkIn) -> tuple[str, str, str]:
    address = clean_line(given.address, _ADDRESS, 2000, required=given.kind not in PASTED)
    if address and "://" not in address:
        address = "https://" + address
    if address:
        outbound.checked_url(site, address, _ADDRESS)
    if given.kind in PASTED:
        return address, "", ""
    adapter = ADAPTERS[given.kind]
    found = adapter.address.match(address)
    if not found or len(found["thread"]) > 20 or "://" not in found["base"]:
        name, example = DIALECTS[given.kind].name, adapter.example
        raise Invalid(msg("A thread on {forum} looks like {example}", forum=name, example=example))
    origin = "https://discord.com" if given.kind == "discord" else found["base"]
    return address, origin, base.identifier(found["thread"])


def _keep_keys(site: Site, link: Link, given: LinkIn) -> None:
    if ADAPTERS[link.kind].needs_user:
        clean_line(link.user, msg("Bot's name"), 100)
    key = clean_text(given.key, msg("Key"), 500, required=not link.key)
    password = clean_text(given.password, msg("Password"), 500, required=False)
    if link.kind != "misago" and not (key.isascii() and key.isprintable()):
        raise Invalid(msg("{field}: it holds a character that is not text.", field=msg("Key")))
    link.key = outbound.encrypt(site, key) if key else link.key
    link.password = outbound.encrypt(site, password) if password else link.password


def unlink(game: LoadedGame) -> None:
    for table in (Member, ProcessedPost, Link):
        game.session.execute(delete(table).where(table.game_id == game.id))
    game.row.on_forum = False
    reschedule(game)


def examine(site: Site, link: Link) -> tuple[User | None, list[Check], ForumError | None]:
    """Tries the link without posting. Call it outside any session."""
    bot, checks = None, {}
    try:
        with visiting(site, link) as (forum, bot):
            checks[base.READ.template] = (base.READ, False)
            forum.read(None, site.now())
            checks[base.READ.template] = (base.READ, True)
            for check in (*forum.checks(), *_own_checks(forum)):
                checks[repr(check[0]) if check[0].params else check[0].template] = check
    except ForumError as trouble:
        return bot, list(checks.values()), trouble
    return bot, list(checks.values()), None


def _own_checks(forum: Forum) -> list[Check]:
    checks = []
    if forum.clock and abs(forum.clock - forum.now) > _CLOCKS_AGREE:
        checks.append((msg("The forum's clock agrees with ours"), False))
    if not forum.sends_image_with_post:
        image = io.BytesIO()
        Image.new("RGB", (64, 64), "white").save(image, "PNG")
        try:
            checks.append((base.UPLOAD, forum.upload(image.getvalue()) is not None))
        except ForumError:
            checks.append((base.UPLOAD, False))
    return checks


def note_test(
    game: LoadedGame, link: Link, bot: User | None, checks: list[Check], trouble: ForumError | None
) -> None:
    """A link that may read and reply begins to work, or goes on at once."""
    link.checks = [[name.to_data(), passed] for name, passed in checks]
    link.error = trouble.reason.to_data() if trouble else None
    if trouble or bot is None or (base.READ, False) in checks or (base.REPLY, False) in checks:
        return
    is_new = link.active_since is None
    has_new_bot = link.bot_id != bot.id
    link.bot_id, link.bot_name, link.failures = bot.id, bot.name, 0
    link.active_since, link.read_due = link.active_since or game.now, game.now
    waiting = (
        OutboxMessage.game_id == game.id,
        OutboxMessage.channel == CHANNEL,
        OutboxMessage.status == WAITING,
    )
    game.session.execute(update(OutboxMessage).where(*waiting).values(due_at=game.now))
    if is_new:
        stop_waiting(link)
        _introduce(game, link)
    for _, member in linked_members(game) if is_new or has_new_bot else ():
        member.conversation = None if has_new_bot else member.conversation
        member.secrets, member.has_news = "", False
        queue_news(game, link, member)


def _introduce(game: LoadedGame, link: Link) -> None:
    post = Post(game.row.title, [])
    if game.row.status == OPEN:
        post = signup_post(game, with_invitation=link.joining)
    queue_post(game, link, Post(post.title, [*post.blocks, *guide_blocks(game, link)]))
    if game.has_started:
        queue_report(game, link, is_first=True)
