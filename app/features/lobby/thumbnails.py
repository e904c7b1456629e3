"""Small pictures of games and of variants. They show only what every watcher may see."""

from functools import cache

from fastapi import Response

from app.engine import PUBLIC
from app.features.game_settings.samples import sample_picture
from app.games import bind, catalogue
from app.kit.drawing.thumbnail import thumbnail
from app.problems import no_such_page
from app.server.web import PRACTICE, Context, allow, page_router
from app.server.web.response_cache import mark_cacheable

router = page_router()


def _picture(svg: str, seconds: int) -> Response:
    headers = {"Cache-Control": f"private, max-age={seconds}"}
    return Response(svg, headers=headers, media_type="image/svg+xml")


@cache
def _of_variant(key: str, language: str) -> str:
    return thumbnail(sample_picture(bind(key), language))


@router.get("/rules/{key}/picture.svg")
def variant_picture(ctx: Context, key: str) -> Response:
    if key not in catalogue():
        raise no_such_page()
    return _picture(_of_variant(key, ctx.language), 86400)


@router.get("/games/{game_id}/thumbnail.svg", dependencies=[allow(PRACTICE)])
def game_picture(ctx: Context, game_id: int) -> Response:
    """Lists add the position and the language to the address, so a browser may keep it."""
    with ctx.read_game(game_id) as game:
        svg = game.rules.presenter.draw(game.view(PUBLIC), game.speaker(ctx.language))
        mark_cacheable(ctx, game)
    return _picture(thumbnail(svg), 3600)
