"""Create and step sandboxes. Only a view of the real game is copied, never its state or secret."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from app.engine import Action, AnyGame, Effects, Json, Mode
from app.engine.dice import salt_of
from app.features.sandbox.models import Origin
from app.features.sandbox.retention import require_space
from app.i18n import msg
from app.orders import action_from, check, entries_of
from app.problems import Conflict, moved_on
from app.referee.inputs import input_from
from app.referee.match import DEAL, Match, Step
from app.server.limits import rates
from app.server.play import RUNNING, GameRow, LoadedGame, Seat
from app.server.play.clock import close_window
from app.server.play.deadlines import require_in_play
from app.server.play.history import orders_given, steps_of, view_at, window_row
from app.server.play.loaded_game import no_such_game
from app.server.play.models import LogEntry, StepRow, WindowRow
from app.server.play.options import Options
from app.server.play.seats import create_game
from app.server.play.steps import mark_seats, play, record_deal
from app.server.web import RequestContext

MOST_PHASES = 200


@dataclass(frozen=True, slots=True)
class Snapshot:
    """Everything that one viewer knows of a game at one moment."""

    rules: AnyGame
    title: str
    players: list[str]
    window: int
    position: Json
    orders: dict[int, list[Action]]
    seat: int | None


def make_sandbox(ctx: RequestContext, game_id: int, phase: int | None) -> LoadedGame:
    """Copy the game as it is now, or as it was at the start of `phase`."""
    maker = ctx.require_caller().id
    ctx.spend(rates.GAMES)
    with ctx.read_game(game_id) as source:
        snapshot = _snapshot_of(ctx, source, phase)
    with ctx.site.db.write() as session:
        if snapshot.seat is not None:
            _require_seat_held(session, game_id, snapshot.seat, maker)
        require_space(session, maker)
        game = _create_from(ctx, session, maker, snapshot)
        session.add(Origin(game_id=game.id, source_id=game_id, source_window=snapshot.window))
        if snapshot.seat is not None and game.window and not game.window.live:
            game.chosen_seat = game.seats[snapshot.seat]
    return game


def _require_seat_held(session: Session, game_id: int, number: int, maker: int) -> None:
    """Lock the game's row, so that a replacement either comes first or finds the new sandbox."""
    session.execute(select(GameRow.id).filter_by(id=game_id).with_for_update(key_share=True))
    if session.scalar(select(Seat.account_id).filter_by(game_id=game_id, number=number)) != maker:
        raise moved_on()


def _snapshot_of(ctx: RequestContext, game: LoadedGame, phase: int | None) -> Snapshot:
    viewer, rules = ctx.viewer(game), game.rules
    if phase is None:
        require_in_play(game)
    window = window_row(game, game.row.window if phase is None else phase)
    if window.name is None:
        raise Conflict(msg("The game is over."))
    view = game.view(viewer) if phase is None else view_at(game, viewer, phase)
    orders = {
        seat: [action_from(rules, data) for data in given]
        for seat, given in orders_given(game, viewer, window.number).items()
    }
    position = rules.to_position(view, game.players)
    return Snapshot(
        rules, game.row.title, game.players, window.number, position, orders, viewer.seat
    )


def _create_from(
    ctx: RequestContext, session: Session, maker: int, snapshot: Snapshot
) -> LoadedGame:
    options = Options(seats=len(snapshot.players), public=False, early=False, talk="none")
    game = create_game(ctx.site, session, maker, snapshot.title, snapshot.rules, options)
    row = game.row
    row.maker_id, row.moderators = maker, []
    row.seats = [
        Seat(number=number, name=name, phrase=secrets.token_hex(8))
        for number, name in enumerate(snapshot.players)
    ]
    row.salt, row.started_at = salt_of(seat.phrase for seat in row.seats), game.now
    session.flush()
    secret = bytes.fromhex(row.secret)
    fx = Effects.for_window(secret, row.salt, DEAL)
    state = snapshot.rules.from_position(snapshot.position, snapshot.players, fx)
    game.match = Match(snapshot.rules, state, secret, row.salt)
    record_deal(game, Step(DEAL, [], [], turned=True))
    for number, orders in snapshot.orders.items() if game.window else ():
        if legal := check(snapshot.rules, state, number, Mode.SEALED, entries_of(orders)).accepted:
            seat = game.seats[number]
            seat.orders, seat.revision = [order.to_data() for order in legal], 1
    return game


@contextmanager
def own_sandbox(
    ctx: RequestContext, game_id: int, phase: int | None = None
) -> Iterator[LoadedGame]:
    """Lock the caller's sandbox. With `phase`, a request that is sent twice counts once."""
    with ctx.change_game(game_id) as game:
        if not game.is_sandbox:
            raise no_such_game()
        if phase not in (None, game.row.window):
            raise moved_on()
        yield game


def step_forward(game: LoadedGame) -> None:
    require_in_play(game)
    if game.row.window >= MOST_PHASES:
        raise Conflict(msg("The limit for a sandbox is {n} phases.", n=MOST_PHASES))
    close_window(game)


def can_step_back(game: LoadedGame) -> bool:
    return game.row.window > 1 or _has_live_actions(game)


def step_back(game: LoadedGame) -> None:
    """Rewind to the start of this phase if it has had live actions, or else of the one before.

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
