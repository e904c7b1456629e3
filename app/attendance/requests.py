"""What a player or a newcomer may ask for, alike from a page and from the API."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from app.attendance.absences import come_back, take_extension
from app.attendance.naming import SeatName, account_named, seat_named
from app.attendance.vacancies import require_playing, resign, take_offered_seat
from app.attendance.votes import Kind, Motion, vote
from app.attendance.waiting import bar_to, delist, enlist, is_waiting
from app.identity.tables import Account
from app.limits import rates
from app.play.advancing import advance
from app.play.room import Room, locked, no_such_game
from app.problems import Conflict
from app.web import Visit


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Vote(_Request):
    """A vote stands until it passes or is withdrawn."""

    action: Literal["vote", "withdraw_vote"]
    vote: Kind
    to: SeatName | None = Field(None, description="Whom to concede to")

    def grant(self, visit: Visit, room: Room) -> None:
        to = None if self.to is None else seat_named(room, self.to).number
        vote(room, visit.require_seat(room), Motion(self.vote, to), in_favour=self.action == "vote")


class Extension(_Request):
    """Spends one of the caller's extensions on this phase."""

    action: Literal["extend"]
    phase: int | None = Field(None, description="Refuses any other phase")
    left: int | None = Field(None, description="Refuses unless this many are left")

    def grant(self, visit: Visit, room: Room) -> None:
        take_extension(room, visit.require_seat(room), self.phase, self.left)


class Resignation(_Request):
    """Gives up the seat, which goes to a stand-in and the waiting list."""

    action: Literal["resign"]

    def grant(self, visit: Visit, room: Room) -> None:
        resign(room, visit.require_seat(room))


class Return(_Request):
    """Takes the seat back from its stand-in, as any order also does."""

    action: Literal["come_back"]

    def grant(self, visit: Visit, room: Room) -> None:
        seat = visit.require_seat(room)
        require_playing(room, seat)
        come_back(room, seat)


class Wait(_Request):
    """Joins or leaves the waiting list."""

    action: Literal["wait", "stop_waiting"]

    def grant(self, visit: Visit, room: Room) -> None:
        account_id = visit.require_caller().id
        if self.action == "stop_waiting":
            delist(room, account_id)
        elif bar := bar_to(room, account_id):
            raise Conflict(bar)
        else:
            enlist(room, account_id)


class Invitation(_Request):
    """A player puts someone on the waiting list: the way into a private game."""

    action: Literal["invite"]
    name: str

    def grant(self, visit: Visit, room: Room) -> None:
        visit.require_seat(room)
        # A refusal would tell who plays in an anonymous game, so the check waits for the seat.
        enlist(room, account_named(room, self.name).id)


class Takeover(_Request):
    """Takes a seat that is on offer."""

    action: Literal["take_seat"]
    seat: SeatName

    def grant(self, visit: Visit, room: Room) -> None:
        account = room.session.get_one(Account, visit.require_caller().id)
        take_offered_seat(room, seat_named(room, self.seat), account)


Request = Annotated[
    Vote | Extension | Resignation | Return | Wait | Invitation | Takeover,
    Field(discriminator="action"),
]


def may_watch(room: Room, account_id: int | None) -> bool:
    return bool(room.row.public or room.seat_of(account_id) or room.is_moderator(account_id))


def admit(visit: Visit, room: Room) -> Room:
    """Those on a private game's waiting list see its seats, and nothing else of it."""
    who = visit.account_id
    is_apart = room.is_sandbox or room.is_practice
    if not is_apart and (may_watch(room, who) or is_waiting(room, who)):
        return room
    raise no_such_game()


@contextmanager
def granting(visit: Visit, game_id: int, request: Request) -> Iterator[Room]:
    visit.require_caller()
    visit.spend(rates.CHANGES)
    with locked(visit.site, game_id) as room:
        request.grant(visit, admit(visit, room))
        yield room
    if room.is_due:
        advance(visit.site, game_id)
