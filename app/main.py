"""The web application."""

from functools import cache
from importlib.resources import files

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.staticfiles import StaticFiles
from starlette.types import ASGIApp

from app.features import load_features
from app.limits.addresses import behind_proxies
from app.limits.queueing import Queueing
from app.resources import STATIC
from app.site import Site
from app.table import api, order_api
from app.web import basics
from app.web.errors import install_error_handlers
from app.web.gate import Gate
from app.web.keeping import Keeper
from app.web.metering import Metering
from app.web.watching import Watcher
from app.workshop.drawing import DrawingApart

_BUSIEST = (api.router, order_api.router)


@cache
def routes() -> FastAPI:
    """Holds no state, so one serves any number of sites."""
    app = FastAPI(
        title="Warpost",
        version="1",
        summary="Play-by-forum war games",
        docs_url=None,
        redoc_url=None,
    )
    app.add_middleware(GZipMiddleware, minimum_size=1500, compresslevel=6)
    install_error_handlers(app)
    routers = [basics.router, *(router for each in load_features() for router in each.ROUTERS)]
    # Routes are tried in turn, and there are hundreds.
    for router in sorted(routers, key=lambda router: router not in _BUSIEST):
        app.include_router(router)
    app.mount("/static", StaticFiles(directory=STATIC))
    app.mount("/swagger", StaticFiles(directory=str(files("fastapi_swagger") / "resources")))
    return app


def create_app(site: Site) -> ASGIApp:
    app = Queueing(Metering(DrawingApart(routes(), site)))
    return behind_proxies(Gate(Watcher(Keeper(app, site)), site), site.config)
