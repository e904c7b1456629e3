from fastapi import Response
from markupsafe import Markup

from app.bots import EXPERT, bots_of
from app.engine import AnyGame, Refused
from app.features.accounts.login import log_in_as
from app.features.accounts.pages import form_with_error
from app.features.practice.forum_war_guide import close_guide, lesson_for
from app.features.practice.owners import games_of
from app.features.practice.service import begin_practice, opponents_of, sign_up
from app.features.practice.tasks import LIFETIME
from app.games import MAIN_GAME, catalogue
from app.server.auth.invitations import signup_policy
from app.server.limits import rates
from app.server.limits.concurrency import PASSWORD_HASHING, queued
from app.server.limits.counters import spend
from app.server.play import GameRow, LoadedGame
from app.server.web import (
    PRACTICE,
    VISITORS,
    Context,
    RequestContext,
    Submitted,
    allow,
    page_router,
    partial,
    redirect,
)
from app.server.web.return_paths import nearest_page

router = page_router()


@router.post("/practice", dependencies=[allow(PRACTICE)])
def practise(ctx: Context, form: Submitted) -> Response:
    caller, game = ctx.caller, form["game"][:60] or MAIN_GAME
    ctx.spend(rates.GAMES if caller else rates.GUESTS)
    account_id, game_id = begin_practice(
        ctx.site, caller, game, ctx.language, afresh="afresh" in form, bot=form["bot"][:60] or None
    )
    response = redirect(ctx, f"/games/{game_id}")
    return response if caller else log_in_as(ctx, account_id, response)


@router.post(
    "/practice/account", dependencies=[allow(VISITORS, PRACTICE), queued(PASSWORD_HASHING)]
)
def keep_account(ctx: Context, form: Submitted) -> Response:
    caller = ctx.require_caller()
    try:
        spend(ctx.site, rates.SIGNUPS, ctx.address)
        sign_up(ctx.site, caller, form["name"], form["password"])
    except Refused as error:
        return form_with_error(ctx, "accounts/signup.html", form, error)
    return redirect(ctx, nearest_page(ctx.request, form["next"]))


@router.post("/games/{game_id}/practice/guide", dependencies=[allow(PRACTICE)])
def hide_guide(ctx: Context, game_id: int) -> Response:
    with ctx.change_game(game_id) as game:
        close_guide(game)
    return redirect(ctx, f"/games/{game_id}#orders")


def try_now_button(ctx: RequestContext) -> Markup | None:
    return partial(ctx, "practice/hero.html") if _can_practise(ctx) else None


def _can_practise(ctx: RequestContext) -> bool:
    """A visitor needs a guest's account."""
    return ctx.account is not None or signup_policy(ctx.site) == "on"


def practice_list(ctx: RequestContext) -> Markup:
    games: list[GameRow] = []
    with ctx.site.db.current_or_read() as session:
        if ctx.account:
            games += session.scalars(games_of(ctx.account.id).where(GameRow.practice))
        return partial(ctx, "practice/home.html", games=games, kinds=catalogue())


def start_button(ctx: RequestContext, kind: type[AnyGame]) -> Markup | None:
    if not _can_practise(ctx):
        return None
    return partial(ctx, "practice/start.html", kind=kind, has_expert=EXPERT in bots_of(kind))


def guide_prompt(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    seat = game.seat_of(ctx.account_id)
    if not game.is_practice or seat is None:
        return None
    lesson, bot = lesson_for(game, seat), opponents_of(game.row)
    return partial(ctx, "practice/prompt.html", game=game, seat=seat, lesson=lesson, bot=bot)


def practice_sidebar(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if not game.is_practice:
        return None
    bot, has_expert = opponents_of(game.row), EXPERT in bots_of(type(game.rules))
    return partial(
        ctx, "practice/side.html", game=game, days=LIFETIME.days, bot=bot, has_expert=has_expert
    )
