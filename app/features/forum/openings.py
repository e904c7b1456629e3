"""Finds a command that opens a post. Forums refuse short posts, so members write on after it."""

import re
from collections.abc import Callable

from app.features.forum.words import Clause, clauses_in, codes

_OPENING = re.compile(
    r"\W{0,10}(\w[\w'’ ]{0,40}?)[*_ ]*(\n|[.!]+|[,;:(–—]| -+ |(?=[^\x00-\u2100]))"
)
_SENTENCE = re.compile(r"[^.!?\n]{0,300}\??")
_MOST_WORDS_OF_DOUBT = 3
_OWN_QUESTION = frozenset({"who", "what", "how", "question", "may"})


def split_opening(text: str, is_command: Callable[[str], bool]) -> tuple[str, str] | None:
    """Return the command and the rest, unless the rest of its sentence takes it back."""
    found = _OPENING.match(text)
    if found is None or not is_command(found[1]):
        return None
    rest, has_ended = text[found.end() :].strip(), found[2][:1] in ("\n", ".", "!")
    sentence = "" if has_ended else "".join(_SENTENCE.findall(rest)[:1])
    if rest.startswith("?") or any("joke" in each.tags for each in _clauses(rest[:300])):
        return None
    tags = frozenset().union(*(each.tags for each in _clauses(sentence)))
    # "Ready, everybody?" only asks.
    is_asking = sentence.endswith("?") and not tags & _OWN_QUESTION
    # "Ready, but not yet" takes it back, and "ready, I have no more to say" does not.
    is_brief = len(sentence.split()) <= _MOST_WORDS_OF_DOUBT
    is_doubted = "if" in tags or (is_brief and tags & {"not", "hedge"})
    is_denial = any("not" in each.tags for each in _clauses(found[1]))
    if is_asking or (is_doubted and not is_denial and "padding" not in tags):
        return None
    return found[1], rest


def _clauses(text: str) -> list[Clause]:
    """Read it in the language that knows most of its words."""
    readings = (clauses_in(text, code, {}) for code in codes())
    return min(readings, key=lambda clauses: sum(len(each.unknown) for each in clauses))
