"""Exports a post in any forum's markup."""

import json
from typing import Annotated

from fastapi import Query, Response

from app.engine import Refused
from app.features.forum.adapters import DIALECTS
from app.features.forum.outgoing.guide import venue_of
from app.features.posts.api import Key, media_responses
from app.features.posts.service import post_for, read_game_with_key
from app.features.posts.splitter import parts
from app.i18n import msg
from app.problems import no_such_page
from app.server.play.records import record_of
from app.server.web import GAME_KEY, PRACTICE, SEAT_LINK, Context, allow, api_router

router = api_router("Posts and maps")

_RESPONSES = media_responses("text/plain", "application/json")
_FORMATS = [*DIALECTS, "record"]
Format = Annotated[str, Query(json_schema_extra={"enum": [*_FORMATS]})]


@router.get(
    "/games/{game_id}/export", **_RESPONSES, dependencies=[allow(PRACTICE, SEAT_LINK, GAME_KEY)]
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
    with read_game_with_key(ctx, game_id, key) as game:
        post = post_for(game, account_id, phase, venue_of(game))
    split = parts(post, DIALECTS[format])
    if part and part > len(split):
        raise no_such_page()
    text = split[part - 1] if part else "\n\n".join(split)
    return Response(text, media_type="text/plain", headers={"X-Parts": str(len(split))})
