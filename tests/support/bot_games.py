"""Lets bots play a test game, for tests that need a history or a result."""

from random import Random

from app.bots import decide
from app.engine import Mode
from app.orders import refusal
from app.referee.inputs import Act, Close, End
from app.server.play.loaded_game import lock_game
from app.server.play.steps import play

MOST_ACTIONS = 25


def seat_any(new_table, kind, **settings):
    """A started game of that kind with few players."""
    return new_table(kind.key, max(kind.min_players, min(3, kind.max_players)), **settings)


def play_phases(table, count, bot="smart"):
    rng = Random(0)
    with lock_game(table.site, table.id) as game:
        for _ in range(count):
            if game.window:
                _play_phase(game, bot, rng)


def finish(table):
    with lock_game(table.site, table.id) as game:
        if game.window:
            play(game, End([0]))


def _play_phase(game, bot, rng):
    number, window = game.row.window, game.window
    seats = [seat.number for seat in game.seats if seat.awaited]

    def orders(seat, mode):
        return decide(bot, game.rules, game.match.state, seat, mode, rng)

    for seat in seats * MOST_ACTIONS if window.live else ():
        for order in orders(seat, Mode.LIVE):
            if not refusal(game.rules, game.match.state, seat, Mode.LIVE, order):
                play(game, Act(seat, order))
            if game.row.window != number:
                return
    play(game, Close({} if window.live else {seat: orders(seat, Mode.SEALED) for seat in seats}))
