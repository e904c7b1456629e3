"""A walk over a sentence's chunks, for rules that settle a word's meaning by its neighbours."""

from collections.abc import Callable, Sequence, Set
from itertools import islice

from app.orders.prose.chunks import UNKNOWN, Chunk
from app.orders.prose.languages import NO_TAGS, Tags, gerund_endings
from app.orders.prose.words import Word

TERRITORY = "territory"
_REACH = 8


class Context:
    def __init__(self, chunks: list[Chunk], words: Sequence[Word], turn: int | None) -> None:
        """`turn` is the number of the present turn, if it is known."""
        self.chunks, self.words, self.turn = chunks, words, turn
        self.done: list[Chunk] = []
        self.at = 0
        self.rank = 0
        """How far "first…, second…" has counted."""

    def settled(self, rules: Sequence[tuple[str, "Rule"]]) -> list[Chunk]:
        """Each rule runs on the chunks that have its tag. Those under "" run on all."""
        while self.at < len(self.chunks):
            chunk = self.chunks[self.at]
            self.at += 1
            for tag, rule in rules:
                if not tag or tag in chunk.tags:
                    rule(self, chunk)
            self.done.append(chunk)
        return self.done

    @property
    def before(self) -> Chunk:
        return self.done[-1] if self.done else Chunk(0, 0, NO_TAGS)

    @property
    def rest(self) -> list[Chunk]:
        return self.chunks[self.at :]

    @property
    def opens_segment(self) -> bool:
        """Whether only courtesies stand between this chunk and the last pause."""
        for chunk in reversed(self.done):
            if chunk.tags & {"comma", "colon", "dash", "and", "then"}:
                break
            if not chunk.tags & {"courtesy", "filler", "now", "turn"}:
                return False
        return True

    def ahead(self, skipped: Set[str] = NO_TAGS, wanted: Set[str] = NO_TAGS) -> tuple[int, Chunk]:
        """The next chunk that is wanted or not skipped, and its place."""
        for at in range(self.at, min(self.at + _REACH, len(self.chunks))):
            chunk = self.chunks[at]
            if chunk.tags & wanted or not chunk.tags & skipped:
                return at, chunk
        return self.at, Chunk(0, 0, NO_TAGS)

    def next(self, *skipped: str) -> Chunk:
        return self.ahead(frozenset(skipped))[1]

    def has_said(self, *tags: str) -> bool:
        return any(not chunk.tags.isdisjoint(tags) for chunk in self.done)

    def follows(self, markers: Set[str]) -> bool:
        said = (each for each in reversed(self.done) if not each.tags <= {"article", "clitic"})
        return any(each.tags & markers for each in islice(said, 1))

    def is_gerund(self, chunk: Chunk) -> bool:
        return bool(chunk.end) and self.words[chunk.start].key.endswith(gerund_endings())


Rule = Callable[[Context, Chunk], None]


def tagged(*tags: str) -> Tags:
    return frozenset(tags)


def without(tags: Tags, gone: Set[str]) -> Tags:
    return tags - gone - {"verbal"} or UNKNOWN
