"""Lists of games. They load no game's state, and include broken games."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Select, select, union
from sqlalchemy.orm import defer, selectinload

from app.games import catalogue
from app.i18n import Message, Text
from app.server.play import CANCELLED, FINISHED, RUNNING, GameRow, LoadedGame, Seat
from app.server.play.models import Moderator
from app.server.site import Site

PAGE_SIZE = 30
HOME_SIZE = 24
_IS_OVER = GameRow.status.in_([FINISHED, CANCELLED])


@dataclass(frozen=True, slots=True)
class ListedGame:
    row: GameRow
    kind: Text
    phase: Message | None
    seat: Seat | None

    @property
    def waits_for_me(self) -> bool:
        seat = self.seat
        return self.row.status == RUNNING and seat is not None and seat.must_decide


def my_games(site: Site, account_id: int) -> list[ListedGame]:
    """Return unfinished games by soonest deadline, and then the latest that are over."""
    mine = _games_of(account_id)
    current = mine.where(~_IS_OVER).order_by(GameRow.deadline.nulls_last(), GameRow.id)
    over = mine.where(_IS_OVER).order_by(GameRow.id.desc()).limit(PAGE_SIZE)
    return _list(site, account_id, current.limit(500), over)


def my_page(site: Site, account_id: int, skip: int) -> tuple[list[ListedGame], bool]:
    """One page, with the games that wait for the account first, and whether more follow."""
    deciding = select(Seat.game_id).filter_by(
        account_id=account_id, awaited=True, idle=False, ready=False
    )
    waits = (GameRow.status == RUNNING) & GameRow.id.in_(deciding)
    order = (waits.desc(), _IS_OVER, GameRow.deadline.nulls_last(), GameRow.id.desc())
    query = _games_of(account_id).order_by(*order).offset(skip).limit(HOME_SIZE + 1)
    found = _list(site, account_id, query)
    return found[:HOME_SIZE], len(found) > HOME_SIZE


def _games_of(account_id: int) -> Select[GameRow]:
    ids = union(
        select(Seat.game_id).where(Seat.account_id == account_id),
        select(Moderator.game_id).where(Moderator.account_id == account_id),
    )
    return _games().where(~GameRow.practice, GameRow.id.in_(ids))


def public_games(
    site: Site, statuses: Sequence[str], account_id: int | None, before: int | None = None
) -> list[ListedGame]:
    """Return one page, newest first."""
    query = _games().where(GameRow.public, GameRow.status.in_(statuses))
    if before:
        query = query.where(GameRow.id < before)
    return _list(site, account_id, query.order_by(GameRow.id.desc()).limit(PAGE_SIZE))


def _games() -> Select[GameRow]:
    return select(GameRow).options(defer(GameRow.state), selectinload(GameRow.seats))


def _list(site: Site, account_id: int | None, *queries: Select[GameRow]) -> list[ListedGame]:
    with site.db.read() as session:
        rows = [row for query in queries for row in session.scalars(query)]
        return [_listed(LoadedGame(site, session, row), account_id) for row in rows]


def _listed(game: LoadedGame, account_id: int | None) -> ListedGame:
    row, kind = game.row, catalogue().get(game.row.game)
    phase = game.phase_title(row.phase, row.turn) if row.phase else None
    return ListedGame(row, kind.title if kind else row.game, phase, game.seat_of(account_id))
