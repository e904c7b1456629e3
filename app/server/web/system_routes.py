"""The routes that belong to no feature: health, the style sheet and the API documentation."""

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from sqlalchemy.exc import DBAPIError

from app.server.play.heartbeat import clock_is_running
from app.server.web.context import Context
from app.server.web.templates import page, style_sheet

router = APIRouter(include_in_schema=False)


@router.get("/healthz")
def health(ctx: Context) -> Response:
    try:
        checks = {"database": True, "clock": clock_is_running(ctx.site)}
    except DBAPIError:
        checks = {"database": False, "clock": False}
    return JSONResponse(checks, 200 if all(checks.values()) else 503)


@router.get("/site.css")
async def styles() -> Response:
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(style_sheet(), media_type="text/css", headers=headers)


@router.get("/docs")
def api_manual(ctx: Context) -> Response:
    return page(ctx, "api.html")
