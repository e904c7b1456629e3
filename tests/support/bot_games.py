"""Tables that bots have played, for tests of what comes after."""

from random import Random

from app.bots import decide
from app.engine import Mode
from app.orders import refusal
from app.play.room import locked
from app.play.stepping import play
from app.referee.inputs import Act, Close, End

MOST_ACTIONS = 25


def seat_any(new_table, kind, **settings):
    """A started game of that kind with few players."""
    return new_table(kind.key, max(kind.min_players, min(3, kind.max_players)), **settings)


def play_phases(table, count, bot="smart"):
    rng = Random(0)
    with locked(table.site, table.id) as room:
        for _ in range(count):
            if room.window:
                _play_phase(room, bot, rng)


def finish(table):
    with locked(table.site, table.id) as room:
        if room.window:
            play(room, End([0]))


def _play_phase(room, bot, rng):
    number, window = room.row.window, room.window
    seats = [seat.number for seat in room.seats if seat.awaited]

    def orders(seat, mode):
        return decide(bot, room.rules, room.match.state, seat, mode, rng)

    for seat in seats * MOST_ACTIONS if window.live else ():
        for order in orders(seat, Mode.LIVE):
            if not refusal(room.rules, room.match.state, seat, Mode.LIVE, order):
                play(room, Act(seat, order))
            if room.row.window != number:
                return
    play(room, Close({} if window.live else {seat: orders(seat, Mode.SEALED) for seat in seats}))
