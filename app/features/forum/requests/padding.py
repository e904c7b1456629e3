"""Removes what members write around an order: the bot's name, and the padding of "ready"."""

import re

from app.features.forum.commands import NOT_READY, READY, is_word
from app.features.forum.questions import PADDING
from app.features.forum.requests.clause_reader import is_small_talk
from app.features.forum.requests.words import JUNK, Clause, clauses_in, codes

_LONGEST_PADDED = 300


def without_address(text: str, bot: str | None) -> str:
    """Remove each mention of the bot, and its name where it opens the text."""
    if not bot:
        return text
    return re.sub(rf"(?:^|@){re.escape(bot)}(?![\w'’])[,:!]? *", "", text, flags=re.IGNORECASE)


def without_padding(text: str) -> str:
    """Reduce "Ready, thanks (20 characters)" to its "Ready". Leave any other text as it is."""
    if len(text) > _LONGEST_PADDED or "?" in text:
        return text
    for code in codes():
        clauses = clauses_in(text, code, {})
        said = [_readiness(text, each) for each in clauses]
        is_all = all(word or is_small_talk(each) for word, each in zip(said, clauses, strict=True))
        if is_all and len(words := set(filter(None, said))) == 1:
            return words.pop()
    return text


def _readiness(text: str, clause: Clause) -> str | None:
    """Most small words are kept, because "la lista" and "ready for it" are talk."""
    kept = [
        text[term.start : term.end]
        for term in clause.terms
        if not (
            is_word(term.key, PADDING) or JUNK.fullmatch(term.key[:60]) or "padding" in term.tags
        )
    ]
    said = " ".join(dict.fromkeys(kept))
    return said if is_word(said, READY) or is_word(said, NOT_READY) else None
