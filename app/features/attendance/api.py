from typing import Annotated

from fastapi import Body

from app.features.attendance.roster import Roll, roll_of
from app.features.attendance.service import Request, admit, granting
from app.server.play.loaded_game import read_game
from app.server.web import Context, api_router

router = api_router("Attendance")


@router.get("/games/{game_id}/attendance")
def read_attendance(ctx: Context, game_id: int) -> Roll:
    """Missed turns, extensions, votes, the waiting list and the seats on offer."""
    account_id = ctx.account_id
    with read_game(ctx.site, game_id) as game:
        return roll_of(admit(ctx, game), account_id)


@router.post("/games/{game_id}/attendance")
def attend(ctx: Context, game_id: int, body: Annotated[Request, Body()]) -> Roll:
    """Vote, use an extension, resign, come back, join the waiting list or take a seat."""
    with granting(ctx, game_id, body) as game:
        return roll_of(game, ctx.account_id)
