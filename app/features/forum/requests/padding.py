"""Removes what members write around an order: the bot's name, and the padding of "ready"."""

import re
from collections.abc import Mapping

from app.features.forum.commands import ADD, NOT_READY, READY, has_marker, is_word
from app.features.forum.questions import PADDING
from app.features.forum.requests.clause_reader import is_small_talk
from app.features.forum.words import JUNK, Clause, clauses_in, codes
from app.i18n import fold
from app.orders.syntax import first_word

_LONGEST_PADDED = 300
_WORD_END = re.compile(r"(?<=\w)(?:\s*(?P<colon>:)|,|\s)")
_IN = frozenset({"in", "for", "em", "no", "na", "para", "en", "nel", "nella", "per"})


def without_address(text: str, bot: str | None) -> str:
    """Remove each mention of the bot, and its name where it opens the text."""
    if not bot:
        return text
    return re.sub(rf"(?:^|@){re.escape(bot)}(?![\w'’])[,:!]? *", "", text, flags=re.IGNORECASE)


def with_game_number(text: str, titles: Mapping[int, str]) -> str:
    """Turn the title in "Winter Cup: …" or "In Winter Cup, …" into "Add #7:"."""
    head, keys = text[:_LONGEST_PADDED], [fold(title) for title in titles.values()]
    for end in _WORD_END.finditer(head):
        before = head[: end.start()].strip()
        first, _, others = before.partition(" ")
        is_label = end["colon"] and fold(before) in keys
        said = fold(before if is_label else others if fold(first) in _IN else "")
        if said and keys.count(said) == 1 and (rest := text[end.end() :].strip()):
            number = list(titles)[keys.index(said)]
            if has_marker(rest.partition(":")[0].partition("\n")[0] + ":"):
                return f"#{number} {rest}"
            return text if has_marker(rest) else f"{first_word(ADD, 'en')} #{number}:\n{rest}"
    return text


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
