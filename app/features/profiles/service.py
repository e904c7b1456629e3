"""An account's public record. An anonymous game counts only once it is over."""

from fastapi import Response
from markupsafe import Markup
from pydantic import BaseModel, Field
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.features.attendance.models import REMOVED, FormerPlayer
from app.problems import no_such_page
from app.server.auth.accounts import find_account
from app.server.auth.models import Account
from app.server.db import LARGEST_ID
from app.server.play.models import FINISHED, PAUSED, RUNNING, GameRow, Seat
from app.server.web import Context, RequestContext, api_router, page, page_router, partial

api, pages = api_router("Attendance"), page_router()

_GAMES_LISTED = 30


class Played(BaseModel):
    __module__ = (
        "app.attendance.profiles"  # Keeps the schema name that /openapi.json has published.
    )
    id: int
    title: str
    status: str


class Profile(BaseModel):
    name: str
    games_playing: int
    games_finished: int
    games_won: int
    games_left: int = Field(description="By resigning, or by missing turns")
    turns_missed: int
    games: list[Played] = Field(description="The latest public ones")


def profile_of(session: Session, account: Account | None) -> Profile:
    if account is None or account.status != "active":
        raise no_such_page()
    is_anonymous = func.coalesce(GameRow.options["anonymous"].as_boolean(), False)
    counts = ~GameRow.practice & ((GameRow.status == FINISHED) | ~is_anonymous)
    of_game = (GameRow.id, GameRow.title, GameRow.status, GameRow.public, GameRow.winners)
    held = select(*of_game, Seat.number, Seat.missed, Seat.away).join(Seat)
    held = held.where(Seat.account_id == account.id, counts).order_by(GameRow.id.desc())
    seats = session.execute(held).all()
    lost = select(FormerPlayer).join(GameRow).where(FormerPlayer.account_id == account.id, counts)
    former = session.scalars(lost).all()
    over = [seat for seat in seats if seat.status == FINISHED]
    finished = [seat for seat in over if not seat.away]
    return Profile(
        name=account.name,
        games_playing=sum(seat.status in (RUNNING, PAUSED) for seat in seats),
        games_finished=len(finished),
        games_won=sum(seat.number in seat.winners for seat in finished),
        games_left=len(over) - len(finished) + sum(past.how != REMOVED for past in former),
        turns_missed=sum(seat.missed for seat in seats) + sum(past.missed for past in former),
        games=[Played(**seat._asdict()) for seat in seats if seat.public][:_GAMES_LISTED],
    )


@api.get("/profiles/{name:path}")
def read_profile(ctx: Context, name: str) -> Profile:
    """Games finished and turns missed, by account name."""
    with ctx.site.db.read() as session:
        return profile_of(session, find_account(session, name))


@pages.get("/profiles/{account_id}")
def profile_page(ctx: Context, account_id: int) -> Response:
    with ctx.site.db.read() as session:
        account = session.get(Account, account_id) if 0 < account_id <= LARGEST_ID else None
        profile = profile_of(session, account)
    return page(ctx, "profiles/profile.html", profile=profile, account_id=account_id)


def own_profile(ctx: RequestContext) -> Markup:
    return partial(ctx, "profiles/own_profile.html")
