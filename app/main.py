"""The web application."""

from copy import deepcopy
from functools import cache
from importlib.resources import files
from typing import Any

from fastapi import FastAPI
from fastapi.encoders import jsonable_encoder
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.openapi.models import Schema
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from app.engine import AnyGame
from app.features.game_page import api, order_api, pages
from app.features.game_page.openapi import describe_games
from app.features.installed import FEATURES
from app.games import catalogue
from app.resources import STATIC
from app.server.limits.addresses import behind_proxies
from app.server.site import Site
from app.server.web.compression import LEVEL, SMALLEST_COMPRESSED
from app.server.web.errors import install_error_handlers
from app.server.web.openapi import mend_for_generators
from app.server.web.request_log import RequestLogMiddleware
from app.server.web.response_cache import ResponseCache
from app.server.web.security import SecurityMiddleware
from app.server.web.static_files import LightStaticFiles

_BUSIEST = (api.router, order_api.router, pages.router)


class _Application(FastAPI):
    def openapi(self) -> dict[str, Any]:
        return openapi_for(tuple(catalogue().values()))


@cache
def openapi_for(games: tuple[type[AnyGame], ...]) -> dict[str, Any]:
    """Build /openapi.json when it is first asked for. Only this layer knows every feature."""
    document = deepcopy(FastAPI.openapi(routes()))
    actions = [kind.model_json_schema() for each in FEATURES for kind in each.moderator_actions]
    body = jsonable_encoder(Schema.model_validate({"oneOf": actions}), exclude_none=True)
    document["components"]["schemas"]["Moderation"] = body
    describe_games(document, games)
    mend_for_generators(document)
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
    app.add_middleware(GZipMiddleware, minimum_size=SMALLEST_COMPRESSED, compresslevel=LEVEL)
    install_error_handlers(app)
    routers = [router for feature in FEATURES for router in feature.routers]
    # Routes are matched one by one, so the busiest go first. `include_router` would build each
    # route a second time, and make matching several times slower.
    for router in sorted(routers, key=lambda router: router not in _BUSIEST):
        app.router.routes.extend(router.routes)
    app.mount("/static", LightStaticFiles(directory=STATIC))
    app.mount("/swagger", StaticFiles(directory=str(files("fastapi_swagger") / "resources")))
    return app


def create_app(site: Site) -> ASGIApp:
    app = RequestLogMiddleware(ResponseCache(routes(), site))
    return behind_proxies(SecurityMiddleware(app, site), site.config)
