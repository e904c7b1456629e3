"""The dashboard, a game's Moderate tab, and the approvals that players are asked for."""

import tomli_w
from fastapi import Response
from markupsafe import Markup
from sqlalchemy import select

from app.engine import REFEREE, Json, Refused
from app.features.moderation.action_base import action_named, is_player
from app.features.moderation.approvals import open_proposals
from app.features.moderation.game_status import desk_of, proposals_of
from app.features.moderation.moderator_actions.clock import clock_controls, clock_settings
from app.features.moderation.overview import dashboard
from app.features.moderation.secrets import has_opened, secrets_of
from app.features.moderation.service import answer_proposal, moderate
from app.i18n import Message, msg
from app.problems import BadOrders
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import WindowRow
from app.server.web import (
    Context,
    Fields,
    RequestContext,
    Submitted,
    game_tab,
    page,
    page_router,
    partial,
    redirect,
)
from app.server.web.errors import status_of
from app.server.web.schema_forms import read_controls
from app.server.web.templates import local_path

router = page_router()

_PHASES_OFFERED = 30


@router.get("/moderate")
def dashboard_page(ctx: Context) -> Response:
    caller = ctx.require_caller()
    with ctx.site.db.read() as session:
        games = dashboard(ctx, session, caller.id)
    return page(ctx, "moderation/dashboard.html", games=games)


@router.get("/games/{game_id}/moderate")
def desk_page(ctx: Context, game_id: int) -> Response:
    return _desk(ctx, game_id, Fields({}))


def _desk(
    ctx: RequestContext, game_id: int, sent: Fields, error: Refused | None = None
) -> Response:
    caller = ctx.require_caller()
    with ctx.read_game(game_id) as game:
        desk, controls = desk_of(ctx, game), clock_controls(game)
        secrets = secrets_of(game, ctx.language) if has_opened(game, caller.id) else None
        position = secrets["position"] if secrets else desk.position or {}
        speaker = game.speaker(ctx.language, REFEREE) if secrets else ctx.speaker(game)
        places = {speaker.name("territory", key): key for key in position.get("territories", ())}
        typed = read_controls(controls, sent) if sent["action"] == "set_clock" else {}
        return page(
            ctx,
            "moderation/game.html",
            speaker,
            status_of(error) if error else 200,
            error=error and error.reason,
            refused=error.refused if isinstance(error, BadOrders) else [],
            sent=sent,
            game=game,
            desk=desk,
            plays=is_player(game, caller.id),
            secrets=secrets,
            position=tomli_w.dumps(position),
            places=places,
            phases=_phases(game),
            controls=controls,
            clock=clock_settings(game) | typed,
        )


def _phases(game: LoadedGame) -> dict[int, Message]:
    query = select(WindowRow).where(WindowRow.game_id == game.id, WindowRow.number > 0)
    windows = game.session.scalars(query.order_by(WindowRow.number.desc()).limit(_PHASES_OFFERED))
    return {each.number: game.phase_title(each.name, each.turn) for each in windows}


@router.post("/games/{game_id}/moderate")
def submit(ctx: Context, game_id: int, form: Submitted) -> Response:
    ctx.require_caller()
    try:
        with ctx.read_game(game_id) as game:
            ctx.require_moderator(game)
            request = action_named(ctx.site, form["action"]).from_form(form, game)
        outcome = moderate(ctx, game_id, request)
    except Refused as error:
        return _desk(ctx, game_id, form, error)
    back = local_path(form["next"] or f"/games/{game_id}/moderate")
    return redirect(ctx, back, _notice(outcome))


def _notice(outcome: Json) -> Message:
    if "proposal" in outcome:
        return msg("Another player must approve this first.")
    if left := outcome.get("not_played"):
        return msg("Play stopped before this order: {order}", order=left[0])
    return msg("Done.")


@router.post("/games/{game_id}/proposals/{proposal_id}")
def answer(ctx: Context, game_id: int, proposal_id: int, form: Submitted) -> Response:
    answer_proposal(ctx, game_id, proposal_id, approve=form["approve"] == "true")
    return redirect(ctx, f"/games/{game_id}", msg("Done."))


def tab(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if not game.is_moderator(ctx.account_id):
        return None
    needs = bool(game.row.pending) + bool(game.row.fault)
    return game_tab(ctx, game, "/moderate", msg("Moderate"), needs)


def alerts(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    proposals = proposals_of(ctx, game) if game.seat_of(ctx.account_id) else []
    if not (proposals or game.row.pending):
        return None
    return partial(ctx, "moderation/alerts.html", game=game, proposals=proposals)


def pulse(ctx: RequestContext, game: LoadedGame) -> Markup:
    return Markup.escape([each.id for each in open_proposals(game)])


def link(ctx: RequestContext) -> Markup | None:
    if ctx.account_id is None:
        return None
    with ctx.site.db.read() as session:
        games = dashboard(ctx, session, ctx.account_id)
    needy = sum(bool(game.needs) for game in games)
    return partial(ctx, "moderation/home.html", needy=needy) if games else None
