"""The API's answers about a game that was just created or changed."""

from fastapi import Response

from app.features.game_settings.warnings import warnings_of
from app.server.play import LoadedGame
from app.server.play.summary import GameOut, summary_of
from app.server.web import RequestContext
from app.server.web.routers import API, as_json


def summary_with_warnings(ctx: RequestContext, game: LoadedGame) -> GameOut:
    summary = summary_of(game, ctx.account_id)
    warnings = [*warnings_of(game), *game.rules.settings.warnings()]
    summary.warnings = [ctx.speaker().say(each) for each in warnings]
    return summary


def created_response(ctx: RequestContext, game: LoadedGame) -> Response:
    response = as_json(summary_with_warnings(ctx, game))
    response.status_code, response.headers["Location"] = 201, f"{API}/games/{game.id}"
    return response
