"""Forward and back, at the maker's word."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import delete

from app.i18n import msg
from app.play.deadlines import require_in_play
from app.play.history import steps_of, window_row
from app.play.room import Room, no_such_game
from app.play.stepping import close_window, mark_seats, play
from app.play.tables import RUNNING, LogEntry, StepRow, WindowRow
from app.problems import Conflict
from app.referee.inputs import input_from
from app.web import Visit

MOST_PHASES = 200


@contextmanager
def own_sandbox(visit: Visit, game_id: int, phase: int | None = None) -> Iterator[Room]:
    """With `phase`, a request that is sent twice counts once."""
    with visit.locked(game_id) as room:
        if not room.is_sandbox:
            raise no_such_game()
        if phase not in (None, room.row.window):
            raise Conflict(msg("The game has moved on since you last looked. Nothing was done."))
        yield room


def step_forward(room: Room) -> None:
    require_in_play(room)
    if room.row.window >= MOST_PHASES:
        raise Conflict(msg("The limit for a sandbox is {n} phases.", n=MOST_PHASES))
    close_window(room)


def can_step_back(room: Room) -> bool:
    return room.row.window > 1 or _has_live_actions(room)


def step_back(room: Room) -> None:
    """To the start of this phase if it has had live actions, or else of the one before.

    Sealed and standing orders come back as they were given, and the dice are new.
    """
    if not can_step_back(room):
        raise Conflict(msg("This is the first phase."))
    number = room.row.window - (not _has_live_actions(room))
    steps = steps_of(room, number)
    inputs = [step.input for step in steps]
    _rewind(room, number, steps[0])
    for given in inputs:
        if given["kind"] == "action":
            break
        if given["kind"] == "standing":
            play(room, input_from(room.rules, given, {}))
        for seat, orders in given["orders"].items() if given["kind"] == "close" else ():
            room.seats[int(seat)].orders, room.seats[int(seat)].revision = orders, 1


def _has_live_actions(room: Room) -> bool:
    return any(step.input["kind"] == "action" for step in steps_of(room, room.row.window))


def _rewind(room: Room, number: int, first: StepRow) -> None:
    row, window = room.row, window_row(room, number)
    row.state, row.heard, row.secret = window.checkpoint, first.heard, secrets.token_hex(32)
    row.window, row.phase, row.turn = number, window.name, window.turn
    row.status, row.winners, row.finished_at = RUNNING, [], None
    row.dice_used = row.draws_used = 0
    room.__dict__.pop("match", None)
    mark_seats(room, turned=True)
    for later in (
        delete(StepRow).where(StepRow.game_id == room.id, StepRow.window >= number),
        delete(LogEntry).where(LogEntry.game_id == room.id, LogEntry.window >= number),
        delete(WindowRow).where(WindowRow.game_id == room.id, WindowRow.number > number),
    ):
        room.session.execute(later)
