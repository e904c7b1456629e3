"""The form for a new game, built from its settings."""

from dataclasses import replace

from fastapi import Response

from app.engine import AnyGame, Json, Refused
from app.features.game_settings.presets import preset_settings, presets_for, with_preset
from app.games import MAIN_GAME, catalogue, game_type
from app.server.limits import rates
from app.server.play.options import Options
from app.server.play.seats import create_game, read_settings, take_seat
from app.server.web import Context, RequestContext, Submitted, page, page_router, redirect
from app.server.web.errors import status_of
from app.server.web.schema_forms import Control, controls_of, read_controls

router = page_router()

_USUAL_SEATS = 6


def _table_controls(kind: type[AnyGame]) -> list[Control]:
    seats = {
        "low": kind.min_players,
        "high": kind.max_players,
        "default": min(_USUAL_SEATS, kind.max_players),
    }
    return [replace(c, **seats) if c.name == "seats" else c for c in controls_of(Options)]  # type: ignore[arg-type]


def _form(
    ctx: RequestContext,
    kind: type[AnyGame],
    preset: str,
    values: Json,
    error: Refused | None = None,
) -> Response:
    return page(
        ctx,
        "lobby/new.html",
        status=status_of(error) if error else 200,
        error=error and error.reason,
        kind=kind,
        kinds=catalogue().values(),
        table_controls=_table_controls(kind),
        game_controls=controls_of(kind.settings_type),
        values=values,
        preset=preset or "standard",
        presets=presets_for(ctx, kind.key),
    )


@router.get("/new")
def new_game_form(ctx: Context, game: str = MAIN_GAME, preset: str = "") -> Response:
    ctx.require_caller()
    values = {"title": "", "play": True, "language": ctx.language}
    return _form(ctx, game_type(game), preset, values | preset_settings(ctx, game, preset))


@router.post("/new")
def new_game(ctx: Context, form: Submitted) -> Response:
    caller, kind = ctx.require_caller(), game_type(form["game"])
    settings = read_controls([*controls_of(Options), *controls_of(kind.settings_type)], form)
    plays, preset = form["play"] == "true", form["preset"]
    try:
        ctx.spend(rates.GAMES)
        rules, options = read_settings(kind.key, with_preset(ctx, kind.key, preset, settings))
        with ctx.site.db.write() as session:
            game = create_game(ctx.site, session, caller.id, form["title"], rules, options)
            if plays:
                take_seat(game, caller.name, caller.id, form["phrase"])
    except Refused as error:
        return _form(ctx, kind, preset, {**settings, "title": form["title"], "play": plays}, error)
    return redirect(ctx, f"/games/{game.id}")
