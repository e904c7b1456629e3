"""`FormForum`: posting, editing and the test, on top of the thread's reader and the mailbox."""

import re
from abc import abstractmethod
from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import cached_property
from itertools import islice
from typing import ClassVar

from app.engine import Json
from app.features.forum.adapters import base
from app.features.forum.adapters.base import Check, ForumError, ForumMessage, MustWait, Outgoing
from app.features.forum.adapters.forms.browser import unsure
from app.features.forum.adapters.forms.flood import Flood, FloodTimer
from app.features.forum.adapters.forms.mailbox import NEARLY_FULL, SUBJECT_MARK, Mailbox
from app.features.forum.adapters.forms.page import Form, Page
from app.features.forum.adapters.forms.thread import ThreadReader
from app.i18n import msg

_EVER = datetime.fromtimestamp(0, UTC)
_LONGEST_FLOOD_LIMIT = 900
_LONGEST_SLEEP = 5
"""A longer wait frees the connection, and is spent in the outbox."""
_NUMBER = re.compile(r"(?<![\w.,])\d+(?![.,]?\d)")
_REFERENCE_LINE = re.compile(r"WP\w{10}P\d+.*")


class FormForum(ThreadReader, Mailbox):
    """A forum without an API, on which the bot uses the same forms as a member."""

    needs_user = key_is_password = can_be_pasted = True
    # These forums keep an edited post's attachments, so the first post links to its map.
    sends_image_with_post, uploads_for_edits = True, False
    send_button: ClassVar[str]
    edit_button: ClassVar[str]
    longest_subject: ClassVar[int] = 80
    shares_flood_limit: ClassVar[bool] = False
    """Whether posts and private messages wait for each other."""
    least_interval: ClassVar[float] = 0
    """The seconds between posts from which not even a moderator is exempt."""

    @abstractmethod
    def reply_form(self) -> Form:
        """Like the other forms, it is ready to send but for its `message`."""

    @abstractmethod
    def edit_form(self, post_id: str) -> Form: ...

    @abstractmethod
    def message_form(self, user_id: str | None) -> Form:
        """It must keep a copy among the sent messages. The test asks for it without a recipient."""

    @abstractmethod
    def is_accepted(self, answer: Page) -> bool:
        """Whether this is the forum's answer to a form that it has carried out."""

    @abstractmethod
    def is_exempt(self) -> bool:
        """Whether flood limits spare the bot."""

    def own_checks(self) -> list[Check]:
        return []

    def flood(self, answer: Page, since_last: float | None) -> Flood | None:
        """Judge a refusal. `since_last` is None if the last post is known to be long enough ago."""
        wait = self.flood_wait(self.complaint(answer))
        return Flood(wait) if wait else None

    def flood_wait(self, complaint: str) -> float | None:
        """Return the seconds to wait if the refusal may be a flood limit's.

        In every language, such a complaint names one small number. A wrong guess costs one wait.
        """
        numbers = [int(each[:9]) for each in _NUMBER.findall(complaint)]
        return numbers[0] + 1 if len(numbers) == 1 and numbers[0] <= _LONGEST_FLOOD_LIMIT else None

    def pages(self, conversation: str | None) -> Iterator[list[ForumMessage]]:
        if conversation:
            return iter([self.received(_EVER).get(conversation, [])])
        return self.thread_pages(_EVER, only_own=False)

    def read(self, conversation: str | None, since: datetime) -> list[ForumMessage]:
        """Of a conversation, return only what the bot received."""
        if conversation:
            return self.received(since).get(conversation, [])
        pages = list(islice(self.thread_pages(since, only_own=False), base.MOST_PAGES + 1))
        if len(pages) > base.MOST_PAGES:
            raise ForumError(msg("The thread has too many new posts to read."))
        found = {post.id: post for page in pages for post in page}
        return sorted(found.values(), key=lambda post: post.position)

    def has_posted(
        self, bot: base.User, conversation: str | None, reference: str, since: datetime
    ) -> bool:
        if conversation:
            return self.has_sent(conversation, reference, since)
        return self._is_in_thread(reference, since, base.MOST_PAGES)

    def _is_in_thread(self, reference: str, since: datetime, most_pages: int) -> bool:
        pages = islice(self.thread_pages(since, only_own=True), most_pages)
        return any(reference in post.text for page in pages for post in page)

    def send(self, conversation: str | None, post: Outgoing) -> bool:
        left = self._timer(is_private=bool(conversation)).left(self.now.timestamp())
        if left > _LONGEST_SLEEP:
            raise MustWait(left)
        if conversation:
            subject = post.title if SUBJECT_MARK in post.title else f"{SUBJECT_MARK} {post.title}"
            form = self.message_form(base.identifier(conversation))
            self.write(form.fill({"subject": self.subject(subject)}), post, is_private=True)
            return True
        self.write(self.reply_form(), post)
        with unsure():
            return self._is_in_thread(post.reference, self.now - timedelta(minutes=5), 2)

    def subject(self, title: str) -> str:
        """Shorten a title in its middle, since it ends with the game's number."""
        most = self.longest_subject
        return title if len(title) <= most else f"{title[: most - 23]}...{title[-20:]}"

    def write(self, form: Form, post: Outgoing, *, is_private: bool = False) -> Page:
        """Send a new post or message, and return the forum's answer if it has accepted it."""
        timer = self._timer(is_private=is_private)
        if (left := timer.left(self._time_of(form.page))) > _LONGEST_SLEEP:
            raise MustWait(timer.left(self.now.timestamp()))
        if post.image:
            if not form.file_field:
                raise ForumError(msg("The bot may not attach files."), status=413)
            form.files[form.file_field] = (f"map-{post.reference}.png", post.image, "image/png")
        if left:
            self.sleep(left)
        answer = self.submit(form.fill({"message": post.text}), self.send_button)
        now = self._time_of(answer)
        if self.is_accepted(answer):
            timer.accept(now, self.least_interval)
            return answer
        complaint = self._complaint_in(answer)
        if timer.refuse(now, self.flood(answer, timer.untried_gap(now)), post.reference):
            raise MustWait(timer.left(self.now.timestamp()))
        # After a 413, the sender links to the map instead of attaching it.
        raise self.refusal(complaint, 413 if post.image else 403)

    def postpone_messages(self, seconds: float) -> MustWait:
        self._timer(is_private=True).hold(self.now.timestamp(), seconds)
        return MustWait(seconds)

    def _time_of(self, page: Page) -> float:
        """Return when the page came, by our clock."""
        return self.now.timestamp() + max(0.0, (page.at - (self.clock or page.at)).total_seconds())

    def _complaint_in(self, answer: Page) -> str:
        if form := answer.form("textarea[name=message]"):
            self.require_no_captcha(form)
        with unsure():
            if complaint := self.complaint(answer):
                return complaint
            raise self.unrecognised(answer)

    @cached_property
    def _timers(self) -> Json:
        return self.memory.notes(self.login.base, self.bot.id, "flood")

    def _timer(self, *, is_private: bool) -> FloodTimer:
        name = "messages" if is_private and not self.shares_flood_limit else "posts"
        return FloodTimer(self._timers.setdefault(name, {}))

    def edit(self, post_id: str, post: Outgoing) -> None:
        """Replace only the part with the post's reference, and keep what was merged into it."""
        number, _, part = post_id.partition(".")
        form = self.edit_form(base.identifier(number))
        parts = self.split(form["message"])
        places = [place for place, text in enumerate(parts) if post.reference in text]
        place = places[0] if places else min(int(part or 1), len(parts)) - 1
        parts[place] = _with_own_replaced(parts[place], post)
        form.fill({"message": (self.merge_separator or "").join(parts)})
        answer = self.submit(form, self.edit_button)
        if not self.is_accepted(answer):
            raise self.refusal(self._complaint_in(answer), 403)

    def check_reading(self) -> None:
        """A post's text may come from the reply form, so `checks` reads it after that right."""
        self.thread_page(None)

    def checks(self) -> Iterator[Check]:
        """Editing is left out until it can be known, from a post of the bot's own."""
        reply = self._allowed(self.reply_form)
        yield base.REPLY, reply is not None
        if reply:
            self.read(None, self.now)
        if self.sends_image_with_post:
            yield base.UPLOAD, bool(reply and reply.file_field)
        may_write = self._allowed(lambda: self.message_form(None)) is not None
        yield base.WRITE_PRIVATELY, may_write and self.may_list_conversations()
        if self.fullness >= NEARLY_FULL:
            yield msg("Room in the mailbox"), False
        yield base.POST_AS_MODERATOR, self.is_exempt()
        yield from self.own_checks()
        if own := self.own_post:
            yield base.EDIT, self._allowed(lambda: self.edit_form(own)) is not None

    def _allowed(self, load: Callable[[], Form]) -> Form | None:
        try:
            form = load()
        except ForumError as error:
            if not error.is_refusal:
                raise
            return None
        self.require_no_captcha(form)
        return form


def _with_own_replaced(text: str, post: Outgoing) -> str:
    """An owner can choose another separator. The references still show where each post ends."""
    start = 0
    for line in _REFERENCE_LINE.finditer(text):
        if line[0].startswith(post.reference):
            return f"{text[:start]}\n\n{post.text}{text[line.end() :]}".lstrip()
        start = line.end()
    return post.text
