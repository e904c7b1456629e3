"""Saved connections: a bot's login that its owner gives once, and picks for each game."""

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from app.features.forum import logins
from app.features.forum.adapters import API_FORUMS
from app.features.forum.adapters.base import User
from app.features.forum.client import connect
from app.features.forum.members import link_of
from app.features.forum.models import Connection, Link
from app.features.forum.schemas import ConnectionIn, ConnectionOut
from app.i18n import msg
from app.problems import Conflict, NotFound
from app.server.auth.models import Account
from app.server.db import LARGEST_ID
from app.server.limits import rates
from app.server.play.loaded_game import lock_game
from app.server.site import Site
from app.server.web import RequestContext

MOST_CONNECTIONS = 20


def list_own(ctx: RequestContext) -> list[ConnectionOut]:
    query = select(Connection).filter_by(owner_id=ctx.require_caller().id).order_by(Connection.id)
    with ctx.site.db.current_or_read() as session:
        return [_describe(session, each) for each in session.scalars(query).all()]


def _describe(session: Session, connection: Connection) -> ConnectionOut:
    games = select(Link.game_id).filter_by(connection_id=connection.id).order_by(Link.game_id)
    return ConnectionOut(
        id=connection.id,
        kind=connection.kind,
        address=connection.base,
        bot=connection.bot_name,
        board=connection.board,
        games=list(session.scalars(games)),
    )


def require_own(ctx: RequestContext, connection_id: int) -> Connection:
    """Another account's connection does not exist for the caller."""
    query = select(Connection).filter_by(id=connection_id, owner_id=ctx.require_caller().id)
    with ctx.site.db.read() as session:
        connection = session.scalar(query) if 0 < connection_id <= LARGEST_ID else None
    if connection is None:
        raise NotFound(msg("You have no such connection."))
    return connection


def save(ctx: RequestContext, given: ConnectionIn) -> ConnectionOut:
    """Log in first, so that a mistyped key never replaces a good one."""
    ctx.require_caller()
    adapter = API_FORUMS[given.kind]
    address = logins.clean_address(ctx.site, given.address, msg("Address"))
    board = logins.find_in(adapter, adapter.board_address, address, "board")
    origin, _ = board or logins.parse_thread(adapter, address)
    link = logins.unsaved_link(ctx.site, given.kind, origin, given)
    ctx.spend(rates.FORUM_TESTS)
    with connect(ctx.site, link, afresh=True) as (_, bot):
        pass
    return _store(ctx, link, bot, address if board else "")


def remember(ctx: RequestContext, link: Link, board: str) -> None:
    """Save the login that the caller has just typed for a game, once it has passed its test."""
    if link.bot_id is None or link.error:
        return
    saved = _store(ctx, link, User(link.bot_id, link.bot_name or ""), board)
    with lock_game(ctx.site, link.game_id) as game:
        if (same := link_of(game)) and same.key == link.key:
            same.connection_id, same.key_owner_id = saved.id, ctx.account_id


def _store(ctx: RequestContext, login: Link, bot: User, board: str) -> ConnectionOut:
    """A new key for the same bot replaces the old one, also in the games that use it."""
    owner_id = ctx.require_caller().id
    identity = {"owner_id": owner_id, "kind": login.kind, "base": login.base, "bot_id": bot.id}
    with ctx.site.db.write() as session:
        session.get(Account, owner_id, with_for_update=True)
        connection = session.scalar(select(Connection).filter_by(**identity))
        if connection is None:
            count = select(func.count(Connection.id)).filter_by(owner_id=owner_id)
            if (session.scalar(count) or 0) >= MOST_CONNECTIONS:
                raise Conflict(msg("You have too many connections. Delete one first."))
            connection = Connection(**identity, board="", password="")
        connection.user, connection.key, connection.bot_name = login.user, login.key, bot.name
        connection.password = login.password or connection.password
        connection.board = board or connection.board
        session.add(connection)
        session.flush()
        saved = _describe(session, connection)
    for game_id in saved.games:
        _renew_keys(ctx.site, game_id, connection)
    return saved


def _renew_keys(site: Site, game_id: int, connection: Connection) -> None:
    same = update(Link).filter_by(game_id=game_id, connection_id=connection.id)
    keys = {name: getattr(connection, name) for name in ("user", "key", "password")}
    with site.db.write() as session:
        session.execute(same.values(keys))
        session.execute(same.where(Link.read_due > site.now()).values(read_due=site.now()))


def remember_board(site: Site, connection: Connection, board: str) -> None:
    with site.db.write() as session:
        session.execute(update(Connection).filter_by(id=connection.id).values(board=board))


def delete(ctx: RequestContext, connection_id: int) -> None:
    """Its games keep their copy of the keys, so that none is stopped in mid-phase."""
    require_own(ctx, connection_id)
    with ctx.site.db.write() as session:
        if connection := session.get(Connection, connection_id):
            session.delete(connection)
        links = update(Link).filter_by(connection_id=connection_id)
        session.execute(links.values(connection_id=None))


def disown_links(session: Session, account: Account) -> None:
    links = update(Link).filter_by(key_owner_id=account.id)
    session.execute(links.values(connection_id=None, key_owner_id=logins.NOBODY))
