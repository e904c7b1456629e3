from fastapi import Response
from markupsafe import Markup

from app.accounts.login import log_in_as
from app.engine import AnyGame, Refused
from app.games import MAIN_GAME, catalogue
from app.limits import rates
from app.limits.counting import spend
from app.play.room import Room
from app.play.tables import GameRow
from app.practice.games import games_of
from app.practice.guests import begin, sign_up
from app.practice.guide import close_guide, lesson_for
from app.practice.pruning import LIFETIME
from app.web import Submitted, Visit, Visiting, fragment, page, page_router, partial, redirect
from app.web.errors import status_of
from app.web.rendering import local_path

router = page_router()


@router.post("/practice")
def practise(visit: Visiting, form: Submitted) -> Response:
    caller, game = visit.caller, form["game"][:60] or MAIN_GAME
    visit.spend(rates.GAMES if caller else rates.GUESTS)
    account_id, game_id = begin(visit.site, caller, game, visit.language, afresh="afresh" in form)
    response = redirect(visit, f"/games/{game_id}")
    return response if caller else log_in_as(visit, account_id, response)


@router.post("/practice/account")
def keep_account(visit: Visiting, form: Submitted) -> Response:
    caller = visit.require_caller()
    try:
        spend(visit.site, rates.SIGNUPS, visit.address)
        sign_up(visit.site, caller, form["name"], form["password"])
    except Refused as error:
        typed = {name: form[name] for name in ("next", "held", "name")}
        status = status_of(error)
        return page(visit, "accounts/signup.html", None, status, error=error.reason, **typed)
    return redirect(visit, local_path(form["next"]))


@router.post("/games/{game_id}/practice/guide")
def hide_guide(visit: Visiting, game_id: int) -> Response:
    with visit.locked(game_id) as room:
        close_guide(room)
    return redirect(visit, f"/games/{game_id}#orders")


@fragment("home.hero")
def _invitation(visit: Visit) -> Markup:
    return partial(visit, "practice/hero.html")


@fragment("home.sections", 30)
def _own_games(visit: Visit) -> Markup:
    games: list[GameRow] = []
    with visit.site.db.peek() as session:
        if visit.account:
            games += session.scalars(games_of(visit.account.id).where(GameRow.practice))
        return partial(visit, "practice/home.html", games=games, kinds=catalogue())


@fragment("kind.actions", 10)
def _start_button(visit: Visit, kind: type[AnyGame]) -> Markup:
    return partial(visit, "practice/start.html", kind=kind)


@fragment("game.prompt")
def _guidance(visit: Visit, room: Room) -> Markup | None:
    seat = room.seat_of(visit.account_id)
    if not room.is_practice or seat is None:
        return None
    return partial(
        visit, "practice/prompt.html", room=room, seat=seat, lesson=lesson_for(room, seat)
    )


@fragment("game.side", 80)
def _about(visit: Visit, room: Room) -> Markup | None:
    if not room.is_practice:
        return None
    return partial(visit, "practice/side.html", room=room, days=LIFETIME.days)
