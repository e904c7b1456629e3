import json
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from app.cli.console import fail, failing_on_file, print_json


def simulate(
    game: Annotated[str, typer.Argument(help="A game's key, such as forum-war.")],
    players: Annotated[
        int | None,
        typer.Option(min=1, max=100, help="Default: one per listed bot, or the game's minimum."),
    ] = None,
    games: Annotated[int, typer.Option(min=1)] = 1,
    seed: Annotated[int, typer.Option(help="The first game's seed. Each later game adds 1.")] = 0,
    bots: Annotated[
        str,
        typer.Option(
            help="random, smart, caretaker or expert (Forum War): one for all seats, or one each."
        ),
    ] = "random",
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Change a game setting.")
    ] = None,
    max_turns: Annotated[
        int, typer.Option(min=1, help="Stop a game after this many turns, with no winner.")
    ] = 1000,
    records: Annotated[
        Path | None, typer.Option(file_okay=False, help="Save each game's record in this folder.")
    ] = None,
    summary: Annotated[
        bool, typer.Option(help="Chart the balance of several games on standard error.")
    ] = True,
    save: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Save the balance as .json or .svg.")
    ] = None,
) -> None:
    """Play whole games between bots, and print a line of JSON for each."""
    from app.bots.simulation import Simulation
    from app.engine import Refused
    from app.features.balance.outcomes import play_out
    from app.games import bind

    for path in save or ():
        if path.suffix.lower() not in (".json", ".svg"):
            fail(f"--save takes a .json or an .svg file, not “{path}”.")
    outcomes, is_shown = [], summary and games > 1
    try:
        rules = bind(game, dict(map(_setting, settings or ())))
        seats = _seats(bots, players, type(rules))
        for number in _with_progress_on_terminal(range(seed, seed + games)):
            started = time.perf_counter()
            simulation = Simulation(rules, seats, number, max_turns, recorded=records is not None)
            outcomes.append(play_out(simulation))
            seconds = time.perf_counter() - started
            if records:
                _save(records / f"{game}-{number}.json", json.dumps(simulation.recorder.record()))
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
    if is_shown or save:
        _report(rules, outcomes, is_shown, save or [])


def _with_progress_on_terminal(seeds: range) -> Iterable[int]:
    if not sys.stderr.isatty():
        return seeds
    from app.cli.balance_report import with_progress

    return with_progress(seeds)


def _report(rules: Any, outcomes: list[dict[str, Any]], is_shown: bool, files: list[Path]) -> None:
    from app.cli.balance_report import print_balance
    from app.engine import Speaker
    from app.features.balance.chart import chart
    from app.features.balance.figures import balance_of
    from app.referee.sample_deal import names_in

    speaker = Speaker(lexicon=names_in(rules))
    balance = balance_of(outcomes, speaker)
    if is_shown:
        sys.stdout.flush()
        print_balance(balance, speaker)
    for path in files:
        is_chart = path.suffix.lower() == ".svg"
        _save(path, chart(balance, speaker) if is_chart else balance.model_dump_json(indent=2))


def _setting(pair: str) -> tuple[str, Any]:
    key, equals, value = pair.partition("=")
    if not equals:
        fail(f"--set takes KEY=VALUE, not “{pair}”.")
    try:
        return key.strip(), json.loads(value)
    except (ValueError, RecursionError):
        return key.strip(), value.strip()


def _seats(bots: str, players: int | None, kind: Any) -> list[str]:
    from app.bots import EXPERT, bots_of, require_bot

    names = [name.strip().lower() for name in bots.split(",")]
    for name in names:
        if name not in (*bots_of(kind), EXPERT):
            fail(f"There is no bot “{name}”. The bots are {', '.join(bots_of(kind))}.")
        require_bot(name, kind)
    if len(names) == 1:
        return names * (players or kind.min_players)
    if players not in (None, len(names)):
        fail(f"--bots names {len(names)} bots for {players} players.")
    return names


def _save(path: Path, text: str) -> None:
    with failing_on_file(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
