from app.features.profiles.schemas import Profile, Ranked
from app.features.profiles.service import Skip, leaderboard_of, profile_of, ratings_of
from app.problems import no_such_page
from app.server.auth.accounts import find_account
from app.server.auth.models import ACTIVE
from app.server.web import Context, api_router

# Two routers, because /openapi.json lists these routes under two tags.
router, ratings_router = api_router("Attendance"), api_router("Ratings")


@router.get("/profiles/{name:path}")
def read_profile(ctx: Context, name: str) -> Profile:
    """Games finished and turns missed, by account name."""
    with ctx.site.db.read() as session:
        return profile_of(ctx.site, session, find_account(session, name))


@ratings_router.get("/ratings")
def read_ratings(ctx: Context, player: str) -> list[Ranked]:
    """One account's rating and rank in each game, by its name."""
    with ctx.site.db.read() as session:
        account = find_account(session, player)
        if account is None or account.status != ACTIVE:
            raise no_such_page()
        return ratings_of(session, account.id)


@ratings_router.get("/ratings/{game}")
def read_leaderboard(ctx: Context, game: str, skip: Skip = 0) -> list[Ranked]:
    """A game's players, best first, 100 at a time."""
    return leaderboard_of(ctx.site, game, skip)
