"""The game page."""

from fastapi import Response
from markupsafe import Markup

from app.engine import Json, Mode, Refused
from app.orders import phrase
from app.play.history import events_of, last_event, log_of, sections, window_row
from app.play.ordering import disclosed
from app.play.records import game_commitment, window_commitment
from app.play.room import Room
from app.problems import BadOrders
from app.table.pads import pads_of
from app.web import Visit, Visiting, page, page_router
from app.web.errors import status_of

router = page_router()

_PHASES_REPORTED = 2
_PHASES_SEARCHED = 6


@router.get("/games/{game_id}")
def show_game(visit: Visiting, game_id: int) -> Response:
    with visit.reading(game_id) as room:
        return game_page(visit, room)


def game_page(
    visit: Visit, room: Room, error: Refused | None = None, typed: Json | None = None
) -> Response:
    """With `typed`, text by mode, a refused draft stays in its box."""
    seat, speaker = room.seat_of(visit.account_id), visit.speaker(room)
    shared = {
        "room": room,
        "seat": seat,
        "commitment": game_commitment(room),
        "error": error and error.reason,
    }
    status = status_of(error) if error else 200
    if not room.has_started:
        return page(visit, "table/waiting.html", speaker, status, **shared)
    viewer, presenter = visit.viewer(room), room.rules.presenter
    view = room.view(viewer)
    pads = pads_of(room, seat, speaker) if seat else []
    orders = next((pad.orders for pad in pads if pad.mode is Mode.SEALED), [])
    reports = _reports(visit, room)
    events = reports[0]["events"] if reports else []
    return page(
        visit,
        "table/game.html",
        speaker,
        status,
        **shared,
        view=view,
        picture=Markup(presenter.draw(view, speaker, events=events, orders=orders)),
        pads=pads,
        reports=reports,
        disclosed=[(who, phrase(order, speaker)) for who, order in disclosed(room, viewer)],
        last_event=last_event(room, viewer),
        phase_commitment=window_commitment(room, room.row.window),
        refused=error.refused if isinstance(error, BadOrders) else [],
        typed=typed or {},
    )


def _reports(visit: Visit, room: Room) -> list[Json]:
    """The latest phases in which something happened, newest first."""
    viewer, newest = visit.viewer(room), room.row.window
    found: list[Json] = []
    for number in range(newest, max(-1, newest - _PHASES_SEARCHED), -1):
        events, log = events_of(room, viewer, number), log_of(room, viewer, number, number)
        told = sections(room, events)
        if told or log:
            window = window_row(room, max(number, 1))
            title = room.phase_title(window.name, window.turn)
            found.append({"title": title, "events": events, "sections": told, "log": log})
        if len(found) == _PHASES_REPORTED:
            break
    return found
