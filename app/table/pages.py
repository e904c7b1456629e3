"""The game page."""

import re
from collections.abc import Sequence
from itertools import islice

from fastapi import Response
from markupsafe import Markup

from app.engine import Action, Event, Json, Line, Mode, Refused
from app.play.history import events_of, last_event, log_of, sections, window_row
from app.play.records import game_commitment, window_commitment
from app.play.room import Room
from app.play.tables import Seat
from app.problems import BadOrders
from app.table.pads import disclosures, orders_in, pads_of, widest
from app.table.pulse import mark_of
from app.web import Visit, Visiting, page, page_router
from app.web.errors import status_of

router = page_router()

_PHASES_REPORTED = 2
_PHASES_SEARCHED = 6
_LATEST_EVENTS = 3


@router.get("/games/{game_id}")
def show_game(visit: Visiting, game_id: int) -> Response:
    with visit.reading(game_id) as room:
        return game_page(visit, room)


def game_page(
    visit: Visit, room: Room, error: Refused | None = None, sent: Json | None = None
) -> Response:
    """With `sent`, a form's values by mode, a refused form comes back as it was filled."""
    seat, speaker = room.seat_of(visit.account_id), visit.speaker(room)
    shared = {
        "room": room,
        "seat": seat,
        "mark": mark_of(visit, room),
        "commitment": game_commitment(room),
        "error": error and error.reason,
    }
    status = status_of(error) if error else 200
    if not room.has_started:
        return page(visit, "table/waiting.html", speaker, status, **shared)
    viewer, presenter = visit.viewer(room), room.rules.presenter
    view = room.view(viewer)
    pads = pads_of(room, seat, view, speaker) if seat else []
    orders = _planned(room, seat) if seat and pads else []
    reports = _reports(visit, room)
    events: list[Event] = next((each["events"] for each in reports if each["sections"]), [])
    picture = presenter.draw(view, speaker, events=events, orders=orders)
    return page(
        visit,
        "table/game.html",
        speaker,
        status,
        **shared,
        view=view,
        picture=Markup(picture),
        is_tall=_is_tall(picture),
        pads=pads,
        preview={
            place: {"name": speaker.name("territory", place), "armies": armies}
            for place, armies in (presenter.preview(view, orders) if pads else {}).items()
        },
        reports=reports,
        latest=_latest(room, events),
        disclosed=disclosures(room, visit.account_id, view, speaker),
        last_event=last_event(room, viewer),
        phase_commitment=window_commitment(room, room.row.window),
        refused=error.refused if isinstance(error, BadOrders) else [],
        sent=sent or {},
        widest=widest,
        # The page's own script asks for it again, and has no use for the plain forms.
        plain="x-refresh" not in visit.request.headers,
    )


def _is_tall(picture: str) -> bool:
    size = re.search(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', picture)
    return size is not None and float(size[2]) > float(size[1])


def _planned(room: Room, seat: Seat) -> list[Action]:
    """Where play is live, a plan for the coming turn is kept among the standing orders."""
    is_live = room.window is not None and room.window.live
    sealed = orders_in(room, seat, Mode.SEALED)
    return sealed or (orders_in(room, seat, Mode.STANDING) if is_live else [])


def _latest(room: Room, events: Sequence[Event]) -> list[Line]:
    """In live play, the last things that happened, so that a roll is seen where it was ordered."""
    if room.window is None or not room.window.live:
        return []
    told = (room.rules.presenter.describe(event) for event in reversed(events))
    newest_first = list(islice(filter(None, told), _LATEST_EVENTS))
    return [line for lines in reversed(newest_first) for line in lines]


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
