"""The subprocess of a trial. It reads a task on stdin, and prints a JSON line for each game."""

import json
import os
import sys
import threading

from app.bots.simulation import Simulation
from app.features.balance.outcomes import play_out
from app.games import bind_stored
from app.server.subprocesses import lower_priority

MOST_TURNS = 200


def main() -> None:
    task = json.load(sys.stdin)
    lower_priority(19)
    # Exit at the time limit, even in the middle of a game or if the server has died.
    limit = threading.Timer(task["seconds"], os._exit, [0])
    limit.daemon = True
    limit.start()
    rules = bind_stored(task["game"], task["settings"])
    for seed in range(task["first"], task["games"]):
        outcome = play_out(Simulation(rules, ["smart"] * task["players"], seed, MOST_TURNS))
        print(json.dumps(outcome), flush=True)


if __name__ == "__main__":
    try:
        main()
    except BrokenPipeError:
        # The server has died. A normal exit would flush stdout and fail again.
        os._exit(0)
