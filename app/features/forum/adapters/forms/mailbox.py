"""Presents single private messages as conversations.

A conversation's id is the ids of those in it, without the bot, joined by commas. So a member has
one conversation, and a message with other recipients belongs to a group's.
"""

from abc import abstractmethod
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cached_property
from typing import ClassVar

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
_DATED_EVERY = 10
_TIDY_EVERY = timedelta(minutes=10)


class Mailbox(Browser):
    keeps_messages = True
    sent_folders: ClassVar[tuple[str | None, ...]] = (None,)
    """What `folder_page` takes for the first page of each folder of sent messages."""
    deletes_sent: ClassVar[bool] = True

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
        return any(self._is_in(each, user_id, reference, since) for each in self.sent_folders)

    def _is_in(self, folder: str | None, user_id: str, reference: str, since: datetime) -> bool:
        for count, (entry, _) in enumerate(self._entries(folder, sent=True), 1):
            if entry.sent and entry.sent.latest < since:
                break
            # Where the list has no times, a message to somebody else can show where to stop.
            if entry.user.id == user_id or not (entry.sent or count % _DATED_EVERY):
                source = self.message_source(entry.id, sent=True)
                if entry.user.id == user_id and reference in from_bbcode(source.text):
                    return True
                if source.at and source.at < since:
                    break
        return False

    def _entries(self, older: str | None = None, *, sent: bool) -> Iterator[tuple[Entry, datetime]]:
        for _ in range(base.MOST_PAGES):
            listing = self.folder_page(older, sent=sent)
            if not sent:
                self.fullness, self._listed_at = listing.fullness, listing.at
                self.is_holding_back = listing.holds_back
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
                if is_new and self._inbox.get("held"):
                    # It may have been held back for long, and every game must still get it.
                    notes[entry.id]["released"] = now.timestamp()
            note = notes[entry.id]
            if parse_time(note["at"]) >= since:
                self._fetch_source(entry)
            if not note["earliest"]:
                # Nothing dates it, and it was there before the bot first looked.
                note["at"] = 0
            if parse_time(max(note["at"], note.get("released", 0))) < since:
                break
            yield entry
        self._inbox["held"] = self.is_holding_back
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
            if source.edited_at:
                note.setdefault("edited", source.edited_at.timestamp())
            self.memory.keep(key, text := source.text)
        return text

    def _message(self, entry: Entry) -> tuple[ForumMessage, list[str]]:
        text, note = self._fetch_source(entry), self._inbox["messages"][entry.id]
        at, earliest = parse_time(note["at"]), parse_time(note["earliest"])
        edited = parse_time(note["edited"]) if "edited" in note else None
        message = ForumMessage(entry.id, entry.user, from_bbcode(text), at, edited, text, earliest)
        return message, note["others"]

    def make_room(self, handled_until: datetime) -> bool:
        """Delete messages that are a day old, or younger ones the fuller the mailbox is.

        If it holds others back, delete all that have been handled.
        """
        tried_at = parse_time(self._inbox.get("tidied"))
        is_due = self.is_holding_back or abs(self.now - tried_at) >= _TIDY_EVERY
        if self.fullness < _CROWDED or not is_due:
            return True
        self._inbox["tidied"] = self.now.timestamp()
        minutes = 15 if self.fullness >= 1 else 60 if self.fullness >= NEARLY_FULL else 24 * 60
        age = timedelta(minutes=0 if self.is_holding_back else minutes)
        before, notes = min(handled_until, self.now - age), self._inbox["messages"]
        read = [
            entry.id
            for entry, _ in self._entries(sent=False)
            if "others" in (note := notes.get(entry.id, {})) and note["at"]
            if parse_time(max(note["at"], note.get("released", 0))) < before
        ]
        # A sent message whose time cannot be read is old enough if a later one was received.
        written = [
            entry.id
            for entry, _ in (self._entries(sent=True) if self.deletes_sent else ())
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
