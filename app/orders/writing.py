"""Orders as text: to be read back, or to be read by people."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from app.engine import Action, Lexicon, Speaker
from app.engine.actions import Shape, fields_of, kind_of
from app.engine.names import Id
from app.i18n import DEFAULT_LANGUAGE
from app.orders import syntax
from app.orders.syntax import Arrow, Blank, Node, Options, Word, fields_in, syntax_in
from app.orders.tokens import quote


def write(actions: Iterable[Action], lexicon: Lexicon, language: str = DEFAULT_LANGUAGE) -> str:
    """One order a line, which `read_text` gives back unchanged."""

    def name(kind: str, value: Id) -> str:
        return lexicon[kind].written(value, language) if kind in lexicon else str(value)

    return "\n".join(
        _Writer(action, lexicon, language, name, quote, ">").line() for action in actions
    )


def phrase(action: Action, speaker: Speaker) -> str:
    """With real names: "attack 4 Brasil → Colômbia". A lone verb gives way to the title."""
    if not fields_of(type(action)):
        return speaker.say(action.title)
    writer = _Writer(action, speaker.lexicon, speaker.language, speaker.name, "“{}”".format, "→")
    return writer.line()


class _Writer:
    def __init__(
        self,
        action: Action,
        lexicon: Lexicon,
        language: str,
        name: Callable[[str, Id], str],
        quoted: Callable[[str], str],
        arrow: str,
    ) -> None:
        self.kind = type(action)
        self.specs = fields_of(self.kind)
        self.values = action.__dict__
        self.lexicon = lexicon
        self.language = language
        self.name = name
        self.quoted = quoted
        self.arrow = arrow

    def line(self) -> str:
        nodes = syntax_in(self.kind, self.kind.syntax, self.language).nodes
        return " ".join(filter(None, self._pieces(nodes)))

    def _pieces(self, nodes: Sequence[Node]) -> Iterator[str]:
        for node in nodes:
            match node:
                case Word():
                    yield node.shown
                case Arrow():
                    yield self.arrow
                case Blank() if self.values[node.field] is not None:
                    yield self._value(node.field, self.values[node.field])
                case Options():
                    for group in node.groups:
                        if any(map(self._is_given, fields_in(group))):
                            yield from self._pieces(group)

    def _is_given(self, field: str) -> bool:
        return bool(self.values[field] != self.specs[field].default)

    def _value(self, field: str, value: Any) -> str:
        shape = self.specs[field].shape
        if shape is Shape.NUMBER:
            return str(value)
        if shape is Shape.FLAG:
            return syntax.first_word(syntax.YES_WORDS if value else syntax.NO_WORDS, self.language)
        if shape is Shape.TEXT:
            return str(value) if syntax.literals_of(self.kind, field) else self.quoted(value)
        kind = kind_of(self.kind, field, self.values, self.lexicon) or ""
        if shape is Shape.NAME:
            return self.name(kind, value)
        if shape is Shape.NAMES:
            return ", ".join(self.name(kind, each) for each in value)
        return ", ".join(f"{count} {self.name(kind, each)}" for each, count in value.items())
