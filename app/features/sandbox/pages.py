from fastapi import Response
from markupsafe import Markup

from app.engine import Refused
from app.features.game_page.pages import game_page
from app.features.sandbox.models import Origin
from app.features.sandbox.retention import LIFETIME, MOST_SANDBOXES, delete_game, sandboxes_of
from app.features.sandbox.service import (
    can_step_back,
    make_sandbox,
    own_sandbox,
    step_back,
    step_forward,
)
from app.i18n import msg
from app.problems import Conflict
from app.server.play import FINISHED, LoadedGame
from app.server.play.long_closes import with_long_close_outside
from app.server.web import (
    SANDBOX,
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
from app.server.web.return_paths import local_path

router = page_router()


def sandbox_tab(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    is_offered = game.has_started and ctx.caller and not ctx.has_seat_link
    return game_tab(ctx, game, "/sandboxes", msg("Sandbox")) if is_offered else None


def sandbox_bar(ctx: RequestContext, game: LoadedGame) -> Markup:
    return partial(
        ctx,
        "sandbox/bar.html",
        game=game,
        seat=game.seat_of(ctx.account_id),
        origin=game.session.get(Origin, game.id),
        can_step_back=can_step_back(game),
    )


@router.get("/games/{game_id}/sandboxes")
def show_sandboxes(ctx: Context, game_id: int) -> Response:
    return _list_page(ctx, game_id)


@router.post("/games/{game_id}/sandboxes")
def create(ctx: Context, game_id: int, form: Submitted) -> Response:
    try:
        game = make_sandbox(ctx, game_id, form.number("phase"))
    except Conflict as error:
        return _list_page(ctx, game_id, error)
    return redirect(ctx, ctx.with_seat(game, f"/games/{game.id}"))


@router.post("/games/{game_id}/step", dependencies=[allow(SANDBOX)])
def step(ctx: Context, game_id: int, form: Submitted) -> Response:
    def transaction() -> str:
        with own_sandbox(ctx, game_id, form.number("phase")) as game:
            (step_back if form["direction"] == "back" else step_forward)(game)
            if game.window and game.window.live:
                game.chosen_seat = None
            return ctx.with_seat(game, f"/games/{game_id}")

    try:
        return redirect(ctx, with_long_close_outside(transaction))
    except Conflict as error:
        with ctx.read_game(game_id) as game:
            return game_page(ctx, game, error)


@router.post("/games/{game_id}/sandbox/delete", dependencies=[allow(SANDBOX)])
def delete(ctx: Context, game_id: int, form: Submitted) -> Response:
    with own_sandbox(ctx, game_id) as game:
        delete_game(game.session, game.id)
    return redirect(ctx, local_path(form["next"]), msg("Deleted."))


def _list_page(ctx: RequestContext, game_id: int, error: Refused | None = None) -> Response:
    maker = ctx.require_caller().id
    with ctx.read_game(game_id) as game:
        rows = sandboxes_of(game.session, maker)
        return page(
            ctx,
            "sandbox/list.html",
            ctx.speaker(game),
            409 if error else 200,
            error=error and error.reason,
            game=game,
            sandboxes=[LoadedGame(ctx.site, game.session, row) for row in rows],
            is_over=game.row.status == FINISHED,
            most=MOST_SANDBOXES,
            lifetime=LIFETIME,
        )
