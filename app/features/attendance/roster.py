"""Who is at the table, as one account may see it."""

from datetime import datetime

from pydantic import BaseModel, Field

from app.features.attendance.absences import extensions_left
from app.features.attendance.vacancies import bar_to_taking, offered_seats
from app.features.attendance.votes import motions
from app.features.attendance.waiting_list import waiting_list
from app.server.play.loaded_game import LoadedGame


class SeatRecord(BaseModel):
    seat: int
    name: str
    bot: str | None
    out: bool
    away: str | None = Field(description="`absent` or `resigned`: the seat is on offer")
    missed: int
    extensions_left: int


class Ballot(BaseModel):
    vote: str
    to: int | None
    in_favour: list[int]
    voters: list[int]


class Roll(BaseModel):
    seats: list[SeatRecord]
    votes: list[Ballot] = Field(description="Those that someone is in favour of")
    resumes_at: datetime | None = Field(description="When a pause by vote ends by itself")
    waiting: int = Field(description="The length of the waiting list")
    is_waiting: bool
    may_take: list[int] = Field(description="The seats that the caller may take now")


def roll_of(game: LoadedGame, account_id: int | None) -> Roll:
    waiting = [account.id for account in waiting_list(game)]
    return Roll(
        seats=[
            SeatRecord(
                seat=seat.number,
                extensions_left=extensions_left(game, seat),
                **{key: getattr(seat, key) for key in ("name", "bot", "out", "away", "missed")},
            )
            for seat in game.seats
        ],
        votes=[
            Ballot(
                vote=motion.kind,
                to=motion.to,
                in_favour=[seat.number for seat in backers],
                voters=[seat.number for seat in motion.voters(game)],
            )
            for motion in motions(game)
            if (backers := motion.backers(game))
        ],
        resumes_at=game.row.resume_at if game.row.phase else None,
        waiting=len(waiting),
        is_waiting=account_id in waiting,
        may_take=seats_open_to(game, account_id),
    )


def seats_open_to(game: LoadedGame, account_id: int | None) -> list[int]:
    if account_id is None:
        return []
    return [s.number for s in offered_seats(game) if not bar_to_taking(game, account_id, s)]
