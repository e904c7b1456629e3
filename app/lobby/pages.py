"""The home page, joining, and the rules."""

from functools import cache
from typing import Annotated, Any

from fastapi import Query, Response

from app.engine import AnyGame, Speaker
from app.games import bind, catalogue
from app.lobby.joining import join_game, start_game
from app.lobby.listing import PAGE_SIZE, my_games, public_games
from app.orders import usage
from app.play.tables import FINISHED, OPEN, PAUSED, RUNNING
from app.problems import no_such_page
from app.store import LARGEST_ID
from app.web import Submitted, Visit, Visiting, page, page_router, redirect
from app.workshop.samples import names_in

router = page_router()


@router.get("/")
def home(visit: Visiting) -> Response:
    account_id = visit.account_id
    with visit.site.db.read() as session:
        mine = my_games(session, account_id) if account_id else []
        taking_players = public_games(session, [OPEN], account_id)
        running = public_games(session, [RUNNING], account_id)
    seen = {each.row.id for each in mine}
    return page(
        visit,
        "lobby/home.html",
        waiting=[each for each in mine if each.waits_for_me],
        mine=[each for each in mine if not each.waits_for_me],
        taking_players=[each for each in taking_players if each.row.id not in seen],
        running=[each for each in running if each.row.id not in seen][:6],
        kinds=catalogue().values(),
    )


@router.get("/games")
def all_games(visit: Visiting, before: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0) -> Response:
    account_id = visit.account_id
    with visit.site.db.read() as session:
        games = public_games(session, [OPEN, RUNNING, PAUSED, FINISHED], account_id, before)
    return page(visit, "lobby/games.html", games=games, has_more=len(games) == PAGE_SIZE)


@router.post("/games/{game_id}/join")
def join(visit: Visiting, game_id: int, form: Submitted) -> Response:
    join_game(visit, game_id, form["phrase"], form["invite"])
    return redirect(visit, f"/games/{game_id}")


@router.post("/games/{game_id}/start")
def start(visit: Visiting, game_id: int) -> Response:
    start_game(visit, game_id)
    return redirect(visit, f"/games/{game_id}")


@cache
def _standard_rules(key: str) -> AnyGame:
    return bind(key)


@router.get("/rules")
def rules_index(visit: Visiting) -> Response:
    return page(visit, "lobby/rules_index.html", kinds=catalogue().values())


@router.get("/rules/{key}")
def rules_page(visit: Visiting, key: str) -> Response:
    if key not in catalogue():
        raise no_such_page()
    rules = _standard_rules(key)
    return _rules_page(visit, "lobby/rules.html", rules)


@router.get("/games/{game_id}/rules")
def house_rules(visit: Visiting, game_id: int) -> Response:
    with visit.reading(game_id) as room:
        return _rules_page(visit, "lobby/house_rules.html", room.rules, room=room)


def _rules_page(visit: Visit, template: str, rules: AnyGame, **more: Any) -> Response:
    speaker = Speaker(visit.language, names_in(rules))
    syntaxes = [usage(kind, visit.language) for kind in rules.actions]
    return page(visit, template, speaker, rules=rules, syntaxes=syntaxes, **more)
