from fastapi import Response

from app.features.imports.claims import claim_seat, links_of
from app.features.imports.ledger import ledger_of
from app.features.imports.schemas import Claiming, ClaimLink, Import, Preview
from app.features.imports.service import import_game, preview_of, read_import
from app.server.limits.concurrency import FILE_PARSING, queued
from app.server.play.summary import GameOut, summary_of
from app.server.web import Context, api_router

router = api_router("Setting up")


class CsvResponse(Response):
    media_type = "text/csv"


@router.post("/imports/preview", dependencies=[queued(FILE_PARSING)])
def preview_import(ctx: Context, body: Import) -> Preview:
    """Reads a position and draws it, and saves nothing. A 422 lists each bad row."""
    return preview_of(read_import(ctx, body)[0], ctx.language)


@router.post(
    "/imports",
    status_code=201,
    response_model_exclude_unset=True,
    dependencies=[queued(FILE_PARSING)],
)
def create_from_import(ctx: Context, body: Import) -> GameOut:
    """Makes a game from a position. Its named seats wait to be claimed."""
    with ctx.read_game(import_game(ctx, body)) as game:
        return summary_of(game, ctx.account_id)


@router.get("/games/{game_id}/claims")
def list_claims(ctx: Context, game_id: int) -> list[ClaimLink]:
    """For the moderator: the link to send to each player of an imported game."""
    with ctx.read_game(game_id) as game:
        ctx.require_moderator(game)
        return links_of(game)


@router.post("/games/{game_id}/claims", status_code=201, response_model_exclude_unset=True)
def claim(ctx: Context, game_id: int, body: Claiming) -> GameOut:
    """The caller takes the imported seat that the key belongs to."""
    claim_seat(ctx, game_id, body.key, body.phrase)
    with ctx.read_game(game_id) as game:
        return summary_of(game, ctx.account_id)


@router.get("/games/{game_id}/ledger.csv", response_class=CsvResponse)
def download_ledger(ctx: Context, game_id: int) -> Response:
    """The position as the caller may see it, for a spreadsheet or another import."""
    with ctx.read_game(game_id) as game:
        data = ledger_of(game, ctx.viewer(game), ctx.language)
    headers = {"Content-Disposition": f'attachment; filename="ledger-{game_id}.csv"'}
    return CsvResponse(data, headers=headers)
