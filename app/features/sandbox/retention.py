"""How many sandboxes an account may keep and for how long, and how a game is deleted."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import FromClause, delete, select
from sqlalchemy.orm import Session, defer

from app.i18n import msg
from app.problems import Conflict
from app.server.auth.models import Account
from app.server.db import Base
from app.server.play import GameRow

MOST_SANDBOXES = 10
LIFETIME = timedelta(days=7)


def sandboxes_of(session: Session, maker: int) -> Sequence[GameRow]:
    query = select(GameRow).options(defer(GameRow.state)).where(GameRow.maker_id == maker)
    return session.scalars(query.order_by(GameRow.id.desc())).all()


def require_space(session: Session, maker: int) -> None:
    # The account's lock keeps two requests from both taking the last place.
    session.get(Account, maker, with_for_update={"key_share": True})
    if len(sandboxes_of(session, maker)) >= MOST_SANDBOXES:
        raise Conflict(msg("The limit is {n} sandboxes. Delete one first.", n=MOST_SANDBOXES))


def delete_game(session: Session, game_id: int) -> None:
    """Delete a game and all its rows. The caller must hold its lock."""
    session.flush()
    # Otherwise its seats stay in the session, and clash with new ones that reuse their ids.
    session.expunge(session.get_one(GameRow, game_id))
    delete_dependent_rows(session, GameRow.__table__, game_id)
    session.execute(delete(GameRow).where(GameRow.id == game_id))


def delete_dependent_rows(session: Session, parent: FromClause, parent_id: int) -> None:
    for table in reversed(Base.metadata.sorted_tables):
        for key in table.foreign_keys:
            if key.column.table is parent:
                session.execute(delete(table).where(key.parent == parent_id))
