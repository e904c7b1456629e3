"""A sentence cut at its commas and conjunctions, and each cut sorted into verbs and parts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from app.engine import PLAYER
from app.orders.prose.chunks import BLOCKERS, Chunk
from app.orders.prose.context import TERRITORY
from app.orders.prose.frames import MARKERS
from app.orders.prose.languages import NO_TAGS, Tags, senses_in
from app.orders.prose.names import Found
from app.orders.prose.words import Sentence

BARE = frozenset({"bare"})
UNITS = frozenset({"army", "new", "card", "point", "die", "times", "all", "rest", "fewest"})
_JOINERS = ("or", "because", "replacing", "but", "so", "then", "and", "colon", "comma", "dash")
_STRICT = frozenset({"until", "leaving", "without"})
_HARMLESS = frozenset(
    {"filler", "courtesy", "article", "mine", "self", "now", "only", "also", "more", "each", "once"}
    | {"last", "turn", "orders", "plural", "keep", "instead", "actually", "vague", "it", "you"}
    | {"do", "best", "winning", "polite", "least", "pronoun", "wants", "single", "suffers"}
    | {"another", "has", "message"}
)


@dataclass(slots=True)
class Part:
    """A name or a quantity, with the markers before it."""

    text: str
    roles: Tags = BARE
    names: Found = field(default_factory=dict)
    number: int | None = None
    units: Tags = NO_TAGS
    is_mended: bool = False
    is_short: bool = False
    is_text: bool = False
    is_fronted: bool = False
    """Whether it comes before the verb."""
    follows: str = ""
    """`number`, `quantity` or `noun`, if it comes straight after one."""
    is_optional: bool = False
    """Whether it stands for a pronoun that may mean nothing."""
    count: int | None = None

    @property
    def is_quantity(self) -> bool:
        return not self.names and not self.is_text and "there" not in self.units

    @property
    def is_player(self) -> bool:
        return list(self.names) == [PLAYER]


@dataclass(slots=True)
class Verb:
    tags: Tags
    senses: Tags
    is_noun: bool
    """Whether an article or a preposition shows it to be one."""
    roles: Tags = NO_TAGS


@dataclass(slots=True)
class Segment:
    joiner: str
    chunks: list[Chunk]
    verbs: list[Verb] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    tags: set[str] = field(default_factory=set)
    unknown: list[str] = field(default_factory=list)
    chat: list[str] = field(default_factory=list)
    """Everyday words, which are understood only where nothing is ordered."""
    addressed: list[Part] = field(default_factory=list)
    """The players whom it greets or thanks."""

    @property
    def senses(self) -> set[str]:
        return {sense for verb in self.verbs for sense in verb.senses}

    @property
    def is_chat(self) -> bool:
        """Whether it is small talk, all understood, that names nothing of the game."""
        is_said = any(p.number is not None or (p.names and not p.is_player) for p in self.parts)
        is_ordered = any(not verb.tags & BLOCKERS for verb in self.verbs)
        is_linked = self.tags & {"it", "orders", "army", "card", "new"}
        return bool(self.chat) and not (self.unknown or is_said or is_ordered or is_linked)

    @property
    def is_first_person(self) -> bool:
        return "self" in self.tags or any("first" in v.tags and not v.is_noun for v in self.verbs)


def segments_of(sentence: Sentence, chunks: Sequence[Chunk], seat: int | None) -> list[Segment]:
    return [_Sorter(sentence, segment, seat).sorted() for segment in _cut(chunks)]


def is_marker(tags: Tags) -> bool:
    return bool(tags & MARKERS or tags & _STRICT or own_markers(tags))


def own_markers(tags: Tags) -> Tags:
    return frozenset(tag for tag in tags if tag.startswith("field:") or "." in tag[:-1])


def _cut(chunks: Sequence[Chunk]) -> Iterator[Segment]:
    segment = Segment("", [])
    for chunk in chunks:
        joiner = next((each for each in _JOINERS if each in chunk.tags), None)
        if joiner == "colon" and segment.chunks and _awaits_value(segment.chunks[-1]):
            continue
        if joiner is None:
            if at := _next_verb_at(segment, chunk):
                yield Segment(segment.joiner, segment.chunks[:at])
                segment = Segment("verb", segment.chunks[at:])
            segment.chunks.append(chunk)
        elif segment.chunks:
            yield segment
            segment = Segment("comma" if joiner == "dash" else joiner, [])
        elif joiner != "dash":
            segment.joiner = min(joiner, segment.joiner or joiner, key=_JOINERS.index)
    if segment.chunks:
        yield segment
    elif segment.joiner in ("or", "but"):
        yield Segment("or", list(chunks[-1:]))


def _awaits_value(chunk: Chunk) -> bool:
    """As in "From: Peru"."""
    return is_marker(chunk.tags) and not chunk.senses


def _next_verb_at(segment: Segment, chunk: Chunk) -> int:
    """Where a second order begins with no comma before it, or 0."""
    before, is_replaced = segment.chunks, segment.joiner == "replacing"
    if "winning" in chunk.tags:
        return len(before)
    if not chunk.senses or not before or not (is_replaced or any(each.senses for each in before)):
        return 0
    at = len(before)
    while at and before[at - 1].tags & {"self", "filler", "only", "also", "now", "not"}:
        at -= 1
    last = before[at - 1]
    ends_in_value = last.names or last.number is not None or last.tags & {"army", "courtesy"}
    has_verb = is_replaced or any(each.senses - {"use", "send", "offer"} for each in before[:at])
    is_finite = "noun" not in chunk.tags or chunk.tags & {"first", "plain"}
    if "accept" in chunk.senses and any("ally" in each.senses for each in before):
        return 0  # "Aliança com Ana aceita".
    return at if ends_in_value and has_verb and is_finite else 0


class _Sorter:
    def __init__(self, sentence: Sentence, segment: Segment, seat: int | None) -> None:
        self.sentence, self.segment, self.seat = sentence, segment, seat
        self.roles: set[str] = set()
        self.marker = ""
        self.before = Chunk(0, 0, NO_TAGS)
        self.open: Part | None = None
        """The quantity that further words may add to: "all 5 of my new armies"."""
        self.follows = ""

    def sorted(self) -> Segment:
        segment, chunks = self.segment, self.segment.chunks
        for chunk in chunks:
            self._take(chunk, self.sentence.span(chunk.start, chunk.end))
            self.before = chunk
        last = self.before.tags
        is_own = last == own_markers(last) and not any(tag.startswith("field:") for tag in last)
        is_loose = len(chunks) > 1 and last & {"particle", "to"}
        if (last & MARKERS or is_own) and not is_loose:
            segment.unknown.append(self.marker)
        self._drop_marker()
        if not segment.verbs:
            for part in segment.parts:
                part.is_fronted = False
        if segment.chat and not segment.is_chat:
            segment.unknown += segment.chat
        return segment

    def _take(self, chunk: Chunk, text: str) -> None:
        tags, segment = chunk.tags, self.segment
        segment.tags |= {t for t in tags if t.startswith(("flag:", "nth:")) or t[-1] == "."}
        if all(tag[-1] == "." for tag in tags):
            segment.tags |= {"keyword", *(f"named:{tag[:-1]}" for tag in tags)}
        segment.tags |= tags & (BLOCKERS | _HARMLESS | UNITS)
        if self._is_stranded(tags):
            segment.unknown.append(self.marker)
        if chunk.names:
            self._name(chunk, text)
        elif "text" in tags:
            self._add(Part(text, is_text=True))
        elif tags == {"chat"} or tags == {"chat", "clitic"}:
            segment.chat.append(text)
            self.roles, self.open, self.follows = set(), None, ""
        elif chunk.number is not None or tags & UNITS:
            self._quantity(chunk, text)
            self.roles |= {"from"} if "at" in tags else set()
        elif chunk.senses and not ("label" in tags and segment.verbs):
            self._verb(chunk)
        elif "there" in tags:
            self.roles |= {"from"} if "away" in tags else set()
            self._add(Part(text, units=frozenset({"there"})))
        elif is_marker(tags):
            self._marker(tags, text)
        else:
            self._other(tags, text)

    def _is_stranded(self, tags: Tags) -> bool:
        """A preposition before "I" or a finite verb is another word, like the "num" for "não"."""
        is_finite = "first" in tags and not tags & {"noun", "plain"}
        is_open = self.roles & MARKERS and not self.before.tags & {"article", "particle", "clitic"}
        is_verbal = bool(tags & {"do"} or senses_in(tags)) and "noun" not in tags
        is_object = self.roles & {"as", "of"} and "orders" not in self.segment.tags
        is_object = is_object and not self.segment.verbs
        return bool(is_open and ("self" in tags or is_finite or (is_object and is_verbal)))

    def _other(self, tags: Tags, text: str) -> None:
        segment = self.segment
        if "owner" in tags and segment.parts and self.before.names:
            self._owner(segment.parts[-1])
        elif tags & {"turn", "orders", "now", "vague", "pronoun", "you", "keep"} or any(
            t[-1] == "." for t in tags
        ):
            self._drop_marker()
        elif not (tags & (BLOCKERS | _HARMLESS) or any(":" in tag for tag in tags)):
            segment.unknown.append(text)
            self.roles, self.open, self.follows = set(), None, ""

    def _owner(self, part: Part) -> None:
        """ "Cigano's Colombia" passes its marker on, and "Harlow's side" keeps it."""
        if part.is_player:
            self.roles, part.roles = set(part.roles - BARE), frozenset({"of"})
        elif part.roles == {"with"}:
            self.roles, part.roles = {"with"}, frozenset({"from"})

    def _marker(self, tags: Tags, text: str) -> None:
        general = tags & MARKERS | (BARE if "article" in tags else NO_TAGS)
        if general and "article" in tags and self.roles & MARKERS:
            return  # The "a" of "para a China".
        if "of" in general and self.roles & MARKERS:
            return  # The "de" of "para el territorio de China".
        if general:
            self.roles = {role for role in self.roles if role not in MARKERS | BARE}
        self.roles |= general | tags & _STRICT | own_markers(tags)
        self.marker = text

    def _drop_marker(self) -> None:
        if "without" in self.roles:
            self.segment.tags.add("not")
        elif self.roles & _STRICT:
            self.segment.unknown.append(self.marker)
        self.segment.tags |= {role for role in self.roles if role.startswith("field:")}
        self.roles = set()

    def _verb(self, chunk: Chunk) -> None:
        before, segment = self.before.tags, self.segment
        is_noun = "noun" in chunk.tags and (
            bool(before & {"article", "mine", "in", "of", "from", "last"})
            or not chunk.tags & {"first", "plain", "third"}
        )
        if "clitic" in chunk.tags or "clitic" in before:
            segment.tags.add("clitic")
        segment.verbs.append(Verb(chunk.tags, chunk.senses, is_noun, frozenset(self.roles)))
        self._drop_marker()
        self.open, self.follows = None, "noun" if "noun" in chunk.tags else ""

    def _name(self, chunk: Chunk, text: str) -> None:
        part = Part(text, names=chunk.names, is_mended=chunk.is_mended, is_short=chunk.is_short)
        segment = self.segment
        if part.is_player and list(part.names[PLAYER]) == [self.seat] and not segment.verbs:
            segment.tags.add("self")
            self.roles = set()
        elif part.is_player and "courtesy" in self.before.tags:
            segment.addressed.append(part)
            segment.tags |= set() if "polite" in self.before.tags else {"greets"}
        else:
            limit = self.open and self.open.roles & {"until", "leaving"}
            is_target = "to" in self.roles and self._has_only_source(part)
            if limit and TERRITORY in part.names and self.roles & {"in", "of"} and not is_target:
                self.roles = {"from", "again"}
            self._add(part)

    def _has_only_source(self, part: Part) -> bool:
        places = [each for each in self.segment.parts if TERRITORY in each.names]
        is_source = len(places) == 1 and bool(places[0].roles & {"from", "of"})
        return is_source and places[0].names != part.names

    def _owns_armies(self, chunk: Chunk) -> bool:
        """Makes a source of the place in "4 of my India troops" or "all of India's armies"."""
        parts = self.segment.parts
        is_next = self.before.names or "owner" in self.before.tags
        if chunk.tags & UNITS != {"army"} or chunk.number is not None or not is_next or not parts:
            return False
        if TERRITORY not in parts[-1].names or not parts[-1].roles & {"of", "from"}:
            return False
        parts[-1].roles |= {"from"}
        return any(each.is_quantity for each in parts)

    def _quantity(self, chunk: Chunk, text: str) -> None:
        units, part = chunk.tags & UNITS, self.open
        if self._owns_armies(chunk):
            return
        is_clash = part and chunk.number is not None and part.number is not None
        is_share = "of" in self.roles and not self.roles & _STRICT
        if part and is_clash and is_share and (chunk.number or 0) > (part.number or 0):
            self.roles = set()  # The 9 of "5 of my 9 armies".
            return
        is_linked = not self.roles or ("of" in self.roles and chunk.number is None)
        if part and is_linked and not is_clash:
            part.units |= units
            part.number = part.number if chunk.number is None else chunk.number
            part.text, self.roles = f"{part.text} {text}", set()
        elif chunk.number is None and units <= {"card", "point"}:
            if "without" in self.roles or "point" in units:
                self._drop_marker()
            return
        else:
            self._add(part := Part(text, number=chunk.number, units=units))
        self.open = part
        is_count = part.number is not None and part.units <= {"card", "times"}
        self.follows = "number" if is_count else "quantity"

    def _add(self, part: Part) -> None:
        roles = frozenset(self.roles)
        if "without" in roles:
            self.segment.tags.add("not")
        part.roles = roles if roles & (MARKERS | _STRICT) else roles | BARE
        part.follows = self.follows
        part.is_fronted = not self.segment.verbs
        self.segment.parts.append(part)
        self.roles, self.open, self.follows = set(), None, ""
