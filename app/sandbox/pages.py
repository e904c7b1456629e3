"""The list of one's sandboxes, and the bar that the game page has in one."""

from fastapi import Response
from markupsafe import Markup

from app.engine import Refused
from app.i18n import msg
from app.play.editions import rules_of
from app.play.room import Room
from app.play.tables import FINISHED
from app.problems import Conflict
from app.sandbox.copying import make_sandbox
from app.sandbox.keeping import LIFETIME, MOST_SANDBOXES, discard, sandboxes_of
from app.sandbox.stepping import can_step_back, own_sandbox, step_back, step_forward
from app.sandbox.tables import Origin
from app.table.pages import game_page
from app.web import (
    Submitted,
    Visit,
    Visiting,
    fragment,
    game_tab,
    page,
    page_router,
    partial,
    redirect,
)
from app.web.rendering import local_path

router = page_router()


@fragment("game.tabs", 34)
def sandbox_tab(visit: Visit, room: Room) -> Markup | None:
    is_offered = room.has_started and visit.caller
    return game_tab(visit, room, "/sandboxes", msg("Sandbox")) if is_offered else None


@fragment("sandbox.bar")
def bar(visit: Visit, room: Room) -> Markup:
    return partial(
        visit,
        "sandbox/bar.html",
        room=room,
        seat=room.seat_of(visit.account_id),
        origin=room.session.get(Origin, room.id),
        can_step_back=can_step_back(room),
    )


@router.get("/games/{game_id}/sandboxes")
def show_sandboxes(visit: Visiting, game_id: int) -> Response:
    return _list_page(visit, game_id)


@router.post("/games/{game_id}/sandboxes")
def create(visit: Visiting, game_id: int, form: Submitted) -> Response:
    try:
        room = make_sandbox(visit, game_id, form.number("phase"))
    except Conflict as error:
        return _list_page(visit, game_id, error)
    return redirect(visit, visit.keeping_seat(room, f"/games/{room.id}"))


@router.post("/games/{game_id}/step")
def step(visit: Visiting, game_id: int, form: Submitted) -> Response:
    try:
        with own_sandbox(visit, game_id, form.number("phase")) as room:
            (step_back if form["direction"] == "back" else step_forward)(room)
            if room.window and room.window.live:
                room.driven = None
    except Conflict as error:
        with visit.reading(game_id) as room:
            return game_page(visit, room, error)
    return redirect(visit, visit.keeping_seat(room, f"/games/{game_id}"))


@router.post("/games/{game_id}/sandbox/delete")
def delete(visit: Visiting, game_id: int, form: Submitted) -> Response:
    with own_sandbox(visit, game_id) as room:
        discard(room.session, room.id)
    return redirect(visit, local_path(form["next"]), msg("Deleted."))


def _list_page(visit: Visit, game_id: int, error: Refused | None = None) -> Response:
    maker = visit.require_caller().id
    with visit.reading(game_id) as room:
        kept = [
            (row, rules_of(room.session, row.edition).presenter, row.created_at + LIFETIME)
            for row in sandboxes_of(room.session, maker)
        ]
        return page(
            visit,
            "sandbox/list.html",
            visit.speaker(room),
            409 if error else 200,
            error=error and error.reason,
            room=room,
            kept=kept,
            is_over=room.row.status == FINISHED,
            most=MOST_SANDBOXES,
            days=LIFETIME.days,
        )
