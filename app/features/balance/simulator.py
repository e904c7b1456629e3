"""Plays a moderator's games, in a process of its own: a task in, a line of JSON out for each."""

import json
import os
import sys
import threading

from app.bots.simulation import Simulation
from app.features.balance.outcomes import play_out
from app.games import bind
from app.server.subprocesses import lower_priority

MOST_TURNS = 200


def main() -> None:
    task = json.load(sys.stdin)
    lower_priority(19)
    # It stops in time even in the middle of a game, and even if the server has died.
    limit = threading.Timer(task["seconds"], os._exit, [0])
    limit.daemon = True
    limit.start()
    rules = bind(task["game"], task["settings"])
    for seed in range(task["first"], task["games"]):
        outcome = play_out(Simulation(rules, ["smart"] * task["players"], seed, MOST_TURNS))
        print(json.dumps(outcome), flush=True)


if __name__ == "__main__":
    try:
        main()
    except BrokenPipeError:
        # The server has gone. An ordinary exit would try to write again.
        os._exit(0)
