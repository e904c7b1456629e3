from fastapi import Response
from markupsafe import Markup
from pydantic import BaseModel, ConfigDict, Field

from app.engine import Refused
from app.features.balance.chart import chart
from app.features.balance.service import USUAL_GAMES, TrialOut, ask, stop, trial_of
from app.features.balance.tasks import BalanceSettings
from app.i18n import msg
from app.problems import no_such_page
from app.server.limits import rates
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import OPEN
from app.server.web import (
    Context,
    Fields,
    RequestContext,
    Submitted,
    api_router,
    game_tab,
    page,
    page_router,
    redirect,
)
from app.server.web.errors import status_of

api, pages = api_router("Balance"), page_router()


class TrialAsked(BaseModel):
    model_config = ConfigDict(extra="forbid")

    games: int | None = Field(None, description="Left out, it is 100")
    players: int | None = Field(None, description="Left out, it is the game's seats")


@api.post("/games/{game_id}/balance", status_code=202)
def start_trial(ctx: Context, game_id: int, body: TrialAsked) -> TrialOut:
    """Has smart bots play an open game's settings and map, in the background. Moderator only."""
    ctx.spend(rates.BALANCE_TESTS)
    with ctx.change_game(game_id) as game:
        ask(game, ctx.require_moderator(game).id, body.games, body.players)
    return read_trial(ctx, game_id)


@api.get("/games/{game_id}/balance")
def read_trial(ctx: Context, game_id: int) -> TrialOut:
    """The progress and the figures of the game's latest test. Moderator only."""
    with ctx.read_game(game_id) as game:
        ctx.require_moderator(game)
        if trial := trial_of(game, ctx.language):
            return trial
    raise no_such_page()


@api.get("/games/{game_id}/balance.svg", response_class=Response)
def read_chart(ctx: Context, game_id: int) -> Response:
    """Those figures as a chart."""
    if balance := read_trial(ctx, game_id).balance:
        return Response(chart(balance, ctx.speaker()), media_type="image/svg+xml")
    raise no_such_page()


@api.delete("/games/{game_id}/balance", status_code=204)
def stop_trial(ctx: Context, game_id: int) -> None:
    """Stops the test, and keeps the games played so far."""
    with ctx.change_game(game_id) as game:
        ctx.require_moderator(game)
        stop(game)


@pages.get("/games/{game_id}/balance")
def balance_page(ctx: Context, game_id: int) -> Response:
    return _page(ctx, game_id, Fields({}))


@pages.post("/games/{game_id}/balance")
def start_or_stop(ctx: Context, game_id: int, form: Submitted) -> Response:
    try:
        if "stop" in form:
            stop_trial(ctx, game_id)
        else:
            asked = TrialAsked(games=form.number("games"), players=form.number("players"))
            start_trial(ctx, game_id, asked)
    except Refused as error:
        return _page(ctx, game_id, form, error)
    return redirect(ctx, f"/games/{game_id}/balance")


def _page(
    ctx: RequestContext, game_id: int, form: Fields, error: Refused | None = None
) -> Response:
    limits = ctx.site.settings(BalanceSettings)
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


def tab(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if game.row.status != OPEN or not game.is_moderator(ctx.account_id):
        return None
    return game_tab(ctx, game, "/balance", msg("Balance"))
