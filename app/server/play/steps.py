"""Plays an input and saves its results, in the caller's transaction."""

from collections.abc import Sequence

from sqlalchemy.orm.attributes import flag_modified

from app.engine import Event, Json, Mode, Offer, Viewer
from app.engine.dice import OutOfDice, SuppliedDice
from app.i18n import msg
from app.referee.inputs import Close, Edit, Input, deal_data
from app.referee.match import Step
from app.server.play import signals
from app.server.play.deadlines import reschedule, start_clock
from app.server.play.loaded_game import LoadedGame
from app.server.play.long_closes import close_step
from app.server.play.models import FINISHED, PAUSED, RUNNING, Seat, StepRow, WindowRow


def audience_of(viewer: Viewer) -> str:
    return "public" if viewer.seat is None else str(viewer.seat)


def play(game: LoadedGame, given: Input, rolls: Sequence[int] = ()) -> Step | None:
    """Play an input. If it needs more manual dice than `rolls`, freeze orders and return None."""
    dice = SuppliedDice(rolls) if game.options.dice == "manual" else None
    try:
        if isinstance(given, Close) and dice is None:
            step = close_step(game, given)
        else:
            step = game.match.step(given, dice)
    except OutOfDice as short:
        del game.match
        game.row.pending = {"input": given.to_data(), "rolls": list(rolls), "sides": short.sides}
        reschedule(game)
        if not rolls:
            signals.dice_needed.send(game)
        return None
    except Exception:
        game.__dict__.pop("match", None)
        raise
    game.row.pending = None
    for seat, entry in step.dropped:
        game.log("dropped", msg("An order was dropped: {reason}", reason=entry.reason), to=seat)
    if isinstance(given, Close):
        for seat, text in game.rules.presenter.passed_over(step.events, given.orders):
            game.log("passed_over", text, to=seat)
    _record(game, given.to_data(), step, manual=dice is not None and bool(step.rolled))
    return step


def record_deal(game: LoadedGame, deal: Step, edit: Edit | None = None) -> None:
    _add_window(game, None)
    _record(game, deal_data(edit), deal, manual=False)


def _record(game: LoadedGame, given: Json, step: Step, *, manual: bool) -> None:
    row, match = game.row, game.match
    game.session.add(
        StepRow(
            game_id=row.id,
            window=step.window,
            at=game.now,
            input=given,
            manual=manual,
            rolled=step.rolled,
            events=[{"kind": e.kind, "data": e.data, "to": e.to} for e in step.events],
            heard=row.heard,
        )
    )
    row.heard = _event_counts_after(game, step.events)
    row.state = game.rules.dump(match.state)
    row.window, row.dice_used, row.draws_used = match.window, match.dice_used, match.draws_used
    row.ended = None if match.ended is None else list(match.ended)
    living = [seat for seat in game.seats if not seat.out]
    mark_seats(game, turned=step.turned)
    if step.turned:
        _open_window(game)
    reschedule(game)
    signals.stepped.send(game, step)
    for seat in living:
        if seat.out:
            signals.eliminated.send(game, seat)
    if step.turned:
        signals.window_opened.send(game)


def _event_counts_after(game: LoadedGame, events: Sequence[Event]) -> Json:
    heard, private = game.row.heard, [event for event in events if event.to is not None]
    public = len(events) - len(private)
    return {
        (audience := audience_of(viewer)): heard.get(audience, 0)
        + public
        + sum(map(viewer.hears, private))
        for viewer in (Viewer(), *(Viewer(seat.number) for seat in game.seats))
    }


def mark_seats(game: LoadedGame, *, turned: bool) -> None:
    status, may_keep_silent = game.match.status, _may_keep_silent(game)
    for seat in game.seats:
        seat.out = seat.number in status.out
        if status.window is None or seat.out:
            seat.awaited = False
        else:
            seat.awaited = seat.number in status.window.seats or not status.window.seats
        seat.idle = seat.awaited and may_keep_silent and not _has_a_choice(game, seat)
        if turned:
            seat.orders, seat.ready, seat.acted, seat.revision = None, False, False, 0
            # Flag the same columns in every seat, so that SQLAlchemy batches the UPDATEs.
            for column in ("awaited", "idle", "orders", "ready", "acted", "revision"):
                flag_modified(seat, column)


def _may_keep_silent(game: LoadedGame) -> bool:
    """In other windows silence counts as a missed turn, so even a player with no choice is told."""
    window = game.window
    if window is None or game.is_practice:
        return True
    return not window.seats or window.name in game.rules.follow_up_windows


def _has_a_choice(game: LoadedGame, seat: Seat) -> bool:
    rules, state = game.rules, game.match.state
    modes = (Mode.LIVE, Mode.SEALED) if game.window and game.window.live else (Mode.SEALED,)
    offers = (
        rules.offer(state, seat.number, kind, mode, ()) for mode in modes for kind in rules.actions
    )
    return any(isinstance(offer, Offer) and not offer.is_empty() for offer in offers)


def _open_window(game: LoadedGame) -> None:
    row, status = game.row, game.match.status
    row.turn, row.winners = status.turn, list(status.winners)
    if status.window is None:
        row.status, row.finished_at = FINISHED, game.now
        row.phase = row.deadline = row.seconds_left = row.paused_at = None
    else:
        row.status = PAUSED if row.status == PAUSED else RUNNING
        row.phase, row.turn, row.finished_at = status.window.name, status.window.turn, None
        start_clock(game, status.window)
    _add_window(game, row.state)


def _add_window(game: LoadedGame, checkpoint: Json | None) -> None:
    row = game.row
    game.session.add(
        WindowRow(
            game_id=row.id,
            number=row.window,
            name=row.phase,
            turn=row.turn,
            players=game.players,
            rules_version=game.rules.rules_version,
            checkpoint=checkpoint,
            opened_at=game.now,
            deadline=row.deadline,
        )
    )
