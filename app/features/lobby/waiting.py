"""What a game's page offers until the start."""

from fastapi import Response
from markupsafe import Markup

from app.engine import Json
from app.features.lobby.service import leave_game
from app.features.moderation.service import moderate
from app.server.play.history import log_of
from app.server.play.loaded_game import LoadedGame
from app.server.web import (
    Context,
    RequestContext,
    Submitted,
    page_router,
    partial,
    redirect,
)

router = page_router()


def controls(ctx: RequestContext, game: LoadedGame) -> Markup:
    log = log_of(game, ctx.viewer(game))
    return partial(ctx, "lobby/waiting.html", game=game, log=log)


@router.post("/games/{game_id}/leave")
def leave(ctx: Context, game_id: int) -> Response:
    leave_game(ctx, game_id)
    return redirect(ctx, "/")


@router.post("/games/{game_id}/seating")
def change_seating(ctx: Context, game_id: int, form: Submitted) -> Response:
    data: Json = {key: form[key] for key in ("action", "player", "reason") if form[key]}
    if "players" in form:
        data["players"] = form.values["players"]
    moderate(ctx, game_id, data)
    return redirect(ctx, f"/games/{game_id}")
