"""A player's sealed orders, live actions and standing orders."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from datetime import datetime

from app.engine import Action, Mode, Refused, Viewer
from app.i18n import msg
from app.kit.dice_limit import MOST_DICE
from app.orders import Checked, Entry, Position, Reading, check, entries_of, read_message, refusal
from app.orders.budget import units_to_check
from app.problems import BadOrders, Conflict, moved_on
from app.referee.inputs import Act, Close, Stand
from app.referee.match import Step
from app.server.play import signals
from app.server.play.deadlines import require_in_play, reschedule
from app.server.play.history import last_event
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import PAUSED, Seat
from app.server.play.outages import has_timed_out
from app.server.play.postponing import worked_out
from app.server.play.steps import play


def require_in_time(
    game: LoadedGame, phase: int | None = None, sent_at: datetime | None = None
) -> None:
    require_in_play(game)
    row = game.row
    if phase is not None and phase > row.window:
        raise Conflict(msg("That phase has not begun."))
    is_past = has_timed_out(game, sent_at)
    if row.pending:
        raise Conflict(msg("Orders are frozen while the moderator enters the dice."))
    if is_past or phase not in (None, row.window):
        raise Conflict(msg("Too late: that phase is over."))


def draft_of(game: LoadedGame, seat: Seat) -> list[Action]:
    """Return the saved orders, or the game's suggested orders if none are saved."""
    if seat.orders is not None:
        return game.orders_of(seat)
    return list(game.once(("suggested", seat.number), lambda: _suggested(game, seat)))


def _suggested(game: LoadedGame, seat: Seat) -> list[Action]:
    suggested = entries_of(game.rules.suggested(game.match.state, seat.number))
    return check_orders(game, seat, Mode.SEALED, suggested).accepted


def check_orders(game: LoadedGame, seat: Seat, mode: Mode, entries: Sequence[Entry]) -> Checked:
    checked = worked_out(
        game,
        lambda: ("check", seat.number, mode, list(entries)),
        lambda: check(game.rules, game.match.state, seat.number, mode, entries),
        units_to_check(len(entries)),
    )
    return Checked(list(checked.accepted), list(checked.refused))


def reading_inputs(game: LoadedGame, seat: Seat) -> object:
    """What a seat's text is read with, beside the state."""
    return seat.number, seat.orders, seat.out, disclosed(game, Viewer(seat.number))


def read_plain(game: LoadedGame, text: str, viewer: Viewer) -> Reading:
    """Read a text with the names that this viewer knows, and without any seat's offers."""
    return _read(game, lambda: viewer, text, viewer, None)


def _read(
    game: LoadedGame, inputs: Callable[[], object], text: str, viewer: Viewer, at: Position | None
) -> Reading:
    reading = worked_out(
        game,
        lambda: ("read", text, inputs()),
        lambda: read_message(game.rules, text, game.lexicon(viewer), at),
        2 * len(text),
    )
    return replace(reading, said=[*map(copy, reading.said)], entries=list(reading.entries))


def read_typed(
    game: LoadedGame,
    seat: Seat,
    mode: Mode,
    text: str,
    *,
    adds: bool = False,
    after: Sequence[Action] | None = None,
) -> Reading:
    """Read a seat's text with its offers and its saved orders. Nothing is changed.

    `after` stands for the saved orders, which the text may then give again.
    """
    viewer, position = Viewer(seat.number), None
    if game.has_started and game.window is not None and not seat.out:
        position = Position(
            game.match.state,
            seat.number,
            mode,
            saved=lambda: orders_in(game, seat, mode) if after is None else after,
            disclosed=lambda: disclosed(game, viewer),
            adds=adds,
            restates=after is not None,
        )
    return _read(
        game, lambda: (mode, adds, after, reading_inputs(game, seat)), text, viewer, position
    )


def orders_in(game: LoadedGame, seat: Seat, mode: Mode) -> list[Action]:
    if mode is Mode.LIVE:
        return []
    return draft_of(game, seat) if mode is Mode.SEALED else standing_of(game, seat)


def save_orders(
    game: LoadedGame,
    seat: Seat,
    entries: Sequence[Entry] | None,
    *,
    phase: int | None,
    ready: bool | None = None,
    revision: int | None = None,
    sent_at: datetime | None = None,
) -> None:
    """Replace all of the seat's sealed orders, or keep them if `entries` is None.

    One bad order refuses them all. With `revision`, a later save is not overwritten.
    """
    require_in_time(game, phase, sent_at)
    if seat.out:
        raise Conflict(msg("You are out of this game."))
    orders = seat.orders or [] if entries is None else _checked(game, seat, entries)
    if orders != seat.orders:
        if revision not in (None, seat.revision):
            raise Conflict(msg("Your orders were changed elsewhere. Check them and try again."))
        seat.orders, seat.revision = orders, seat.revision + 1
    seat.acted = True
    if ready is not None:
        seat.ready = ready
    signals.orders_saved.send(game, seat)
    reschedule(game)


def _checked(game: LoadedGame, seat: Seat, entries: Sequence[Entry]) -> list[dict[str, object]]:
    state = game.match.state
    checked = check_orders(game, seat, Mode.SEALED, entries)
    if checked.refused:
        raise BadOrders(checked.refused)
    left = list(checked.accepted)
    for order in game.orders_of(seat):
        if order in left:
            left.remove(order)
        elif game.rules.binds(state, order):
            raise Refused(msg("This order cannot be withdrawn: {order}.", order=order.title))
    return [order.to_data() for order in checked.accepted]


def disclosed(game: LoadedGame, viewer: Viewer) -> list[tuple[int, Action]]:
    """List other seats' saved orders that the rules show to this viewer at once."""
    return list(game.once(("disclosed", viewer), lambda: _disclosed(game, viewer)))


def _disclosed(game: LoadedGame, viewer: Viewer) -> list[tuple[int, Action]]:
    return [
        (seat.number, order)
        for seat in game.seats
        if seat.number != viewer.seat
        for order in game.orders_of(seat)
        if game.rules.discloses(game.match.state, seat.number, order, viewer)
    ]


def play_actions(
    game: LoadedGame,
    seat: Seat,
    entries: Sequence[Entry],
    after: int | None = None,
    sent_at: datetime | None = None,
    phase: int | None = None,
) -> list[Entry]:
    """Play live actions until one is refused, and return those that were not played.

    Played actions are kept, because undoing them would let a player take back a dice roll.
    """
    require_in_time(game, phase, sent_at)
    if game.row.status == PAUSED:
        raise Conflict(msg("The game is paused."))
    if after not in (None, last_event(game, Viewer(seat.number))):
        raise moved_on()
    if unread := [entry for entry in entries if entry.action is None]:
        raise BadOrders(unread)
    if not entries:
        raise Refused(msg("No order was given."))
    dice = 0
    for place, entry in enumerate(entries):
        if entry.action is None or game.row.pending or game.window is None or dice >= MOST_DICE:
            return _not_played(entries[place:])
        if reason := refusal(game.rules, game.match.state, seat.number, Mode.LIVE, entry.action):
            if place == 0:
                raise BadOrders([replace(entry, reason=reason)])
            return [replace(entry, reason=reason), *_not_played(entries[place + 1 :])]
        seat.acted = True
        signals.orders_saved.send(game, seat)
        if entry.action.ends and _has_plan(game, seat):
            # Closing the window plays the plan, and then ends the turn.
            step = play(game, Close({seat.number: game.orders_of(seat)}))
        else:
            step = play_live(game, seat, entry.action)
        dice += len(step.rolled) if step else 0
    return []


def _has_plan(game: LoadedGame, seat: Seat) -> bool:
    takes_plans = game.window is not None and game.window.plans
    return takes_plans and bool(seat.orders or standing_of(game, seat))


def play_live(game: LoadedGame, seat: Seat, action: Action) -> Step | None:
    for other in game.seats:
        # A bot that had finished may now have something to answer.
        other.ready = other.ready and not other.bot
    return play(game, Act(seat.number, action))


def _not_played(entries: Sequence[Entry]) -> list[Entry]:
    return [replace(entry, reason=msg("Play stopped before this order.")) for entry in entries]


def standing_of(game: LoadedGame, seat: Seat) -> list[Action]:
    return list(game.rules.standing(game.match.state, seat.number))


def save_standing(
    game: LoadedGame, seat: Seat, entries: Sequence[Entry], sent_at: datetime | None = None
) -> None:
    require_in_time(game, sent_at=sent_at)
    checked = check_orders(game, seat, Mode.STANDING, entries)
    if checked.refused:
        raise BadOrders(checked.refused)
    if checked.accepted != standing_of(game, seat):
        signals.orders_saved.send(game, seat)
        play(game, Stand(seat.number, checked.accepted, is_checked=True))
