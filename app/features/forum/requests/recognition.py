"""Finds the requests in a message. A clause is one if the tags of its words fit a kind."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.features.forum.requests.clause_reader import (
    CORES,
    SMALL_TALK,
    ClauseReader,
    has_orders,
    is_game_number,
)
from app.features.forum.requests.kinds import Kind, Request, Setting
from app.features.forum.words import Clause, clauses_in, codes, key_of

LONGEST_MESSAGE = 2000
"""Only this much of a message is searched."""


_AGREEING = frozenset({"yes", "assent", "propose"})
_REFUSING = frozenset({"dissent", "against"})


@dataclass(frozen=True, slots=True)
class Recognised:
    requests: list[Request]
    rest: str
    """The message without the clauses that made them."""
    speaks_of_orders: bool = False
    """Whether the rest has a word or a name that orders use."""


def recognise(text: str, setting: Setting) -> Recognised:
    """Read it in the language that knows most of its words. A tie goes to the fewest requests."""
    names, head = setting.names(), text[:LONGEST_MESSAGE]
    readings = [clauses_in(head, code, names) for code in codes()]
    unknown = [
        sum(not term.tags for each in clauses for term in each.terms) for clauses in readings
    ]
    best = [each for each, count in zip(readings, unknown, strict=True) if count == min(unknown)]
    clauses = max(best, key=lambda each: (_has_negation(each), len(_requests(text, each, setting))))
    found = _requests(text, clauses, setting)
    game = _game_named(clauses, setting)
    used = [clause for clause, _ in found]
    speaks_of_orders = has_orders([each for each in clauses if each not in used])
    requests: dict[Kind, Request] = {}
    for clause, request in reversed(found):
        if request.is_sure or request.kind not in requests:
            requests[request.kind] = replace(request, game=game)
        text = text[: clause.span.start] + text[clause.span.stop :]
    if Kind.BACK in requests:
        # Coming back keeps the seat and sends the status.
        requests = {k: each for k, each in requests.items() if k not in (Kind.JOIN, Kind.STATUS)}
    if Kind.LEAVE in requests and requests.keys() & {Kind.JOIN, Kind.BACK, Kind.EXTENSION}:
        requests = {kind: replace(each, is_sure=False) for kind, each in requests.items()}
    return Recognised([requests[kind] for kind in Kind if kind in requests], text, speaks_of_orders)


def game_chosen(text: str, setting: Setting) -> int | None:
    """Return the game that a message names by title or number, if it says nothing else."""
    for code in codes():
        clauses = clauses_in(text[:LONGEST_MESSAGE], code, setting.names())
        terms = [term for clause in clauses for term in clause.terms]
        if all(term.tags & (SMALL_TALK | {"number"}) for term in terms):
            is_bare = len(terms) == 1 and terms[0].key.isdecimal() and len(terms[0].key) < 10
            return int(terms[0].key) if is_bare else _game_named(clauses, setting)
    return None


def game_named(text: str, setting: Setting) -> int | None:
    """Return the game that a text names by title or number, whatever else it says."""
    readings = (clauses_in(text[:LONGEST_MESSAGE], code, setting.names()) for code in codes())
    return next(filter(None, (_game_named(each, setting) for each in readings)), None)


def _has_negation(clauses: Sequence[Clause]) -> bool:
    return any("not" in clause.tags for clause in clauses)


def _game_named(clauses: Sequence[Clause], setting: Setting) -> int | None:
    for clause in clauses:
        for before, term in zip((None, *clause.terms), clause.terms, strict=False):
            if is_game_number(before, term):
                return int(term.key)
            titled = [id for id, title in setting.titles.items() if key_of(title) == term.key]
            if "title" in term.tags and len(titled) == 1:
                return titled[0]
    return None


def _requests(
    text: str, clauses: Sequence[Clause], setting: Setting
) -> list[tuple[Clause, Request]]:
    if any("joke" in clause.tags for clause in clauses):
        return []
    pairs = ((clause, ClauseReader(text, clause, clauses, setting).request()) for clause in clauses)
    found = [(clause, request) for clause, request in pairs if request]
    return found or _offer(clauses) or (_opinion(clauses) if setting.awaits_vote else [])


def _offer(clauses: Sequence[Clause]) -> list[tuple[Clause, Request]]:
    """One clause names the vacancy, and another offers: "You need a sub? I can do it"."""
    tags = frozenset().union(*(each.tags for each in clauses))
    if not tags & {"seat", "replace"} or tags & {"order", "said", "not", "hedge"}:
        return []
    offers = [each for each in clauses if "offer" in each.tags and not each.unknown]
    return [(each, Request(Kind.JOIN, is_sure=False)) for each in offers[:1]]


def _opinion(clauses: Sequence[Clause]) -> list[tuple[Clause, Request]]:
    """Read a clause that only agrees or refuses as a vote to ask about."""
    if any(each.tags & {"order", "said", "if"} or each.is_question for each in clauses):
        return []
    plain = SMALL_TALK | _AGREEING | _REFUSING | {"me", "vote"}
    views: dict[bool, Clause] = {}
    for clause in clauses:
        tags = clause.tags
        is_plain = all(term.tags & plain or term.tags == {"not"} for term in clause.terms)
        if is_plain and not tags & CORES and tags & (_AGREEING | _REFUSING):
            views.setdefault(not tags & (_REFUSING | {"not"}), clause)
    if len(views) != 1:
        return []
    [(in_favour, clause)] = views.items()
    # "Yes! What a roll" only opens a remark. "Yes from me, good luck" does not.
    is_alone = not any(each.unknown for each in clauses)
    if not (is_alone or clause.tags & {"me", "vote", "propose", "against"}):
        return []
    return [(clause, Request(Kind.VOTE, is_sure=False, in_favour=in_favour))]
