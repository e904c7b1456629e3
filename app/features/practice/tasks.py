"""Practice games and guests are deleted once they have lain idle."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Select, delete, exists, select
from sqlalchemy.orm import Session

from app.features.practice.service import games_of
from app.features.sandbox.retention import discard
from app.server.auth.models import GUEST, Account
from app.server.db import Base
from app.server.play.loaded_game import lock
from app.server.play.models import GameRow, Seat, WindowRow
from app.server.site import Site

LIFETIME = timedelta(days=7)
_AT_A_TIME = 200


def _has_turned(since: datetime) -> ColumnElement[bool]:
    is_open = (WindowRow.game_id == GameRow.id, WindowRow.number == GameRow.window)
    return exists().where(*is_open, WindowRow.opened_at > since)


def idle_guests(since: datetime) -> Select[int]:
    """Oldest first."""
    plays = select(Seat.id).join(GameRow).where(Seat.account_id == Account.id, _has_turned(since))
    is_idle = (Account.status == GUEST, Account.created_at <= since, ~plays.exists())
    return select(Account.id).where(*is_idle).order_by(Account.id)


def dismiss(site: Site, session: Session, guest_id: int) -> bool:
    """False if they have just signed up, or are gone already."""
    guest = session.get(Account, guest_id, with_for_update=True)
    if guest is None or guest.status != GUEST:
        return False
    for row in session.scalars(games_of(guest_id).where(GameRow.practice)).all():
        lock(site, session, row.id)
        discard(session, row.id)
    for table in reversed(Base.metadata.sorted_tables):
        for key in table.foreign_keys:
            if key.column.table is Account.__table__:
                session.execute(delete(table).where(key.parent == guest_id))
    session.delete(guest)
    session.flush()
    return True


def prune(site: Site) -> None:
    since = site.now() - LIFETIME
    idle_games = select(GameRow.id).where(GameRow.practice, ~_has_turned(since))
    with site.db.read() as session:
        games = session.scalars(idle_games.limit(_AT_A_TIME)).all()
        guests = session.scalars(idle_guests(since).limit(_AT_A_TIME)).all()
    for game_id in games:
        with site.db.write() as session:
            if lock(site, session, game_id, wait=False):
                discard(session, game_id)
    for guest_id in guests:
        with site.db.write() as session:
            dismiss(site, session, guest_id)
