"""What a game's page offers until the start."""

from fastapi import Response
from markupsafe import Markup

from app.engine import Json
from app.lobby.joining import leave_game
from app.moderation.acting import moderate
from app.play.history import log_of
from app.play.room import Room
from app.web import Submitted, Visit, Visiting, fragment, page_router, partial, redirect

router = page_router()


@fragment("game.waiting", 20)
def _controls(visit: Visit, room: Room) -> Markup:
    log = log_of(room, visit.viewer(room))
    return partial(visit, "lobby/waiting.html", room=room, log=log)


@router.post("/games/{game_id}/leave")
def leave(visit: Visiting, game_id: int) -> Response:
    leave_game(visit, game_id)
    return redirect(visit, "/")


@router.post("/games/{game_id}/seating")
def change_seating(visit: Visiting, game_id: int, form: Submitted) -> Response:
    data: Json = {key: form[key] for key in ("action", "player", "reason") if form[key]}
    if "players" in form:
        data["players"] = form.values["players"]
    moderate(visit, game_id, data)
    return redirect(visit, f"/games/{game_id}")
