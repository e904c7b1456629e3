"""Order text, read. docs/orders.md gives the rules."""

from collections.abc import Sequence
from contextlib import suppress
from types import SimpleNamespace
from typing import cast

from app.engine import Action, AnyGame, Lexicon, Mode, Refused, Speaker
from app.engine.characters import storable
from app.i18n import LANGUAGES, Message, msg
from app.orders.budget import Exhausted
from app.orders.commands import command_fault, starts_as_command, with_form
from app.orders.entries import Entry
from app.orders.hints import example_for, opposite_of, standing_for, usual_kinds
from app.orders.message import Interpreter, Item
from app.orders.passages import TOO_MUCH, Passage
from app.orders.position import Position
from app.orders.prose.completion import TOO_MANY_COPIES
from app.orders.prose.forms import with_forms_joined
from app.orders.prose.scope import TALK
from app.orders.prose.wording import fixed_sentences, wordings
from app.orders.reading import Reading, Said, Status
from app.orders.tokens import LINE_BREAK, is_struck_out, sentences, unnumbered
from app.orders.writing import write

MOST_CHARACTERS = 20_000
MOST_ORDERS = 200
LONGEST_LINE = 500
MOST_HINTS = 3
"""Later refusals of a message get no example, which takes as long as several orders."""


def read_text(
    game: AnyGame, text: str, lexicon: Lexicon, position: Position | None = None
) -> list[Entry]:
    """An entry for each order, understood or not. Text past a limit raises `Refused`."""
    return read_message(game, text, lexicon, position).entries


def read_message(
    game: AnyGame, text: str, lexicon: Lexicon, position: Position | None = None
) -> Reading:
    """Without a position, no slip is mended and no part is filled in."""
    if len(text) > MOST_CHARACTERS:
        raise Refused(msg("Orders are limited to {n} characters.", n=MOST_CHARACTERS))
    typed = list(enumerate(map(unnumbered, LINE_BREAK.split(storable(text))), 1))
    lines, count = [], 0
    if long := next((number for number, line in typed if len(line) > LONGEST_LINE), None):
        raise Refused(msg("Line {line} is longer than {n} characters.", line=long, n=LONGEST_LINE))
    for number, line in with_forms_joined(typed) if ":" in text else typed:
        if line and not is_struck_out(line) and (pieces := list(sentences(line))):
            lines.append((number, line, pieces))
            limit_orders(count := count + len(pieces))
    if not lines and (struck := next((each for each in typed if is_struck_out(each[1])), None)):
        # Read as an empty message, it would clear the saved orders.
        entry = Entry(*struck, reason=TALK, is_final=True)
        said = Said(*struck, Status.REFUSED, reason=TALK, entry=entry, is_attempt=False)
        return Reading([said], [entry])
    interpreter = Interpreter(game, lexicon, position)
    passages = interpreter.cutter.cut(lines)
    interpreter.interpret(passages)
    reading = _Report(interpreter, passages).reading()
    limit_orders(len(reading.entries))
    return reading


def limit_orders(count: int) -> None:
    if count > MOST_ORDERS:
        raise Refused(msg("The limit is {n} orders at a time.", n=MOST_ORDERS))


def sentence(action: Action, speaker: Speaker, game: AnyGame | None = None) -> str:
    """The order in plain words that are read back as it, or else as a command."""
    game = game or cast(AnyGame, SimpleNamespace(actions=(type(action),)))
    for text in wordings(action, speaker):
        with suppress(Refused):
            if [entry.action for entry in read_text(game, text, speaker.lexicon)] == [action]:
                return text
    return write([action], speaker.lexicon, speaker.language)


class _Report:
    def __init__(self, interpreter: Interpreter, passages: Sequence[Passage]) -> None:
        self.interpreter, self.passages = interpreter, passages
        self.items: dict[int, list[Item]] = {}
        for item in interpreter.items:
            self.items.setdefault(id(item.passage), []).append(item)
        self.hints = 0
        self.is_prose = any(each.statement.clauses or each.statement.is_pass for each in passages)
        self.is_prose &= not any(each.action for each in passages)
        self.is_idle = not any(each.gives_orders for each in passages)
        self.is_stopped = any(each.statement.is_refused for each in passages)

    def reading(self) -> Reading:
        interpreter = self.interpreter
        said = [each for passage in self.passages for each in self._said(passage)]
        entries = [each.entry for each in said if each.entry]
        if interpreter.keeps:
            entries = self._with_saved(said)
        return Reading(said, entries, interpreter.keeps)

    def _with_saved(self, said: Sequence[Said]) -> list[Entry]:
        given = [each for each in said if each.entry and each.action]
        line, entries = self.passages[0].line if self.passages else 1, []
        for item in self.interpreter.items:
            for action in item.outcome.actions:
                own = next((each for each in given if each.action is action), None)
                if own and own.entry and item.passage:
                    given.remove(own)
                    entries.append(own.entry)
                elif item.passage is None:
                    entries.append(Entry(line, "", action))
        return entries + [each.entry for each in said if each.entry and not each.action]

    def _said(self, passage: Passage) -> list[Said]:
        items, statement = self.items.get(id(passage), []), passage.statement
        line, text = passage.line, passage.text
        if failed := next((item for item in items if item.outcome.reason), None):
            return [self._failed(passage, items, failed)]
        said = [
            Said(
                line,
                text,
                Status.ORDER,
                action,
                entry=Entry(line, text, action),
                replaces=self.interpreter.changed_by(item),
                is_another=item.is_another,
            )
            for item in items
            for action in item.outcome.actions
        ]
        said += [Said(line, text, Status.CANCEL, old) for item in items for old in item.cancelled]
        if said or passage.action:
            return said
        if passage.gives_orders:
            return [Said(line, text, Status.PASS)]
        reason = statement.reason or TALK
        is_junk = statement.is_strange and not self.is_prose
        if statement.is_refused or is_junk or (self.is_idle and not self.is_stopped):
            return [self._refused(passage, reason)]
        speaks = bool(statement.kinds or statement.named or "unknown" in statement.tags)
        return [Said(line, text, Status.REMARK, reason=reason, speaks_of_orders=speaks)]

    def _failed(self, passage: Passage, items: Sequence[Item], failed: Item) -> Said:
        outcome = failed.outcome
        reason = outcome.reason or TALK
        if not outcome.readings or (passage.command and len(outcome.readings) == 1):
            said = self._refused(passage, reason, failed)
        else:
            said = Said(passage.line, passage.text, Status.QUESTION, reason=reason)
            said.readings = [
                [a for item in items for a in ([each] if item is failed else item.outcome.actions)]
                for each in outcome.readings
            ]
            if self._may_hint():
                options = [
                    msg("“{text:by_language}”", text=self._worded(e)) for e in outcome.readings
                ]
                reason = msg(
                    "{fault} Write the one that you mean: {options}.", fault=reason, options=options
                )
            said.entry = Entry(passage.line, passage.text, reason=reason)
        said.needs_position |= outcome.needs_position
        return said

    def _refused(self, passage: Passage, reason: Message, failed: Item | None = None) -> Said:
        interpreter, statement = self.interpreter, passage.statement
        said = Said(passage.line, passage.text, Status.REFUSED, reason=reason)
        said.candidates = list(passage.candidates or ())
        is_amending = statement.tags & {"verb:cancel", "verb:change"} and not statement.blocker
        said.needs_position = bool(is_amending) and interpreter.draft is None
        clauses = [failed.clause] if failed and failed.clause else statement.clauses
        kinds = [fit.frame.kind for clause in clauses for fit in clause.fits]
        with suppress(Exhausted):
            # A target that cannot be reached matters more than a part that the command lacks.
            is_unreachable = "place" in reason.params and "arrow" not in statement.tags
            is_explained = is_unreachable or reason is TOO_MANY_COPIES
            command, game = None if is_explained else passage.command, interpreter.game
            fault = command and command_fault(
                game.actions, command, interpreter.lexicon, interpreter.budget
            )
            said.reason = reason = fault or reason
            reason = self._with_hint(said, passage, reason, [*kinds, *statement.kinds], bool(fault))
        said.speaks_of_orders = bool(statement.kinds and statement.named) or (
            statement.is_refused and passage.command is not None
        )
        said.is_attempt = self._is_attempt(passage, failed)
        is_final = bool(statement.blocker) and passage.command is None
        said.entry = Entry(passage.line, passage.text, reason=reason, is_final=is_final)
        return said

    def _is_attempt(self, passage: Passage, failed: Item | None) -> bool:
        """Whether it names more than a player, or is a command with a number."""
        statement, command = passage.statement, passage.command
        if not (failed or statement.is_refused) or statement.blocker not in ("", "stopped"):
            return False
        is_named = any(isinstance(each, str) for each in statement.named)
        is_amending = bool(statement.tags & {"verb:cancel", "verb:change"})
        is_amending &= bool(statement.kinds or statement.tags & {"orders", "last"})
        is_amending &= "unknown" not in statement.tags
        is_command = command and starts_as_command(self.interpreter.game.actions, command)
        is_counted = bool(is_command) and any(map(str.isdigit, passage.text))
        return is_named or is_amending or is_counted or statement.blocker == "stopped"

    def _with_hint(
        self,
        said: Said,
        passage: Passage,
        reason: Message,
        kinds: Sequence[type[Action]],
        is_command: bool,
    ) -> Message:
        """The reason, and words that would work. An example that it finds goes into `said`."""
        draft, statement = self.interpreter.draft, passage.statement
        has_form = "form" in reason.params
        if draft is None or draft.position.is_literal:
            is_plain = kinds and not is_command and not statement.blocker
            return with_form(reason, kinds[0]) if is_plain else reason
        if reason is TOO_MUCH or reason is TOO_MANY_COPIES or not self._may_hint():
            return reason
        if passage.candidates is not None:
            # An example of a new order would answer a wish to take one back.
            return _how_to_decline(reason, True) if passage.candidates else reason
        if not statement.blocker and (ahead := standing_for(draft, kinds, statement.named)):
            return msg(
                "That card is used in a battle. To have it used for you, give the standing order "
                "“{example:by_language}”.",
                example=self._worded(ahead),
            )
        if statement.blocker in ("not", "nothing") and draft.position.mode is not Mode.LIVE:
            # An example of the order that was denied would invite the opposite of what was meant.
            said.example = opposite_of(draft, kinds, statement.named)
            if said.example is None:
                return _how_to_decline(reason, bool(self.interpreter.saved))
        else:
            kinds = list(dict.fromkeys([*kinds, *usual_kinds(draft)]))
            said.example = example_for(draft, kinds, statement.named)
        if said.example is None:
            return reason
        return msg(
            "{fault} For example: “{example:by_language}”.",
            fault=msg("{fault}.", fault=reason) if has_form else reason,
            example=self._worded(said.example),
        )

    def _may_hint(self) -> bool:
        self.hints += 1
        return self.hints <= MOST_HINTS

    def _worded(self, action: Action) -> dict[str, str]:
        game, lexicon = self.interpreter.game, self.interpreter.lexicon
        return {code: sentence(action, Speaker(code, lexicon), game) for code in LANGUAGES}


def _how_to_decline(reason: Message, has_saved: bool) -> Message:
    if has_saved:
        return msg(
            "{fault} To take an order back, write for example “{example:by_language}”.",
            fault=reason,
            example=fixed_sentences("cancel"),
        )
    return msg(
        "{fault} To give no orders, write “{example:by_language}”.",
        fault=reason,
        example=fixed_sentences("pass"),
    )
