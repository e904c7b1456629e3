"""A post or private message as it was read from the forum."""

from dataclasses import dataclass, replace
from datetime import datetime
from hashlib import sha256

from app.features.forum.adapters.base import ForumMessage
from app.features.forum.client import CLOCK_SLACK
from app.features.forum.commands import Ask, parse_post
from app.features.forum.models import THREAD, ProcessedPost
from app.server.play import LoadedGame

_DIGEST_PREFIX = "2:"
DELETED = _DIGEST_PREFIX + "deleted"


@dataclass(frozen=True, slots=True)
class Incoming:
    place: str
    message: ForumMessage
    ask: Ask | None
    read_at: datetime

    @property
    def digest(self) -> str:
        ask = self.ask or Ask()
        return _DIGEST_PREFIX + _hash(repr((self.ask, ask.headings, ask.replaces)))

    def differs_from(self, record: ProcessedPost) -> bool:
        if record.digest.startswith(_DIGEST_PREFIX):
            return record.digest != self.digest
        # Version 1 parsed some posts in another way, so a new digest alone shows no edit.
        edited_at = self.message.edited_at
        is_edited = edited_at is not None and edited_at > record.read_at - CLOCK_SLACK
        return is_edited and record.digest != _hash(repr(self.ask))

    def with_text(self, game: LoadedGame, text: str) -> "Incoming":
        if text == self.message.text:
            return self
        ask = parse_post(text, game.rules.actions, private=self.place != THREAD)
        return replace(self, message=replace(self.message, text=text), ask=ask)


def _hash(text: str) -> str:
    return sha256(text.encode()).hexdigest()
