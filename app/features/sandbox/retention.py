"""How many sandboxes an account may keep, and for how long."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session, defer

from app.i18n import msg
from app.problems import Conflict
from app.server.auth.models import Account
from app.server.db import Base
from app.server.play.loaded_game import lock
from app.server.play.models import GameRow
from app.server.site import Site

MOST_SANDBOXES = 10
LIFETIME = timedelta(days=7)
_DELETED_AT_A_TIME = 200


def sandboxes_of(session: Session, maker: int) -> Sequence[GameRow]:
    query = select(GameRow).options(defer(GameRow.state)).where(GameRow.maker_id == maker)
    return session.scalars(query.order_by(GameRow.id.desc())).all()


def require_space(session: Session, maker: int) -> None:
    # The account's lock keeps two requests from both taking the last place.
    session.get(Account, maker, with_for_update={"key_share": True})
    if len(sandboxes_of(session, maker)) >= MOST_SANDBOXES:
        raise Conflict(msg("The limit is {n} sandboxes. Delete one first.", n=MOST_SANDBOXES))


def discard(session: Session, game_id: int) -> None:
    """Call it with the game locked."""
    session.flush()
    # Otherwise its seats stay in the session, and clash with new ones that reuse their ids.
    session.expunge(session.get_one(GameRow, game_id))
    for table in reversed(Base.metadata.sorted_tables):
        for key in table.foreign_keys:
            if key.column.table is GameRow.__table__:
                session.execute(delete(table).where(key.parent == game_id))
    session.execute(delete(GameRow).where(GameRow.id == game_id))


def discard_old(site: Site) -> None:
    is_old = (GameRow.maker_id.is_not(None), GameRow.created_at <= site.now() - LIFETIME)
    with site.db.read() as session:
        ids = session.scalars(select(GameRow.id).where(*is_old).limit(_DELETED_AT_A_TIME)).all()
    for game_id in ids:
        with site.db.write() as session:
            if lock(site, session, game_id, wait=False):
                discard(session, game_id)
