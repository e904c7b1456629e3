from typing import Annotated

import tomli_w
from fastapi import Query, Response
from markupsafe import Markup
from sqlalchemy import select

from app.engine import REFEREE, Refused
from app.features.moderation import service
from app.features.moderation.action_base import has_opened, is_player
from app.features.moderation.approvals import open_proposals, proposals_of
from app.features.moderation.forms import submit_action
from app.features.moderation.moderator_actions.clock import clock_controls, clock_settings
from app.features.moderation.order_forms import order_forms
from app.features.moderation.overview import dashboard, details_of
from app.i18n import Message, msg
from app.problems import BadOrders
from app.server.play import LoadedGame
from app.server.play.deadlines import deadline_of, timetable_of
from app.server.play.history import undone_windows
from app.server.play.models import LogEntry, WindowRow
from app.server.play.zones import city_of
from app.server.web import (
    SEAT_LINK,
    Context,
    Fields,
    RequestContext,
    Submitted,
    allow,
    game_tab,
    page,
    page_router,
    partial,
    redirect,
)
from app.server.web.errors import status_of
from app.server.web.return_paths import local_path
from app.server.web.schema_forms import read_controls

router = page_router()

_GAMES_A_PAGE = 30
_PHASES_OFFERED = 30


@router.get("/moderate")
def dashboard_page(ctx: Context, skip: Annotated[int, Query(ge=0, le=10_000)] = 0) -> Response:
    games, end = dashboard(ctx), skip + _GAMES_A_PAGE
    more = end if len(games) > end else None
    return page(ctx, "moderation/dashboard.html", games=games[skip:end], more=more)


@router.get("/games/{game_id}/moderate")
def desk_page(ctx: Context, game_id: int) -> Response:
    return _moderate_page(ctx, game_id, Fields({}))


def _moderate_page(
    ctx: RequestContext, game_id: int, sent: Fields, error: Refused | None = None
) -> Response:
    caller = ctx.require_caller()
    with ctx.read_game(game_id) as game:
        details, controls = details_of(ctx, game), clock_controls(game)
        is_opened = has_opened(game, caller.id)
        secrets = service.secrets_of(game, ctx.language) if is_opened else None
        position = secrets["position"] if secrets else details.position or {}
        speaker = game.speaker(ctx.language, REFEREE) if secrets else ctx.speaker(game)
        places = {speaker.name("territory", key): key for key in position.get("territories", ())}
        typed = read_controls(controls, sent) if sent["action"] == "set_clock" else {}
        return page(
            ctx,
            "moderation/game.html",
            speaker,
            status_of(error) if error else 200,
            error=error and _without_field_name(error.reason, sent),
            refused=error.refused if isinstance(error, BadOrders) else [],
            sent=sent,
            game=game,
            details=details,
            plays=is_player(game, caller.id),
            secrets=secrets,
            order_forms=order_forms(game, ctx.language) if secrets else {},
            local_deadline=deadline_of(game).astimezone(timetable_of(game).zone),
            city=city_of(game.options.timezone, ctx.language),
            position=tomli_w.dumps(position),
            places=places,
            phases=_phases(game),
            controls=controls,
            clock=clock_settings(game) | typed,
        )


def _without_field_name(reason: Message, sent: Fields) -> Message:
    """The API names a field by its key, such as "by", which a page never shows."""
    where, fault = reason.params.get("where"), reason.params.get("fault")
    is_field = isinstance(where, str) and where.partition(".")[0] in sent.values
    return fault if is_field and isinstance(fault, Message) else reason


def _phases(game: LoadedGame) -> dict[int, Message]:
    query = select(WindowRow).where(WindowRow.game_id == game.id, WindowRow.number > 0)
    query = query.where(WindowRow.number.not_in(undone_windows(game)))
    windows = game.session.scalars(query.order_by(WindowRow.number.desc()).limit(_PHASES_OFFERED))
    return {each.number: game.phase_title(each.name, each.turn) for each in windows}


@router.post("/games/{game_id}/moderate")
def submit(ctx: Context, game_id: int, form: Submitted) -> Response:
    ctx.require_caller()
    if form["back"]:
        return _moderate_page(ctx, game_id, form)
    try:
        return submit_action(ctx, game_id, form, local_path(form["next"] or ctx.request.url.path))
    except Refused as error:
        return _moderate_page(ctx, game_id, form, error)


@router.post("/games/{game_id}/proposals/{proposal_id}", dependencies=[allow(SEAT_LINK)])
def answer(ctx: Context, game_id: int, proposal_id: int, form: Submitted) -> Response:
    service.answer_proposal(ctx, game_id, proposal_id, approve=form["approve"] == "true")
    return redirect(ctx, f"/games/{game_id}", msg("Done."))


@router.get("/games/{game_id}/log", dependencies=[allow(SEAT_LINK)])
def log_page(ctx: Context, game_id: int, skip: service.LogOffset = 0) -> Response:
    with ctx.read_game(game_id) as game:
        newest = service.visible_log(ctx, game).order_by(LogEntry.id.desc()).offset(skip)
        entries = game.session.scalars(newest).all()
        older = skip + service.LOG_PAGE_SIZE if len(entries) == service.LOG_PAGE_SIZE else None
        speaker = ctx.speaker(game)
        return page(ctx, "moderation/log.html", speaker, game=game, entries=entries, older=older)


def moderate_tab(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if not game.is_moderator(ctx.account_id):
        return None
    needs = bool(game.row.pending) + bool(game.row.fault)
    return game_tab(ctx, game, "/moderate", msg("Moderate"), needs)


def proposal_alerts(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    proposals = proposals_of(ctx, game) if game.seat_of(ctx.account_id) else []
    if not (proposals or game.row.pending):
        return None
    return partial(ctx, "moderation/alerts.html", game=game, proposals=proposals)


def change_marker(ctx: RequestContext, game: LoadedGame) -> Markup:
    return Markup.escape([each.id for each in open_proposals(game)])


def dashboard_link(ctx: RequestContext) -> Markup | None:
    games = dashboard(ctx) if ctx.caller else []
    urgent = sum(bool(game.needs) for game in games)
    return partial(ctx, "moderation/home.html", urgent=urgent) if games else None
