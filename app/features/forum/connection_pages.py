"""The page of a moderator's saved connections."""

from fastapi import Response
from markupsafe import Markup

from app.engine import Refused, validated
from app.features.forum import connections
from app.features.forum.adapters import API_FORUMS
from app.features.forum.schemas import ConnectionIn
from app.i18n import msg
from app.server.limits.concurrency import FORUM_CALLS, queued
from app.server.web import (
    Context,
    Fields,
    RequestContext,
    Submitted,
    page,
    page_router,
    partial,
    redirect,
)
from app.server.web.errors import status_of

router = page_router()


def connections_link(ctx: RequestContext) -> Markup:
    return partial(ctx, "forum/connections_link.html")


@router.get("/forum-connections")
def connections_page(ctx: Context) -> Response:
    return _page(ctx, Fields({}), None)


def _page(ctx: RequestContext, typed: Fields, error: Refused | None) -> Response:
    return page(
        ctx,
        "forum/connections.html",
        status=status_of(error) if error else 200,
        error=error and error.reason,
        connections=connections.list_own(ctx),
        forums=API_FORUMS,
        typed=typed,
    )


@router.post("/forum-connections", dependencies=[queued(FORUM_CALLS)])
def submit_connection(ctx: Context, form: Submitted) -> Response:
    ctx.require_caller()
    try:
        texts = {name: form[name] for name in ConnectionIn.model_fields}
        connections.save(ctx, validated(ConnectionIn, texts))
    except Refused as error:
        return _page(ctx, form, error)
    return redirect(ctx, "/forum-connections", msg("Saved."))


@router.post("/forum-connections/{connection_id}/delete")
def submit_connection_deletion(ctx: Context, connection_id: int, form: Submitted) -> Response:
    connections.delete(ctx, connection_id)
    return redirect(ctx, "/forum-connections")
