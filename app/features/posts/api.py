import json
from typing import Annotated, Any

from fastapi import Query, Response
from pydantic import BaseModel

from app.engine import Refused
from app.features.posts.dialects import DIALECTS
from app.features.posts.feeds import feed_of
from app.features.posts.pictures import map_svg, png_of
from app.features.posts.service import post_for, reading_with_key, set_letterhead
from app.features.posts.splitter import parts
from app.i18n import msg
from app.problems import no_such_page
from app.server.play.loaded_game import LoadedGame
from app.server.play.records import record_of
from app.server.web import PRACTICE, Context, allow, api_router

router = api_router("Posts and maps")

_FORMATS = [*DIALECTS, "record"]
Format = Annotated[str, Query(json_schema_extra={"enum": [*_FORMATS]})]
Key = Annotated[str | None, Query(description="From a private game's post; it needs no login")]


class LetterheadText(BaseModel):
    header: str = ""
    footer: str = ""


def giving(*media_types: str) -> dict[str, Any]:
    content: dict[str, Any] = {kind: {} for kind in media_types}
    return {"response_class": Response, "responses": {200: {"content": content}}}


def _kept_for(game: LoadedGame, phase: int | None) -> dict[str, str]:
    who = "public" if game.row.public else "private"
    how_long = "no-cache" if phase is None else "max-age=31536000, immutable"
    return {"Cache-Control": f"{who}, {how_long}"}


@router.get(
    "/games/{game_id}/export",
    **giving("text/plain", "application/json"),
    dependencies=[allow(PRACTICE)],
)
def export(
    ctx: Context,
    game_id: int,
    format: Format = "bbcode",
    phase: int | None = None,
    part: Annotated[int | None, Query(ge=1)] = None,
    key: Key = None,
) -> Response:
    """The post that opened a phase; before the start, the sign-up post; or the `record`.

    `X-Parts` says how many posts it needs on that forum, and `part` fetches one of them.
    """
    if format not in _FORMATS:
        fault = msg("This must be one of {expected}.", expected=_FORMATS)
        raise Refused(msg("{where}: {fault}", where="format", fault=fault))
    if format == "record":
        with ctx.read_game(game_id) as game:
            return Response(json.dumps(record_of(game)), media_type="application/json")
    account_id = ctx.account_id
    with reading_with_key(ctx, game_id, key) as game:
        post = post_for(game, account_id, phase)
    split = parts(post, DIALECTS[format])
    if part and part > len(split):
        raise no_such_page()
    text = split[part - 1] if part else "\n\n".join(split)
    return Response(text, media_type="text/plain", headers={"X-Parts": str(len(split))})


@router.get("/games/{game_id}/map.svg", **giving("image/svg+xml"), dependencies=[allow(PRACTICE)])
def map_as_svg(ctx: Context, game_id: int, phase: int | None = None, key: Key = None) -> Response:
    """The public map: today's, or with `phase` an image that never changes."""
    with reading_with_key(ctx, game_id, key) as game:
        return Response(map_svg(game, phase), 200, _kept_for(game, phase), "image/svg+xml")


@router.get("/games/{game_id}/map.png", **giving("image/png"), dependencies=[allow(PRACTICE)])
def map_as_png(ctx: Context, game_id: int, phase: int | None = None, key: Key = None) -> Response:
    """The public map: today's, or with `phase` an image that never changes."""
    with reading_with_key(ctx, game_id, key) as game:
        svg, headers = map_svg(game, phase), _kept_for(game, phase)
    return Response(png_of(ctx.site, svg), 200, headers, "image/png")


@router.get("/games/{game_id}/feed.atom", **giving("application/atom+xml"))
def feed(ctx: Context, game_id: int, key: Key = None) -> Response:
    """The posts of the last ten phases."""
    with reading_with_key(ctx, game_id, key) as game:
        return Response(feed_of(game), media_type="application/atom+xml")


@router.put("/games/{game_id}/letterhead")
def put_letterhead(ctx: Context, game_id: int, body: LetterheadText) -> LetterheadText:
    """For the moderator: plain text above and below every post."""
    own = set_letterhead(ctx, game_id, body.header, body.footer)
    return LetterheadText(header=own.header, footer=own.footer)
