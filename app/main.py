"""The web application."""

from functools import cache
from importlib.resources import files
from typing import Any

from fastapi import FastAPI
from fastapi.encoders import jsonable_encoder
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.openapi.models import Schema
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from app.features.game_page import api, order_api
from app.features.installed import FEATURES
from app.resources import STATIC
from app.server.limits.addresses import behind_proxies
from app.server.site import Site
from app.server.web.errors import install_error_handlers
from app.server.web.request_log import RequestLogMiddleware
from app.server.web.response_cache import ResponseCache
from app.server.web.security import SecurityMiddleware
from app.server.web.static_files import LightStaticFiles

_BUSIEST = (api.router, order_api.router)


class _Application(FastAPI):
    def openapi(self) -> dict[str, Any]:
        """List the moderator actions here, because only this layer knows every feature."""
        document = super().openapi()
        actions = [kind.model_json_schema() for each in FEATURES for kind in each.moderator_actions]
        body = jsonable_encoder(Schema.model_validate({"oneOf": actions}), exclude_none=True)
        document["components"]["schemas"]["Moderation"] = body
        return document


@cache
def routes() -> FastAPI:
    """Build the FastAPI application. It holds no state, so one serves any number of sites."""
    app = _Application(
        title="Warpost",
        version="1",
        summary="Play-by-forum war games",
        docs_url=None,
        redoc_url=None,
    )
    app.add_middleware(GZipMiddleware, minimum_size=1500, compresslevel=6)
    install_error_handlers(app)
    routers = [router for feature in FEATURES for router in feature.routers]
    # Routes are matched one by one, so the busiest go first.
    for router in sorted(routers, key=lambda router: router not in _BUSIEST):
        app.include_router(router)
    app.mount("/static", LightStaticFiles(directory=STATIC))
    app.mount("/swagger", StaticFiles(directory=str(files("fastapi_swagger") / "resources")))
    return app


def create_app(site: Site) -> ASGIApp:
    app = RequestLogMiddleware(ResponseCache(routes(), site))
    return behind_proxies(SecurityMiddleware(app, site), site.config)
