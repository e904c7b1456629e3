"""Parses the orders and commands in a post. docs/forums.md gives the syntax."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cache, partial

from app.engine import Action, Lexicon
from app.i18n import N_, fold, msg
from app.orders import Entry, Reading, Said, Status, read_message
from app.orders.prose.statements import speaks_of_orders
from app.orders.syntax import Word, first_word, syntaxes_of, words
from app.orders.text import LONGEST_LINE, limit_orders
from app.orders.tokens import sentences
from app.server.play import LoadedGame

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
_PHASE = re.compile(r"(?:\s+[^\W\d]{1,12}){0,3}\s+\d{1,4}\W{0,5}$")
_SIGNATURE = re.compile(r"-{2,}|_{3,}|—+")
_LONGEST_MARKER = 80
_MOST_LINES = 1000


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
    """Whether the post has a marker. One without is chat, unless a line parses as an order."""

    def as_text(self, language: str) -> str:
        """Write a post that parses back to this one."""
        word = partial(first_word, language=language)
        lines = [word(ADD if self.adds else ORDERS) + ":", *self.lines, *[word(NONE)] * self.clears]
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


def parse_ask(
    text: str, kinds: tuple[type[Action], ...], *, private: bool = False, noisy: bool = False
) -> Ask | None:
    """A `private` message needs no marker. `noisy` text includes parts of the forum's page."""
    lines = [line.strip() for line in text.strip().split("\n", _MOST_LINES)]
    marks = (place for place, line in enumerate(lines) if _marker(line))
    start = next(marks, None)
    ask = Ask()
    first, _, rest = lines[0].partition(" ")
    if is_word(first, ADD) and start != 0 and _starts_an_order(rest, kinds):
        ask.adds, lines[0], start = True, rest, 0
    elif start is None and not (private or any(_lone_words(lines, noisy))):
        return None
    elif start is None and not private:
        lines = list(_lone_words(lines, noisy))
    _collect(ask, lines[start or 0 :], kinds, noisy)
    return None if replace(ask, marked=False, adds=False, game=None) == Ask() else ask


def _lone_words(lines: list[str], noisy: bool) -> list[str]:
    candidates = lines if noisy or len(lines) == 1 else []
    return [c for c in candidates if any(is_word(c, w) for w in (READY, NOT_READY, STATUS))]


def _marker(line: str) -> tuple[str, int | None, str] | None:
    """Return the marker that begins the line, the game that it names, and the rest of the line."""
    head, _, rest = line.replace("：", ":").partition(":")
    if len(head) > _LONGEST_MARKER:
        return None
    game = _GAME.search(head)
    head = _GAME.sub("", head).rstrip()
    phase = _PHASE.search(head)
    # In "Orders for day 3", the marker may end before any of the last words.
    cuts = [found.start() for found in re.finditer(r"\s", head)] if phase else []
    for cut in (len(head), *(cut for cut in reversed(cuts) if phase and cut >= phase.start())):
        for source in (STANDING, ADD, ORDERS):
            if is_word(head[:cut], source) and (source != ADD or cut == len(head)):
                return source, int(game[1]) if game else None, rest.strip(" *_")
    return None


def _collect(ask: Ask, lines: list[str], kinds: tuple[type[Action], ...], noisy: bool) -> None:
    section, is_loose, has_begun = ask.lines, noisy, False
    for line in lines:
        if marker := _marker(line):
            # Without a colon, "Orders are due at 9" looks like "Orders for day 9".
            ask.marked |= ":" in line.replace("：", ":") or not _PHASE.search(line)
            source, game, line = marker
            section = ask.standing if source == STANDING else ask.lines
            ask.adds |= source == ADD and not ask.lines
            ask.game, is_loose, has_begun = ask.game or game, noisy, False
        if _SIGNATURE.fullmatch(line) and has_begun:
            return
        if not fold(line):
            is_loose |= has_begun
            continue
        has_begun = True
        line = _without_words(ask, line, is_standing=section is ask.standing)
        is_heading = line.endswith(":") and not noisy
        if line and (not is_loose or is_heading or _may_be_an_order(line, kinds, noisy)):
            section.append(line)
            is_loose &= not is_heading


def _without_words(ask: Ask, line: str, *, is_standing: bool) -> str:
    """Record the line's `ready`, `none` and `status` in `ask`, and return the rest."""
    kept = []
    for piece in line.split(";"):
        if is_word(piece, READY) or is_word(piece, NOT_READY):
            ask.ready = is_word(piece, READY)
        elif is_word(piece, STATUS):
            ask.wants_status = True
        elif is_word(piece, NONE):
            ask.clears |= not is_standing
            ask.clears_standing |= is_standing
        else:
            kept.append(piece)
    return ";".join(kept).strip()


def _may_be_an_order(line: str, kinds: tuple[type[Action], ...], noisy: bool) -> bool:
    return _starts_an_order(line, kinds) or speaks_of_orders(line[:LONGEST_LINE], kinds, noisy)


def _starts_an_order(line: str, kinds: tuple[type[Action], ...]) -> bool:
    """A misspelt verb counts too, so that its author gets an error."""
    first = next(sentences(line[:200]), None)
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


def parse_public(game: LoadedGame, lines: Sequence[str], lexicon: Lexicon) -> Reading:
    """Read the lines without any seat's offers, which could reveal its secrets."""
    return parse_lines(lines, lambda text: read_message(game.rules, text, lexicon))
