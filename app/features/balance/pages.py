from fastapi import Response
from markupsafe import Markup

from app.engine import Refused
from app.features.balance.chart import chart
from app.features.balance.service import USUAL_GAMES, cancel_trial, queue_trial, trial_of
from app.features.balance.tasks import BalanceSettings
from app.i18n import msg
from app.server.play import OPEN, LoadedGame
from app.server.web import (
    Context,
    Fields,
    RequestContext,
    Submitted,
    game_tab,
    page,
    page_router,
    redirect,
)
from app.server.web.errors import status_of

router = page_router()


@router.get("/games/{game_id}/balance")
def balance_page(ctx: Context, game_id: int) -> Response:
    return _page(ctx, game_id, Fields({}))


@router.post("/games/{game_id}/balance")
def start_or_stop(ctx: Context, game_id: int, form: Submitted) -> Response:
    try:
        if "stop" in form:
            cancel_trial(ctx, game_id)
        else:
            queue_trial(ctx, game_id, form.number("games"), form.number("players"))
    except Refused as error:
        return _page(ctx, game_id, form, error)
    return redirect(ctx, f"/games/{game_id}/balance")


def _page(
    ctx: RequestContext, game_id: int, form: Fields, error: Refused | None = None
) -> Response:
    limits = ctx.site.part(BalanceSettings)
    with ctx.read_game(game_id) as game:
        ctx.require_moderator(game)
        trial = trial_of(game, ctx.language)
        return page(
            ctx,
            "balance/balance.html",
            status=status_of(error) if error else 200,
            error=error and error.reason,
            game=game,
            trial=trial,
            chart=trial and trial.balance and chart(trial.balance, ctx.speaker()),
            limits=limits,
            games=form["games"] or min(USUAL_GAMES, limits.balance_games),
            players=form["players"] or game.options.seats,
        )


def balance_tab(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if game.row.status != OPEN or not game.is_moderator(ctx.account_id):
        return None
    return game_tab(ctx, game, "/balance", msg("Balance"))
