from typing import Annotated

from fastapi import Body

from app.attendance.requests import Request, admit, granting
from app.attendance.roll import Roll, roll_of
from app.play.room import reading
from app.web import Visiting, api_router

router = api_router("Attendance")


@router.get("/games/{game_id}/attendance")
def read_attendance(visit: Visiting, game_id: int) -> Roll:
    """Missed turns, extensions, votes, the waiting list and the seats on offer."""
    account_id = visit.account_id
    with reading(visit.site, game_id) as room:
        return roll_of(admit(visit, room), account_id)


@router.post("/games/{game_id}/attendance")
def attend(visit: Visiting, game_id: int, body: Annotated[Request, Body()]) -> Roll:
    """Vote, use an extension, resign, come back, join the waiting list or take a seat."""
    with granting(visit, game_id, body) as room:
        return roll_of(room, visit.account_id)
