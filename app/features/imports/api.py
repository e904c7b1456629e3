from fastapi import Response

from app.features.game_settings.responses import created_response
from app.features.imports.claims import claim_seat, links_of
from app.features.imports.ledger import ledger_of
from app.features.imports.questions import Unanswered
from app.features.imports.schemas import Claiming, ClaimLink, Import, Preview
from app.features.imports.service import imported_game, preview_of, read_import
from app.server.limits.concurrency import FILE_PARSING, queued
from app.server.play.summary import GameOut, summary_of
from app.server.web import SEAT_LINK, Context, RequestContext, allow, api_router
from app.server.web.errors import problem_response
from app.server.web.idempotency import IdempotencyKey, Once

router = api_router("Setting up")


class CsvResponse(Response):
    media_type = "text/csv"


def _asking(ctx: RequestContext, error: Unanswered) -> Response:
    say = ctx.speaker().say
    errors = [
        {
            "line": each.line.number,
            "text": each.line.text,
            "reason": say(each.text),
            "question": each.key,
            "choices": {key: say(label) for key, label in each.choices.items()},
        }
        for each in error.open
    ]
    return problem_response(422, say(error.reason), errors)


@router.post("/imports/preview", response_model=Preview, dependencies=[queued(FILE_PARSING)])
def preview_import(ctx: Context, body: Import) -> Preview | Response:
    """Reads a position and draws it, and saves nothing. A 422 lists each bad row or question."""
    try:
        return preview_of(read_import(ctx, body)[0], ctx.language)
    except Unanswered as error:
        return _asking(ctx, error)


@router.post(
    "/imports", status_code=201, response_model=GameOut, dependencies=[queued(FILE_PARSING)]
)
def create_from_import(ctx: Context, body: Import, key: IdempotencyKey = None) -> Response:
    """Makes a game from a position. Its named seats wait to be claimed."""
    once = Once.of_call(ctx, key, body.model_dump())
    try:
        with imported_game(ctx, body, once) as game:
            return once.keep(game.session, created_response(ctx, game))
    except Unanswered as error:
        return _asking(ctx, error)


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


@router.get(
    "/games/{game_id}/ledger.csv", response_class=CsvResponse, dependencies=[allow(SEAT_LINK)]
)
def download_ledger(ctx: Context, game_id: int) -> Response:
    """The position as the caller may see it, for a spreadsheet or another import."""
    with ctx.read_game(game_id) as game:
        data = ledger_of(game, ctx.viewer(game), ctx.language)
    headers = {"Content-Disposition": f'attachment; filename="ledger-{game_id}.csv"'}
    return CsvResponse(data, headers=headers)
