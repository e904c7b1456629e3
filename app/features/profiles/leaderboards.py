"""Leaderboards, and an account's ratings."""

from typing import Annotated

from fastapi import Query, Response
from markupsafe import Markup
from pydantic import BaseModel, Field
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.engine import AnyGame
from app.features.profiles.models import Rating
from app.games import MAIN_GAME, catalogue
from app.problems import no_such_page
from app.server.auth.accounts import find_account
from app.server.auth.models import ACTIVE, Account
from app.server.web import Context, RequestContext, api_router, page, page_router, partial

api, pages = api_router("Ratings"), page_router()

PAGE_SIZE = 100
Skipped = Annotated[int, Query(ge=0, le=1_000_000, description="How many rows to skip")]


class Ranked(BaseModel):
    game: str
    rank: int = Field(description="From 1. Equal ratings share one.")
    account_id: int
    name: str
    rating: int
    games: int
    wins: int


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


def _ratings_of(session: Session, account_id: int) -> list[Ranked]:
    played = session.scalars(select(Rating.game).filter_by(account_id=account_id)).all()
    games = (game for game in catalogue() if game in played)
    return [row for game in games for row in _ranked(session, game, account_id=account_id)]


@api.get("/ratings")
def read_ratings(ctx: Context, player: str) -> list[Ranked]:
    """One account's rating and rank in each game, by its name."""
    with ctx.site.db.read() as session:
        account = find_account(session, player)
        if account is None or account.status != ACTIVE:
            raise no_such_page()
        return _ratings_of(session, account.id)


@api.get("/ratings/{game}")
def read_leaderboard(ctx: Context, game: str, skip: Skipped = 0) -> list[Ranked]:
    """A game's players, best first, 100 at a time."""
    if game not in catalogue():
        raise no_such_page()
    with ctx.site.db.read() as session:
        return _ranked(session, game, skip)


@pages.get("/ratings")
def leaderboard(ctx: Context, game: str = MAIN_GAME, skip: Skipped = 0) -> Response:
    rows = read_leaderboard(ctx, game, skip)
    more = skip + PAGE_SIZE if len(rows) == PAGE_SIZE else None
    return page(
        ctx, "profiles/leaderboard.html", rows=rows, game=game, kinds=catalogue(), more=more
    )


def on_profile(ctx: RequestContext, account_id: int) -> Markup | None:
    with ctx.site.db.peek() as session:
        rows = _ratings_of(session, account_id)
    return partial(ctx, "profiles/ratings.html", rows=rows, kinds=catalogue()) if rows else None


def link(ctx: RequestContext, kind: type[AnyGame]) -> Markup:
    return partial(ctx, "profiles/leaderboard_link.html", kind=kind)
