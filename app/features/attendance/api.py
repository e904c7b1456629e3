from typing import Annotated

from fastapi import Body

from app.features.attendance.schemas import Request, Roll
from app.features.attendance.service import admit, apply_request, attendance_of
from app.server.play.loaded_game import read_game
from app.server.web import SEAT_LINK, Context, allow, api_router

router = api_router("Attendance")


@router.get("/games/{game_id}/attendance", dependencies=[allow(SEAT_LINK)])
def read_attendance(ctx: Context, game_id: int) -> Roll:
    """Missed turns, extensions, votes, the waiting list and the seats on offer."""
    account_id = ctx.account_id
    with read_game(ctx.site, game_id) as game:
        return attendance_of(admit(ctx, game), account_id)


@router.post("/games/{game_id}/attendance", dependencies=[allow(SEAT_LINK)])
def attend(ctx: Context, game_id: int, body: Annotated[Request, Body()]) -> Roll:
    """Vote, use an extension, resign, come back, join the waiting list or take a seat."""
    with apply_request(ctx, game_id, body) as game:
        return attendance_of(game, ctx.account_id)
