from dataclasses import replace
from functools import cache
from typing import Annotated, Any

from fastapi import Query, Response
from markupsafe import Markup

from app.engine import AnyGame, Json, Refused, Speaker
from app.features.game_settings.presets import preset_settings, presets_for
from app.features.game_settings.samples import names_in
from app.features.lobby.game_lists import PAGE_SIZE, my_games, public_games
from app.features.lobby.service import created_game, join_game, leave_game, start_game
from app.features.moderation.service import moderate
from app.games import MAIN_GAME, bind, catalogue, game_type
from app.orders import usage
from app.problems import no_such_page
from app.referee.examples import examples_of
from app.server.db import LARGEST_ID
from app.server.play import FINISHED, OPEN, PAUSED, RUNNING, LoadedGame
from app.server.play.history import log_of
from app.server.play.options import Options
from app.server.play.seats import take_seat
from app.server.web import (
    PRACTICE,
    SANDBOX,
    Context,
    RequestContext,
    Submitted,
    allow,
    page,
    page_router,
    partial,
    redirect,
)
from app.server.web.errors import status_of
from app.server.web.schema_forms import Control, controls_of, read_controls

router = page_router()

_DEFAULT_SEATS = 6
_standard_rules = cache(bind)


@router.get("/")
def home(ctx: Context) -> Response:
    account_id = ctx.account_id
    mine = my_games(ctx.site, account_id) if account_id else []
    taking_players = public_games(ctx.site, [OPEN], account_id)
    running = public_games(ctx.site, [RUNNING], account_id)
    seen = {each.row.id for each in mine}
    return page(
        ctx,
        "lobby/home.html",
        waiting=[each for each in mine if each.waits_for_me],
        mine=[each for each in mine if not each.waits_for_me],
        taking_players=[each for each in taking_players if each.row.id not in seen],
        running=[each for each in running if each.row.id not in seen][:6],
        kinds=catalogue().values(),
    )


@router.get("/games")
def all_games(ctx: Context, before: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0) -> Response:
    games = public_games(ctx.site, [OPEN, RUNNING, PAUSED, FINISHED], ctx.account_id, before)
    return page(ctx, "lobby/games.html", games=games, has_more=len(games) == PAGE_SIZE)


@router.post("/games/{game_id}/join")
def join(ctx: Context, game_id: int, form: Submitted) -> Response:
    join_game(ctx, game_id, form["phrase"], form["invite"])
    return redirect(ctx, f"/games/{game_id}")


@router.post("/games/{game_id}/start")
def start(ctx: Context, game_id: int) -> Response:
    start_game(ctx, game_id)
    return redirect(ctx, f"/games/{game_id}")


@router.get("/rules")
def rules_index(ctx: Context) -> Response:
    return page(ctx, "lobby/rules_index.html", kinds=catalogue().values())


@router.get("/rules/{key}")
def rules_page(ctx: Context, key: str) -> Response:
    if key not in catalogue():
        raise no_such_page()
    return _rules_page(ctx, "lobby/rules.html", _standard_rules(key))


@router.get("/games/{game_id}/rules", dependencies=[allow(SANDBOX, PRACTICE)])
def house_rules(ctx: Context, game_id: int) -> Response:
    with ctx.read_game(game_id) as game:
        return _rules_page(ctx, "lobby/house_rules.html", game.rules, game=game)


def _rules_page(ctx: RequestContext, template: str, rules: AnyGame, **more: Any) -> Response:
    speaker = Speaker(ctx.language, names_in(rules))
    syntaxes = [usage(kind, ctx.language) for kind in rules.actions]
    more["example_groups"] = examples_of(rules, ctx.language)
    return page(ctx, template, speaker, rules=rules, syntaxes=syntaxes, **more)


def _option_controls(kind: type[AnyGame]) -> list[Control]:
    low, high = kind.min_players, kind.max_players
    seats: Json = {"low": low, "high": high, "default": min(_DEFAULT_SEATS, high)}
    return [replace(c, **seats) if c.name == "seats" else c for c in controls_of(Options)]


def _new_game_page(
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
        table_controls=_option_controls(kind),
        game_controls=controls_of(kind.settings_type),
        values=values,
        preset=preset or "standard",
        presets=presets_for(ctx, kind.key),
    )


@router.get("/new")
def new_game_form(ctx: Context, game: str = MAIN_GAME, preset: str = "") -> Response:
    ctx.require_caller()
    values = {"title": "", "play": True, "language": ctx.language}
    return _new_game_page(ctx, game_type(game), preset, values | preset_settings(ctx, game, preset))


@router.post("/new")
def new_game(ctx: Context, form: Submitted) -> Response:
    caller, kind = ctx.require_caller(), game_type(form["game"])
    settings = read_controls([*controls_of(Options), *controls_of(kind.settings_type)], form)
    plays, preset = form["play"] == "true", form["preset"]
    try:
        with created_game(ctx, kind.key, form["title"], preset, settings) as game:
            if plays:
                take_seat(game, caller.name, caller.id, form["phrase"])
    except Refused as error:
        typed = {**settings, "title": form["title"], "play": plays}
        return _new_game_page(ctx, kind, preset, typed, error)
    return redirect(ctx, f"/games/{game.id}")


@router.post("/games/{game_id}/leave")
def leave(ctx: Context, game_id: int) -> Response:
    leave_game(ctx, game_id)
    return redirect(ctx, "/")


@router.post("/games/{game_id}/seating")
def change_seating(ctx: Context, game_id: int, form: Submitted) -> Response:
    data: Json = {key: form[key] for key in ("action", "player", "reason") if form[key]}
    if "players" in form:
        data["players"] = form.values["players"]
    moderate(ctx, game_id, data)
    return redirect(ctx, f"/games/{game_id}")


def seating_controls(ctx: RequestContext, game: LoadedGame) -> Markup:
    log = log_of(game, ctx.viewer(game))
    return partial(ctx, "lobby/waiting.html", game=game, log=log)
