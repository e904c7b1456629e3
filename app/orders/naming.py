"""Typed names turned into ids, and the refusals for those that fit none or several."""

import re
from collections.abc import Sequence

from rapidfuzz import fuzz, process

from app.engine import PLAYER, Lexicon, Refused
from app.engine.characters import storable
from app.engine.names import Id
from app.engine.validation import too_many_digits
from app.i18n import Message, fold, msg
from app.orders.tokens import MOST_DIGITS

MOST_CANDIDATES = 12


def identify(lexicon: Lexicon, kind: str, text: str) -> Id:
    """The id that the text names in full or by a unique prefix, or `Refused`."""
    key = fold(text)
    found = lexicon[kind].spelt(named(lexicon, kind, key) or starting(lexicon, kind, key), text)
    if len(found) != 1:
        raise Refused(misnamed(lexicon, kind, text, found))
    return found[0]


def named(lexicon: Lexicon, kind: str, key: str) -> Sequence[Id]:
    found = lexicon[kind].exact(key)
    # Seats count from 0 in JSON and from 1 on pages, so a typed number never names one.
    if not found and kind != PLAYER and key.isdecimal() and len(key) < 10:
        return [int(key)] if int(key) in lexicon[kind].names else []
    return found


def starting(lexicon: Lexicon, kind: str, key: str) -> Sequence[Id]:
    return [] if key.isdecimal() else lexicon[kind].starting(key)


def misnamed(lexicon: Lexicon, kind: str, text: str, candidates: Sequence[Id]) -> Message:
    vocabulary, shown = lexicon[kind], excerpt(text)
    if candidates:
        names: list[Message | str] = [_name(kind, each) for each in candidates[:MOST_CANDIDATES]]
        if len(candidates) > MOST_CANDIDATES:
            names.append("…")
        return msg("“{text}” fits several names: {names}.", text=shown, names=names)
    if close := process.extractOne(
        fold(shown), vocabulary.spellings, scorer=fuzz.ratio, score_cutoff=70
    ):
        return msg(
            "“{text}” is not a known {noun}. Did you mean {name}?",
            text=shown,
            noun=vocabulary.noun,
            name=_name(kind, vocabulary.exact(close[0])[0]),
        )
    return msg("“{text}” is not a known {noun}.", text=shown, noun=vocabulary.noun)


def too_large(text: str) -> Message | None:
    """The refusal for a whole number that is too long to be read, or for its excerpt."""
    is_long = re.fullmatch(rf"[-+]?\d{{{MOST_DIGITS + 1},}}…?", text.strip())
    return too_many_digits(MOST_DIGITS) if is_long else None


def not_a_number(label: Message, text: str) -> Message:
    if fault := too_large(text):
        return msg("{where}: {fault}", where=label, fault=fault)
    return msg("{field}: “{text}” is not a whole number.", field=label, text=excerpt(text))


def not_a_flag(label: Message, text: str) -> Message:
    return msg("{field}: “{text}” is neither yes nor no.", field=label, text=excerpt(text))


def excerpt(text: str, longest: int = 60) -> str:
    return storable(text if len(text) <= longest else text[: longest - 1] + "…")


def _name(kind: str, value: Id) -> Message:
    return Message(f"{{id:{kind}}}", {"id": value})
