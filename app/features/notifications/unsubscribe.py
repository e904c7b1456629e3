"""One-click unsubscribe (RFC 8058). A mail provider posts it, with no cookie and no form token."""

from fastapi import APIRouter, Response
from sqlalchemy import select

from app.features.notifications.models import Preferences
from app.features.notifications.preferences import choose
from app.i18n import msg
from app.problems import NotFound
from app.server.web import Context, page

router = APIRouter(include_in_schema=False)


@router.get("/unsubscribe/{key}")
def ask(ctx: Context, key: str) -> Response:
    """It only shows a button, since mail scanners open links."""
    return page(ctx, "notifications/unsubscribe.html", done=False)


@router.post("/unsubscribe/{key}")
def unsubscribe(ctx: Context, key: str) -> Response:
    query = select(Preferences).filter_by(unsubscribe_key=key).with_for_update()
    with ctx.site.db.write() as session:
        preferences = session.scalar(query) if key.isprintable() else None
        if preferences is None:
            raise NotFound(msg("This link is no longer valid."))
        choose(preferences, {"mail": []})
    return page(ctx, "notifications/unsubscribe.html", done=True)
