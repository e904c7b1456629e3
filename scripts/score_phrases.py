"""Scores the reading of plain-language orders: python -m scripts.score_phrases FILE… [--show]

Each message is sent through the API to a temporary site. scripts/phrase_sets.py has the format.

    right    an order was saved or played as labelled; a non-order changed nothing
    missed   an order was refused, and nothing changed
    misread  anything else, such as other orders, lost orders, or an order ignored with a 200

The exit code is 2 if a position or a label is not legal, and otherwise 0.
"""

import argparse
import json
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Literal

from scripts.phrase_sets import Phrase, PhraseSet, load
from scripts.phrase_site import Outcome, PhraseSite, UnsoundSet, temporary_site

Verdict = Literal["right", "missed", "misread"]


@dataclass(frozen=True, slots=True)
class Result:
    phrase: Phrase
    game: str
    outcome: Outcome
    verdict: Verdict


def judge(outcome: Outcome, meant: Sequence[list[Any]], before: list[Any]) -> Verdict:
    """`meant` holds the right readings, and is empty for a non-order."""
    if not meant:
        return "right" if outcome.orders == before else "misread"
    if outcome.is_accepted:
        return "right" if outcome.orders in meant else "misread"
    return "missed" if outcome.orders == before else "misread"


def score(site: PhraseSite, phrases: PhraseSet) -> list[Result]:
    results: list[Result] = []
    faults: list[str] = []
    for name in dict.fromkeys(phrase.position for phrase in phrases.phrases):
        if name not in phrases.positions:
            raise UnsoundSet(f"There is no position {name}.")
        results += _score_position(site, phrases, name, faults)
    if faults:
        raise UnsoundSet("\n".join(["These labels are not legal:", *faults]))
    return results


def _score_position(
    site: PhraseSite, phrases: PhraseSet, name: str, faults: list[str]
) -> Iterator[Result]:
    game = site.set_up(phrases.history(name))

    @cache
    def orders_of(label: str) -> list[Any]:
        if not label:
            return []
        outcome = site.send(label)
        if not outcome.is_accepted:
            raise UnsoundSet(f"{label}: {_answer(outcome)}")
        return outcome.orders

    usual = "; ".join(phrases.positions[name].earlier)
    for phrase in (each for each in phrases.phrases if each.position == name):
        earlier = usual if phrase.earlier is None else phrase.earlier
        try:
            meant, before = [orders_of(label) for label in phrase.labels], orders_of(earlier)
        except UnsoundSet as error:
            faults.append(f"{phrase.language} {name} {phrase.text!r}\n    {error}")
            continue
        outcome = site.send(phrase.text, earlier)
        yield Result(phrase, game, outcome, judge(outcome, meant, before))


def _answer(outcome: Outcome) -> str:
    answer = outcome.answer
    lines = answer.get("errors") or answer.get("refused") or []
    said = " / ".join(str(line.get("reason", line)) for line in lines) or answer.get("detail", "")
    return f"{outcome.status} {said}".strip()


def _show(result: Result) -> None:
    phrase = result.phrase
    print(f"{result.verdict} {phrase.language} {phrase.position} {phrase.kind}: {phrase.text!r}")
    if phrase.earlier:
        print(f"    earlier: {phrase.earlier}")
    meant = " | ".join(label or "(a pass)" for label in phrase.labels) or "(not an order)"
    print(f"    meant:   {meant}\n    answer:  {_answer(result.outcome)}")
    if result.verdict == "misread":
        print(f"    got:     {json.dumps(result.outcome.orders, ensure_ascii=False)}")


def _print_table(results: Sequence[Result]) -> None:
    print(f"{'':18}{'orders':>7}{'right':>14}{'missed':>8}{'misread':>8}", end="")
    print(f"{'non-orders':>14}{'right':>7}{'misread':>8}")
    groupings: list[Callable[[Result], str]] = [
        lambda result: result.phrase.language,
        lambda result: result.game,
        lambda _: "all",
    ]
    for group_of in groupings:
        groups: dict[str, list[Result]] = defaultdict(list)
        for result in results:
            groups[group_of(result)].append(result)
        for name in sorted(groups):
            _print_row(name, groups[name])
        print()


def _print_row(name: str, results: Sequence[Result]) -> None:
    orders = Counter(result.verdict for result in results if result.phrase.labels)
    others = Counter(result.verdict for result in results if not result.phrase.labels)
    share = f"{orders['right'] / orders.total():.1%}" if orders else "-"
    print(
        f"{name:18}{orders.total():7}{orders['right']:7}{share:>7}"
        f"{orders['missed']:8}{orders['misread']:8}"
        f"{others.total():14}{others['right']:7}{others['misread']:8}"
    )


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--show", action="store_true", help="list the misses and misreadings")
    arguments = parser.parse_args()
    results: list[Result] = []
    with temporary_site() as site:
        for path in arguments.files:
            try:
                results += score(site, load(path))
            except UnsoundSet as error:
                print(f"{path}: {error}", file=sys.stderr)
                return 2
    if arguments.show:
        for result in results:
            if result.verdict != "right":
                _show(result)
        print()
    _print_table(results)
    return 0


if __name__ == "__main__":
    sys.exit(main())
