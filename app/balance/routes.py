from fastapi import Response
from markupsafe import Markup
from pydantic import BaseModel, ConfigDict, Field

from app.balance.chart import chart
from app.balance.jobs import BalanceSettings
from app.balance.trials import USUAL_GAMES, TrialOut, ask, stop, trial_of
from app.engine import Refused
from app.i18n import msg
from app.limits import rates
from app.play.room import Room
from app.play.tables import OPEN
from app.problems import no_such_page
from app.web import (
    Fields,
    Submitted,
    Visit,
    Visiting,
    api_router,
    fragment,
    game_tab,
    page,
    page_router,
    redirect,
)
from app.web.errors import status_of

api, pages = api_router("Balance"), page_router()


class TrialAsked(BaseModel):
    model_config = ConfigDict(extra="forbid")

    games: int | None = Field(None, description="Left out, it is 100")
    players: int | None = Field(None, description="Left out, it is the game's seats")


@api.post("/games/{game_id}/balance", status_code=202)
def start_trial(visit: Visiting, game_id: int, body: TrialAsked) -> TrialOut:
    """Has smart bots play an open game's settings and map, in the background. Moderator only."""
    visit.spend(rates.BALANCE_TESTS)
    with visit.locked(game_id) as room:
        ask(room, visit.require_moderator(room).id, body.games, body.players)
    return read_trial(visit, game_id)


@api.get("/games/{game_id}/balance")
def read_trial(visit: Visiting, game_id: int) -> TrialOut:
    """The progress and the figures of the game's latest test. Moderator only."""
    with visit.reading(game_id) as room:
        visit.require_moderator(room)
        if trial := trial_of(room, visit.language):
            return trial
    raise no_such_page()


@api.get("/games/{game_id}/balance.svg", response_class=Response)
def read_chart(visit: Visiting, game_id: int) -> Response:
    """Those figures as a chart."""
    if balance := read_trial(visit, game_id).balance:
        return Response(chart(balance, visit.speaker()), media_type="image/svg+xml")
    raise no_such_page()


@api.delete("/games/{game_id}/balance", status_code=204)
def stop_trial(visit: Visiting, game_id: int) -> None:
    """Stops the test, and keeps the games played so far."""
    with visit.locked(game_id) as room:
        visit.require_moderator(room)
        stop(room)


@pages.get("/games/{game_id}/balance")
def balance_page(visit: Visiting, game_id: int) -> Response:
    return _page(visit, game_id, Fields({}))


@pages.post("/games/{game_id}/balance")
def start_or_stop(visit: Visiting, game_id: int, form: Submitted) -> Response:
    try:
        if "stop" in form:
            stop_trial(visit, game_id)
        else:
            asked = TrialAsked(games=form.number("games"), players=form.number("players"))
            start_trial(visit, game_id, asked)
    except Refused as error:
        return _page(visit, game_id, form, error)
    return redirect(visit, f"/games/{game_id}/balance")


def _page(visit: Visit, game_id: int, form: Fields, error: Refused | None = None) -> Response:
    limits = visit.site.settings(BalanceSettings)
    with visit.reading(game_id) as room:
        visit.require_moderator(room)
        trial = trial_of(room, visit.language)
        return page(
            visit,
            "balance/balance.html",
            status=status_of(error) if error else 200,
            error=error and error.reason,
            room=room,
            trial=trial,
            chart=trial and trial.balance and chart(trial.balance, visit.speaker()),
            limits=limits,
            games=form["games"] or min(USUAL_GAMES, limits.balance_games),
            players=form["players"] or room.options.seats,
        )


@fragment("game.tabs", 75)
def _tab(visit: Visit, room: Room) -> Markup | None:
    if room.row.status != OPEN or not room.is_moderator(visit.account_id):
        return None
    return game_tab(visit, room, "/balance", msg("Balance"))
