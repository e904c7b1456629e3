"""One reminder in each phase, for those who have given no orders."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import defer, selectinload

from app.features.notifications.service import notify_accounts
from app.i18n import msg
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import RUNNING, GameRow, WindowRow
from app.server.site import Site

_LONGEST_WARNING = timedelta(hours=6)
_AT_A_TIME = 100


def _time_to_remind(opened_at: datetime, deadline: datetime) -> datetime:
    return deadline - min((deadline - opened_at) / 4, _LONGEST_WARNING)


def plan(game: LoadedGame) -> None:
    row = game.row
    row.remind_at = _time_to_remind(game.now, row.deadline or game.now) if row.phase else None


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
            _look_at(LoadedGame(site, session, row), opened_at)
    return len(found)


def _look_at(game: LoadedGame, opened_at: datetime) -> None:
    row = game.row
    row.remind_at = None
    if row.deadline is None or row.deadline <= game.now or row.pending:
        return
    # A pause, an extension or an outage may have moved the deadline since this was planned.
    if (later := _time_to_remind(opened_at, row.deadline)) > game.now:
        row.remind_at = later
        return
    idle = [s.account_id for s in game.seats if s.awaited and not (s.acted or s.ready or s.bot)]
    phase = game.phase_title(row.phase, row.turn)
    text = msg("{phase} ends soon, and you have given no orders.", phase=phase)
    notify_accounts(game, idle, text, kind="deadline", topic="deadline")
