"""Public profiles and leaderboards."""

from typing import Annotated, Any

from fastapi import Query
from sqlalchemy import func, select
from sqlalchemy.orm import Session, defer

from app.features.attendance.models import REMOVED, FormerPlayer
from app.features.attendance.reliability import record_of
from app.features.profiles.models import Rating
from app.features.profiles.schemas import Played, Profile, Ranked
from app.games import catalogue
from app.problems import no_such_page
from app.server.auth.models import ACTIVE, Account
from app.server.play import FINISHED, PAUSED, RUNNING, BrokenGame, GameRow, LoadedGame, Seat
from app.server.site import Site

PAGE_SIZE = 100
Skip = Annotated[int, Query(ge=0, le=1_000_000, description="How many rows to skip")]
_GAMES_LISTED = 30


def profile_of(site: Site, session: Session, account: Account | None) -> Profile:
    if account is None or account.status != ACTIVE:
        raise no_such_page()

    def counted(table: type[Seat | FormerPlayer]) -> list[tuple[GameRow, Any]]:
        query = select(GameRow, table).join(table).options(defer(GameRow.state))
        query = query.where(table.account_id == account.id, ~GameRow.practice)
        rows = session.execute(query.order_by(GameRow.id.desc()))
        return [(row, each) for row, each in rows if _is_counted(LoadedGame(site, session, row))]

    seats, former = counted(Seat), [past for _, past in counted(FormerPlayer)]
    over = [(row, seat) for row, seat in seats if row.status == FINISHED]
    finished = [(row, seat) for row, seat in over if not seat.away]
    public = [row for row, _ in seats if row.public][:_GAMES_LISTED]
    return Profile(
        name=account.name,
        games_playing=sum(row.status in (RUNNING, PAUSED) for row, _ in seats),
        games_finished=len(finished),
        games_won=sum(isinstance(r.winners, list) and s.number in r.winners for r, s in finished),
        games_left=len(over) - len(finished) + sum(past.how != REMOVED for past in former),
        turns_missed=sum(seat.missed for _, seat in seats) + sum(past.missed for past in former),
        share_kept=record_of(session, [account.id]).percent,
        games=[Played(id=row.id, title=row.title, status=row.status) for row in public],
    )


def _is_counted(game: LoadedGame) -> bool:
    """An anonymous game counts only once it is over. Unreadable options may be anonymous."""
    try:
        return game.row.status == FINISHED or not game.options.anonymous
    except BrokenGame:
        return False


def leaderboard_of(site: Site, game: str, skip: int) -> list[Ranked]:
    if game not in catalogue():
        raise no_such_page()
    with site.db.read() as session:
        return _ranked(session, game, skip)


def ratings_of(session: Session, account_id: int) -> list[Ranked]:
    played = session.scalars(select(Rating.game).filter_by(account_id=account_id)).all()
    games = (game for game in catalogue() if game in played)
    return [row for game in games for row in _ranked(session, game, account_id=account_id)]


def _ranked(
    session: Session, game: str, skip: int = 0, account_id: int | None = None
) -> list[Ranked]:
    rank = func.rank().over(order_by=Rating.score.desc()).label("rank")
    shown = (Rating.game, Rating.account_id, Account.name, Rating.games, Rating.wins)
    query = select(rank, Rating.score.label("rating"), *shown).join_from(Rating, Account)
    board = query.where(Rating.game == game, Account.status == ACTIVE).subquery()
    rows = select(board).order_by(board.c.rank, board.c.account_id).offset(skip).limit(PAGE_SIZE)
    if account_id:
        rows = rows.where(board.c.account_id == account_id)
    return [Ranked(**row._asdict()) for row in session.execute(rows)]
