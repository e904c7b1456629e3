from fastapi import Response
from markupsafe import Markup

from app.engine import AnyGame
from app.features.profiles.service import PAGE_SIZE, Skip, leaderboard_of, profile_of, ratings_of
from app.games import MAIN_GAME, catalogue
from app.server.auth.models import Account
from app.server.db import row_with_id
from app.server.web import Context, RequestContext, page, page_router, partial

router = page_router()


@router.get("/profiles/{account_id}")
def profile_page(ctx: Context, account_id: int) -> Response:
    with ctx.site.db.read() as session:
        account = row_with_id(session, Account, account_id)
        profile = profile_of(ctx.site, session, account)
    return page(ctx, "profiles/profile.html", profile=profile, account_id=account_id)


@router.get("/ratings")
def leaderboard(ctx: Context, game: str = MAIN_GAME, skip: Skip = 0) -> Response:
    rows = leaderboard_of(ctx.site, game, skip)
    more = skip + PAGE_SIZE if len(rows) == PAGE_SIZE else None
    kinds = catalogue()
    return page(ctx, "profiles/leaderboard.html", rows=rows, game=game, kinds=kinds, more=more)


def ratings_section(ctx: RequestContext, account_id: int) -> Markup | None:
    with ctx.site.db.current_or_read() as session:
        rows = ratings_of(session, account_id)
    return partial(ctx, "profiles/ratings.html", rows=rows, kinds=catalogue()) if rows else None


def leaderboard_link(ctx: RequestContext, kind: type[AnyGame]) -> Markup:
    return partial(ctx, "profiles/leaderboard_link.html", kind=kind)


def own_profile_link(ctx: RequestContext) -> Markup:
    return partial(ctx, "profiles/own_profile.html")
