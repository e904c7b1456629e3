"""The Players tab, and the reminders of it on other pages."""

from contextlib import suppress

from fastapi import Response
from markupsafe import Markup
from pydantic import RootModel
from sqlalchemy import select

from app.attendance.absences import extension_length
from app.attendance.requests import Request, admit, granting, may_watch
from app.attendance.roll import roll_of, seats_open_to
from app.attendance.tables import Waiting
from app.attendance.votes import Motion, motions
from app.engine import Refused, validated
from app.i18n import msg
from app.play.room import Room, reading
from app.play.tables import OPEN, PAUSED, RUNNING, GameRow, Seat
from app.problems import NotFound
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


class _Form(RootModel[Request]):
    pass


@router.get("/games/{game_id}/players")
def players_page(visit: Visiting, game_id: int) -> Response:
    account_id = visit.account_id
    with reading(visit.site, game_id) as room:
        if not may_watch(admit(visit, room), account_id):
            # The home page has the seats on offer to those who wait for a private game.
            return redirect(visit, "/")
    return _page(visit, game_id)


def _page(visit: Visit, game_id: int, error: Refused | None = None, name: str = "") -> Response:
    with visit.reading(game_id) as room:
        return page(
            visit,
            "attendance/players.html",
            status=status_of(error) if error else 200,
            error=error and error.reason,
            room=room,
            seat=room.seat_of(visit.account_id),
            roll=roll_of(room, visit.account_id),
            motions=motions(room),
            extension=extension_length(room).total_seconds(),
            name=name,
        )


@router.post("/games/{game_id}/players")
def submit(visit: Visiting, game_id: int, form: Submitted) -> Response:
    caller = visit.require_caller()
    try:
        request = validated(_Form, {key: form[key] for key in form.values if key != "csrf"}).root
        with granting(visit, game_id, request) as room:
            may_see = may_watch(room, caller.id)
    except Refused as error:
        with suppress(NotFound):
            return _page(visit, game_id, error, form["name"])
        raise
    tab = "" if request.action in ("take_seat", "come_back") else "/players"
    return redirect(visit, f"/games/{game_id}{tab}" if may_see else "/", msg("Saved."))


def _unanswered(room: Room, seat: Seat | None) -> list[Motion]:
    called = (motion for motion in motions(room) if motion.backers(room))
    return [m for m in called if seat in m.voters(room) and seat not in m.backers(room)]


@fragment("game.tabs", 55)
def _tab(visit: Visit, room: Room) -> Markup | None:
    if not room.has_started or room.is_sandbox:
        return None
    count = len(_unanswered(room, room.seat_of(visit.account_id)))
    return game_tab(visit, room, "/players", msg("Players"), count)


@fragment("game.pulse")
def _pulse(visit: Visit, room: Room) -> Markup:
    return Markup.escape([(seat.away, seat.votes) for seat in room.seats])


@fragment("game.alerts")
def _alerts(visit: Visit, room: Room) -> Markup | None:
    seat = room.seat_of(visit.account_id)
    is_looking = seat is None and visit.request.url.path.endswith((f"/{room.id}", "/players"))
    offered = seats_open_to(room, visit.account_id) if is_looking else []
    is_missing = seat and not seat.out and (seat.away or seat.missed_in_a_row)
    if not (room.row.phase and (offered or is_missing or room.row.resume_at)):
        return None
    return partial(visit, "attendance/alerts.html", room=room, seat=seat, offered=offered)


@fragment("home.sections", 20)
def _awaited_games(visit: Visit) -> Markup | None:
    if visit.account_id is None:
        return None
    query = select(GameRow).join(Waiting).where(Waiting.account_id == visit.account_id)
    query = query.where(GameRow.status.in_([OPEN, RUNNING, PAUSED])).order_by(GameRow.id.desc())
    with visit.site.db.read() as session:
        rooms = [Room(visit.site, session, row) for row in session.scalars(query.limit(30))]
        games = [(room, seats_open_to(room, visit.account_id)) for room in rooms]
        return partial(visit, "attendance/home.html", games=games) if games else None
