"""Gives a clause the parts that it leaves to its neighbours."""

from collections.abc import Sequence
from itertools import pairwise

from app.orders.prose.clauses import Clause
from app.orders.prose.segments import Part


def share_parts(clauses: Sequence[Clause]) -> None:
    runs: list[list[Clause]] = []
    for clause in clauses:
        is_set = clause.is_setting and bool(runs) and runs[-1][0].is_setting
        if runs and (clause.is_elliptical or is_set):
            runs[-1].append(clause)
        else:
            runs.append([clause])
    for run in runs:
        pairs = list(pairwise(run))
        is_each = any("each" in clause.tags for clause in run)
        backward = [(later, earlier) for earlier, later in reversed(pairs)]
        lists = [pair for pair in backward if _opens_list(pair[1], pair[0])]
        for giver, taker in lists + pairs + backward:
            _lend(giver, taker, is_each)
    for giver, taker in pairwise(clauses):
        _lend_fronted_source(giver, taker)


def _opens_list(one: Clause, after: Clause) -> bool:
    """The B of "A in battle 1, B and C in battle 3" goes with C."""
    is_joined = one.joiner == "comma" and after.joiner == "and" and len(one.parts) == 1
    return is_joined and len(after.parts) > 1 and "card" in after.parts[0].names


def _lend(giver: Clause, taker: Clause, is_each: bool) -> None:
    """Names are shared. A number of armies is shared only by "each"."""
    for fit in taker.fits:
        other = next((each for each in giver.fits if each.frame is fit.frame), None)
        if other is None or not (taker.parts or "keyword" in taker.tags):
            continue
        for name in other.given:
            if name == "armies" and name not in fit.given and not is_each:
                fit.given[name] = [Part("", units=frozenset({"army"}))]
            elif name in fit.missing or (name == "armies" and name not in fit.given):
                fit.given[name] = other.given[name]
                fit.shared.add(name)
        if "battle" in fit.missing and not fit.clues:
            fit.clues = other.clues


def _lend_fronted_source(giver: Clause, taker: Clause) -> None:
    """ "From Brasil, attack Colombia with 4 and move 2 to Peru"."""
    sources = [part for fit in giver.fits for part in fit.given.get("source", ())]
    for fit in taker.fits:
        if sources and sources[0].is_fronted and "source" in fit.missing:
            fit.given["source"] = sources[:1]
            fit.shared.add("source")
