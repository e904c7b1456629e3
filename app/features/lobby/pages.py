"""The home page, joining, and the rules."""

from functools import cache
from typing import Annotated, Any

from fastapi import Query, Response

from app.engine import AnyGame, Speaker
from app.features.game_settings.samples import names_in
from app.features.lobby.game_lists import PAGE_SIZE, my_games, public_games
from app.features.lobby.service import join_game, start_game
from app.games import bind, catalogue
from app.orders import usage
from app.problems import no_such_page
from app.server.db import LARGEST_ID
from app.server.play.models import FINISHED, OPEN, PAUSED, RUNNING
from app.server.web import (
    PRACTICE,
    SANDBOX,
    Context,
    RequestContext,
    Submitted,
    allow,
    page,
    page_router,
    redirect,
)

router = page_router()


@router.get("/")
def home(ctx: Context) -> Response:
    account_id = ctx.account_id
    with ctx.site.db.read() as session:
        mine = my_games(session, account_id) if account_id else []
        taking_players = public_games(session, [OPEN], account_id)
        running = public_games(session, [RUNNING], account_id)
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
    account_id = ctx.account_id
    with ctx.site.db.read() as session:
        games = public_games(session, [OPEN, RUNNING, PAUSED, FINISHED], account_id, before)
    return page(ctx, "lobby/games.html", games=games, has_more=len(games) == PAGE_SIZE)


@router.post("/games/{game_id}/join")
def join(ctx: Context, game_id: int, form: Submitted) -> Response:
    join_game(ctx, game_id, form["phrase"], form["invite"])
    return redirect(ctx, f"/games/{game_id}")


@router.post("/games/{game_id}/start")
def start(ctx: Context, game_id: int) -> Response:
    start_game(ctx, game_id)
    return redirect(ctx, f"/games/{game_id}")


@cache
def _standard_rules(key: str) -> AnyGame:
    return bind(key)


@router.get("/rules")
def rules_index(ctx: Context) -> Response:
    return page(ctx, "lobby/rules_index.html", kinds=catalogue().values())


@router.get("/rules/{key}")
def rules_page(ctx: Context, key: str) -> Response:
    if key not in catalogue():
        raise no_such_page()
    rules = _standard_rules(key)
    return _rules_page(ctx, "lobby/rules.html", rules)


@router.get("/games/{game_id}/rules", dependencies=[allow(SANDBOX, PRACTICE)])
def house_rules(ctx: Context, game_id: int) -> Response:
    with ctx.read_game(game_id) as game:
        return _rules_page(ctx, "lobby/house_rules.html", game.rules, game=game)


def _rules_page(ctx: RequestContext, template: str, rules: AnyGame, **more: Any) -> Response:
    speaker = Speaker(ctx.language, names_in(rules))
    syntaxes = [usage(kind, ctx.language) for kind in rules.actions]
    return page(ctx, template, speaker, rules=rules, syntaxes=syntaxes, **more)
