"""The form for a new game, built from its settings."""

from dataclasses import replace

from fastapi import Response

from app.engine import AnyGame, Json, Refused
from app.games import MAIN_GAME, catalogue, game_type
from app.limits import rates
from app.play.options import Options
from app.play.seating import create_game, read_settings, take_seat
from app.web import Submitted, Visit, Visiting, page, page_router, redirect
from app.web.errors import status_of
from app.web.schema_forms import Control, controls_of, read_controls
from app.workshop.presets import preset_settings, presets_for, with_preset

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
    visit: Visit, kind: type[AnyGame], preset: str, values: Json, error: Refused | None = None
) -> Response:
    return page(
        visit,
        "lobby/new.html",
        status=status_of(error) if error else 200,
        error=error and error.reason,
        kind=kind,
        kinds=catalogue().values(),
        table_controls=_table_controls(kind),
        game_controls=controls_of(kind.settings_type),
        values=values,
        preset=preset or "standard",
        presets=presets_for(visit, kind.key),
    )


@router.get("/new")
def new_game_form(visit: Visiting, game: str = MAIN_GAME, preset: str = "") -> Response:
    visit.require_caller()
    values = {"title": "", "play": True, "language": visit.language}
    return _form(visit, game_type(game), preset, values | preset_settings(visit, game, preset))


@router.post("/new")
def new_game(visit: Visiting, form: Submitted) -> Response:
    caller, kind = visit.require_caller(), game_type(form["game"])
    settings = read_controls([*controls_of(Options), *controls_of(kind.settings_type)], form)
    plays, preset = form["play"] == "true", form["preset"]
    try:
        visit.spend(rates.GAMES)
        rules, options = read_settings(kind.key, with_preset(visit, kind.key, preset, settings))
        with visit.site.db.write() as session:
            room = create_game(visit.site, session, caller.id, form["title"], rules, options)
            if plays:
                take_seat(room, caller.name, caller.id, form["phrase"])
    except Refused as error:
        return _form(
            visit, kind, preset, {**settings, "title": form["title"], "play": plays}, error
        )
    return redirect(visit, f"/games/{room.id}")
