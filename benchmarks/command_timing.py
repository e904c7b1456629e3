"""Prints the CPU seconds that reading commands takes, in the release on PYTHONPATH.

Standard input is a JSON list of a case file, a seat, a mode and a text.
"""

import json
import sys
import tomllib
from collections.abc import Callable
from functools import partial
from time import process_time

from app import orders
from app.engine import Mode, Viewer
from app.games import bind, catalogue
from app.referee.cases import lexicon_for
from app.referee.inputs import Edit
from app.referee.match import Match

_ROUNDS = 5


def reader(source: str, seat: int, mode: str, text: str) -> Callable[[], list[orders.Entry]]:
    position = tomllib.loads(source)
    key, players, settings = (position.pop(each, {}) for each in ("game", "players", "settings"))
    known = catalogue()[key].settings_type.model_fields
    game = bind(key, {name: value for name, value in settings.items() if name in known})
    state = Match.deal(game, len(players), bytes(32), "", Edit(position, players))[0].state
    read = partial(orders.read_text, game, text, lexicon_for(game, state, Viewer(seat), players))
    # The earlier release reads without a position.
    has_position = hasattr(orders, "Position")
    return partial(read, orders.Position(state, seat, Mode(mode))) if has_position else read


def seconds(read: Callable[[], object]) -> float:
    start = process_time()
    read()
    return process_time() - start


if __name__ == "__main__":
    readers = [reader(*each) for each in json.load(sys.stdin)]
    if unread := [entry.text for read in readers for entry in read() if entry.action is None]:
        sys.exit(f"not read: {unread}")
    print(sum(min(seconds(read) for _ in range(_ROUNDS)) for read in readers))
