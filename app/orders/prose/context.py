"""Settles the chunks whose meaning depends on their neighbours."""

from collections.abc import Sequence, Set

from app.orders.prose.chunks import NUMBER, UNKNOWN, Chunk
from app.orders.prose.frames import MARKERS
from app.orders.prose.languages import NO_TAGS, Tags
from app.orders.prose.words import Word

TERRITORY = "territory"
_SLIGHT = frozenset({"filler", "only", "article", "mine", "more", "least"})
_BEFORE_A_LIMIT = (
    _SLIGHT | MARKERS | {"remain", "self", "state", "army", "if", "colon", "it", "until"}
)
_BEFORE_A_WIN = _SLIGHT | {"self", "it", "state", "remain"}
_COUNTED = frozenset({"army", "new", "die", "point"})


def settle(chunks: list[Chunk], words: Sequence[Word], turn: int | None) -> list[Chunk]:
    """`turn` is the number of the present turn, if it is known."""
    return _Context(chunks, words, turn).settled()


class _Context:
    def __init__(self, chunks: list[Chunk], words: Sequence[Word], turn: int | None) -> None:
        self.chunks, self.words, self.turn = chunks, words, turn
        self.done: list[Chunk] = []
        self.at = 0
        self.rank = 0
        """How far "first…, second…" has counted."""

    def settled(self) -> list[Chunk]:
        rules = {
            "if": self._win,
            "until": self._limit,
            "leaving": self._leaving,
            "turn": self._turn,
            "one": self._one,
            "some": self._some,
            "permit": self._permit,
            "pronoun": self._pronoun,
            "dash": self._link,
            "times": self._link,
            "name": self._hyphen,
        }
        while self.at < len(self.chunks):
            chunk = self.chunks[self.at]
            self.at += 1
            for tag, rule in rules.items():
                if tag in chunk.tags:
                    rule(chunk)
            self._ordinal(chunk)
            self._remainder(chunk)
            self.done.append(chunk)
        return self.done

    def _ahead(self, skipped: Set[str], wanted: Set[str] = NO_TAGS) -> tuple[int, Chunk]:
        """The next chunk that is wanted or not skipped, and its place."""
        for at in range(self.at, min(self.at + 8, len(self.chunks))):
            chunk = self.chunks[at]
            if chunk.tags & wanted or not chunk.tags & skipped:
                return at, chunk
        return self.at, Chunk(0, 0, NO_TAGS)

    def _win(self, chunk: Chunk) -> None:
        """ "If I take it" is the one condition that an attack can carry."""
        at, found = self._ahead(_BEFORE_A_WIN, {"won"})
        if "won" in found.tags and "other" not in found.tags:
            chunk.tags, chunk.end, self.at = frozenset({"winning"}), found.end, at + 1

    def _limit(self, chunk: Chunk) -> None:
        """ "Until I am down to 3" is one marker and a number."""
        at, found = self._ahead(_BEFORE_A_LIMIT, NUMBER)
        if found.number is not None:
            chunk.tags = frozenset({"until", *(tag for tag in chunk.tags if "." in tag)})
            self.at, found.tags = at, NUMBER
        else:
            chunk.tags = _without(chunk.tags, {tag for tag in chunk.tags if tag.endswith("until")})

    def _leaving(self, chunk: Chunk) -> None:
        at, found = self._ahead(_SLIGHT | {"for", "remain", "with"}, NUMBER)
        follows_all = any("all" in each.tags for each in self.done)
        if found.number is not None and (follows_all or "but" not in chunk.tags):
            is_least = any("least" in each.tags for each in self.chunks[self.at : at])
            chunk.tags = frozenset({"leaving", "until"} if is_least else {"leaving"})
            self.at, found.tags = at, NUMBER
        else:
            chunk.tags = _without(chunk.tags, {"leaving"})

    def _remainder(self, chunk: Chunk) -> None:
        """The "left" of "until 3 are left"."""
        recent = self.done[-5:]
        is_after_limit = any(each.tags & {"until", "leaving"} for each in recent)
        if chunk.tags & {"remain", "there"} and is_after_limit:
            chunk.tags = frozenset({"filler"})
        elif "remain" in chunk.tags:
            chunk.tags = _without(chunk.tags, {"remain"})

    def _turn(self, chunk: Chunk) -> None:
        """ "Turn 3" names this turn or another. In "this turn 3 armies…" it names none."""
        at, found = self._ahead(NO_TAGS)
        after = self.chunks[at + 1].tags if at + 1 < len(self.chunks) else NO_TAGS
        is_bare = "dated" in chunk.tags and not any("now" in each.tags for each in self.done[-1:])
        if is_bare and found.number is not None and not after & (_COUNTED | {"from"}):
            self.at, chunk.end = at + 1, found.end
            if self.turn not in (None, found.number):
                chunk.tags = frozenset({"later" if found.number > (self.turn or 0) else "past"})

    def _one(self, chunk: Chunk) -> None:
        """ "Un ejército" counts, and "un ataque" does not."""
        found = self._ahead({"filler", "only", "more"})[1]
        is_thing = found.names and TERRITORY not in found.names
        if found.tags & _COUNTED:
            chunk.tags, chunk.number = NUMBER, 1
        elif chunk.number is None or is_thing or found.tags & {"noun", "card", "label", "orders"}:
            chunk.tags, chunk.number = frozenset({"article"}), None

    def _some(self, chunk: Chunk) -> None:
        """ "Unas Trincheras" is one card, and "unas tropas" is no number."""
        names = self._ahead(NO_TAGS)[1].names
        chunk.tags = frozenset({"article" if "card" in names else "hedge"})

    def _permit(self, chunk: Chunk) -> None:
        """ "Pode colocar meus exércitos" asks the moderator to."""
        is_mine = any("mine" in each.tags or "cancel" in each.senses for each in self.chunks)
        is_first = all(each.tags & {"courtesy", "comma", "filler"} for each in self.done)
        chunk.tags = frozenset({"filler" if is_mine and is_first else "hedge"})

    def _pronoun(self, chunk: Chunk) -> None:
        if "from" in self._before().tags:
            chunk.tags = frozenset({"there"})

    def _ordinal(self, chunk: Chunk) -> None:
        """ "The second battle" is "battle 2"."""
        nth = next((tag for tag in chunk.tags if tag.startswith("nth:")), None)
        if nth is None:
            return
        at, found = self._ahead(NO_TAGS)
        if any(tag.startswith("field:") for tag in found.tags):
            self.done.append(found)
            self.at, chunk.tags, chunk.number = at + 1, NUMBER, int(nth[4:])
        elif found.tags & {"orders", "noun"} and self._before().tags & {"article", "mine"}:
            chunk.tags = frozenset({nth})
        elif int(nth[4:]) == self.rank + 1 or (not self.done and found.tags & {"comma", "colon"}):
            self.rank, chunk.tags = int(nth[4:]), frozenset({"filler"})
        else:
            chunk.tags = _without(chunk.tags, {nth}) if not self.rank else UNKNOWN

    def _before(self) -> Chunk:
        return self.done[-1] if self.done else Chunk(0, 0, NO_TAGS)

    def _link(self, chunk: Chunk) -> None:
        """ "Peru - Brasil" and "Peru x Brasil"."""
        if TERRITORY in self._before().names and TERRITORY in self._ahead(NO_TAGS)[1].names:
            chunk.tags = frozenset({"to" if "dash" in chunk.tags else "against"})

    def _hyphen(self, chunk: Chunk) -> None:
        is_pair = TERRITORY in chunk.names and TERRITORY in self._before().names
        if is_pair and self.words[chunk.start].hyphenated:
            self.done.append(Chunk(chunk.start, chunk.start + 1, frozenset({"to"})))


def _without(tags: Tags, gone: Set[str]) -> Tags:
    return tags - gone - {"verbal"} or UNKNOWN
