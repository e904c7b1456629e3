"""python -m benchmarks [NAME…]"""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Annotated

import typer

from benchmarks import crowd, growth, neighbours, phases, reading, traffic
from benchmarks.bench import Bench
from benchmarks.games import against_forum_war
from benchmarks.rows import Row

BENCHMARKS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "phases": phases.against_diplomacy,
    "commands": reading.commands,
    "messages": reading.largest_messages,
    "reads": traffic.reads,
    "page": traffic.pages,
    "games": against_forum_war,
    "saves": traffic.saves,
    "weight": traffic.weight,
    "growth": growth.costs,
    "neighbour": neighbours.bad_neighbour,
    "crowd": crowd.all_due_at_once,
}


def main(
    names: Annotated[list[str] | None, typer.Argument(help=", ".join(BENCHMARKS))] = None,
    games: Annotated[int, typer.Option(min=100, help="In the large site.")] = 10_000,
    seconds: Annotated[int, typer.Option(min=1, help="Of each run under load.")] = 2,
    sqlite: Annotated[bool, typer.Option("--sqlite", help="In place of PostgreSQL.")] = False,
) -> None:
    """Prints each figure beside its target. It starts its own servers, on loopback."""
    if unknown := set(names or ()) - set(BENCHMARKS):
        raise typer.BadParameter(f"there is no benchmark called {', '.join(sorted(unknown))}")
    # Treat SIGTERM as Ctrl-C, so that the servers are stopped either way.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with ExitStack() as stack:
        bench = Bench(stack, games, seconds, sqlite)
        # Always in this order, since the later ones advance the games.
        for name in (name for name in BENCHMARKS if not names or name in names):
            print(f"{name} ({os.cpu_count()} cores, load {os.getloadavg()[0]:.1f})", flush=True)
            for row in BENCHMARKS[name](bench):
                print(f"  {row}", flush=True)


if __name__ == "__main__":
    typer.run(main)
