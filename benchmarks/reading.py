"""Reading orders, in CPU time and without a server."""

import gc
import json
import os
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count, cycle
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from app.engine import Action, Mode, Refused, Speaker
from app.engine.actions import verb_of
from app.i18n import LANGUAGES
from app.orders import check, entries_of, offers_of, sentence, write
from app.orders.text import LONGEST_LINE, MOST_CHARACTERS, MOST_ORDERS
from benchmarks.bench import Bench
from benchmarks.rows import Row
from scripts.phrase_positions import Writer, writer_in
from scripts.phrase_sets import POSITIONS, load

_ROOT = Path(__file__).parent.parent
_COMMANDS_ONLY = "c2f6ccc"
"""The last release that read nothing but commands."""
_NEWER = ("hold", "defend-alone", "decline-mission", "decline-leader")
"""Orders which that release does not have."""
_ROUNDS = 3
_PHRASES = POSITIONS.with_name("development.toml")


def commands(bench: Bench) -> Iterator[Row]:
    earlier, phrases = bench.folder(), load(_PHRASES)
    archive = subprocess.check_output(["git", "archive", _COMMANDS_ONLY], cwd=_ROOT)
    subprocess.run(["tar", "x"], input=archive, cwd=earlier, check=True)
    texts, lines = [], 0
    for name, position in phrases.positions.items():
        if position.case and not position.played:
            if tomllib.loads(position.case)["game"] == "fellowship":
                continue  # Each release deals other cards, so the same orders cannot be read.
            who = writer_in(phrases, name)
            orders = [each for each in _legal_orders(who) if verb_of(type(each)) not in _NEWER]
            for language in LANGUAGES:
                text = write(orders, who.lexicon, language)
                texts.append((position.case, who.seat, who.mode, text))
                lines += len(orders)

    def seconds(root: Path) -> float:
        script = [sys.executable, str(Path(__file__).with_name("command_timing.py"))]
        env = {**os.environ, "PYTHONPATH": str(root)}
        return float(subprocess.check_output(script, input=json.dumps(texts).encode(), env=env))

    pairs = [(seconds(_ROOT), seconds(earlier)) for _ in range(_ROUNDS)]
    now, then = (median(each) / lines * 1e6 for each in zip(*pairs, strict=True))
    ratio = median(ours / theirs for ours, theirs in pairs)
    detail = f"{now:.0f} µs an order against {then:.0f}"
    yield Row(f"commands, against release {_COMMANDS_ONLY}", ratio, detail, at_most=1)


def largest_messages(bench: Bench) -> Iterator[Row]:
    phrases = load(_PHRASES)
    timings: dict[str, list[tuple[float, str]]] = {}
    for name in phrases.positions:
        who = _with_many_saved(writer_in(phrases, name))
        talk = [each.text for each in phrases.phrases if each.position == name]
        messages, found = worst_messages(who, talk), timings.setdefault(who.game.key, [])
        # As in a server, the collector does not scan what was loaded at the start.
        gc.freeze()
        for kind, text in messages.items():
            spent = _seconds(who, text)
            # A new slowest is timed again, since a first use fills caches.
            if spent > max(found, default=(0.0, ""))[0]:
                spent = min(spent, _seconds(who, text))
            found.append((spent, f"{kind}, in {name}"))
    for key, found in timings.items():
        spent, kind = max(found)
        yield Row(f"slowest message in {key}, seconds", spent, kind, at_most=0.2)


def worst_messages(who: Writer, talk: list[str]) -> dict[str, str]:
    """Each is as large as the limits allow."""
    lexicon, orders = who.lexicon, _legal_orders(who)
    speakers = [Speaker(code, lexicon) for code in LANGUAGES]
    said = [sentence(order, each, who.game) for order in orders[::3] for each in speakers]
    names = [speakers[0].name(kind, each) for kind in lexicon for each in lexicon[kind].names]
    slips = (name[:3] + x + name[4:] for x in cycle("xqzkw") for name in names if len(name) > 5)
    short = write(orders, lexicon).split("\n")
    verbs = sorted({line.split()[0] for line in short})
    return {
        "move a a a": _long_lines(["move"], cycle("a")),
        "each verb, then a a a": _long_lines(verbs, cycle("a")),
        "each verb, then numbers": _long_lines(verbs, (f"{n % 9} s," for n in count())),
        "many names": _long_lines(verbs, cycle(names)),
        "many slips": _long_lines(verbs, slips),
        "number words": _long_lines(verbs, cycle(["twenty", "one", "e", "dois", "mil", "tre"])),
        "unknown words": _long_lines([""], (f"x{n:o}".translate(_LETTERS) for n in count())),
        "marks": _long_lines(verbs, cycle(['"', "é.", "(", "→", "¿", "1.", "«"])),
        "long prose": _long_lines(
            [""], (each.replace("\n", " ").replace(";", ",") for each in cycle(talk))
        ),
        "one sentence a line": _long_lines([""], (f"{each} and" for each in cycle(said))),
        "many sentences": _short_lines(said),
        "many commands": _short_lines(short),
        "many bare verbs": _short_lines([f"I {verb} everything" for verb in verbs]),
        "many wrong commands": _short_lines([f"{line}xq zz" for line in short]),
        "many cancellations": _short_lines([f"cancel {line}" for line in short]),
    }


_LETTERS = str.maketrans("01234567", "aeioubrt")


def _long_lines(starts: list[str], words: Iterator[str]) -> str:
    lines = []
    for start, _ in zip(cycle(starts), range(MOST_CHARACTERS // LONGEST_LINE)):
        line = ""
        for word in chain([start], words):
            line += f"{word} "
            if len(line) >= LONGEST_LINE:
                break
        lines.append(line[: LONGEST_LINE - 1])
    return "\n".join(lines)


def _short_lines(lines: list[str]) -> str:
    return "\n".join((lines * MOST_ORDERS)[:MOST_ORDERS])[:MOST_CHARACTERS]


def _legal_orders(who: Writer) -> list[Action]:
    rng, offers = Random(0), offers_of(who.game, who.match.state, who.seat, who.mode)
    return [order for offer in offers for _ in range(3) if (order := offer.draw(rng))]


def _with_many_saved(who: Writer) -> Writer:
    entries = entries_of(_legal_orders(who) if who.mode is not Mode.LIVE else [])
    checked = check(who.game, who.match.state, who.seat, who.mode, entries)
    return replace(who, saved=checked.accepted)


def _seconds(who: Writer, text: str) -> float:
    """To build the names, read the text, check its orders and word each refusal."""
    who, start = replace(who), process_time()
    with suppress(Refused):
        entries = who.read(text).entries
        speaker = Speaker("en", who.lexicon)
        judged = entries[:1] if who.mode is Mode.LIVE else entries
        for entry in check(who.game, who.match.state, who.seat, who.mode, judged).refused:
            speaker.say(entry.reason or "")
    return process_time() - start
