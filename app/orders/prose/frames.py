"""What the reader knows of a game's orders: their fields, and the words of their syntaxes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from app import i18n
from app.engine import Action
from app.engine.actions import FieldSpec, Shape, fields_of, verb_of
from app.i18n import DEFAULT_LANGUAGE
from app.orders.prose.languages import (
    FORMS,
    NO_TAGS,
    Table,
    Tags,
    codes,
    data_of,
    language,
    phrases,
    senses_in,
)
from app.orders.syntax import Arrow, Blank, Flag, Node, Options, Word, syntax_in

MARKERS = frozenset({"from", "of", "to", "in", "against", "with", "for", "via", "as"})
NONE = "none"
"""The sense of a clause without a verb."""


@dataclass(slots=True)
class Field:
    spec: FieldSpec
    own: Tags
    """The markers that mean this field and no other."""
    usual: set[str] = field(default_factory=set)
    """The prepositions that its syntax gives it."""
    is_led: bool = False
    """Whether it is optional and comes after a word of its own."""
    partners: list[str] = field(default_factory=list)
    """The fields that are given together with it."""


class Frame:
    def __init__(self, kind: type[Action]) -> None:
        self.kind, self.verb = kind, verb_of(kind)
        facts = data_of("orders").get(self.verb, {})
        self.tolerates = frozenset(facts.get("tolerates", "").split())
        self.is_evident: bool = facts.get("evident", False)
        """Whether its verb alone is enough, when only one such order is legal."""
        self.repeats: bool = facts.get("repeats", False)
        self.more_roles = {k: frozenset(v.split()) for k, v in facts.get("roles", {}).items()}
        self.fields = {
            name: Field(spec, frozenset({f"field:{name}", f"{self.verb}.{name}"}))
            for name, spec in fields_of(kind).items()
        }
        self.markers = frozenset(
            tag
            for each in self.fields.values()
            if each.spec.shape is not Shape.SPREAD and each.spec.slot.kind in (None, "space")
            for tag in each.own
        )
        """The markers of its numbers."""
        self.required = [name for name in self.fields if kind.model_fields[name].is_required()]
        nodes = syntax_in(kind, kind.syntax, DEFAULT_LANGUAGE).nodes
        self._study(nodes[1:], in_group=False)
        for name, words in facts.get("usual", {}).items():
            self.fields[name].usual |= set(words.split())
        self.is_route = all(name in self.required for name in ("source", "target"))
        has_keyword = any(tag == f"{self.verb}." for _, tag in _inner_words(self.verb, nodes[1:]))
        self.needs: str | None = facts.get("needs", f"{self.verb}." if has_keyword else "") or None

    def _study(self, nodes: Sequence[Node], in_group: bool) -> None:
        english, before = language(DEFAULT_LANGUAGE).table.exact, None
        together = [node.field for node in nodes if isinstance(node, Blank)] if in_group else []
        for node in nodes:
            if isinstance(node, Options):
                for group in node.groups:
                    self._study(group, in_group=True)
            elif isinstance(node, Blank):
                each = self.fields[node.field]
                each.partners = together
                each.is_led = in_group and isinstance(before, Word | Arrow)
                if isinstance(before, Word | Arrow):
                    word = before.shown if isinstance(before, Word) else "to"
                    each.usual |= english.get(word, frozenset()) & MARKERS
            before = node


@dataclass(frozen=True, slots=True)
class Meaning:
    """An order that a sense can stand for, if the clause has what it `needs`."""

    frame: Frame
    needs: tuple[str, ...]


class Grammar:
    """One game's frames, and each language's words for them that no vocabulary file has."""

    def __init__(self, kinds: tuple[type[Action], ...]) -> None:
        self.frames = {verb_of(kind): Frame(kind) for kind in kinds}
        self.meanings = {verb: [Meaning(frame, ())] for verb, frame in self.frames.items()}
        for sense, listed in data_of("orders")["senses"].items():
            entries = [entry.split() for entry in listed.split(",")]
            self.meanings[sense] = [
                Meaning(self.frames[verb], tuple(needs))
                for verb, *needs in entries
                if verb in self.frames
            ]
        self.senses = frozenset(sense for sense, some in self.meanings.items() if some)
        self.tables = {code: self._table(code) for code in codes()}
        self.texts = frozenset(
            f"{frame.verb}.{name}"
            for frame in self.frames.values()
            for name, each in frame.fields.items()
            if each.spec.shape is Shape.TEXT
        )

    def _table(self, code: str) -> Table:
        table, known, catalog = Table(), language(code), i18n.translations(code)
        for verb, frame in self.frames.items():
            if data_of("orders").get(verb, {}).get("conditional"):
                continue
            for key, listed in known.data["orders"].get(verb, {}).items():
                tags = frozenset(key.split())
                if senses_in(tags) and not tags & {"noun", *FORMS}:
                    known.add_verbs(table, phrases(listed), *tags)
                else:
                    for phrase in phrases(listed):
                        table.add(phrase, tags)
            for source in (frame.kind.syntax, *frame.kind.also):
                first, *rest = syntax_in(frame.kind, source, code).nodes
                if isinstance(first, Word):
                    self._add_verb(table, code, verb, first.spellings)
                for word, tag in _inner_words(verb, rest):
                    table.add(next(phrases(word)), frozenset({tag}))
            for name, each in frame.fields.items():
                label = next(phrases(catalog.gettext(each.spec.slot.label.template).lower()), "")
                is_verbal = " " in label and senses_in(
                    known.table.exact.get(label.split()[0], NO_TAGS)
                )
                if (
                    label not in known.listed
                    and not is_verbal
                    and each.spec.shape is not Shape.FLAG
                ):
                    table.add(label, frozenset({f"{verb}.{name}", "label"}))
        return table

    def _add_verb(self, table: Table, code: str, verb: str, spellings: Sequence[str]) -> None:
        known = language(code)
        for place, word in enumerate(next(phrases(each)) for each in spellings):
            senses = senses_in(known.table.exact.get(word, frozenset()))
            if any(m.frame.verb == verb for each in senses for m in self.meanings.get(each, ())):
                continue
            if place == 0:
                known.add_verbs(table, [word], f"verb:{verb}")
            elif word not in table.exact and word not in known.listed:
                table.add(word, frozenset({f"verb:{verb}", "plain"}))


def _inner_words(verb: str, nodes: Sequence[Node]) -> Iterator[tuple[str, str]]:
    """Each word after the verb, with the tag `VERB.FIELD`, or `VERB.` if no field follows it."""
    if nodes and isinstance(last := nodes[-1], Flag):
        words = " ".join(node.shown for node in nodes if isinstance(node, Word))
        yield words, f"flag:{last.field}"
        return
    for node, after in zip(nodes, [*nodes[1:], None], strict=False):
        if isinstance(node, Options):
            for group in node.groups:
                yield from (each for each in _inner_words(verb, group) if each[1][-1] != ".")
        elif isinstance(node, Word):
            tag = f"{verb}.{after.field if isinstance(after, Blank) else ''}"
            yield from ((word, tag) for word in node.spellings)


@cache
def grammar_of(kinds: tuple[type[Action], ...]) -> Grammar:
    return Grammar(kinds)
