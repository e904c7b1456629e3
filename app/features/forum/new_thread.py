"""Has the bot open a game's thread. Its opening post is the one that it keeps current."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import delete

from app.features.forum import connections, links, logins
from app.features.forum.adapters import API_FORUMS
from app.features.forum.adapters.base import ForumError, Outgoing
from app.features.forum.client import SECONDS, connect
from app.features.forum.members import link_of, require_link
from app.features.forum.models import BotNotes, Connection
from app.features.forum.outgoing.first_post import REFERENCE_LENGTH
from app.features.forum.outgoing.titles import title_of
from app.features.forum.queue import new_reference
from app.features.forum.schemas import LinkIn
from app.features.posts.dialects import Dialect
from app.features.posts.document import Picture
from app.features.posts.lead import NO_VENUE
from app.features.posts.reports import current_post
from app.features.posts.splitter import parts
from app.i18n import msg
from app.problems import Conflict
from app.server.db.upserts import insert_into
from app.server.limits import rates
from app.server.play import LoadedGame
from app.server.site import Site
from app.server.web import RequestContext


def open_thread(
    ctx: RequestContext, game_id: int, kind: str, given: LinkIn, connection: Connection | None
) -> None:
    """Open a thread in the board at `given.address`, and link the game to it."""
    site, adapter = ctx.site, API_FORUMS.get(kind)
    if adapter is None:
        raise Conflict(msg("The bot cannot open a thread on {forum}.", forum=kind))
    typed = given.address.strip() or (connection.board if connection else "")
    address = logins.clean_address(site, typed, logins.BOARD_ADDRESS)
    origin, board = logins.parse_board(adapter, address)
    login = logins.unsaved_link(site, kind, origin, given, connection)
    ctx.spend(rates.FORUM_TESTS)
    with _one_at_a_time(site, game_id):
        with ctx.read_game(game_id) as game:
            _require_no_thread(game)
            post, at = _opening_post(game, adapter.dialect, given.longest_post), game.now
        with connect(site, login, afresh=True) as (forum, _):
            try:
                url = forum.start_thread(board, post.title, post)
            except ForumError as error:
                raise (_unsure(error) if error.unsure else error) from None
        with ctx.change_game(game_id) as game:
            linked = given.model_copy(update={"address": url})
            links.save_link(game, kind, linked, ctx.require_caller().id, connection, is_new=True)
            first = {"reference": post.reference, "at": at.isoformat(), "digest": "", "opens": True}
            require_link(game).first_post = first
    if connection:
        connections.remember_board(site, connection, address)


def _require_no_thread(game: LoadedGame) -> None:
    link = link_of(game)
    if link and not link.is_pasted and (link.active_since or link.first_post):
        raise Conflict(msg("This game already has a thread. To open another, unlink it first."))


def _opening_post(game: LoadedGame, dialect: Dialect, limit: int | None) -> Outgoing:
    """The first edit adds the map and the instructions, which depend on the link."""
    post, reference = current_post(game, NO_VENUE), f"{new_reference()}P1"
    post = replace(post, blocks=[each for each in post.blocks if not isinstance(each, Picture)])
    text = parts(post, dialect, (limit or dialect.limit) - REFERENCE_LENGTH)[0]
    text = dialect.with_reference(text, reference, has_small_print=False)
    return Outgoing(text, reference, title=title_of(game))


def _unsure(error: ForumError) -> ForumError:
    reason = msg(
        "{reason} The thread may have been opened all the same. "
        "Look at the board, and give its address if it is there.",
        reason=error.reason,
    )
    return ForumError(reason)


@contextmanager
def _one_at_a_time(site: Site, game_id: int) -> Iterator[None]:
    """A second press of the button must not open a second thread. No lock may be held so long."""
    key, now = f"new thread {game_id}", site.now()
    own = delete(BotNotes).filter_by(key=key)
    with site.db.write() as session:
        session.execute(own.where(BotNotes.saved_at < now - timedelta(seconds=2 * SECONDS)))
        insert = insert_into(session, BotNotes).values(key=key, value="", saved_at=now)
        if not session.scalar(insert.on_conflict_do_nothing().returning(BotNotes.key)):
            raise Conflict(msg("The bot is opening this game's thread. Reload in a moment."))
    try:
        yield
    finally:
        with site.db.write() as session:
            session.execute(own)
