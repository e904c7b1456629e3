"""One-click unsubscribe (RFC 8058). A mail provider posts it, with no cookie and no form token."""

from fastapi import APIRouter, Response
from sqlalchemy import select

from app.i18n import msg
from app.notices.preferences import choose
from app.notices.tables import Preferences
from app.problems import NotFound
from app.web import Visiting, page

router = APIRouter(include_in_schema=False)


@router.get("/unsubscribe/{key}")
def ask(visit: Visiting, key: str) -> Response:
    """It only shows a button, since mail scanners open links."""
    return page(visit, "notices/unsubscribe.html", done=False)


@router.post("/unsubscribe/{key}")
def unsubscribe(visit: Visiting, key: str) -> Response:
    query = select(Preferences).filter_by(unsubscribe_key=key).with_for_update()
    with visit.site.db.write() as session:
        preferences = session.scalar(query) if key.isprintable() else None
        if preferences is None:
            raise NotFound(msg("This link is no longer valid."))
        choose(preferences, {"mail": []})
    return page(visit, "notices/unsubscribe.html", done=True)
