"""Parses the orders and commands in a post. docs/forums.md gives the syntax."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache, partial

from app.engine import PUBLIC, Action, Json, Refused
from app.features.forum.headings import is_heading
from app.features.forum.markup import without_emoji
from app.features.forum.openings import split_opening
from app.i18n import N_, fold, msg
from app.orders import Entry, Reading, Said, Status
from app.orders.prose.statements import speaks_of_orders
from app.orders.syntax import Word, first_word, syntaxes_of, words
from app.orders.text import LONGEST_LINE, limit_orders
from app.orders.tokens import sentences, unnumbered
from app.server.play import LoadedGame
from app.server.play.player_orders import read_plain

# Translators: what a player types above the orders in a forum post, divided by |.
ORDERS = N_("Orders|order|my orders")
# Translators: what a player types above standing orders in a forum post, divided by |.
STANDING = N_("Standing orders|standing order|my standing orders")
# Translators: what a player types above orders that join the earlier ones, divided by |.
ADD = N_("Add|add orders|more orders")
# Translators: what a player posts when their orders are final, divided by |.
READY = N_("ready|I am ready|I'm ready")
# Translators: what a player posts to take back "ready", divided by |.
NOT_READY = N_("not ready|unready")
# Translators: what a player types to give no orders, divided by |.
NONE = N_("none|no orders|nothing")
# Translators: what a forum member posts to take a seat, divided by |.
JOIN = N_("join|in|I'm in|count me in")
# Translators: what a player sends to be told their orders and secrets again, divided by |.
STATUS = N_("status|help")

CODE = re.compile(r"WP-[A-Z2-9]{8}", re.IGNORECASE)
_GAME = re.compile(r"#(\d{1,9})\b")
_NUMBERED = re.compile(r"(?:\s+[^\W\d]{1,12}){0,3}\s+\d{1,4}\W{0,5}")
_MENTION = re.compile(r"^(?:\s*@\S+)+")
_GAP = re.compile(r"(?<=[^\w\s])\s*(?=\w)|\s+")
_LAST_WORDS = re.compile(r"[.,!]\s+([^.,!]+[.!]*\s*)$")
_MARKS = " *_()[]-–—,."
_SIGNATURE = re.compile(r"-{2,}|_{3,}|—+")
_LONGEST_MARKER = 80
_MOST_MARKER_WORDS = 10
_MOST_LINES = 1000


@dataclass(slots=True)
class Section:
    """The lines under one marker."""

    marker: str | None = None
    heading: str = ""
    """The marker as it was typed, if it names a phase."""
    lines: list[str] = field(default_factory=list)
    clears: bool = False


@dataclass(slots=True)
class Ask:
    """A parsed post. Stored digests hash its `repr`, so do not rename the class or its fields."""

    lines: list[str] = field(default_factory=list)
    standing: list[str] = field(default_factory=list)
    clears: bool = False
    clears_standing: bool = False
    adds: bool = False
    ready: bool | None = None
    wants_status: bool = False
    game: int | None = None
    """The number of the game that the marker names."""
    marked: bool = False
    """Whether the post has a marker."""
    sections: list[Section] = field(default_factory=list, repr=False, compare=False)

    @property
    def headings(self) -> list[str]:
        return [each.heading for each in self.sections if each.heading]

    @property
    def is_unmarked(self) -> bool:
        """Whether it has lines with no marker to say that they are orders."""
        return bool(self.lines) and not (self.marked or self.adds)

    @property
    def replaces(self) -> bool:
        """Whether its orders take the place of all earlier ones."""
        is_marked = any(each.marker == ORDERS for each in self.sections)
        return is_marked or (self.clears and not (self.adds or self.lines))

    @property
    def replaces_standing(self) -> bool:
        return any(each.marker == STANDING for each in self.sections)

    def with_sections(self, sections: Sequence[Section]) -> "Ask":
        """A later block replaces the earlier ones of its kind, unless it is empty or adds."""
        now: list[Section] = []
        later: list[Section] = []
        for section in sections:
            blocks = later if section.marker == STANDING else now
            if section.marker in (ORDERS, STANDING) and (section.lines or section.clears):
                blocks.clear()
            blocks.append(section)
        first = next((each for each in now if each.lines or each.marker == ADD), None)
        return replace(
            self,
            lines=[line for each in now for line in each.lines],
            standing=[line for each in later for line in each.lines],
            clears=any(each.clears for each in now),
            clears_standing=any(each.clears for each in later),
            adds=first is not None and first.marker == ADD,
            sections=list(sections),
        )

    @classmethod
    def of(cls, data: Json) -> "Ask":
        """The reverse of `dataclasses.asdict`."""
        return cls(**{**data, "sections": [Section(**each) for each in data["sections"]]})

    def as_text(self, language: str) -> str:
        """Write a post that parses back to the same orders, without its headings."""
        word = partial(first_word, language=language)
        marker = word(ORDERS if self.replaces else ADD)
        lines = [marker + ":", *self.lines, *[word(NONE)] * self.clears]
        if self.standing or self.clears_standing:
            lines += [word(STANDING) + ":", *self.standing, *[word(NONE)] * self.clears_standing]
        if self.ready is not None:
            lines.append(word(READY if self.ready else NOT_READY))
        return "\n".join(lines)


def is_word(line: str, source: str) -> bool:
    return len(line) <= _LONGEST_MARKER and "?" not in line and fold(line) in words(source)


def join_phrase(text: str) -> str | None:
    """If the first line asks for a seat, return its dice phrase, which may be empty."""
    word, _, phrase = text.strip().partition("\n")[0].partition(":")
    return phrase.strip() if is_word(word, JOIN) else None


def has_marker(text: str) -> bool:
    """True even if nothing follows it."""
    markers = (_marker(line) for line in _lines(text) if ":" in line)
    return any(each and each.source for each in markers)


def parse_ask(
    text: str, kinds: tuple[type[Action], ...], *, private: bool = False, noisy: bool = False
) -> Ask | None:
    """A `private` message needs no marker. `noisy` text includes parts of the forum's page."""
    word, text = split_opening(text.strip(), _is_readiness) or ("", text)
    lines = _lines(text)
    markers = [_marker(line) for line in lines]
    start = next((at for at, each in enumerate(markers) if each and each.source), None)
    first, _, rest = lines[0].partition(" ")
    if is_word(first, ADD) and start != 0 and _starts_an_order(rest, kinds):
        markers[0], start = _Marker(ADD, rest, is_sure=False), 0
    elif start is None and not private:
        if word and not noisy and any(_may_be_an_order(each, kinds, False) for each in lines):
            # Its author is asked about the orders, and must not be ready without them.
            return None
        lines = _lone_words(lines, noisy)
        markers = [None] * len(lines)
    elif private and start and _has_orders_above(lines, markers, start, kinds):
        start = 0
    elif start and (above := markers[start - 1]) and not above.rest:
        start -= 1
    ask = _collect(list(zip(lines, markers, strict=True))[start or 0 :], kinds, noisy)
    if word and ask.ready is None:
        ask.ready = is_word(word, READY)
    return None if replace(ask, marked=False, adds=False, game=None) == Ask() else ask


def parse_post(text: str, kinds: tuple[type[Action], ...], *, private: bool) -> Ask | None:
    """Like `parse_ask`, but keep the lines of a thread post that has no marker."""
    if (ask := parse_ask(text, kinds, private=private)) or private:
        return ask
    ask = parse_ask(text, kinds, private=True)
    return replace(ask, clears=False, wants_status=False) if ask and ask.lines else None


def _is_readiness(text: str) -> bool:
    return is_word(text, READY) or is_word(text, NOT_READY)


def _lines(text: str) -> list[str]:
    """If talk stands before the first marker on its line, it becomes a line of its own."""
    lines = [_clean(line.strip()) for line in text.strip().split("\n", _MOST_LINES)]
    for number, line in enumerate(lines):
        if ":" in line and (marker := _marker(line)) and marker.source:
            break
        if at := _marker_start(line):
            lines[number : number + 1] = [line[:at].strip(), line[at:]]
            break
    return lines


def _marker_start(line: str) -> int | None:
    """A marker follows punctuation, a mention or an emoji. "My orders:" may follow any word."""
    head = line[:LONGEST_LINE]
    for gap in _GAP.finditer(head, 0, head.rfind(":")):
        before, after = head[: gap.start()], head[gap.end() :]
        name, _, rest = after.partition(":")
        marker = _marker(after) if len(name) <= _LONGEST_MARKER and before else None
        is_quoted = sum(map(before.count, '"“”«»')) % 2 or before[-1:] in "'’"
        if marker is None or marker.source is None or is_quoted:
            continue
        is_apart = not before[-1].isalnum() or before.split()[-1].startswith("@")
        is_own = " " in name.strip() and is_word(name, ORDERS) and not rest.rstrip().endswith("?")
        if is_apart or is_own:
            return gap.end()
    return None


def _has_orders_above(
    lines: list[str], markers: list["_Marker | None"], start: int, kinds: tuple[type[Action], ...]
) -> bool:
    """Only `Orders:` replaces what a private message has said before it."""
    first = markers[start]
    is_replaced = first is not None and first.source == ORDERS
    return not is_replaced and has_orders(lines[:start], kinds)


def _clean(line: str) -> str:
    """In "Orders:none:", what looks like an emoji begins with the marker's colon."""
    plain = without_emoji(line)
    return line if plain != line and _marker(line) and not _marker(plain) else plain


def _lone_words(lines: list[str], noisy: bool) -> list[str]:
    candidates = lines if noisy or sum(map(bool, lines)) == 1 else []
    return [c for c in candidates if any(is_word(c, w) for w in (READY, NOT_READY, STATUS))]


@dataclass(frozen=True, slots=True)
class _Marker:
    source: str | None
    """None for a line that names only a phase."""
    rest: str
    game: int | None = None
    heading: str = ""
    is_sure: bool = True


def _marker(line: str) -> _Marker | None:
    head, colon, rest = line.replace("：", ":").partition(":")
    if len(head) > _LONGEST_MARKER or "?" in head:
        return None
    game = _GAME.search(head)
    parts = _MENTION.sub("", _GAME.sub("", head)).split()
    if len(parts) > _MOST_MARKER_WORDS:
        return None
    found = partial(_Marker, rest=rest.strip(" *_"), game=int(game[1]) if game else None)
    # The phase may follow the marker, or go before it.
    cuts = [(parts[:at], parts[at:]) for at in range(len(parts), 0, -1)]
    cuts += [(parts[at:], parts[:at]) for at in range(1, len(parts))]
    for name, others in cuts:
        heading = " ".join(others)
        for source in (STANDING, ADD, ORDERS):
            if not is_word(" ".join(name), source):
                continue
            if not fold(heading) or is_heading(heading):
                return found(source, heading=" ".join(parts).strip(" *_") if fold(heading) else "")
            # Without a colon, it may be "Orders are due at 9".
            if colon and source != ADD and _NUMBERED.fullmatch(" " + heading):
                return found(source)
    heading = " ".join(parts).strip(_MARKS)
    return found(None, heading=heading) if is_heading(heading, is_alone=True) else None


def _collect(
    lines: Sequence[tuple[str, _Marker | None]], kinds: tuple[type[Action], ...], noisy: bool
) -> Ask:
    ask, sections, is_loose, has_begun = Ask(), [Section()], noisy, False
    is_ordered = is_under_marker = False
    for line, marker in lines:
        if marker:
            last, source = sections[-1], marker.source
            heading = marker.heading or ("" if last.lines or last.clears else last.heading)
            if source is None and not last.lines:
                source = last.marker
            sections.append(Section(source, heading))
            ask.marked |= marker.is_sure and source is not None
            line, ask.game, is_loose, has_begun = marker.rest, ask.game or marker.game, noisy, False
            is_under_marker = source is not None
        if _SIGNATURE.fullmatch(line) and has_begun:
            break
        if not fold(line):
            # With no marker, the orders may begin after any amount of talk.
            is_talk = len(sections) == 1 and not is_ordered
            is_loose |= has_begun and not is_talk
            is_under_marker &= not has_begun
            continue
        # What directly follows a marker is the author's, not the page's.
        is_kept, has_begun = not is_loose or (is_under_marker and not has_begun), True
        line = _without_words(ask, sections[-1], line)
        governs = line.endswith(":") and not noisy
        surely = noisy and not is_under_marker
        if line and (is_kept or governs or _may_be_an_order(line, kinds, surely)):
            sections[-1].lines.append(line)
            is_loose &= not governs
            is_ordered = is_ordered or has_orders([line], kinds)
    return ask.with_sections(sections)


def _without_words(ask: Ask, section: Section, line: str) -> str:
    """Record the line's `ready`, `none` and `status`, and return the rest."""
    kept = []
    for piece in line.split(";"):
        if not _is_readiness(piece):
            last = _LAST_WORDS.search(piece[-_LONGEST_MARKER:])
            if last and _is_readiness(last[1]):
                kept.append(piece[: -len(last[1])].rstrip(", "))
                piece = last[1]
        if _is_readiness(piece):
            ask.ready = is_word(piece, READY)
        elif is_word(piece, STATUS):
            ask.wants_status = True
        elif is_word(piece, NONE):
            section.clears = True
        else:
            kept.append(piece)
    return ";".join(kept).strip()


def has_orders(lines: Sequence[str], kinds: tuple[type[Action], ...]) -> bool:
    """A quick test, which needs no names."""
    return any(_may_be_an_order(line, kinds, True) for line in lines)


def _may_be_an_order(line: str, kinds: tuple[type[Action], ...], noisy: bool) -> bool:
    return _starts_an_order(line, kinds) or speaks_of_orders(
        unnumbered(line[:LONGEST_LINE]), kinds, noisy
    )


def _starts_an_order(line: str, kinds: tuple[type[Action], ...]) -> bool:
    """A misspelt verb counts too, so that its author gets an error."""
    first = next(sentences(unnumbered(line[:200])), None)
    key, *later = [token.key[:40] for token in first.tokens] if first else [""]
    verbs = _verbs(kinds)
    if len(key) <= 2:
        # "If" and "se" also begin ordinary sentences. In an order, a verb follows.
        return key in verbs and any(len(word) > 2 and word in verbs for word in later)
    return key in verbs or (len(key) > 3 and bool(get_close_matches(key, verbs, cutoff=0.8)))


@cache
def _verbs(kinds: tuple[type[Action], ...]) -> list[str]:
    firsts = (syntax.nodes[0] for syntax in syntaxes_of(kinds))
    return sorted({key for first in firsts if isinstance(first, Word) for key in first.keys})


def parse_lines(lines: Sequence[str], read: Callable[[str], Reading]) -> Reading:
    """Read the lines as one message. An overlong line does not reject the others."""
    limit_orders(len(lines))
    reading = read("\n".join(line if len(line) <= LONGEST_LINE else "" for line in lines))
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            entry = Entry(number, line[:40] + "…", reason=msg("This line is too long."))
            later = (at for at, each in enumerate(reading.entries) if each.line > number)
            reading.entries.insert(next(later, len(reading.entries)), entry)
            reading.said.append(Said(number, entry.text, Status.REFUSED, entry=entry))
    return reading


def parse_public(game: LoadedGame, lines: Sequence[str]) -> Reading:
    """Read the lines without any seat's offers, which could reveal its secrets."""
    return parse_lines(lines, lambda text: read_plain(game, text, PUBLIC))


def is_chat(game: LoadedGame, ask: Ask) -> bool:
    """Judge by public facts alone, where the reading must not depend on the seat."""
    if ask.marked or ask.ready is not None or ask.wants_status or ask.clears:
        return False
    try:
        said = parse_public(game, ask.lines).said
    except Refused:
        return True
    return not any(e.action or e.needs_position or e.status is Status.PASS for e in said)
