"""An action's syntax, compiled in every language. `Action` describes the notation."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, get_args, get_origin

from app import i18n
from app.engine import Action
from app.engine.actions import fields_of
from app.i18n import DEFAULT_LANGUAGE, LANGUAGES, N_, fold

# Translators: words that a player may type for the arrow in an order, divided by |.
ARROW_WORDS = N_("to|into")
# Translators: words that a player may type between the names of a list, divided by |.
AND_WORDS = N_("and|plus")
# Translators: words that are skipped after a number in an order, divided by |.
UNIT_WORDS = N_("army|armies|troop|troops")
# Translators: words that are skipped before a name or a number in an order, divided by |.
SMALL_WORDS = N_("from|to|in|on|at|the|with")
# Translators: words that a player may type for yes, divided by |.
YES_WORDS = N_("yes|true|on")
# Translators: words that a player may type for no, divided by |.
NO_WORDS = N_("no|false|off")

_PIECE = re.compile(r"[\[\]]|\{\w+\}|[^\s\[\]{]+")


@dataclass(frozen=True, eq=False)
class Word:
    shown: str
    keys: frozenset[str]
    spellings: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Arrow:
    pass


@dataclass(frozen=True)
class Blank:
    field: str
    in_group: bool


@dataclass(frozen=True, eq=False)
class Flag:
    field: str


@dataclass(frozen=True)
class Options:
    """Neighbouring optional groups, which may be given in any order."""

    groups: tuple[tuple["Node", ...], ...]


Node = Word | Arrow | Blank | Flag | Options


@dataclass(frozen=True, eq=False)
class Syntax:
    kind: type[Action]
    source: str
    """The English notation."""
    language: str
    nodes: tuple[Node, ...]


@cache
def syntax_in(kind: type[Action], source: str, language: str) -> Syntax:
    """A translation that has lost or gained a field is passed over for the English."""
    english = _compile(iter(_PIECE.findall(source)))
    nodes = _compile(iter(_PIECE.findall(i18n.translations(language).gettext(source))))
    is_sound = sorted(fields_in(nodes)) == sorted(fields_in(english))
    return Syntax(kind, source, language, nodes if is_sound else english)


@cache
def syntaxes_of(kinds: tuple[type[Action], ...]) -> tuple[Syntax, ...]:
    """English first."""
    return tuple(
        syntax_in(kind, source, language)
        for language in LANGUAGES
        for kind in kinds
        for source in (kind.syntax, *kind.also)
        if language == DEFAULT_LANGUAGE or i18n.translations(language).gettext(source) != source
    )


@cache
def words(source: str) -> frozenset[str]:
    """One of the lists above, folded, in every language at once."""
    lists = (i18n.translations(language).gettext(source) for language in LANGUAGES)
    return frozenset(fold(word) for each in lists for word in each.split("|"))


def first_word(source: str, language: str) -> str:
    return i18n.translations(language).gettext(source).split("|")[0]


@cache
def literals_of(kind: type[Action], field: str) -> dict[str, str]:
    """The values of a text field that is a `Literal`, by their folded spelling."""
    annotation = kind.model_fields[field].annotation
    options = [each for each in (annotation, *get_args(annotation)) if get_origin(each) is Literal]
    return {fold(str(value)): value for each in options for value in get_args(each)}


def fields_in(nodes: Sequence[Node]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, Blank | Flag):
            yield node.field
        elif isinstance(node, Options):
            for group in node.groups:
                yield from fields_in(group)


def usage(kind: type[Action], language: str, source: str | None = None) -> str:
    """The form to show a player: "attack ARMIES FROM > TO"."""
    catalog = i18n.translations(language)

    def shown(nodes: Sequence[Node]) -> Iterator[str]:
        for node in nodes:
            match node:
                case Word():
                    yield node.shown
                case Arrow():
                    yield ">"
                case Blank():
                    label = fields_of(kind)[node.field].slot.label
                    text = catalog.gettext(label.template).format_map(label.params)
                    yield text.upper().replace(" ", "-")
                case Options():
                    yield from (f"[{' '.join(shown(group))}]" for group in node.groups)

    return " ".join(shown(syntax_in(kind, source or kind.syntax, language).nodes))


def _compile(pieces: Iterator[str], in_group: bool = False) -> tuple[Node, ...]:
    nodes: list[Node] = []
    for piece in pieces:
        if piece == "]":
            break
        if piece == "[":
            groups: tuple[tuple[Node, ...], ...] = (_compile(pieces, in_group=True),)
            if nodes and isinstance(last := nodes[-1], Options):
                groups = (*last.groups, *groups)
                nodes.pop()
            nodes.append(Options(groups))
        elif piece in (">", "->", "→"):
            nodes.append(Arrow())
        elif piece[0] == "{":
            nodes.append(Blank(piece[1:-1], in_group))
        elif piece[0] == "?":
            nodes.append(Flag(piece[1:]))
        elif fold(piece):
            spellings = tuple(piece.split("|"))
            nodes.append(Word(spellings[0], frozenset(map(fold, spellings)), spellings))
    return tuple(nodes)
