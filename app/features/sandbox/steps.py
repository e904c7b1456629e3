"""Forward and back, at the maker's word."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import delete

from app.i18n import msg
from app.problems import Conflict
from app.referee.inputs import input_from
from app.server.play.clock import close_window
from app.server.play.deadlines import require_in_play
from app.server.play.history import steps_of, window_row
from app.server.play.loaded_game import LoadedGame, no_such_game
from app.server.play.models import RUNNING, LogEntry, StepRow, WindowRow
from app.server.play.steps import mark_seats, play
from app.server.web import RequestContext

MOST_PHASES = 200


@contextmanager
def own_sandbox(
    ctx: RequestContext, game_id: int, phase: int | None = None
) -> Iterator[LoadedGame]:
    """With `phase`, a request that is sent twice counts once."""
    with ctx.change_game(game_id) as game:
        if not game.is_sandbox:
            raise no_such_game()
        if phase not in (None, game.row.window):
            raise Conflict(msg("The game has moved on since you last looked. Nothing was done."))
        yield game


def step_forward(game: LoadedGame) -> None:
    require_in_play(game)
    if game.row.window >= MOST_PHASES:
        raise Conflict(msg("The limit for a sandbox is {n} phases.", n=MOST_PHASES))
    close_window(game)


def can_step_back(game: LoadedGame) -> bool:
    return game.row.window > 1 or _has_live_actions(game)


def step_back(game: LoadedGame) -> None:
    """To the start of this phase if it has had live actions, or else of the one before.

    Sealed and standing orders come back as they were given, and the dice are new.
    """
    if not can_step_back(game):
        raise Conflict(msg("This is the first phase."))
    number = game.row.window - (not _has_live_actions(game))
    steps = steps_of(game, number)
    inputs = [step.input for step in steps]
    _rewind(game, number, steps[0])
    for given in inputs:
        if given["kind"] == "action":
            break
        if given["kind"] == "standing":
            play(game, input_from(game.rules, given, {}))
        for seat, orders in given["orders"].items() if given["kind"] == "close" else ():
            game.seats[int(seat)].orders, game.seats[int(seat)].revision = orders, 1


def _has_live_actions(game: LoadedGame) -> bool:
    return any(step.input["kind"] == "action" for step in steps_of(game, game.row.window))


def _rewind(game: LoadedGame, number: int, first: StepRow) -> None:
    row, window = game.row, window_row(game, number)
    row.state, row.heard, row.secret = window.checkpoint, first.heard, secrets.token_hex(32)
    row.window, row.phase, row.turn = number, window.name, window.turn
    row.status, row.winners, row.finished_at = RUNNING, [], None
    row.dice_used = row.draws_used = 0
    game.__dict__.pop("match", None)
    mark_seats(game, turned=True)
    for later in (
        delete(StepRow).where(StepRow.game_id == game.id, StepRow.window >= number),
        delete(LogEntry).where(LogEntry.game_id == game.id, LogEntry.window >= number),
        delete(WindowRow).where(WindowRow.game_id == game.id, WindowRow.number > number),
    ):
        game.session.execute(later)
