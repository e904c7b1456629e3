"""The routes that belong to no feature: health, the style sheet and the API documentation."""

import asyncio

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from sqlalchemy.exc import SQLAlchemyError

from app.server.play.heartbeat import health_of
from app.server.site import Site
from app.server.web.batcher import Batcher
from app.server.web.context import Context
from app.server.web.templates import page, style_sheet

router = APIRouter(include_in_schema=False)

_HEALTH_SECONDS = 5
_DOWN = {"database": False, "clock": False}


class _HealthChecks(Batcher[Site, dict[str, bool]]):
    """One check at a time, so that checks of a hung database take only one thread."""

    def __init__(self) -> None:
        super().__init__(lambda sites: [health_of(sites[0])] * len(sites), most=1000)


@router.get("/healthz")
async def health(ctx: Context) -> Response:
    try:
        check = ctx.site.part(_HealthChecks).submit(ctx.site)
        checks = await asyncio.wait_for(check, _HEALTH_SECONDS)
    except (SQLAlchemyError, TimeoutError):
        checks = _DOWN
    if all(checks.values()):
        return JSONResponse(checks)
    return JSONResponse(checks, 503, {"Retry-After": "5"})


@router.get("/site.css")
async def styles() -> Response:
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(style_sheet(), media_type="text/css", headers=headers)


@router.get("/docs")
def api_manual(ctx: Context) -> Response:
    return page(ctx, "api.html")
