"""Links a game to a thread, and tests the link."""

import io
import secrets
from contextlib import suppress
from datetime import timedelta

from sqlalchemy import delete, select, update

from app.features.forum import logins
from app.features.forum.adapters import API_FORUMS, base
from app.features.forum.adapters.base import ApiForum, Check, ForumError, User
from app.features.forum.client import connect, login_of
from app.features.forum.incoming.final_read import stop_waiting
from app.features.forum.kept_names import names_of, restore_names
from app.features.forum.members import detach, link_of, linked_members
from app.features.forum.memory import forget
from app.features.forum.models import (
    Connection,
    Contact,
    Link,
    ProcessedPost,
    ProcessedRequest,
)
from app.features.forum.outgoing.first_post import queue_first_post
from app.features.forum.outgoing.guide import venue_of
from app.features.forum.queue import queue_post, queue_report, queue_update
from app.features.forum.schemas import LinkIn
from app.features.posts.reports import signup_post
from app.i18n import msg
from app.server.outbox import FORUM_CHANNEL, WAITING, OutboxMessage
from app.server.play import OPEN, LoadedGame
from app.server.play.deadlines import reschedule
from app.server.play.history import window_row
from app.server.site import Site
from app.typed_text import clean_line

_CLOCKS_AGREE = timedelta(minutes=1)


def save_link(
    game: LoadedGame,
    kind: str,
    given: LinkIn,
    account_id: int,
    connection: Connection | None,
    *,
    is_new: bool = False,
) -> None:
    """`is_new` means that the bot has just logged in and opened the thread."""
    address, origin, thread = _parse_address(game.site, kind, given)
    link, names = link_of(game), None
    if link and (link.kind, link.base) != (kind, origin):
        if link.kind == kind:
            names = link.names_to_find if link.base and origin else names_of(game, link)
        # A saved key must never go to another address.
        unlink(game)
        link = None
    if link is None:
        link = Link(game_id=game.id, kind=kind, base=origin, key="", password="")
        link.names_to_find = names
        window = window_row(game, game.row.window) if game.has_started else None
        link.opened_at = window.opened_at if window else game.now
    is_moved = link.thread != thread or link.user != given.user.strip()
    if is_moved and link.key_owner_id not in (None, account_id):
        # The keys of another moderator's connection serve only the thread that they chose.
        logins.drop_keys(link)
    if link.thread != thread:
        link.thread, link.token, link.checks = thread, secrets.token_hex(8), []
        link.active_since = game.now if link.is_pasted else None
        link.read_due = link.read_at = link.reread_at = link.error = link.first_post = None
    link.address, link.longest_post, link.joining = address, given.longest_post, given.joining
    link.wait_minutes = link.usual_wait if given.wait_minutes is None else given.wait_minutes
    if link.is_pasted:
        link.user = clean_line(given.user, msg("Bot's name"), 100, required=False)
    else:
        logins.store_login(game.site, link, given, connection)
    if not (link.is_pasted or connection or is_new):
        _forget_login(game, link)
    game.session.add(link)
    game.session.flush()
    game.row.on_forum = True
    if link.is_pasted:
        restore_names(game, link, {})
    reschedule(game)


def _parse_address(site: Site, kind: str, given: LinkIn) -> tuple[str, str, str]:
    """Return the thread's URL, the forum's root URL and the thread's id."""
    adapter = API_FORUMS.get(kind)
    has_login = given.connection or (given.user + given.key + given.password).strip()
    if adapter and adapter.can_be_pasted and not has_login:
        adapter = None
    address = logins.clean_address(
        site, given.address, logins.THREAD_ADDRESS, required=bool(adapter)
    )
    return (address, *logins.parse_thread(adapter, address)) if adapter else (address, "", "")


def _forget_login(game: LoadedGame, link: Link) -> None:
    """Delete the bot's cookies. If it has stopped, it will try once more."""
    with suppress(ForumError):
        forget(game.site, game.session, *login_of(game.site, link).identity)


def unlink(game: LoadedGame) -> None:
    if (link := link_of(game)) and not link.is_pasted:
        others = select(Link.game_id).filter_by(base=link.base, user=link.user)
        if not game.session.scalar(others.where(Link.game_id != game.id).limit(1)):
            _forget_login(game, link)
    for seat in game.seats:
        detach(game, seat)
    for table in (Contact, ProcessedPost, ProcessedRequest, Link):
        game.session.execute(delete(table).where(table.game_id == game.id))
    game.row.on_forum = False
    reschedule(game)


def check_link(
    site: Site, link: Link
) -> tuple[User | None, list[Check], ForumError | None, dict[str, User]]:
    """Check the bot's permissions without posting, and look up `Link.names_to_find`.

    Call it outside any session.
    """
    bot, checks, found = None, {}, {}
    try:
        # Some forums refuse a second login so soon after the one that opened the thread.
        is_new = bool(link.first_post and not link.checks and not link.error)
        with connect(site, link, afresh=not is_new) as (forum, bot):
            checks[base.READ.template] = (base.READ, False)
            forum.check_reading()
            checks[base.READ.template] = (base.READ, True)
            for check in (*forum.checks(), *_own_checks(forum)):
                checks[repr(check[0]) if check[0].params else check[0].template] = check
            for *_, name in link.names_to_find or ():
                if user := forum.find(name):
                    found[name] = user
    except ForumError as error:
        return bot, list(checks.values()), error, found
    return bot, list(checks.values()), None, found


def _own_checks(forum: ApiForum) -> list[Check]:
    checks = []
    if forum.clock and abs(forum.clock - forum.now) > _CLOCKS_AGREE:
        checks.append((msg("The forum's clock agrees with ours"), False))
    if forum.can_upload():
        from PIL import Image  # Large, and seldom needed outside the child processes.

        image = io.BytesIO()
        Image.new("RGB", (64, 64), "white").save(image, "PNG")
        try:
            checks.append((base.UPLOAD, forum.upload(image.getvalue()) is not None))
        except ForumError:
            checks.append((base.UPLOAD, False))
    return checks


def record_test(
    game: LoadedGame,
    link: Link,
    bot: User | None,
    checks: list[Check],
    error: ForumError | None,
    found: dict[str, User],
) -> None:
    """Store the result. If the bot may read and reply, activate the link and retry its posts."""
    link.checks = [[name.to_data(), passed] for name, passed in checks]
    link.error = error.reason.to_data() if error else None
    if error or bot is None or (base.READ, False) in checks or (base.REPLY, False) in checks:
        return
    is_new = link.active_since is None
    has_new_bot = link.bot_id != bot.id
    link.bot_id, link.bot_name, link.failures = bot.id, bot.name, 0
    restore_names(game, link, found)
    link.active_since, link.read_due = link.active_since or game.now, game.now
    waiting = update(OutboxMessage).filter_by(
        game_id=game.id, channel=FORUM_CHANNEL, status=WAITING
    )
    game.session.execute(waiting.values(due_at=game.now))
    if is_new:
        stop_waiting(link)
        _introduce(game, link)
    for _, member in linked_members(game) if is_new or has_new_bot else ():
        member.conversation = None if has_new_bot else member.conversation
        member.secrets, member.has_news = "", False
        queue_update(game, link, member)


def _introduce(game: LoadedGame, link: Link) -> None:
    queue_first_post(game, link)
    if game.row.status == OPEN:
        post = signup_post(
            game,
            with_invitation=link.joining,
            venue=venue_of(game),
            lists_seats=not link.first_post,
        )
        queue_post(game, link, post)
    if game.has_started:
        queue_report(game, link, is_first=True)
