"""What every feature's pages and API routes share."""

from app.web.fragments import fragment
from app.web.rendering import page, partial, redirect
from app.web.routing import Fields, Submitted, api_router, page_router
from app.web.tabs import game_tab
from app.web.visits import Visit, Visiting

__all__ = [
    "Fields",
    "Submitted",
    "Visit",
    "Visiting",
    "api_router",
    "fragment",
    "game_tab",
    "page",
    "page_router",
    "partial",
    "redirect",
]
