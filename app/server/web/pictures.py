"""For a request: draws boards in a child process, and rate-limits new pictures."""

import json
from functools import partial
from subprocess import SubprocessError

from app.engine import Invalid, Json
from app.i18n import Message, msg
from app.kit.drawing import Drawing
from app.kit.drawing.own import artist
from app.server.limits import rates
from app.server.site import Site
from app.server.subprocesses.launcher import before_launch, run_cached
from app.server.web.context import RequestContext


def set_up_pictures(ctx: RequestContext) -> None:
    """Call it in the request's own task, whose threads inherit the context variables."""
    artist.set(partial(_draw_board, ctx.site))
    before_launch.set(partial(_count_picture, ctx))


def _count_picture(ctx: RequestContext) -> None:
    # Counting needs a session of its own, and sessions never nest.
    if not ctx.site.db.is_in_session:
        ctx.spend(rates.PICTURES)


def _draw_board(site: Site, board: Json) -> Drawing:
    given = json.dumps(board, default=str).encode()
    try:
        answer = json.loads(run_cached(site, "app.server.subprocesses.board", given))
    except SubprocessError:
        raise Invalid(msg("The map cannot be drawn.")) from None
    if "fault" in answer:
        raise Invalid(Message(**answer["fault"]))
    return Drawing.model_validate(answer["drawing"])
