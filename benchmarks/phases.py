"""The rules alone: random players choose orders, which are checked and resolved."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import process_time

from app.bots.simulation import Simulation
from app.games import bind
from benchmarks.bench import Bench
from benchmarks.rows import Row

_PEER = "diplomacy==1.1.2"
_ROUNDS, _GAMES, _TURNS = 3, 15, 50


def against_diplomacy(bench: Bench) -> Iterator[Row]:
    folder = bench.folder()
    python = str(folder / "bin/python")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    install = ["install", "--quiet", "--disable-pip-version-check", _PEER]
    subprocess.run([python, "-m", "pip", *install], check=True, stdout=subprocess.DEVNULL)
    peer = [python, "-I", str(Path(__file__).with_name("peer.py"))]
    pairs = [(phases_a_second(), float(subprocess.check_output(peer))) for _ in range(_ROUNDS)]
    ratios = sorted(ours / theirs for ours, theirs in pairs)
    ours, theirs = (median(each) for each in zip(*pairs, strict=True))
    detail = f"{ratios[0]:.3g} to {ratios[-1]:.3g}; {ours:,.0f}/s against {theirs:,.0f}/s"
    yield Row("Forum War phases against diplomacy's", median(ratios), detail, at_least=7)


def phases_a_second() -> float:
    rules, phases, spent = bind("forum-war", {}), 0, 0.0
    for seed in range(_GAMES):
        game = Simulation(rules, ["random"] * 6, seed, most_turns=_TURNS)
        start = process_time()
        game.run()
        spent += process_time() - start
        phases += game.match.window - 1
    return phases / spent
