import json
import time
from pathlib import Path
from typing import Annotated, Any

import typer

from app.commands import fail, print_json


def simulate(
    game: Annotated[str, typer.Argument(help="A game's key, such as forum-war.")],
    players: Annotated[
        int | None, typer.Option(min=1, max=100, help="Default: one a bot, or the fewest.")
    ] = None,
    games: Annotated[int, typer.Option(min=1)] = 1,
    seed: Annotated[int, typer.Option(help="Of the first game; each later one adds 1.")] = 0,
    bots: Annotated[
        str, typer.Option(help="random, smart or caretaker: one for all seats, or one for each.")
    ] = "random",
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A setting of the game.")
    ] = None,
    max_turns: Annotated[
        int, typer.Option(min=1, help="A longer game ends with no winner.")
    ] = 1000,
    records: Annotated[
        Path | None, typer.Option(file_okay=False, help="A folder for each game's record.")
    ] = None,
) -> None:
    """Play whole games between bots, and print a line of JSON for each."""
    from app.bots.simulation import Simulation
    from app.engine import Refused
    from app.games import bind

    try:
        rules = bind(game, dict(map(_setting, settings or ())))
        seats = _seats(bots, players, rules.min_players)
        for number in range(seed, seed + games):
            started = time.perf_counter()
            simulation = Simulation(rules, seats, number, max_turns, recorded=records is not None)
            simulation.run()
            seconds = time.perf_counter() - started
            if records:
                _save(records / f"{game}-{number}.json", simulation.recorder.record())
            match = simulation.match
            print_json(
                {
                    "game": game,
                    "seed": number,
                    "turns": match.status.turn,
                    "phases": match.window - 1,
                    "winners": match.status.winners,
                    "finished": match.ended is None,
                    "refused": simulation.refused,
                    "seconds": round(seconds, 4),
                }
            )
    except Refused as error:
        fail(str(error))


def _setting(pair: str) -> tuple[str, Any]:
    key, equals, value = pair.partition("=")
    if not equals:
        fail(f"--set takes KEY=VALUE, not “{pair}”.")
    try:
        return key.strip(), json.loads(value)
    except (ValueError, RecursionError):
        return key.strip(), value.strip()


def _seats(bots: str, players: int | None, fewest: int) -> list[str]:
    from app.bots import BOTS

    names = [name.strip().lower() for name in bots.split(",")]
    for name in names:
        if name not in BOTS:
            fail(f"There is no bot “{name}”. The bots are {', '.join(BOTS)}.")
    if len(names) == 1:
        return names * (players or fewest)
    if players not in (None, len(names)):
        fail(f"--bots names {len(names)} bots for {players} players.")
    return names


def _save(path: Path, record: Any) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(record), encoding="utf-8")
    except OSError as error:
        fail(f"{path}: {error.strerror}")
