"""Orders in the form of their syntax: "attack 4 brasil > colombia"."""

from collections.abc import Sequence
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA

from app.engine import Action, Lexicon, validated
from app.engine.actions import Shape, fields_of
from app.i18n import LANGUAGES, Message, msg
from app.orders.budget import Budget
from app.orders.matching import Matcher
from app.orders.naming import excerpt
from app.orders.syntax import Syntax, Word, syntax_in, syntaxes_of, usage
from app.orders.tokens import Mark, Sentence, is_question

Kinds = tuple[type[Action], ...]
LONGEST_EXPLAINED = 24
"""In words. Finding the fault of a longer line costs more than it helps."""


def read_command(
    kinds: Kinds, sentence: Sentence, lexicon: Lexicon, budget: Budget
) -> Action | None:
    """None if the words are no command, and `Refused` if a value is out of range."""
    fitting = _fitting(kinds, sentence)
    reading = Matcher(sentence, lexicon, budget).best(fitting) if fitting else None
    if reading is None:
        return None
    specs = fields_of(reading.syntax.kind)
    texts = [str(v) for name, v in reading.values.items() if specs[name].shape is Shape.TEXT]
    if is_question(sentence.text) and not _asks_in_its_text(sentence, texts):
        return None
    return validated(reading.syntax.kind, reading.values)


def _asks_in_its_text(sentence: Sentence, texts: Sequence[str]) -> bool:
    """Whether the question is the order's free text, and does not follow that text's quotes."""
    quoted = tuple(sentence.text[t.start : t.end] for t in sentence.tokens if t.mark is Mark.QUOTED)
    return any(is_question(text) and not text.startswith(quoted) for text in texts)


def starts_as_command(kinds: Kinds, sentence: Sentence) -> bool:
    return sentence.tokens[0].key in _by_verb(syntaxes_of(kinds))


def command_fault(
    kinds: Kinds, sentence: Sentence, lexicon: Lexicon, budget: Budget
) -> Message | None:
    """The smallest thing wrong with the words as a command."""
    fitting = _fitting(kinds, sentence)
    if not fitting:
        budget.spend(20 * len(kinds))
        return _unknown_verb(kinds, sentence)
    if len(sentence.tokens) > LONGEST_EXPLAINED:
        return None
    reading = Matcher(sentence, lexicon, budget, explains=True).best(fitting)
    if reading is None or reading.fault is None:
        return None
    budget.spend(300)
    return with_form(reading.fault(), reading.syntax.kind, reading.syntax.source)


def near_verb(kinds: Kinds, key: str) -> Syntax | None:
    """The order whose verb this is a slip for."""
    verbs = [verb for verb in _by_verb(syntaxes_of(kinds)) if len(verb) > 3 and verb[0] == key[:1]]
    close = process.extractOne(
        key[:40], verbs, scorer=OSA.distance, score_cutoff=1 + (len(key) > 7)
    )
    return _by_verb(syntaxes_of(kinds))[close[0]][0] if close else None


def with_form(fault: Message, kind: type[Action], source: str | None = None) -> Message:
    form = {language: usage(kind, language, source) for language in LANGUAGES}
    return msg("{fault} Write: {form:by_language}", fault=fault, form=form)


def _fitting(kinds: Kinds, sentence: Sentence) -> Sequence[Syntax]:
    by_verb = _by_verb(syntaxes_of(kinds))
    return by_verb.get(sentence.tokens[0].key) or by_verb.get("", ())


@cache
def _by_verb(syntaxes: tuple[Syntax, ...]) -> dict[str, list[Syntax]]:
    """The syntaxes that a first word allows. Those with no verb are also under ""."""
    verbs = sorted({verb for each in syntaxes for verb in _verbs(each)})
    return {v: [each for each in syntaxes if _verbs(each) & {v, ""}] for v in verbs}


def _verbs(syntax: Syntax) -> frozenset[str]:
    first = syntax.nodes[0]
    return first.keys if isinstance(first, Word) else frozenset({""})


def _unknown_verb(kinds: Kinds, sentence: Sentence) -> Message:
    fault = msg("“{text}” is not an order of this game.", text=excerpt(sentence.span(0, 1)))
    if close := near_verb(kinds, sentence.tokens[0].key):
        return with_form(fault, close.kind, close.source)
    verbs = {language: _verb_list(kinds, language) for language in LANGUAGES}
    return msg("{fault} The orders are: {verbs:by_language}.", fault=fault, verbs=verbs)


def _verb_list(kinds: Kinds, language: str) -> str:
    firsts = (syntax_in(kind, kind.syntax, language).nodes[0] for kind in kinds)
    return ", ".join(dict.fromkeys(first.shown for first in firsts if isinstance(first, Word)))
