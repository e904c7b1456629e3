"""One reminder in each phase, for those who have given no orders."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import defer, selectinload

from app.i18n import msg
from app.notices.posting import notify_accounts
from app.play import signals
from app.play.jobs import every
from app.play.room import Room
from app.play.tables import RUNNING, GameRow, WindowRow
from app.site import Site

_LONGEST_WARNING = timedelta(hours=6)
_AT_A_TIME = 100


def _time_to_remind(opened_at: datetime, deadline: datetime) -> datetime:
    return deadline - min((deadline - opened_at) / 4, _LONGEST_WARNING)


@signals.turned.connect
def _plan(room: Room) -> None:
    row = room.row
    row.remind_at = _time_to_remind(room.now, row.deadline or room.now) if row.phase else None


@every(5)
def remind(site: Site) -> None:
    while _remind_some(site) == _AT_A_TIME:
        pass


def _remind_some(site: Site) -> int:
    due = (GameRow.remind_at <= site.now(), GameRow.status == RUNNING)
    with site.db.read() as session:
        if session.scalar(select(GameRow.id).where(*due).limit(1)) is None:
            return 0
    is_open = (WindowRow.game_id == GameRow.id) & (WindowRow.number == GameRow.window)
    query = (
        select(GameRow, WindowRow.opened_at)
        .join(WindowRow, is_open)
        .where(*due)
        .options(defer(GameRow.state), selectinload(GameRow.seats))
        .with_for_update(of=GameRow, key_share=True, skip_locked=True)
    )
    with site.db.write() as session:
        found = session.execute(query.limit(_AT_A_TIME)).all()
        for row, opened_at in found:
            _look_at(Room(site, session, row), opened_at)
    return len(found)


def _look_at(room: Room, opened_at: datetime) -> None:
    row = room.row
    row.remind_at = None
    if row.deadline is None or row.deadline <= room.now or row.pending:
        return
    # A pause, an extension or an outage may have moved the deadline since this was planned.
    if (later := _time_to_remind(opened_at, row.deadline)) > room.now:
        row.remind_at = later
        return
    idle = [s.account_id for s in room.seats if s.awaited and not (s.acted or s.ready or s.bot)]
    phase = room.phase_title(row.phase, row.turn)
    text = msg("{phase} ends soon, and you have given no orders.", phase=phase)
    notify_accounts(room, idle, text, kind="deadline", topic="deadline")
