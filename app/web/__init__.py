"""What every feature's pages and API routes share."""

from app.web.fragments import fragment
from app.web.keeping import keep
from app.web.rendering import page, partial, redirect
from app.web.routing import Fields, Submitted, api_router, as_json, page_router
from app.web.tabs import game_tab
from app.web.visits import Visit, Visiting

__all__ = [
    "Fields",
    "Submitted",
    "Visit",
    "Visiting",
    "api_router",
    "as_json",
    "fragment",
    "game_tab",
    "keep",
    "page",
    "page_router",
    "partial",
    "redirect",
]
