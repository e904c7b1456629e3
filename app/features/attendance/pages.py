"""The Players tab, its alerts on a game's pages, and the home page's waiting lists."""

from contextlib import suppress

from fastapi import Response
from markupsafe import Markup
from pydantic import RootModel
from sqlalchemy import select

from app.engine import Refused, validated
from app.features.attendance.absences import extension_length
from app.features.attendance.models import Waiting
from app.features.attendance.schemas import Request
from app.features.attendance.service import (
    admit,
    apply_request,
    attendance_of,
    may_watch,
    seats_open_to,
)
from app.features.attendance.votes import Motion, motions
from app.games import catalogue
from app.i18n import msg
from app.problems import NotFound
from app.server.play import OPEN, PAUSED, RUNNING, GameRow, LoadedGame, Seat
from app.server.play.loaded_game import read_game
from app.server.web import (
    SEAT_LINK,
    Context,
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

router = page_router()


class _Form(RootModel[Request]):
    pass


@router.get("/games/{game_id}/players", dependencies=[allow(SEAT_LINK)])
def players_page(ctx: Context, game_id: int) -> Response:
    account_id = ctx.account_id
    with read_game(ctx.site, game_id) as game:
        if not may_watch(admit(ctx, game), account_id):
            # Someone who waits for a private game sees its vacant seats on the home page.
            return redirect(ctx, "/")
    return _page(ctx, game_id)


def _page(
    ctx: RequestContext, game_id: int, error: Refused | None = None, name: str = ""
) -> Response:
    with ctx.read_game(game_id) as game:
        return page(
            ctx,
            "attendance/players.html",
            status=status_of(error) if error else 200,
            error=error and error.reason,
            game=game,
            seat=game.seat_of(ctx.account_id),
            roll=attendance_of(game, ctx.account_id),
            motions=motions(game),
            extension=extension_length(game).total_seconds(),
            name=name,
        )


@router.post("/games/{game_id}/players", dependencies=[allow(SEAT_LINK)])
def submit(ctx: Context, game_id: int, form: Submitted) -> Response:
    caller = ctx.require_caller()
    try:
        request = validated(_Form, {key: form[key] for key in form.values if key != "csrf"}).root
        with apply_request(ctx, game_id, request) as game:
            may_see = may_watch(game, caller.id)
    except Refused as error:
        with suppress(NotFound):
            return _page(ctx, game_id, error, form["name"])
        raise
    tab = "" if request.action in ("take_seat", "come_back") else "/players"
    return redirect(ctx, f"/games/{game_id}{tab}" if may_see else "/", msg("Saved."))


def _unanswered(game: LoadedGame, seat: Seat | None) -> list[Motion]:
    called = (motion for motion in motions(game) if motion.backers(game))
    return [m for m in called if seat in m.voters(game) and seat not in m.backers(game)]


def players_tab(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if not game.has_started or game.is_sandbox:
        return None
    count = len(_unanswered(game, game.seat_of(ctx.account_id)))
    return game_tab(ctx, game, "/players", msg("Players"), count)


def change_marker(ctx: RequestContext, game: LoadedGame) -> Markup:
    return Markup.escape([(seat.away, seat.votes) for seat in game.seats])


def alerts(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    seat = game.seat_of(ctx.account_id)
    is_looking = seat is None and ctx.request.url.path.endswith((f"/{game.id}", "/players"))
    offered = seats_open_to(game, ctx.account_id) if is_looking else []
    is_missing = seat and not seat.out and (seat.away or seat.missed_in_a_row)
    if not (game.row.phase and (offered or is_missing or game.row.resume_at)):
        return None
    return partial(ctx, "attendance/alerts.html", game=game, seat=seat, offered=offered)


def waiting_lists(ctx: RequestContext) -> Markup | None:
    if ctx.account_id is None:
        return None
    query = select(GameRow).join(Waiting).where(Waiting.account_id == ctx.account_id)
    query = query.where(GameRow.status.in_([OPEN, RUNNING, PAUSED])).order_by(GameRow.id.desc())
    with ctx.site.db.read() as session:
        loaded = [LoadedGame(ctx.site, session, row) for row in session.scalars(query.limit(30))]
        games = [(game, seats_open_to(game, ctx.account_id)) for game in loaded]
        if not games:
            return None
        return partial(ctx, "attendance/home.html", games=games, kinds=catalogue())
