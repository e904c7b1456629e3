"""A message cut into commands and sentences, each read in the light of those before it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from app.engine import Action, AnyGame, Lexicon, Mode, Refused
from app.engine.actions import verb_of
from app.i18n import Message, msg
from app.lazy import cached_property
from app.orders import tokens
from app.orders.budget import Budget, Exhausted
from app.orders.commands import near_verb, read_command, starts_as_command
from app.orders.prose.clauses import Earlier
from app.orders.prose.context import TERRITORY
from app.orders.prose.draft import Draft
from app.orders.prose.languages import abbreviations, data_of
from app.orders.prose.names import marks_of
from app.orders.prose.scope import REASONS, TALK
from app.orders.prose.statements import Statement, StatementReader
from app.orders.prose.words import Sentence, sentences_in

TOO_MUCH = msg("This is too much to read at once. Shorten the message, or send it in parts.")
_NUMBER_SIGN = re.compile(r"\s*#\s?\d")


@dataclass(slots=True)
class Passage:
    line: int
    text: str
    action: Action | None = None
    """If it is a command."""
    statement: Statement = field(default_factory=Statement)
    command: tokens.Sentence | None = None
    """Its words, if they may have been meant as a command."""
    candidates: Sequence[Action] | None = None
    """If it fails to cancel or change an order, the saved ones that it may mean to cancel."""

    def stop(self, reason: Message, is_refused: bool = True) -> None:
        self.action, self.command = None, None
        self.statement = Statement(reason=reason, is_refused=is_refused, blocker="stopped")

    @property
    def gives_orders(self) -> bool:
        return bool(self.action or self.statement.clauses or self.statement.is_pass)


class Cutter:
    def __init__(
        self, game: AnyGame, lexicon: Lexicon, draft: Draft | None, budget: Budget
    ) -> None:
        self.kinds, self.lexicon, self.draft, self.budget = game.actions, lexicon, draft, budget
        self.passages: list[Passage] = []
        self.earlier = Earlier()
        self.shadow: Message | None = None
        """Why the lines under a heading such as "Next turn:" give no orders."""
        self.item = 1

    @cached_property
    def reader(self) -> StatementReader:
        return StatementReader(self.kinds, self.lexicon, self.draft, self.budget)

    def cut(self, lines: Sequence[tuple[int, str, list[tokens.Sentence]]]) -> list[Passage]:
        previous = 0
        for self.item, (number, line, pieces) in enumerate(lines, 1):
            if number > previous + 1 and self.passages and self.passages[-1].gives_orders:
                self.earlier.heading = None
            previous = number
            try:
                self._line(number, line, pieces)
            except Exhausted:
                self.passages.append(passage := Passage(number, pieces[0].text))
                passage.stop(TOO_MUCH)
                break
        return self.passages

    def _line(self, number: int, line: str, pieces: Sequence[tokens.Sentence]) -> None:
        if not self.draft or self.draft.position.mode is Mode.LIVE:
            self.earlier.last = None
        first = len(self.passages)
        for piece in pieces:
            try:
                action = read_command(self.kinds, piece, self.lexicon, self.budget)
            except Refused as error:
                self.passages.append(passage := Passage(number, piece.text))
                passage.stop(error.reason)
                continue
            if action and not self._has_rival(action):
                self._add(Passage(number, piece.text, action))
                self.earlier.last = self.earlier.topic = None
            else:
                rest = line[line.rfind(piece.text) :]
                has_sign = piece is pieces[-1] and _NUMBER_SIGN.match(rest, len(piece.text))
                self._prose(number, piece, rest if has_sign else piece.text, action)
        if len(pieces) > 1:
            self._across_semicolons(self.passages[first:])

    def _has_rival(self, action: Action) -> bool:
        """Whether the verb may mean another order, as "play" means `use` by Night."""
        if self.draft is None or self.draft.position.is_literal:
            return False
        has_others = verb_of(type(action)) in data_of("orders")["rivalled"]
        return has_others and not self.draft.is_open(type(action))

    def _prose(self, number: int, piece: tokens.Sentence, text: str, action: Action | None) -> None:
        found = list(self._sentences(number, text))
        if action and not self._is_better(found):
            self._add(Passage(number, piece.text, action))
            return
        if len(found) == 1:
            only, sentence = found[0]
            statement, is_command = only.statement, starts_as_command(self.kinds, piece)
            is_open = not sentence.ending and not statement.blocker
            is_slip = statement.starts_strangely and near_verb(self.kinds, piece.tokens[0].key)
            if statement.is_terse and statement.blocker in ("", "state", "hedge"):
                is_prose = (statement.named or statement.clauses) and not (is_command or is_slip)
                is_polite = statement.tags == {"courtesy"} and len(piece.tokens) > 1
                is_prose = is_prose or (is_polite and not is_command)
                only.command = None if is_prose else piece
            if not only.gives_orders and is_open and statement.reason and (is_command or is_slip):
                statement.is_refused |= "unknown" in statement.tags or len(piece.tokens) == 1
            statement.is_strange &= not sentence.ending
            only.text = piece.text if text == piece.text else only.text
        for passage, sentence in found:
            self._add(passage)
            if ":" in sentence.ending and passage is found[-1][0]:
                self._open(passage)

    def _is_better(self, found: Sequence[tuple[Passage, Sentence]]) -> bool:
        statements = [passage.statement for passage, _ in found]
        fits = [fit for each in statements for clause in each.clauses for fit in clause.fits]
        is_open = any(self.draft and self.draft.is_open(fit.frame.kind) for fit in fits)
        return is_open or any(each.is_pass for each in statements)

    def _sentences(self, number: int, text: str) -> Iterator[tuple[Passage, Sentence]]:
        marks = marks_of(self.lexicon.get(TERRITORY))
        for sentence in sentences_in(text, abbreviations(), self.item, marks):
            statement = self.reader.read(sentence, self.earlier)
            self.earlier.last = statement.clauses[-1] if statement.clauses else None
            self.earlier.topic = statement.topic
            yield Passage(number, sentence.text, statement=statement), sentence

    def _add(self, passage: Passage) -> None:
        if self.shadow and passage.gives_orders:
            passage.stop(self.shadow)
        before = self.passages[-1] if self.passages else None
        statement = passage.statement
        if before and (statement.is_fragment or statement.doubts_last) and before.gives_orders:
            statement.is_refused = True
        if before and before.statement.clauses and _takes_back(statement, before.statement):
            statement.is_refused = True
        if before and before.statement.is_fragment and passage.gives_orders:
            passage.stop(before.statement.reason or TALK)
        if before and before.statement.may_dare and statement.follows_on and passage.gives_orders:
            passage.stop(REASONS["if"])
        self.passages.append(passage)

    def _open(self, passage: Passage) -> None:
        """A line that ends in a colon governs the lines under it."""
        statement, self.earlier.heading, self.shadow = passage.statement, None, None
        clauses = statement.clauses
        if statement.blocker not in ("", "state", "stopped"):
            self.shadow = statement.reason
            statement.is_refused &= statement.blocker == "retract"
        elif statement.names_others and not statement.tags & {"courtesy", "self"}:
            self.shadow = REASONS["other"]
        if clauses and not (clauses[-1].is_whole and clauses[-1].parts):
            self.earlier.heading, self.earlier.last = clauses.pop(), None
            statement.reason = None if clauses else TALK

    def _across_semicolons(self, passages: Sequence[Passage]) -> None:
        """A semicolon does not end the reach of "if"."""
        reason = None
        for passage in passages:
            if reason and passage.gives_orders:
                passage.stop(reason)
            elif passage.statement.blocker in ("if", "later", "report"):
                reason = passage.statement.reason


def _takes_back(remark: Statement, order: Statement) -> bool:
    """Whether it denies the order before it: "Attack Peru. No, I won't attack"."""
    if remark.blocker != "not" or remark.tags & {"nothing", "more", "you", "other", "later"}:
        return False
    return bool(set(remark.kinds) & set(order.kinds)) and remark.named <= order.named
