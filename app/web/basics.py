"""The routes that belong to no feature: health, the style sheet and the API's manual."""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from sqlalchemy.exc import DBAPIError

from app.play.heartbeat import clock_is_running
from app.web.assets import style_sheet
from app.web.rendering import page
from app.web.visits import Visiting

router = APIRouter(include_in_schema=False)


@router.get("/healthz")
def health(visit: Visiting) -> Response:
    try:
        checks = {"database": True, "clock": clock_is_running(visit.site)}
    except DBAPIError:
        checks = {"database": False, "clock": False}
    return JSONResponse(checks, 200 if all(checks.values()) else 503)


@router.get("/site.css")
async def styles() -> Response:
    keep = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(style_sheet(), media_type="text/css", headers=keep)


@router.get("/docs")
def api_manual(visit: Visiting) -> Response:
    return page(visit, "api.html")
