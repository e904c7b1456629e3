"""Order text, read. docs/orders.md gives the rules."""

from collections.abc import Sequence
from difflib import get_close_matches

from app.engine import Action, AnyGame, Lexicon, Refused, validated
from app.i18n import LANGUAGES, Message, msg
from app.orders.entries import Entry
from app.orders.matching import Matcher
from app.orders.naming import excerpt
from app.orders.syntax import Syntax, Word, syntax_in, syntaxes_of, usage
from app.orders.tokens import LINE_BREAK, Sentence, sentences, storable

MOST_CHARACTERS = 20_000
MOST_ORDERS = 200
LONGEST_LINE = 500


def read_text(game: AnyGame, text: str, lexicon: Lexicon) -> list[Entry]:
    """An entry for each order, understood or not. Text past a limit raises `Refused`."""
    if len(text) > MOST_CHARACTERS:
        raise Refused(msg("Orders are limited to {n} characters.", n=MOST_CHARACTERS))
    found: list[tuple[int, Sentence]] = []
    for number, line in enumerate(LINE_BREAK.split(storable(text)), 1):
        if len(line) > LONGEST_LINE:
            raise Refused(
                msg("Line {line} is longer than {n} characters.", line=number, n=LONGEST_LINE)
            )
        found += [(number, sentence) for sentence in sentences(line)]
        limit_orders(len(found))
    entries = []
    for number, sentence in found:
        try:
            entries.append(Entry(number, sentence.text, _read(game, sentence, lexicon)))
        except Refused as error:
            entries.append(Entry(number, sentence.text, reason=error.reason))
    return entries


def limit_orders(count: int) -> None:
    if count > MOST_ORDERS:
        raise Refused(msg("The limit is {n} orders at a time.", n=MOST_ORDERS))


def _read(game: AnyGame, sentence: Sentence, lexicon: Lexicon) -> Action:
    syntaxes, verb = syntaxes_of(game.actions), sentence.tokens[0].key
    fitting = [
        each for each in syntaxes if not isinstance(each.nodes[0], Word) or verb in _verbs(each)
    ]
    if not fitting:
        raise Refused(_unknown_verb(game, sentence, syntaxes))
    reading = Matcher(sentence, lexicon).best(fitting)
    if reading.fault:
        raise Refused(_with_form(reading.fault(), reading.syntax))
    return validated(reading.syntax.kind, reading.values)


def _verbs(syntax: Syntax) -> frozenset[str]:
    first = syntax.nodes[0]
    return first.keys if isinstance(first, Word) else frozenset()


def _unknown_verb(game: AnyGame, sentence: Sentence, syntaxes: Sequence[Syntax]) -> Message:
    fault = msg("“{text}” is not an order of this game.", text=excerpt(sentence.span(0, 1)))
    by_verb = {verb: each for each in reversed(syntaxes) for verb in sorted(_verbs(each))}
    if close := get_close_matches(sentence.tokens[0].key[:40], by_verb, n=1, cutoff=0.7):
        return _with_form(fault, by_verb[close[0]])
    verbs = {language: _verb_list(game, language) for language in LANGUAGES}
    return msg("{fault} The orders are: {verbs:by_language}.", fault=fault, verbs=verbs)


def _verb_list(game: AnyGame, language: str) -> str:
    firsts = (syntax_in(kind, kind.syntax, language).nodes[0] for kind in game.actions)
    return ", ".join(dict.fromkeys(first.shown for first in firsts if isinstance(first, Word)))


def _with_form(fault: Message, syntax: Syntax) -> Message:
    form = {language: usage(syntax.kind, language, syntax.source) for language in LANGUAGES}
    return msg("{fault} Write: {form:by_language}", fault=fault, form=form)
