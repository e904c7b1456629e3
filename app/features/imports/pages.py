"""The import form with its preview, and the page on which a seat is claimed."""

from hashlib import sha256

from fastapi import Response
from markupsafe import Markup

from app.engine import PUBLIC, AnyGame, Json, Refused
from app.features.game_settings.files import given_text
from app.features.game_settings.presets import presets_for
from app.features.game_settings.samples import speaker_for
from app.features.imports.claims import claim_seat, links_of, seat_for
from app.features.imports.openings import BadRows, Opening
from app.features.imports.questions import Unanswered
from app.features.imports.schemas import Import
from app.features.imports.service import imported_game, preview_of, read_import
from app.features.imports.words import HEADINGS
from app.games import MAIN_GAME, catalogue, game_type
from app.server.limits.concurrency import FILE_PARSING, queued
from app.server.play import LoadedGame
from app.server.play.loaded_game import read_game
from app.server.web import Context, RequestContext, Submitted, page, page_router, partial, redirect
from app.server.web.errors import status_of
from app.server.web.idempotency import Once

router = page_router()

_ANSWER = "answer:"


def _fingerprint(given: Import) -> str:
    """Changes with whatever the preview depends on. A browser may rewrite line ends."""
    parts = [given.text.strip().splitlines(), given.preset or "standard"]
    return sha256(ascii([*parts, sorted(given.answers.items())]).encode()).hexdigest()


def _form(
    ctx: RequestContext,
    given: Import,
    opening: Opening | None = None,
    error: Refused | None = None,
    *,
    is_edited: bool = False,
) -> Response:
    shown: Json = {"preview": None}
    speaker = None
    if opening:
        view = opening.rules.view(opening.state, PUBLIC)
        speaker = speaker_for(opening.rules, view, opening.players, ctx.language)
        answers = {each.key: each.answer for each in opening.questions}
        shown = {
            "previewed": _fingerprint(given.model_copy(update={"answers": answers})),
            "preview": preview_of(opening, ctx.language),
            "opening": opening,
            "columns": opening.rules.presenter.standings(view),
            "headings": HEADINGS,
        }
    asking = error if isinstance(error, Unanswered) else opening
    if isinstance(error, Unanswered):
        error = None
    return page(
        ctx,
        "imports/import.html",
        speaker,
        status_of(error) if error else 200,
        questions=asking.questions if asking else [],
        error=error and error.reason,
        faults=error.refused if isinstance(error, BadRows) else [],
        given=given,
        is_edited=is_edited,
        kind=game_type(given.game),
        kinds=catalogue().values(),
        presets=presets_for(ctx, given.game),
        **shown,
    )


@router.get("/import")
def import_form(ctx: Context, game: str = MAIN_GAME) -> Response:
    ctx.require_caller()
    return _form(ctx, Import(text="", game=game, settings={"public": True}))


@router.post("/import", dependencies=[queued(FILE_PARSING)])
def submit_import(ctx: Context, form: Submitted) -> Response:
    ctx.require_caller()
    settings: Json = {"public": form["public"] == "true", "language": ctx.language}
    key = form["game"] or MAIN_GAME
    given = Import(text="", game=key, title=form["title"], preset=form["preset"], settings=settings)
    answered = (name for name in form.values if name.startswith(_ANSWER))
    given.answers = {name.removeprefix(_ANSWER): form[name] for name in answered}
    try:
        given.text = given_text(form)
        if other := form["to_game"]:
            return _form(ctx, given.model_copy(update={"game": other, "preset": None}))
        is_edited = "create" in form and form["previewed"] not in ("", _fingerprint(given))
        if "create" in form and not is_edited:
            once = Once.of_form(ctx, form)
            with imported_game(ctx, given, once) as game:
                return once.keep(game.session, redirect(ctx, f"/games/{game.id}"))
        return _form(ctx, given, read_import(ctx, given)[0], is_edited=is_edited)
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
