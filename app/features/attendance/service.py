"""Reads a game's attendance, and carries out the requests of players and newcomers."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.features.attendance import schemas
from app.features.attendance.absences import come_back, extensions_left, take_extension
from app.features.attendance.lookup import invitee_named, seat_named
from app.features.attendance.vacancies import (
    offered_seats,
    require_playing,
    resign,
    take_offered_seat,
    why_cannot_take,
)
from app.features.attendance.votes import Motion, motions, vote
from app.features.attendance.waiting_list import (
    add_to_waiting_list,
    is_waiting,
    remove_from_waiting_list,
    require_eligible,
    waiting_list,
)
from app.server.auth.models import Account
from app.server.limits import rates
from app.server.play import LoadedGame
from app.server.play.clock import change_game
from app.server.play.loaded_game import no_such_game
from app.server.web import RequestContext


def attendance_of(game: LoadedGame, account_id: int | None) -> schemas.Roll:
    waiting = [account.id for account in waiting_list(game)]
    return schemas.Roll(
        seats=[
            schemas.SeatRecord(
                seat=seat.number,
                extensions_left=extensions_left(game, seat),
                **{key: getattr(seat, key) for key in ("name", "bot", "out", "away", "missed")},
            )
            for seat in game.seats
        ],
        votes=[
            schemas.Ballot(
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
    if account_id is None or game.seat_of(account_id):
        return []
    return [s.number for s in offered_seats(game) if not why_cannot_take(game, account_id, s)]


def may_watch(game: LoadedGame, account_id: int | None) -> bool:
    return bool(game.row.public or game.seat_of(account_id) or game.is_moderator(account_id))


def admit(ctx: RequestContext, game: LoadedGame) -> LoadedGame:
    """Raise a 404 unless the caller may watch the game or is on its waiting list."""
    who = ctx.account_id
    is_solo = game.is_sandbox or game.is_practice
    if not is_solo and (may_watch(game, who) or is_waiting(game, who)):
        return game
    raise no_such_game()


@contextmanager
def apply_request(
    ctx: RequestContext, game_id: int, request: schemas.Request
) -> Iterator[LoadedGame]:
    """Carry out the request, and yield the game while it is still locked."""
    ctx.require_caller()
    ctx.spend(rates.CHANGES)
    with change_game(ctx.site, game_id) as game:
        _apply(ctx, admit(ctx, game), request)
        yield game


def _apply(ctx: RequestContext, game: LoadedGame, request: schemas.Request) -> None:
    account_id = ctx.require_caller().id
    match request:
        case schemas.Vote():
            to = None if request.to is None else seat_named(game, request.to).number
            motion = Motion(request.vote, to)
            vote(game, ctx.require_seat(game), motion, in_favour=request.action == "vote")
        case schemas.Extension():
            take_extension(game, ctx.require_seat(game), request.phase, request.left)
        case schemas.Resignation():
            resign(game, ctx.require_seat(game))
        case schemas.Return():
            seat = ctx.require_seat(game)
            require_playing(game, seat)
            come_back(game, seat)
        case schemas.Wait(action="stop_waiting"):
            remove_from_waiting_list(game, account_id)
        case schemas.Wait():
            require_eligible(game, account_id)
            add_to_waiting_list(game, account_id)
        case schemas.Invitation():
            ctx.require_seat(game)
            # Eligibility is checked later: a refusal would reveal who plays in an anonymous game.
            add_to_waiting_list(game, invitee_named(game, request.name, account_id).id)
        case schemas.Takeover():
            account = game.session.get_one(Account, account_id)
            take_offered_seat(game, seat_named(game, request.seat), account)
