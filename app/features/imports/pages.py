"""The import form with its preview, and the page on which a seat is claimed."""

from fastapi import Response
from markupsafe import Markup

from app.engine import PUBLIC, AnyGame, Json, Refused
from app.features.game_settings.files import given_text
from app.features.game_settings.presets import presets_for
from app.features.game_settings.samples import speaker_for
from app.features.imports.claims import claim_seat, links_of, seat_for
from app.features.imports.openings import BadRows, Opening
from app.features.imports.schemas import Import
from app.features.imports.service import import_game, preview_of, read_import
from app.features.imports.words import HEADINGS
from app.games import MAIN_GAME, catalogue, game_type
from app.server.limits.concurrency import FILE_PARSING, queued
from app.server.play import LoadedGame
from app.server.play.loaded_game import read_game
from app.server.web import Context, RequestContext, Submitted, page, page_router, partial, redirect
from app.server.web.errors import status_of

router = page_router()


def _form(
    ctx: RequestContext, given: Import, opening: Opening | None = None, error: Refused | None = None
) -> Response:
    shown: Json = {"preview": None}
    speaker = None
    if opening:
        view = opening.rules.view(opening.state, PUBLIC)
        speaker = speaker_for(opening.rules, view, opening.players, ctx.language)
        shown = {
            "preview": preview_of(opening, ctx.language),
            "opening": opening,
            "columns": opening.rules.presenter.standings(view),
            "headings": HEADINGS,
        }
    return page(
        ctx,
        "imports/import.html",
        speaker,
        status_of(error) if error else 200,
        error=error and error.reason,
        faults=error.refused if isinstance(error, BadRows) else [],
        given=given,
        kind=game_type(given.game),
        kinds=catalogue().values(),
        presets=presets_for(ctx, given.game),
        **shown,
    )


@router.get("/import")
def import_form(ctx: Context, game: str = MAIN_GAME) -> Response:
    ctx.require_caller()
    return _form(ctx, Import(text="", game=game))


@router.post("/import", dependencies=[queued(FILE_PARSING)])
def submit_import(ctx: Context, form: Submitted) -> Response:
    ctx.require_caller()
    settings = {"public": form["public"] == "true", "language": ctx.language}
    game = form["game"] or MAIN_GAME
    given = Import(
        text="", game=game, title=form["title"], preset=form["preset"], settings=settings
    )
    try:
        given.text = given_text(form)
        if "create" in form:
            return redirect(ctx, f"/games/{import_game(ctx, given)}")
        return _form(ctx, given, read_import(ctx, given)[0])
    except Refused as error:
        return _form(ctx, given, error=error)


@router.get("/games/{game_id}/claim/{key}")
def claim_page(ctx: Context, game_id: int, key: str) -> Response:
    ctx.require_caller()
    with read_game(ctx.site, game_id) as game:
        return page(ctx, "imports/claim.html", game=game, seat=seat_for(game, key))


@router.post("/games/{game_id}/claim/{key}")
def claim(ctx: Context, game_id: int, key: str, form: Submitted) -> Response:
    claim_seat(ctx, game_id, key, form["phrase"])
    return redirect(ctx, f"/games/{game_id}")


def claim_links(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    links = links_of(game) if game.is_moderator(ctx.account_id) else []
    return partial(ctx, "imports/links.html", links=links) if links else None


def import_link(ctx: RequestContext, kind: type[AnyGame]) -> Markup:
    return partial(ctx, "imports/invitation.html", kind=kind)


def ledger_link(ctx: RequestContext, game: LoadedGame) -> Markup:
    return partial(ctx, "imports/ledger.html", game=game)
