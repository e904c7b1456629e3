"""Run in an environment that has the `diplomacy` package. Prints its phases per CPU second."""

import random
from time import process_time

from diplomacy import Game

GAMES, PHASES = 3, 100


def phases_a_second() -> float:
    rng, phases, spent = random.Random(1), 0, 0.0
    for _ in range(GAMES):
        game, last = Game(), phases + PHASES
        start = process_time()
        while phases < last and not game.is_game_done:
            legal = game.get_all_possible_orders()
            for power, places in game.get_orderable_locations().items():
                game.set_orders(power, [rng.choice(sorted(legal[p])) for p in places if legal[p]])
            game.process()
            phases += 1
        spent += process_time() - start
    return phases / spent


if __name__ == "__main__":
    print(phases_a_second())
