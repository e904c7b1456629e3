"""What every feature's pages and API routes share."""

from app.server.web.access import GAME_KEY, PRACTICE, SANDBOX, SEAT_LINK, VISITORS, allow
from app.server.web.context import Context, RequestContext
from app.server.web.response_cache import mark_cacheable
from app.server.web.routers import Fields, Submitted, api_router, as_json, page_router
from app.server.web.templates import game_tab, page, partial, redirect

__all__ = [
    "GAME_KEY", "PRACTICE", "SANDBOX", "SEAT_LINK", "VISITORS", "Context", "Fields",
    "RequestContext", "Submitted", "allow", "api_router", "as_json", "game_tab", "mark_cacheable",
    "page", "page_router", "partial", "redirect",
]  # fmt: skip
