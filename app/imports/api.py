from fastapi import Response
from pydantic import BaseModel

from app.imports.claims import ClaimLink, claim_seat, links_of
from app.imports.importing import Import, Preview, import_game, preview_of, read_import
from app.imports.ledger import ledger_of
from app.play.summary import GameOut, summary_of
from app.web import Visiting, api_router

router = api_router("Setting up")


class Claiming(BaseModel):
    key: str
    phrase: str = ""


class CsvResponse(Response):
    media_type = "text/csv"


@router.post("/imports/preview")
def preview_import(visit: Visiting, body: Import) -> Preview:
    """Reads a position and draws it, and saves nothing. A 422 lists each bad row."""
    return preview_of(read_import(visit, body)[0], visit.language)


@router.post("/imports", status_code=201, response_model_exclude_unset=True)
def create_from_import(visit: Visiting, body: Import) -> GameOut:
    """Makes a game from a position. Its named seats wait to be claimed."""
    with visit.reading(import_game(visit, body)) as room:
        return summary_of(room, visit.account_id)


@router.get("/games/{game_id}/claims")
def list_claims(visit: Visiting, game_id: int) -> list[ClaimLink]:
    """For the moderator: the link to send to each player of an imported game."""
    with visit.reading(game_id) as room:
        visit.require_moderator(room)
        return links_of(room)


@router.post("/games/{game_id}/claims", status_code=201, response_model_exclude_unset=True)
def claim(visit: Visiting, game_id: int, body: Claiming) -> GameOut:
    """The caller takes the imported seat that the key belongs to."""
    claim_seat(visit, game_id, body.key, body.phrase)
    with visit.reading(game_id) as room:
        return summary_of(room, visit.account_id)


@router.get("/games/{game_id}/ledger.csv", response_class=CsvResponse)
def download_ledger(visit: Visiting, game_id: int) -> Response:
    """The position as the caller may see it, for a spreadsheet or another import."""
    with visit.reading(game_id) as room:
        data = ledger_of(room, visit.viewer(room), visit.language)
    headers = {"Content-Disposition": f'attachment; filename="ledger-{game_id}.csv"'}
    return CsvResponse(data, headers=headers)
