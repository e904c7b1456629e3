"""The import form with its preview, and the page on which a seat is claimed."""

from fastapi import Response
from markupsafe import Markup

from app.engine import PUBLIC, AnyGame, Json, Refused
from app.games import MAIN_GAME, catalogue, game_type
from app.imports.claims import claim_seat, links_of, seat_for
from app.imports.importing import Import, import_game, preview_of, read_import
from app.imports.openings import BadRows, Opening
from app.imports.words import HEADINGS
from app.play.room import Room, reading
from app.web import Submitted, Visit, Visiting, fragment, page, page_router, partial, redirect
from app.web.errors import status_of
from app.workshop.files import given_text
from app.workshop.presets import presets_for
from app.workshop.samples import speaker_for

router = page_router()


def _form(
    visit: Visit, given: Import, opening: Opening | None = None, error: Refused | None = None
) -> Response:
    shown: Json = {"preview": None}
    speaker = None
    if opening:
        view = opening.rules.view(opening.state, PUBLIC)
        speaker = speaker_for(opening.rules, view, opening.players, visit.language)
        shown = {
            "preview": preview_of(opening, visit.language),
            "opening": opening,
            "columns": opening.rules.presenter.standings(view),
            "headings": HEADINGS,
        }
    return page(
        visit,
        "imports/import.html",
        speaker,
        status_of(error) if error else 200,
        error=error and error.reason,
        faults=error.refused if isinstance(error, BadRows) else [],
        given=given,
        kind=game_type(given.game),
        kinds=catalogue().values(),
        presets=presets_for(visit, given.game),
        **shown,
    )


@router.get("/import")
def import_form(visit: Visiting, game: str = MAIN_GAME) -> Response:
    visit.require_caller()
    return _form(visit, Import(text="", game=game))


@router.post("/import")
def submit_import(visit: Visiting, form: Submitted) -> Response:
    visit.require_caller()
    settings = {"public": form["public"] == "true", "language": visit.language}
    game = form["game"] or MAIN_GAME
    given = Import(
        text="", game=game, title=form["title"], preset=form["preset"], settings=settings
    )
    try:
        given.text = given_text(form)
        if "create" in form:
            return redirect(visit, f"/games/{import_game(visit, given)}")
        return _form(visit, given, read_import(visit, given)[0])
    except Refused as error:
        return _form(visit, given, error=error)


@router.get("/games/{game_id}/claim/{key}")
def claim_page(visit: Visiting, game_id: int, key: str) -> Response:
    visit.require_caller()
    with reading(visit.site, game_id) as room:
        return page(visit, "imports/claim.html", room=room, seat=seat_for(room, key))


@router.post("/games/{game_id}/claim/{key}")
def claim(visit: Visiting, game_id: int, key: str, form: Submitted) -> Response:
    claim_seat(visit, game_id, key, form["phrase"])
    return redirect(visit, f"/games/{game_id}")


@fragment("game.waiting", 10)
@fragment("moderate.game", 10)
def _links(visit: Visit, room: Room) -> Markup | None:
    links = links_of(room) if room.is_moderator(visit.account_id) else []
    return partial(visit, "imports/links.html", links=links) if links else None


@fragment("new.more")
def _invitation(visit: Visit, kind: type[AnyGame]) -> Markup:
    return partial(visit, "imports/invitation.html", kind=kind)


@fragment("game.side", 95)
def _ledger_link(visit: Visit, room: Room) -> Markup:
    return partial(visit, "imports/ledger.html", room=room)
