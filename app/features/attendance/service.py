"""What a player or a newcomer may ask for, alike from a page and from the API."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from app.features.attendance.absences import come_back, take_extension
from app.features.attendance.lookup import SeatName, account_named, seat_named
from app.features.attendance.vacancies import require_playing, resign, take_offered_seat
from app.features.attendance.votes import Kind, Motion, vote
from app.features.attendance.waiting_list import bar_to, delist, enlist, is_waiting
from app.problems import Conflict
from app.server.auth.models import Account
from app.server.limits import rates
from app.server.play.clock import change_game
from app.server.play.loaded_game import LoadedGame, no_such_game
from app.server.web import RequestContext


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Vote(_Request):
    """A vote stands until it passes or is withdrawn."""

    action: Literal["vote", "withdraw_vote"]
    vote: Kind
    to: SeatName | None = Field(None, description="Whom to concede to")

    def grant(self, ctx: RequestContext, game: LoadedGame) -> None:
        to = None if self.to is None else seat_named(game, self.to).number
        vote(game, ctx.require_seat(game), Motion(self.vote, to), in_favour=self.action == "vote")


class Extension(_Request):
    """Spends one of the caller's extensions on this phase."""

    action: Literal["extend"]
    phase: int | None = Field(None, description="Refuses any other phase")
    left: int | None = Field(None, description="Refuses unless this many are left")

    def grant(self, ctx: RequestContext, game: LoadedGame) -> None:
        take_extension(game, ctx.require_seat(game), self.phase, self.left)


class Resignation(_Request):
    """Gives up the seat, which goes to a stand-in and the waiting list."""

    action: Literal["resign"]

    def grant(self, ctx: RequestContext, game: LoadedGame) -> None:
        resign(game, ctx.require_seat(game))


class Return(_Request):
    """Takes the seat back from its stand-in, as any order also does."""

    action: Literal["come_back"]

    def grant(self, ctx: RequestContext, game: LoadedGame) -> None:
        seat = ctx.require_seat(game)
        require_playing(game, seat)
        come_back(game, seat)


class Wait(_Request):
    """Joins or leaves the waiting list."""

    action: Literal["wait", "stop_waiting"]

    def grant(self, ctx: RequestContext, game: LoadedGame) -> None:
        account_id = ctx.require_caller().id
        if self.action == "stop_waiting":
            delist(game, account_id)
        elif bar := bar_to(game, account_id):
            raise Conflict(bar)
        else:
            enlist(game, account_id)


class Invitation(_Request):
    """A player puts someone on the waiting list: the way into a private game."""

    action: Literal["invite"]
    name: str

    def grant(self, ctx: RequestContext, game: LoadedGame) -> None:
        ctx.require_seat(game)
        # A refusal would tell who plays in an anonymous game, so the check waits for the seat.
        enlist(game, account_named(game, self.name).id)


class Takeover(_Request):
    """Takes a seat that is on offer."""

    action: Literal["take_seat"]
    seat: SeatName

    def grant(self, ctx: RequestContext, game: LoadedGame) -> None:
        account = game.session.get_one(Account, ctx.require_caller().id)
        take_offered_seat(game, seat_named(game, self.seat), account)


Request = Annotated[
    Vote | Extension | Resignation | Return | Wait | Invitation | Takeover,
    Field(discriminator="action"),
]


def may_watch(game: LoadedGame, account_id: int | None) -> bool:
    return bool(game.row.public or game.seat_of(account_id) or game.is_moderator(account_id))


def admit(ctx: RequestContext, game: LoadedGame) -> LoadedGame:
    """Those on a private game's waiting list see its seats, and nothing else of it."""
    who = ctx.account_id
    is_apart = game.is_sandbox or game.is_practice
    if not is_apart and (may_watch(game, who) or is_waiting(game, who)):
        return game
    raise no_such_game()


@contextmanager
def granting(ctx: RequestContext, game_id: int, request: Request) -> Iterator[LoadedGame]:
    ctx.require_caller()
    ctx.spend(rates.CHANGES)
    with change_game(ctx.site, game_id) as game:
        request.grant(ctx, admit(ctx, game))
        yield game
