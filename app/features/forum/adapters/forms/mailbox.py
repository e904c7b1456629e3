"""Presents single private messages as conversations.

A conversation's id is the ids of those in it, without the bot, joined by commas. So a member has
one conversation, and a message with other recipients belongs to a group's.
"""

from abc import abstractmethod
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cached_property

from app.engine import Json
from app.features.forum.adapters import base
from app.features.forum.adapters.base import ForumError, ForumMessage, User, parse_time
from app.features.forum.adapters.forms.browser import Browser
from app.features.forum.adapters.forms.listings import Entry, Listing, Source, Span
from app.features.forum.markup import from_bbcode
from app.i18n import msg

SUBJECT_MARK = "Warpost"
"""It is in the subject of every message of the bot, so that no other sent message is deleted."""
_MOST_NOTES, _MOST_DELETED = 2000, 40
_CROWDED, NEARLY_FULL = 0.6, 0.9
_TIDY_EVERY = timedelta(minutes=10)


class Mailbox(Browser):
    keeps_messages = True

    @abstractmethod
    def folder_page(self, older: str | None, *, sent: bool) -> Listing:
        """Return the page that `Listing.older` named, or else the newest. Newest message first."""

    @abstractmethod
    def message_source(self, message_id: str, *, sent: bool) -> Source: ...

    def delete_messages(self, ids: list[str], *, sent: bool) -> None:
        """Delete them for good. Needed only if `Listing.fullness` is set."""
        raise NotImplementedError

    fullness = 0.0
    _received: tuple[datetime, dict[str, list[ForumMessage]]] | None = None

    @cached_property
    def _inbox(self) -> Json:
        return self.memory.notes(self.login.base, self.bot.id, "inbox")

    def conversations(self, since: datetime) -> list[str]:
        return list(self.received(since))

    def open(self, user: User) -> str:
        return base.identifier(user.id)

    def participants(self, conversation: str) -> set[str]:
        return {self.bot.id, *conversation.split(",")}

    def received(self, since: datetime) -> dict[str, list[ForumMessage]]:
        """Return the messages since then, by conversation. A connection reads the inbox once."""
        if self._received is None or since < self._received[0]:
            found: dict[str, list[ForumMessage]] = {}
            for entry in self._list_inbox(since):
                message, others = self._message(entry)
                people = sorted({entry.user.id, *others} - {self.bot.id}, key=int)
                if entry.user.id != self.bot.id:
                    found.setdefault(",".join(people), []).insert(0, message)
            self._received = since, found
        return self._received[1]

    def has_sent(self, user_id: str, reference: str, since: datetime) -> bool:
        for entry, _ in self._entries(sent=True):
            if entry.sent and entry.sent.latest < since:
                break
            if entry.user.id == user_id:
                source = self.message_source(entry.id, sent=True)
                if reference in from_bbcode(source.text):
                    return True
                if source.at and source.at < since:
                    break
        return False

    def _entries(self, *, sent: bool) -> Iterator[tuple[Entry, datetime]]:
        older = None
        for _ in range(base.MOST_PAGES):
            listing = self.folder_page(older, sent=sent)
            if not sent:
                self.fullness, self._listed_at = listing.fullness, listing.at
            yield from ((entry, listing.at) for entry in listing.entries)
            if (older := listing.older) is None:
                return
        raise ForumError(msg("The thread has too many new posts to read."))

    def _list_inbox(self, since: datetime) -> Iterator[Entry]:
        """Yield the messages, newest first, up to one that is known to be older than `since`.

        A message that the last complete read did not list has come since then. That dates it
        where the forum prints only the minute, or a time that cannot be read.
        """
        notes, last = self._inbox.setdefault("messages", {}), self._inbox.get("last")
        newest, began = last["id"] if last else 0, None
        for entry, now in self._entries(sent=False):
            newest, began = max(newest, int(entry.id)), began or now
            is_new = last is not None and int(entry.id) > last["id"]
            if entry.id not in notes:
                span = Span(parse_time(last["at"] if last and is_new else 0), now)
                span = span.narrowed(entry.sent)
                notes[entry.id] = {"at": span.latest.timestamp()}
                notes[entry.id]["earliest"] = span.earliest.timestamp()
            note = notes[entry.id]
            if parse_time(note["at"]) >= since:
                self._fetch_source(entry)
            if not note["earliest"]:
                # Nothing dates it, and it was there before the bot first looked.
                note["at"] = 0
            if parse_time(note["at"]) < since:
                break
            yield entry
        self._inbox["last"] = {"id": newest, "at": (began or self._listed_at).timestamp()}
        for message_id in sorted(notes, key=int)[:-_MOST_NOTES]:
            del notes[message_id]

    def _fetch_source(self, entry: Entry) -> str:
        note = self._inbox["messages"][entry.id]
        key = (self.login.base, self.bot.id, "message", entry.id)
        if (text := self.memory.recall(key)) is None or "others" not in note:
            source = self.message_source(entry.id, sent=False)
            note["others"] = sorted(source.others)
            if source.at:
                note["at"] = note["earliest"] = source.at.timestamp()
            self.memory.keep(key, text := source.text)
        return text

    def _message(self, entry: Entry) -> tuple[ForumMessage, list[str]]:
        text, note = self._fetch_source(entry), self._inbox["messages"][entry.id]
        at, earliest = parse_time(note["at"]), parse_time(note["earliest"])
        message = ForumMessage(entry.id, entry.user, from_bbcode(text), at, None, text, earliest)
        return message, note["others"]

    def make_room(self, handled_until: datetime) -> bool:
        """Delete messages that are a day old or, when the mailbox is nearly full, an hour."""
        tried_at = parse_time(self._inbox.get("tidied"))
        if self.fullness < _CROWDED or abs(self.now - tried_at) < _TIDY_EVERY:
            return True
        self._inbox["tidied"] = self.now.timestamp()
        age = timedelta(hours=1 if self.fullness >= NEARLY_FULL else 24)
        before, notes = min(handled_until, self.now - age), self._inbox["messages"]
        read = [
            entry.id
            for entry, _ in self._entries(sent=False)
            if "others" in (note := notes.get(entry.id, {})) and note["at"]
            if parse_time(note["at"]) < before
        ]
        # A sent message whose time cannot be read is old enough if a later one was received.
        written = [
            entry.id
            for entry, _ in self._entries(sent=True)
            if SUBJECT_MARK in entry.subject
            if (entry.sent.latest < before if entry.sent else read and int(entry.id) < int(read[0]))
        ]
        for ids, sent in ((written, True), (read, False)):
            if ids:
                self.delete_messages(ids[-_MOST_DELETED:], sent=sent)
        if read or written or self.fullness < NEARLY_FULL:
            return True
        if self.now - parse_time(self._inbox.get("warned")) < timedelta(days=1):
            return True
        self._inbox["warned"] = self.now.timestamp()
        return False
