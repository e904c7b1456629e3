from fastapi import Response

from app.features.balance.chart import chart
from app.features.balance.schemas import TrialAsked, TrialOut
from app.features.balance.service import cancel_trial, queue_trial, trial_of
from app.problems import no_such_page
from app.server.web import Context, api_router

router = api_router("Balance")


@router.post("/games/{game_id}/balance", status_code=202)
def start_trial(ctx: Context, game_id: int, body: TrialAsked) -> TrialOut:
    """Has smart bots play an open game's settings and map, in the background. Moderator only."""
    queue_trial(ctx, game_id, body.games, body.players)
    return read_trial(ctx, game_id)


@router.get("/games/{game_id}/balance")
def read_trial(ctx: Context, game_id: int) -> TrialOut:
    """The progress and the figures of the game's latest test. Moderator only."""
    with ctx.read_game(game_id) as game:
        ctx.require_moderator(game)
        if trial := trial_of(game, ctx.language):
            return trial
    raise no_such_page()


@router.get("/games/{game_id}/balance.svg", response_class=Response)
def read_chart(ctx: Context, game_id: int) -> Response:
    """The latest test's figures as a chart."""
    if balance := read_trial(ctx, game_id).balance:
        return Response(chart(balance, ctx.speaker()), media_type="image/svg+xml")
    raise no_such_page()


@router.delete("/games/{game_id}/balance", status_code=204)
def stop_trial(ctx: Context, game_id: int) -> None:
    """Stops the test, and keeps the games played so far."""
    cancel_trial(ctx, game_id)
