"""Finds the cheapest reading of one order.

Every guess has a cost, so a full name beats a prefix. A fault is a very dear guess: the same
search that reads a good order finds the smallest thing wrong with a bad one, if it `explains`.
Each place in the syntax is tried once at each token, and every step is paid from the budget.
"""

import heapq
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import count
from typing import Any, NamedTuple

from app.engine import Action, Lexicon
from app.engine.actions import FieldSpec, Shape, fields_of, kind_of
from app.engine.names import Id
from app.i18n import DEFAULT_LANGUAGE, Message, msg
from app.orders import naming, syntax
from app.orders.budget import Budget
from app.orders.syntax import Arrow, Blank, Flag, Node, Options, Syntax, Word, words
from app.orders.tokens import Mark, Sentence, unquote

SLIGHT, NAME, FILLER, PREFIX, LOOSE, AMBIGUOUS, FAULT = 1, 3, 8, 40, 100, 90_000, 100_000
STAND_IN = 6
"""For an arrow in place of a word, so that a part which has an arrow of its own gets it."""
UNREAD = 10
"""For each word that free text or an unknown name swallows."""
LONGEST_NAME = 12
"""In words."""

Fault = Callable[[], Message]
"""Worded only if its reading wins, since suggestions are slow."""


@dataclass(frozen=True)
class More:
    """A list or a spread that has one item and may have another."""

    field: str


class Move(NamedTuple):
    cost: int
    end: int
    then: tuple[Node | More, ...] = ()
    value: tuple[str, Any] | None = None
    fault: Fault | None = None


class Reading(NamedTuple):
    syntax: Syntax
    at: int
    todo: tuple[Node | More, ...]
    values: dict[str, Any]
    fault: Fault | None


class Matcher:
    def __init__(
        self, sentence: Sentence, lexicon: Lexicon, budget: Budget, explains: bool = False
    ) -> None:
        self.budget, self.explains = budget, explains
        self._found: dict[tuple[str, str], Sequence[Id]] = {}
        self.sentence = sentence
        self.tokens = sentence.tokens
        self.lexicon = lexicon

    def best(self, syntaxes: Sequence[Syntax]) -> Reading | None:
        heap: list[tuple[int, int, Reading, Move | None]] = []
        order, seen = count(), set()
        for each in syntaxes:
            cost = SLIGHT * (each.language != DEFAULT_LANGUAGE)
            heapq.heappush(heap, (cost, next(order), Reading(each, 0, each.nodes, {}, None), None))
        while heap:
            cost, _, reading, pending = heapq.heappop(heap)
            reading = _after(reading, pending) if pending else reading
            if not reading.todo and reading.at == len(self.tokens):
                return reading
            place = (reading.syntax, reading.at, reading.todo, self._followed(reading))
            if place not in seen:
                seen.add(place)
                for move in self._moves(reading):
                    self.budget.spend(3)
                    if self.explains or not move.fault:
                        heapq.heappush(heap, (cost + move.cost, next(order), reading, move))
        return None

    def _followed(self, reading: Reading) -> tuple[str | None, ...]:
        """All that the values so far change about the rest of the order."""
        kind = reading.syntax.kind
        if not (followers := _followers(kind)):
            return ()
        return tuple(kind_of(kind, name, reading.values, self.lexicon) for name in followers)

    def _moves(self, reading: Reading) -> Iterator[Move]:
        at, last = reading.at, len(self.tokens)
        node, stay = (reading.todo or [None])[0], reading.todo[:1]
        follows_number = at and self.tokens[at - 1].number is not None
        if self._is(at, Mark.COMMA):
            yield Move(SLIGHT, at + 1, stay)
        elif follows_number and self._says(at, syntax.UNIT_WORDS):
            yield Move(FILLER, at + 1, stay)
        match node:
            case None:
                cost = FAULT + NAME + UNREAD * (last - at)
                yield Move(cost, last, fault=partial(self._left_over, at))
            case Word() | Arrow():
                yield self._literal(node, at)
            case Flag():
                yield Move(0, at, value=(node.field, True))
            case Options(groups):
                yield Move(0, at)
                for index, group in enumerate(groups if at < last else ()):
                    others = groups[:index] + groups[index + 1 :]
                    yield Move(SLIGHT * (index + 1), at, (*group, Options(others)))
            case More(field):
                yield Move(0, at)
                if at < last:
                    yield Move(0, at + self._says(at, syntax.AND_WORDS), (Blank(field, True),))
                    yield Move(SLIGHT, at, (Blank(field, True),))
            case Blank():
                yield from self._blank(reading, node)

    def _literal(self, node: Word | Arrow, at: int) -> Move:
        if isinstance(node, Arrow):
            fits = self._is(at, Mark.ARROW) or self._says(at, syntax.ARROW_WORDS)
        else:
            fits = self._is(at, Mark.WORD) and self.tokens[at].key in node.keys
            is_arrow = self._is(at, Mark.ARROW) and node.keys & words(syntax.ARROW_WORDS)
            if is_arrow:
                return Move(STAND_IN, at + 1)
        if fits:
            return Move(0, at + 1)
        if at == len(self.tokens):
            return Move(FAULT, at, fault=lambda: msg("The order is not complete."))
        word = node.shown if isinstance(node, Word) else ">"
        return Move(FAULT + SLIGHT, at, fault=lambda: msg("“{word}” is missing.", word=word))

    def _blank(self, reading: Reading, node: Blank) -> Iterator[Move]:
        action, at = reading.syntax.kind, reading.at
        spec = fields_of(action)[node.field]
        kind = kind_of(action, spec.name, reading.values, self.lexicon)
        if spec.slot.follows and kind is None:
            yield Move(0, at)
            return
        if node.in_group or not _may_be_empty(action, spec.name):
            label = spec.slot.label
            yield Move(FAULT, at, fault=lambda: msg("{field}: this is missing.", field=label))
        else:
            yield Move(LOOSE, at)
        if self._introduces(spec, at):
            yield Move(FILLER, at + 1, (Blank(node.field, True),))
        if not (self._is(at, Mark.WORD) or self._is(at, Mark.QUOTED)):
            return
        if kind:
            yield from self._named(spec, kind, at)
        elif spec.shape is Shape.TEXT:
            yield from self._text(action, spec, at)
        else:
            yield self._scalar(spec, at)

    def _introduces(self, spec: FieldSpec, at: int) -> bool:
        """Whether this word only leads up to the value, like both of "in battle" before a 2."""
        if spec.shape is Shape.TEXT:
            return False
        if self._is(at, Mark.ARROW):
            return spec.shape is Shape.NAME
        return self._says(at, syntax.SMALL_WORDS) or self._says(at, spec.slot.label.template)

    def _scalar(self, spec: FieldSpec, at: int) -> Move:
        label, text = spec.slot.label, naming.excerpt(self.sentence.span(at, at + 1))
        if spec.shape is Shape.FLAG:
            if self._says(at, syntax.YES_WORDS) or self._says(at, syntax.NO_WORDS):
                return Move(0, at + 1, value=(spec.name, self._says(at, syntax.YES_WORDS)))
            return Move(FAULT, at + 1, fault=partial(naming.not_a_flag, label, text))
        if (number := self.tokens[at].number) is not None:
            return Move(0, at + 1, value=(spec.name, number))
        return Move(FAULT, at + 1, fault=partial(naming.not_a_number, label, text))

    def _text(self, action: type[Action], spec: FieldSpec, at: int) -> Iterator[Move]:
        token, last = self.tokens[at], len(self.tokens)
        if known := syntax.literals_of(action, spec.name).get(token.key):
            yield Move(0, at + 1, value=(spec.name, known))
        elif token.mark is Mark.QUOTED:
            yield Move(0, at + 1, value=(spec.name, unquote(self.sentence.span(at, at + 1))))
        yield Move(
            LOOSE + UNREAD * (last - at), last, value=(spec.name, self.sentence.text[token.start :])
        )
        for end in range(at + 1, last):
            yield Move(
                LOOSE + UNREAD * (end - at), end, value=(spec.name, self.sentence.span(at, end))
            )

    def _named(self, spec: FieldSpec, kind: str, at: int) -> Iterator[Move]:
        field = spec.name
        then = () if spec.shape is Shape.NAME else (More(field),)
        if spec.shape is not Shape.SPREAD:
            for cost, end, found, fault in self._names(kind, at):
                yield Move(cost, end, then, (field, [found] if then else found), fault)
            return
        number = self.tokens[at].number
        if number is not None:
            for cost, end, found, fault in self._names(kind, at + 1, plural=True):
                yield Move(cost, end, then, (field, {found: number}), fault)
        for cost, end, found, fault in self._names(kind, at, plural=True):
            yield Move(cost + SLIGHT, end, then, (field, {found: 1}), fault)
            if self._is(end, Mark.WORD) and (number := self.tokens[end].number) is not None:
                yield Move(cost + SLIGHT, end + 1, then, (field, {found: number}), fault)

    def _names(
        self, kind: str, at: int, plural: bool = False
    ) -> Iterator[tuple[int, int, Id | None, Fault | None]]:
        """Each run of words from here, as a name or as a fault."""
        key, is_alive, has_comma = "", True, False
        for end in range(at + 1, min(at + LONGEST_NAME, len(self.tokens)) + 1):
            token = self.tokens[end - 1]
            if token.mark is Mark.ARROW or (has_comma and not is_alive):
                return
            if token.mark is Mark.COMMA:
                has_comma = True
                continue
            key += token.key
            found, cost = naming.named(self.lexicon, kind, key), NAME
            if not found and is_alive:
                found, cost = self._starting(kind, key), PREFIX
                is_alive = bool(found)
            if not found and plural and key.endswith("s"):
                found = naming.named(self.lexicon, kind, key[:-1])
            if has_comma and (cost != NAME or not found):
                continue
            if len(found) > 1:
                self.budget.spend(3 + len(found) // 4)
                found = self.lexicon[kind].spelt(found, self.sentence.span(at, end))
            if len(found) == 1:
                yield cost, end, found[0], None
            elif self.explains:
                fault = partial(self._misnamed, kind, at, end, found)
                yield (AMBIGUOUS if found else FAULT) + UNREAD * (end - at), end, None, fault
            elif not is_alive and not key.isdecimal():
                return

    def _starting(self, kind: str, key: str) -> Sequence[Id]:
        if (kind, key) not in self._found:
            self._found[kind, key] = found = naming.starting(self.lexicon, kind, key)
            self.budget.spend(2 + len(found) // 2)
        return self._found[kind, key]

    def _misnamed(self, kind: str, at: int, end: int, found: Sequence[Id]) -> Message:
        return naming.misnamed(self.lexicon, kind, self.sentence.span(at, end), found)

    def _left_over(self, at: int) -> Message:
        text = naming.excerpt(self.sentence.span(at, len(self.tokens)))
        return msg("“{text}” does not belong in this order.", text=text)

    def _is(self, at: int, mark: Mark) -> bool:
        return at < len(self.tokens) and self.tokens[at].mark is mark

    def _says(self, at: int, source: str) -> bool:
        return self._is(at, Mark.WORD) and self.tokens[at].key in words(source)


@cache
def _followers(action: type[Action]) -> list[str]:
    return [name for name, spec in fields_of(action).items() if spec.slot.follows]


@cache
def _may_be_empty(action: type[Action], field: str) -> bool:
    is_empty = fields_of(action)[field].default in (None, "", (), [], {})
    return is_empty and not action.model_fields[field].is_required()


def _after(reading: Reading, move: Move) -> Reading:
    values = reading.values
    if move.value:
        field, value = move.value
        if isinstance(value, list):
            value = values.get(field, []) + value
        elif isinstance(value, dict):
            before = values.get(field, {})
            value = before | {name: before.get(name, 0) + n for name, n in value.items() if n}
        values = {**values, field: value}
    todo = move.then + reading.todo[1:]
    return Reading(reading.syntax, move.end, todo, values, reading.fault or move.fault)
