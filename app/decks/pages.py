"""The Decks tab of a game."""

from typing import Any

from fastapi import Response
from markupsafe import Markup

from app.decks import uploads
from app.engine import Refused
from app.games.fellowship.decks import checking, reading
from app.games.fellowship.settings import FellowshipSettings
from app.games.fellowship.sides import SIDE_NAMES
from app.i18n import msg, nmsg
from app.orders import decode
from app.play.room import Room
from app.play.tables import OPEN
from app.problems import BadOrders, Forbidden, NotFound, Unauthenticated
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
from app.web.errors import status_of

router = page_router()


def _is_preparing(room: Room) -> bool:
    settings = room.rules.settings
    is_early = room.row.status == OPEN or room.row.phase == "setup"
    return isinstance(settings, FellowshipSettings) and settings.decks == "own" and is_early


@fragment("game.tabs", order=10)
def _tab(visit: Visit, room: Room) -> Markup | None:
    return game_tab(visit, room, "/deck", msg("Decks")) if _is_preparing(room) else None


@fragment("game.alerts")
def _reminder(visit: Visit, room: Room) -> Markup | None:
    if not _is_preparing(room) or visit.request.url.path != f"/games/{room.id}":
        return None
    if room.row.status == OPEN:
        wanted = room.is_moderator(visit.account_id) and not uploads.settings_of(room).cards
    else:
        wanted = uploads.is_due(room, room.seat_of(visit.account_id))
    return partial(visit, "decks/reminder.html", room=room) if wanted else None


def _page(visit: Visit, game_id: int, error: Refused | None = None, **values: Any) -> Response:
    with visit.reading(game_id) as room:
        settings, seat = uploads.settings_of(room), room.seat_of(visit.account_id)
        return page(
            visit,
            "decks/deck.html",
            visit.speaker(room),
            status_of(error) if error else 200,
            **{"text": "", "counted": None, **values},
            room=room,
            error=error and error.reason,
            faults=error.refused if isinstance(error, BadOrders) else [],
            side=seat and SIDE_NAMES[seat.number],
            example=checking.placeholder_text(seat.number if seat else 0),
            is_due=uploads.is_due(room, seat),
            cards=len(settings.cards),
            most_kb=reading.MOST_BYTES // 1000,
        )


@router.get("/games/{game_id}/deck")
def show_decks(visit: Visiting, game_id: int) -> Response:
    return _page(visit, game_id)


@router.post("/games/{game_id}/deck")
def submit_deck(visit: Visiting, game_id: int, form: Submitted) -> Response:
    text = form["text"]
    try:
        if "file" in form.files:
            uploads.require_small(len(form.files["file"]))
            text = decode(form.files["file"])
        if "hand_in" not in form:
            counted = uploads.check_list(visit, game_id, text)
            return _page(visit, game_id, text=text, counted=counted)
        uploads.hand_in(visit, game_id, text)
    except (Unauthenticated, Forbidden, NotFound):
        raise
    except Refused as error:
        return _page(visit, game_id, error, text=text if len(text) <= reading.MOST_BYTES else "")
    return redirect(visit, f"/games/{game_id}", msg("Your deck list is handed in."))


@router.post("/games/{game_id}/cards")
def submit_database(visit: Visiting, game_id: int, form: Submitted) -> Response:
    try:
        n = uploads.set_database(visit, game_id, decode(form.files.get("file", b"")))
    except (Unauthenticated, Forbidden, NotFound):
        raise
    except Refused as error:
        return _page(visit, game_id, error)
    notice = nmsg("The database has {n} card.", "The database has {n} cards.", n)
    return redirect(visit, f"/games/{game_id}/deck", notice)
