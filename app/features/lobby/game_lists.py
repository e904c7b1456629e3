"""Lists of games, read without their states."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Select, select, union
from sqlalchemy.orm import Session, defer, selectinload

from app.games import catalogue
from app.i18n import Message, Text
from app.server.play.frozen_settings import rules_of
from app.server.play.models import CANCELLED, FINISHED, RUNNING, GameRow, Moderator, Seat

PAGE_SIZE = 30


@dataclass(frozen=True, slots=True)
class Listed:
    row: GameRow
    kind: Text
    phase: Message | None
    seat: Seat | None

    @property
    def waits_for_me(self) -> bool:
        seat = self.seat
        return self.row.status == RUNNING and seat is not None and seat.awaited and not seat.ready


def my_games(session: Session, account_id: int) -> list[Listed]:
    """Soonest deadline first, and then the last few that are over."""
    mine = ~GameRow.practice & GameRow.id.in_(
        union(
            select(Seat.game_id).where(Seat.account_id == account_id),
            select(Moderator.game_id).where(Moderator.account_id == account_id),
        )
    )
    is_over = GameRow.status.in_([FINISHED, CANCELLED])
    current = _games().where(mine, ~is_over).order_by(GameRow.deadline.nulls_last(), GameRow.id)
    over = _games().where(mine, is_over).order_by(GameRow.id.desc()).limit(PAGE_SIZE)
    rows = [*session.scalars(current.limit(500)), *session.scalars(over)]
    return _listed(session, rows, account_id)


def public_games(
    session: Session, statuses: Sequence[str], account_id: int | None, before: int | None = None
) -> list[Listed]:
    """Newest first."""
    query = _games().where(GameRow.public, GameRow.status.in_(statuses))
    if before:
        query = query.where(GameRow.id < before)
    rows = session.scalars(query.order_by(GameRow.id.desc()).limit(PAGE_SIZE)).all()
    return _listed(session, rows, account_id)


def _games() -> Select[GameRow]:
    return select(GameRow).options(defer(GameRow.state), selectinload(GameRow.seats))


def _listed(session: Session, rows: Sequence[GameRow], account_id: int | None) -> list[Listed]:
    return [
        Listed(
            row,
            catalogue()[row.game].title,
            rules_of(session, row.edition).presenter.phase_title(row.phase, row.turn)
            if row.phase
            else None,
            next((s for s in row.seats if account_id and s.account_id == account_id), None),
        )
        for row in rows
    ]
