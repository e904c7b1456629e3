"""The dashboard, a game's Moderate tab, and the approvals that players are asked for."""

import tomli_w
from fastapi import Response
from markupsafe import Markup
from sqlalchemy import select

from app.engine import REFEREE, Json, Refused
from app.i18n import Message, msg
from app.moderation.acting import answer_proposal, moderate
from app.moderation.approvals import open_proposals
from app.moderation.clock import clock_controls, clock_settings
from app.moderation.desk import desk_of, proposals_of
from app.moderation.overview import dashboard
from app.moderation.powers import is_player, power_named
from app.moderation.secrets import has_opened, secrets_of
from app.play.room import Room
from app.play.tables import WindowRow
from app.problems import BadOrders
from app.web import (
    Fields,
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
from app.web.rendering import local_path
from app.web.schema_forms import read_controls

router = page_router()

_PHASES_OFFERED = 30


@router.get("/moderate")
def dashboard_page(visit: Visiting) -> Response:
    caller = visit.require_caller()
    with visit.site.db.read() as session:
        games = dashboard(visit, session, caller.id)
    return page(visit, "moderation/dashboard.html", games=games)


@router.get("/games/{game_id}/moderate")
def desk_page(visit: Visiting, game_id: int) -> Response:
    return _desk(visit, game_id, Fields({}))


def _desk(visit: Visit, game_id: int, sent: Fields, error: Refused | None = None) -> Response:
    caller = visit.require_caller()
    with visit.reading(game_id) as room:
        desk, controls = desk_of(visit, room), clock_controls(room)
        secrets = secrets_of(room, visit.language) if has_opened(room, caller.id) else None
        position = secrets["position"] if secrets else desk.position or {}
        speaker = room.speaker(visit.language, REFEREE) if secrets else visit.speaker(room)
        places = {speaker.name("territory", key): key for key in position.get("territories", ())}
        typed = read_controls(controls, sent) if sent["action"] == "set_clock" else {}
        return page(
            visit,
            "moderation/desk.html",
            speaker,
            status_of(error) if error else 200,
            error=error and error.reason,
            refused=error.refused if isinstance(error, BadOrders) else [],
            sent=sent,
            room=room,
            desk=desk,
            plays=is_player(room, caller.id),
            secrets=secrets,
            position=tomli_w.dumps(position),
            places=places,
            phases=_phases(room),
            controls=controls,
            clock=clock_settings(room) | typed,
        )


def _phases(room: Room) -> dict[int, Message]:
    query = select(WindowRow).where(WindowRow.game_id == room.id, WindowRow.number > 0)
    windows = room.session.scalars(query.order_by(WindowRow.number.desc()).limit(_PHASES_OFFERED))
    return {each.number: room.phase_title(each.name, each.turn) for each in windows}


@router.post("/games/{game_id}/moderate")
def submit(visit: Visiting, game_id: int, form: Submitted) -> Response:
    visit.require_caller()
    try:
        with visit.reading(game_id) as room:
            visit.require_moderator(room)
            request = power_named(form["action"]).from_form(form, room)
        outcome = moderate(visit, game_id, request)
    except Refused as error:
        return _desk(visit, game_id, form, error)
    back = local_path(form["next"] or f"/games/{game_id}/moderate")
    return redirect(visit, back, _notice(outcome))


def _notice(outcome: Json) -> Message:
    if "proposal" in outcome:
        return msg("Another player must approve this first.")
    if left := outcome.get("not_played"):
        return msg("Play stopped before this order: {order}", order=left[0])
    return msg("Done.")


@router.post("/games/{game_id}/proposals/{proposal_id}")
def answer(visit: Visiting, game_id: int, proposal_id: int, form: Submitted) -> Response:
    answer_proposal(visit, game_id, proposal_id, approve=form["approve"] == "true")
    return redirect(visit, f"/games/{game_id}", msg("Done."))


@fragment("game.tabs", 70)
def _tab(visit: Visit, room: Room) -> Markup | None:
    if not room.is_moderator(visit.account_id):
        return None
    needs = bool(room.row.pending) + bool(room.row.fault)
    return game_tab(visit, room, "/moderate", msg("Moderate"), needs)


@fragment("game.alerts")
def _alerts(visit: Visit, room: Room) -> Markup | None:
    proposals = proposals_of(visit, room) if room.seat_of(visit.account_id) else []
    if not (proposals or room.row.pending):
        return None
    return partial(visit, "moderation/alerts.html", room=room, proposals=proposals)


@fragment("game.pulse")
def _pulse(visit: Visit, room: Room) -> Markup:
    return Markup.escape([each.id for each in open_proposals(room)])


@fragment("home.sections", 10)
def _link(visit: Visit) -> Markup | None:
    if visit.account_id is None:
        return None
    with visit.site.db.read() as session:
        games = dashboard(visit, session, visit.account_id)
    needy = sum(bool(game.needs) for game in games)
    return partial(visit, "moderation/home.html", needy=needy) if games else None
