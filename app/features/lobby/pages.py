from functools import cache
from typing import Annotated, Any

from fastapi import Query, Response
from markupsafe import Markup

from app.bots import EXPERT, bots_of
from app.engine import AnyGame, Refused, Speaker
from app.features.attendance.reliability import why_unreliable
from app.features.game_settings.forms import reason_by_title
from app.features.game_settings.presets import presets_for
from app.features.lobby.game_lists import PAGE_SIZE, ListedGame, my_page, public_games
from app.features.lobby.new_game_form import NewGameForm
from app.features.lobby.service import created_game, join_game, leave_game, seat_caller, start_game
from app.features.moderation.forms import submit_action
from app.games import MAIN_GAME, bind, catalogue
from app.orders import usage
from app.problems import NotFound, no_such_page
from app.referee.examples import examples_of
from app.referee.sample_deal import names_in
from app.server.db import LARGEST_ID
from app.server.play import FINISHED, OPEN, PAUSED, RUNNING, LoadedGame
from app.server.play.history import log_of
from app.server.play.loaded_game import read_game
from app.server.web import (
    GAME_KEY,
    PRACTICE,
    SANDBOX,
    SEAT_LINK,
    Context,
    RequestContext,
    Submitted,
    allow,
    page,
    page_router,
    partial,
    redirect,
)
from app.server.web.context import same_secret
from app.server.web.errors import status_of
from app.server.web.idempotency import Once
from app.server.web.schema_forms import read_controls

router = page_router()

_standard_rules = cache(bind)


@router.get("/")
def home(ctx: Context, skip: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0) -> Response:
    account_id = ctx.account_id
    mine, has_more = my_page(ctx.site, account_id, skip) if account_id else ([], False)
    seen = {each.row.id for each in mine}

    def of_others(status: str) -> list[ListedGame]:
        found = public_games(ctx.site, [status], account_id)
        return [each for each in found if each.row.id not in seen and not each.seat]

    return page(
        ctx,
        "lobby/home.html",
        waiting=[each for each in mine if each.waits_for_me],
        mine=[each for each in mine if not each.waits_for_me],
        skip=skip,
        next_skip=skip + len(mine) if has_more else None,
        taking_players=of_others(OPEN),
        running=of_others(RUNNING)[:6],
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


@router.get("/games/{game_id}/rules", dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK, GAME_KEY)])
def house_rules(ctx: Context, game_id: int, key: str = "") -> Response:
    """The `key` in a private game's posts opens this page to anyone."""
    try:
        with ctx.read_game(game_id) as game:
            return _rules_page(ctx, "lobby/house_rules.html", game.rules, game=game)
    except NotFound:
        with read_game(ctx.site, game_id) as game:
            if not same_secret(key, game.row.press_key):
                raise
            return _rules_page(ctx, "lobby/shared_rules.html", game.rules, game=game)


def _rules_page(ctx: RequestContext, template: str, rules: AnyGame, **more: Any) -> Response:
    speaker = Speaker(ctx.language, names_in(rules))
    syntaxes = [usage(kind, ctx.language) for kind in rules.actions]
    more["example_groups"] = examples_of(rules, ctx.language)
    return page(ctx, template, speaker, rules=rules, syntaxes=syntaxes, **more)


def _new_game_page(
    ctx: RequestContext, form: NewGameForm, error: Refused | None = None
) -> Response:
    return page(
        ctx,
        "lobby/new.html",
        status=status_of(error) if error else 200,
        error=error and reason_by_title(error, form.controls),
        form=form,
        kinds=catalogue().values(),
        presets=presets_for(ctx, form.kind.key),
    )


@router.get("/new")
def new_game_form(ctx: Context, game: str = MAIN_GAME, preset: str = "") -> Response:
    ctx.require_caller()
    return _new_game_page(ctx, NewGameForm.blank(ctx, game, preset))


@router.post("/new")
def new_game(ctx: Context, fields: Submitted) -> Response:
    ctx.require_caller()
    form = NewGameForm.submitted(ctx, fields)
    key = form.kind.key
    if "yield_to_preset" in fields:
        form.typed = {name: v for name, v in form.typed.items() if name not in form.from_preset}
        return _new_game_page(ctx, form)
    if "to_preset" in fields:
        return _new_game_page(ctx, form.switched(ctx, key, fields["to_preset"]))
    if other := fields["to_game"]:
        is_shared = any(each.key == form.preset for each in presets_for(ctx, other))
        return _new_game_page(ctx, form.switched(ctx, other, form.preset if is_shared else ""))
    settings = read_controls(form.controls, fields)
    once = Once.of_form(ctx, fields, ignoring=["phrase"])
    try:
        with created_game(ctx, key, form.title, form.preset, settings, once) as game:
            if form.plays:
                seat_caller(ctx, game, fields["phrase"])
            return once.keep(game.session, redirect(ctx, f"/games/{game.id}"))
    except Refused as error:
        return _new_game_page(ctx, form, error)


@router.post("/games/{game_id}/leave", dependencies=[allow(SEAT_LINK)])
def leave(ctx: Context, game_id: int) -> Response:
    leave_game(ctx, game_id)
    return redirect(ctx, "/")


@router.post("/games/{game_id}/seating")
def change_seating(ctx: Context, game_id: int, form: Submitted) -> Response:
    return submit_action(ctx, game_id, form, f"/games/{game_id}")


def seating_controls(ctx: RequestContext, game: LoadedGame) -> Markup:
    log = log_of(game, ctx.viewer(game))
    has_expert = EXPERT in bots_of(type(game.rules))
    return partial(ctx, "lobby/waiting.html", game=game, log=log, has_expert=has_expert)


def least_kept_notice(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    is_joining = game.row.status == OPEN and ctx.request.url.path == f"/games/{game.id}"
    if not (is_joining and game.options.least_kept) or game.seat_of(ctx.account_id):
        return None
    refusal = why_unreliable(game, ctx.account_id) if ctx.account_id else None
    return partial(ctx, "lobby/least_kept.html", least=game.options.least_kept, refusal=refusal)
