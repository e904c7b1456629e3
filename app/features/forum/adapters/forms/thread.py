"""Reads a thread. A post's source is fetched once, and again only when the post looks different.

The notes hold each post's fingerprint, and the digest and times of each of its parts. A forum
that merges a member's posts makes several parts of one, and each part is a message of its own.
"""

import re
from abc import abstractmethod
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cached_property
from hashlib import sha256
from typing import ClassVar

from app.engine import Json
from app.features.forum.adapters.base import ForumMessage, parse_time
from app.features.forum.adapters.forms.browser import Browser
from app.features.forum.adapters.forms.listings import Entry, Listing, Source, Span
from app.features.forum.markup import from_bbcode

_MOST_NOTES = 2000
_QUOTE_TAG = re.compile(r"\[(/)?quote(?=[\]= ])", re.IGNORECASE)


class ThreadReader(Browser):
    merge_separator: ClassVar[str | None] = None
    """What the forum puts between the posts that it merges."""
    merges_within: ClassVar[timedelta] = timedelta(0)

    @abstractmethod
    def thread_page(self, older: str | None) -> Listing:
        """Return the page that `Listing.older` named, or else the last. Oldest post first."""

    @abstractmethod
    def post_source(self, post_id: str) -> Source: ...

    @cached_property
    def _thread(self) -> Json:
        return self.memory.notes(self.login.base, self.bot.id, "thread", self.login.thread)

    @property
    def own_post(self) -> str | None:
        """The id of the bot's latest post that a read has met."""
        return self._thread.get("own")

    def thread_pages(self, since: datetime, *, only_own: bool) -> Iterator[list[ForumMessage]]:
        """Yield the pages, newest first, up to one with a post from before `since`."""
        older, is_past, notes = None, False, self._thread.setdefault("posts", {})
        followed_at = None
        while not is_past:
            listing, messages = self.thread_page(older), []
            for entry in reversed(listing.entries):
                is_own = entry.user.id == self.bot.id
                if is_own:
                    self._thread["own"] = max(entry.id, self.own_post or "0", key=int)
                if (is_own or not only_own) and (entry.id in notes or not is_past):
                    messages += self._messages(entry, listing.at, since, followed_at)
                if entry.id in notes:
                    followed_at = parse_time(notes[entry.id]["at"])
                    is_past |= followed_at < since
            yield messages
            if (older := listing.older) is None:
                break
        for post_id in sorted(notes, key=int)[:-_MOST_NOTES]:
            del notes[post_id]

    def split(self, text: str) -> list[str]:
        """Separate merged posts. A separator inside a quote is the quoted post's."""
        if not (separator := self.merge_separator):
            return [text]
        opened: list[int] = []
        quotes: list[tuple[int, int]] = []
        for tag in _QUOTE_TAG.finditer(text):
            if not tag[1]:
                opened.append(tag.start())
            elif opened:
                start = opened.pop()
                while quotes and quotes[-1][0] > start:
                    quotes.pop()
                quotes.append((start, tag.start()))
        parts, start = [], 0
        for found in re.finditer(re.escape(separator), text):
            if not any(first < found.start() < last for first, last in quotes):
                parts.append(text[start : found.start()])
                start = found.end()
        return [*parts, text[start:]]

    def _messages(
        self, entry: Entry, now: datetime, since: datetime, followed_at: datetime | None
    ) -> list[ForumMessage]:
        notes = self._thread["posts"]
        note = notes.get(entry.id)
        key = (self.login.base, self.bot.id, "post", entry.id, entry.fingerprint)
        text = None
        if note and note["fingerprint"] == entry.fingerprint:
            note["seen"], text = now.timestamp(), self.memory.recall(key)
            latest = max(max(part["at"], part.get("edited", 0)) for part in note["parts"])
            if text is None and parse_time(latest) < since:
                return []
        if note is None or text is None:
            source = self.post_source(entry.id)
            note = notes[entry.id] = self._note(entry, source, note, now, followed_at)
            self.memory.keep(key, text := source.text)
        return [
            ForumMessage(
                f"{entry.id}.{place + 1}" if place else entry.id,
                entry.user,
                from_bbcode(own),
                parse_time(part["at"]),
                parse_time(part["edited"]) if "edited" in part else None,
                own,
                parse_time(part["earliest"]) if "earliest" in part else None,
            )
            for place, (own, part) in enumerate(zip(self.split(text), note["parts"], strict=False))
        ]

    def _note(
        self,
        entry: Entry,
        source: Source,
        old: Json | None,
        now: datetime,
        followed_at: datetime | None,
    ) -> Json:
        """Date each change. One that the forum does not date counts from when it was noticed."""
        if source.at is None:
            raise ValueError("a post has no time")
        at, texts = source.at.timestamp(), self.split(source.text)
        mark = Span(source.edited_at, source.edited_at) if source.edited_at else entry.edited
        unseen = Span(parse_time(old["seen"] if old else at), max(now, source.at))
        change = unseen.narrowed(mark)
        # Only the thread's last post takes a merge, so it came before the post that follows.
        merge = change.narrowed(Span(source.at, followed_at or now))
        added = {"at": merge.latest.timestamp(), "earliest": merge.earliest.timestamp()}
        edited = {"edited": change.latest.timestamp()}
        parts = []
        for place, text in enumerate(texts):
            digest = sha256(text.strip().encode()).hexdigest()[:16]
            if old and place < len(old["parts"]):
                part = old["parts"][place]
                part = part if part["digest"] == digest else part | edited
            elif old or (place and entry.is_edited):
                part = added
            else:
                # A merge marks the post as edited, though the first part has not changed.
                is_merge = len(texts) > 1 and change.earliest <= source.at + self.merges_within
                is_edited = (entry.is_edited or source.edited_at) and not is_merge
                part = {"at": at} | (edited if is_edited else {})
            parts.append(part | {"digest": digest})
        return {"fingerprint": entry.fingerprint, "at": at, "seen": now.timestamp(), "parts": parts}
