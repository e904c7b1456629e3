from typing import Annotated, Any

from fastapi import Query, Response

from app.features.posts.pictures import map_svg, png_of
from app.features.posts.schemas import LetterheadText
from app.features.posts.service import feed_of, read_game_with_key, set_letterhead
from app.server.play import LoadedGame
from app.server.web import GAME_KEY, PRACTICE, SEAT_LINK, Context, allow, api_router
from app.server.web.access import POSTED_PICTURE

router = api_router("Posts and maps")

Key = Annotated[
    str | None,
    Query(description="From a post of a private game or a closed site; it needs no login"),
]
Revision = Annotated[
    int, Query(description="With `phase`: the map after its nth edit or replacement, from 1")
]


def media_responses(*media_types: str) -> dict[str, Any]:
    def body(kind: str) -> dict[str, str]:
        if kind in ("image/png", "image/gif"):
            return {"type": "string", "format": "binary"}
        return {"type": "object" if kind == "application/json" else "string"}

    content = {kind: {"schema": body(kind)} for kind in media_types}
    return {"response_class": Response, "responses": {200: {"content": content}}}


def _cache_headers(game: LoadedGame, phase: int | None) -> dict[str, str]:
    who = "public" if game.is_open_to_visitors else "private"
    how_long = "no-cache" if phase is None else "max-age=31536000, immutable"
    return {"Cache-Control": f"{who}, {how_long}"}


@router.get(
    "/games/{game_id}/map.svg",
    **media_responses("image/svg+xml"),
    dependencies=[allow(PRACTICE, SEAT_LINK, GAME_KEY)],
)
def map_as_svg(
    ctx: Context, game_id: int, phase: int | None = None, revision: Revision = 0, key: Key = None
) -> Response:
    """The public map: the current one, or with `phase` an image that never changes."""
    with read_game_with_key(ctx, game_id, key) as game:
        return Response(
            map_svg(game, phase, revision), 200, _cache_headers(game, phase), "image/svg+xml"
        )


@router.get(
    "/games/{game_id}/map.png",
    **media_responses("image/png"),
    dependencies=[allow(PRACTICE, SEAT_LINK, GAME_KEY, POSTED_PICTURE)],
)
def map_as_png(
    ctx: Context, game_id: int, phase: int | None = None, revision: Revision = 0, key: Key = None
) -> Response:
    """The public map: the current one, or with `phase` an image that never changes."""
    with read_game_with_key(ctx, game_id, key) as game:
        svg, headers = map_svg(game, phase, revision), _cache_headers(game, phase)
    return Response(png_of(ctx.site, svg), 200, headers, "image/png")


@router.get(
    "/games/{game_id}/feed.atom",
    **media_responses("application/atom+xml"),
    dependencies=[allow(SEAT_LINK, GAME_KEY)],
)
def feed(ctx: Context, game_id: int, key: Key = None) -> Response:
    """The posts of the last ten phases."""
    with read_game_with_key(ctx, game_id, key) as game:
        return Response(feed_of(game), media_type="application/atom+xml")


@router.put("/games/{game_id}/letterhead")
def put_letterhead(ctx: Context, game_id: int, body: LetterheadText) -> LetterheadText:
    """For the moderator: plain text above and below every post."""
    own = set_letterhead(ctx, game_id, body.header, body.footer)
    return LetterheadText(header=own.header, footer=own.footer)
