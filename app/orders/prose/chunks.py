"""A sentence scanned in one language into names, numbers and tagged phrases."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product

from app.i18n import DEFAULT_LANGUAGE
from app.orders.prose.frames import MARKERS, Grammar
from app.orders.prose.languages import FORMS, NO_TAGS, Tags, language, phrases, senses_in
from app.orders.prose.names import Found, Hit, Names
from app.orders.prose.words import Sentence, Word

BLOCKERS = frozenset(
    {"not", "nothing", "past", "if", "later", "hedge", "ask", "report", "other", "state", "retract"}
)
UNKNOWN, NAME, NUMBER = frozenset({"unknown"}), frozenset({"name"}), frozenset({"number"})
_SIGNS = {",": "comma", "-": "dash", ":": "colon", "&": "and", "/": "or slash", ">": "to arrow"}
_LAUGH = re.compile(r"k{2,}|(?:ah){2,}a?|(?:[aeiu]?[hj][aeiu]){2,}[hj]?|(?:rs){2,}")
_REPEATED = re.compile(r"(.)\1+")
_BEFORE_A_NAME = MARKERS | {"article", "mine", "number", "one", "card", "label"}


@dataclass(slots=True)
class Chunk:
    start: int
    end: int
    tags: Tags
    number: int | None = None
    names: Found = field(default_factory=dict)
    is_mended: bool = False
    is_short: bool = False
    """Whether it is a name only by being like the beginning or a part of one."""

    @property
    def senses(self) -> Tags:
        return senses_in(self.tags)


class Scanner:
    def __init__(self, grammar: Grammar, code: str, names: Names) -> None:
        self.language, self.names = language(code), names
        self.senses = grammar.senses | {"cancel", "change", "pass", "add"}
        self.tables = (self.language.table, grammar.tables[code])

    def scan(self, sentence: Sentence, hits: Mapping[int, Hit]) -> tuple[list[Chunk], int]:
        """The chunks, and how many words are foreign to this language."""
        chunks: list[Chunk] = []
        words, at, foreign = self._spelt_out(sentence.words, hits), 0, 0
        while at < len(words):
            chunk, hit = self._phrase(words, at), hits.get(at)
            before = chunks[-1] if chunks else Chunk(0, 0, NO_TAGS)
            if "past" in chunk.tags and _is_flag(chunk) and any(each.senses for each in chunks):
                chunk.tags = _not_verbal(chunk.tags)  # The last word of "face it untapped".
            if hit and chunk.senses and not chunk.senses & self.senses:
                chunk.tags = NO_TAGS  # "Charge" is only a card in a game without attacks.
            if hit and _is_name(hit, chunk, before, sentence.line[words[at].start].isupper()):
                chunk = Chunk(at, hit.end, NAME, names=hit.found, is_mended=hit.is_mended)
            elif short := self._shortened(sentence, chunk, before):
                foreign += short.is_short
                chunk = short
            elif not chunk.tags and (origin := self._origin(words, at, before)):
                foreign += 1
                chunks.append(Chunk(at, at + 1, frozenset({"from"})))
                chunk = Chunk(at, at + 1, NAME, names=origin)
            elif not chunk.tags:
                foreign += 1
                chunk.tags = self._borrowed(words[at])
            elif "or" in chunk.tags and before.names and at + 1 in hits:
                foreign += not before.names.keys() & hits[at + 1].found.keys()
            elif "of" in chunk.tags and before.senses and self._is(words, at + 1, "army"):
                foreign += 1  # The "dos" of "mando dos tropas" is not Portuguese.
            elif _is_out_of_place(
                chunk, before, at + 1 in hits or self._is(words, at + 1, "noun", "field:battle")
            ):
                foreign += 1
            chunks.append(chunk)
            at = chunk.end
        return chunks, foreign

    def _spelt_out(self, words: Sequence[Word], hits: Mapping[int, Hit]) -> Sequence[Word]:
        """With "q" as "que". An "x" beside a number or between names stays a sign."""
        shorthand = self.language.data["shorthand"]
        if not any(word.key in shorthand for word in words):
            return words
        ends, found = {hit.end for hit in hits.values()}, list(words)
        for at, word in enumerate(words):
            is_counted = any(each.number is not None for each in words[max(0, at - 1) : at + 2])
            is_sign = word.key == "x" and (is_counted or (at in ends and at + 1 in hits))
            if word.key in shorthand and not is_sign:
                found[at] = replace(word, key=shorthand[word.key], exact=shorthand[word.key])
        return found

    def knows(self, word: Word) -> bool:
        return bool(self._tags(word) or self.language.number([word]) is not None)

    def _is(self, words: Sequence[Word], at: int, *tags: str) -> bool:
        return at < len(words) and not self._tags(words[at]).isdisjoint(tags)

    def _tags(self, word: Word) -> Tags:
        base, more = self.tables[0].word(word), self.tables[1].word(word)
        return (base | more if more else base) or self.language.with_clitic(word.key)

    def _phrase(self, words: Sequence[Word], at: int) -> Chunk:
        word = words[at]
        if word.is_ordinal:
            return Chunk(at, at + 1, frozenset({f"nth:{word.number}", "item"}))
        if word.number is not None:
            return Chunk(at, at + 1, NUMBER, word.number)
        if word.key in _SIGNS:
            return Chunk(at, at + 1, frozenset(_SIGNS[word.key].split()))
        chunk, key, end = Chunk(at, at + 1, self._tags(word)), word.key, at + 1
        base, more = self.tables
        while end < len(words) and (key in base.starts or key in more.starts):
            key, end = f"{key} {words[end].key}", end + 1
            if tags := base.exact.get(key, NO_TAGS) | more.exact.get(key, NO_TAGS):
                chunk = Chunk(at, end, tags)
        if chunk.senses and not chunk.senses & self.senses:
            # "Back" and "house" are verbs only in the games that have such orders.
            chunk.tags = _not_verbal(chunk.tags) or chunk.tags
        return self._numbered(words, chunk)

    def _numbered(self, words: Sequence[Word], chunk: Chunk) -> Chunk:
        at = chunk.start
        for tag in chunk.tags:
            if tag.startswith("number:"):
                return Chunk(at, chunk.end, chunk.tags | NUMBER, int(tag[7:]))
        if chunk.end > at + 1 or (chunk.tags and "one" not in chunk.tags):
            return chunk
        number = self.language.number(words[at : at + 1])
        if number is None or len(words[at].key) == 1:
            return chunk
        for end in (at + 3, at + 2) if number >= 20 else ():
            if end <= len(words) and (longer := self.language.number(words[at:end])):
                return Chunk(at, end, NUMBER, longer)
        return Chunk(at, at + 1, chunk.tags | NUMBER, number)

    def _shortened(self, sentence: Sentence, chunk: Chunk, before: Chunk) -> Chunk | None:
        words, at = sentence.words, chunk.start
        if counted := self._counting(words, chunk):
            return counted
        for end in range(min(at + 3, len(words)), at, -1) if chunk.senses or not chunk.tags else ():
            if found := self._singular(words[at:end], before):
                return Chunk(at, end, NAME, names=found)
        is_initials = chunk.end == at + 1 and _is_in_capitals(sentence, at, before)
        # "South Afr." and "Or. Médio" begin with a word that has another meaning.
        is_half = at + 1 < len(words) and not self.knows(words[at + 1]) and chunk.end == at + 1
        is_half = is_half and sentence.line[words[at].start].isupper() and at > 0
        is_letter = len(words[at].key) == 1 and "self" not in chunk.tags
        if chunk.tags and not (is_initials or is_letter or is_half):
            return None
        for end in range(min(at + 3, len(words)), at, -1):
            run = words[at:end]
            is_begun = end > at + 1 and (is_half or _is_capital(sentence, at))
            if chunk.tags and not (is_initials or is_begun):
                continue
            key = "".join(word.key for word in run)
            if len(key) > 1 and key.isalpha() and (found := self.names.short(key)):
                return Chunk(at, end, NAME, names=found, is_short=True)
        return None

    def _counting(self, words: Sequence[Word], chunk: Chunk) -> Chunk | None:
        """A name that begins with its number: "3 ports"."""
        at = chunk.end
        if chunk.number is None or at == len(words) or self.knows(words[at]):
            return None
        found = self.names.short(f"{chunk.number}{words[at].key}")
        return Chunk(chunk.start, at + 1, NAME, names=found) if found else None

    def _singular(self, run: Sequence[Word], before: Chunk) -> Found:
        """The name of "2 Bunkers" or "2 Apoios Aéreos"."""
        if (before.number or 0) > 1:
            for keys in islice(product(*(self._singulars(word.key) for word in run)), 1, 30):
                if found := self.names.exact("".join(keys)):
                    return found
        return {}

    def _singulars(self, key: str) -> Iterator[str]:
        yield key
        for plural, endings in self.language.data["plurals"].items():
            for ending in ["", *phrases(endings)] if key.endswith(plural) else ():
                yield key.removesuffix(plural) + ending

    def _origin(self, words: Sequence[Word], at: int, before: Chunk) -> Found:
        """The place of "Brazilian armies" or "tropas brasileiras"."""
        key, after = words[at].key, words[at + 1 : at + 2]
        if "army" in before.tags or any("army" in self._tags(word) for word in after):
            for ending in phrases(self.language.data["demonyms"]):
                stem = key.removesuffix(ending)
                if stem != key and len(stem) > 3 and (found := self.names.short(stem)):
                    return found
        return {}

    def _borrowed(self, word: Word) -> Tags:
        """Forums of every language use some English: "ok", "deploy", "lol"."""
        if _LAUGH.fullmatch(word.key):
            return frozenset({"courtesy"})
        # A drawn-out "holaaa" or "nãooo" is that word.
        short = _REPEATED.sub(r"\1", word.key)
        if (tags := self._tags(replace(word, key=short, exact=short))) & {"courtesy", "not"}:
            return tags
        tags = language(DEFAULT_LANGUAGE).table.word(word)
        return (
            tags
            if tags & {"courtesy", "wants"} or (len(word.key) > 3 and "plain" in tags)
            else UNKNOWN
        )


def _not_verbal(tags: Tags) -> Tags:
    verbal = {*FORMS, "noun", "verbal", "won", "plural"}
    return frozenset(tag for tag in tags - verbal if not tag.startswith(("verb:", "card:")))


def _is_flag(chunk: Chunk) -> bool:
    return any(tag.startswith("flag:") for tag in chunk.tags)


def _is_out_of_place(chunk: Chunk, before: Chunk, precedes_name: bool) -> bool:
    """The "no" of "Bloqueio no México" and the "o" of "para o Peru" are not Spanish."""
    if "or" in chunk.tags:
        is_first = not before.end and precedes_name
        return bool(before.tags & (MARKERS | {"and"}) or before.senses or is_first)
    if "pronoun" in chunk.tags:
        return precedes_name
    follows_value = (
        before.names or before.senses or before.tags & {"number", "army", "new", "all", "rest"}
    )
    return "not" in chunk.tags and precedes_name and bool(follows_value)


def _is_name(hit: Hit, chunk: Chunk, before: Chunk, is_capital: bool) -> bool:
    """The longer wins. A word that is also a name is the name only where one is expected."""
    if not chunk.tags or hit.end != chunk.end:
        return hit.end >= chunk.end
    if chunk.senses and chunk.tags & BLOCKERS:
        return True  # "Emboscada" is a card before it is a participle.
    if chunk.tags & (BLOCKERS | MARKERS | NUMBER):
        return False
    if any(tag.startswith("card:") for tag in chunk.tags) or "label" in chunk.tags:
        return not before.tags & {"self"} and bool(before.tags or not chunk.senses)
    if any(tag.startswith("field:") for tag in before.tags) and not before.senses:
        return True
    follows_verb = before.senses and (is_capital or not chunk.senses)
    return bool(
        before.tags & _BEFORE_A_NAME or follows_verb or (is_capital and "and" in before.tags)
    )


def _is_capital(sentence: Sentence, at: int) -> bool:
    is_initial = sentence.line.startswith(".", sentence.words[at].end)
    return (at > 0 or is_initial) and sentence.span(at, at + 1).isupper()


def _is_in_capitals(sentence: Sentence, at: int, before: Chunk) -> bool:
    """Whether it stands out as initials, like the "ME" of "attack ME from India"."""
    is_expected = before.tags & (_BEFORE_A_NAME | {"times", "dash"}) or before.senses
    is_short = 2 <= len(sentence.words[at].key) <= 3 and _is_capital(sentence, at)
    return bool(is_expected and is_short and not sentence.line.isupper())
