"""The base classes of a forum adapter, with the shared HTTP and parsing code."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, ClassVar, Protocol

import httpx

from app.engine import Json, Refused
from app.engine.characters import storable
from app.features.posts.dialects import Dialect
from app.i18n import Message, msg
from app.server import outbound

MOST_PAGES = 100
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, outbound.Blocked)


class ForumError(Refused):
    """`unsure` means that the request may have taken effect despite the error."""

    def __init__(
        self, reason: Message, *, status: int = 0, wait: float = 0, unsure: bool = False
    ) -> None:
        super().__init__(reason)
        self.status, self.wait, self.unsure = status, wait, unsure

    @property
    def is_refusal(self) -> bool:
        return 400 <= self.status < 500 and self.status != 429


class Stopped(ForumError):
    """The bot makes no more requests until a moderator tests the link."""


class MustWait(ForumError):
    """Nothing has failed, and nothing was sent. Try again in `wait` seconds."""

    def __init__(self, seconds: float) -> None:
        super().__init__(msg("The forum has asked the bot to wait."), wait=seconds)


class Memory(Protocol):
    """What is kept between connections."""

    def notes(self, *name: str) -> Json:
        """Return a dictionary, which is encrypted and stored when the connection ends."""

    def recall(self, key: tuple[str, ...]) -> str | None: ...

    def keep(self, key: tuple[str, ...], text: str) -> None:
        """Cache a text in this process."""


@dataclass(frozen=True, slots=True)
class Login:
    base: str
    thread: str
    user: str
    key: str = field(repr=False)
    password: str = field(repr=False)
    site: str
    """This server's base URL."""

    @property
    def identity(self) -> tuple[str, ...]:
        """Games that log in alike share one login."""
        return self.base, self.user.casefold(), self.key


@dataclass(frozen=True, slots=True)
class User:
    id: str
    name: str

    @classmethod
    def of(cls, number: object, name: object) -> "User":
        return cls(identifier(number), " ".join(storable(str(name)).split())[:100])


@dataclass(frozen=True, slots=True)
class ForumMessage:
    """A post or a private message. `text` is plain text with its quotes removed."""

    id: str
    author: User
    text: str
    at: datetime
    edited_at: datetime | None = None
    source: str = field(default="", repr=False)
    """As the forum gave it, with quotes and the addresses of links. It is never stored."""
    earliest: datetime | None = None
    """If the forum gives no exact time: it was sent between this time and `at`."""

    @property
    def is_blank(self) -> bool:
        """No forum takes an empty post, so it has withheld the text."""
        return not (self.text.strip() or self.source.strip())

    @property
    def position(self) -> tuple[datetime, list[int]]:
        """The id of a post that the forum has merged into another is like `12.2`."""
        return self.at, [int(each) for each in self.id.split(".")]


@dataclass(frozen=True, slots=True)
class Outgoing:
    text: str
    reference: str
    attachment: str | None = None
    image: bytes | None = None
    """Set only if the adapter `sends_image_with_post`."""
    title: str = ""
    """For a forum on which each private message has a subject."""


@dataclass(frozen=True, slots=True)
class Upload:
    url: str
    attachment: str | None = None
    markup: str | None = None
    """Markup that embeds the image, if its URL cannot."""


Check = tuple[Message, bool]
"""A permission, and whether the bot has it."""
READ, REPLY = msg("Read the thread"), msg("Reply in the thread")
UPLOAD, WRITE_PRIVATELY = msg("Upload the map"), msg("Use private messages")
POST_AS_MODERATOR = msg("Post as a moderator, without delays or approval")
EDIT = msg("Edit the first post")
REDIRECTS = msg("The forum redirects elsewhere. Give the address that it uses now.")
PASSWORD_HINT = msg("The bot's password.")


class Forum:
    """A kind of forum. Unless it is an `ApiForum`, the moderator pastes its pages."""

    kind: ClassVar[str]
    """Its name in the API and in stored links."""
    dialect: ClassVar[Dialect]
    form_fields: ClassVar[dict[str, Message | None]] = {}
    """Which of `user`, `key` and `password` the link form shows, each with an optional hint."""
    can_be_pasted: ClassVar[bool] = False
    """If true, a link without a login is one on which the moderator pastes."""


class ApiForum(Forum, ABC):
    """An instance is one connection as the bot. Any method may raise `ForumError`."""

    address: ClassVar[re.Pattern[str]]
    """Captures `base` and `thread` from a thread's URL."""
    example: ClassVar[str]
    board_address: ClassVar[re.Pattern[str] | None] = None
    """Captures `base` and `board` from the URL of a board, for `start_thread`."""
    board_example: ClassVar[str] = ""
    origin: ClassVar[str | None] = None
    """Replaces `base`, for a service with several host names."""
    api_path: ClassVar[str] = ""
    needs_user: ClassVar[bool] = False
    key_is_password: ClassVar[bool] = False
    """If true, the key need not be ASCII, and cookies are kept between connections."""
    private_limit: ClassVar[int | None] = None
    requests_per_minute: ClassVar[int] = 600
    """For all games on the forum together or, if it `limits_each_bot`, for those of one bot."""
    limits_each_bot: ClassVar[bool] = False
    how_to_allow_messages: ClassVar[Message | None] = None
    """For a member whom no private message reaches."""
    sends_image_with_post: ClassVar[bool] = False
    uploads_for_edits: ClassVar[bool] = True
    """If false, an edited post shows the map from this server."""
    lists_leavers: ClassVar[bool] = False
    """If true, `participants` still includes those who have left."""
    keeps_messages: ClassVar[bool] = False
    """If true, a member cannot delete a private message, so a missing one withdraws nothing."""

    def __init__(self, http: httpx.Client, login: Login, now: datetime, memory: Memory) -> None:
        self.http, self.login, self.now, self.memory = http, login, now, memory
        self.clock: datetime | None = None
        """The forum's time, from the `Date` header of its first response."""
        self.is_holding_back = False
        """Whether the last read found messages waiting for room in the bot's inbox."""
        self.answers: dict[str, Any] | None = None
        """While a game's forum is read: what `get` has returned, which it does not ask again."""

    @abstractmethod
    def headers(self) -> dict[str, str]: ...

    @abstractmethod
    def me(self) -> User:
        """Return the bot's account. This is the first call on every connection."""

    @abstractmethod
    def checks(self) -> Iterator[Check]: ...

    @abstractmethod
    def find(self, name: str) -> User | None: ...

    @abstractmethod
    def pages(self, conversation: str | None) -> Iterator[list[ForumMessage]]:
        """Yield the pages of a conversation, or of the thread if None, newest page first."""

    @abstractmethod
    def conversations(self, since: datetime) -> list[str] | None:
        """List the conversations with a message since then, or None if the forum cannot."""

    @abstractmethod
    def send(self, conversation: str | None, post: Outgoing) -> bool:
        """Return False if the forum holds the post for approval."""

    def inbox(self, since: datetime) -> dict[str, str | None] | None:
        """Like `conversations`, with a stamp that changes whenever a member writes there.

        A conversation without a stamp is read again each time that it is listed.
        """
        listed = self.conversations(since)
        return None if listed is None else dict.fromkeys(listed)

    def open(self, user: User) -> str | None:
        """Create an empty conversation. Return None if the forum needs `begin` instead."""
        return None

    def begin(self, user: User, title: str, post: Outgoing) -> str | None:
        """Start a conversation with a message. Return its id, or None if held for approval."""
        raise NotImplementedError

    def upload(self, image: bytes) -> Upload | None:
        return None

    def participants(self, conversation: str) -> set[str] | None:
        """Return the ids of all who can read it, users or groups, or None if that is unknown."""
        return None

    def edit(self, post_id: str, post: Outgoing) -> None:
        """Replace the text and the map of one of the bot's posts in the thread."""
        raise NotImplementedError

    def start_thread(self, board: str, title: str, post: Outgoing) -> str:
        """Open a thread in the board that `board_address` captured. Return the thread's URL."""
        raise NotImplementedError

    def make_room(self, handled_until: datetime) -> bool:
        """Delete old messages from a crowded mailbox. Return False to have the moderator told."""
        return True

    def has_posted(
        self, bot: User, conversation: str | None, reference: str, since: datetime
    ) -> bool:
        posts = self.read(conversation, since)
        return any(each.author.id == bot.id and reference in each.text for each in posts)

    @classmethod
    def can_upload(cls) -> bool:
        return cls.upload is not ApiForum.upload

    @classmethod
    def can_edit(cls) -> bool:
        return cls.edit is not ApiForum.edit

    def readers(self, conversation: str) -> set[str] | None:
        """Like `participants`, but a forum that refuses the call leaves them unknown."""
        try:
            return self.participants(conversation)
        except ForumError as error:
            if not (error.is_refusal or error.status == 501):
                raise
            return None

    def read(self, conversation: str | None, since: datetime) -> list[ForumMessage]:
        """Return the posts since then, oldest first, with any older ones on the same pages."""
        found: dict[str, ForumMessage] = {}
        for count, page in enumerate(self.pages(conversation)):
            found |= {post.id: post for post in page}
            if any(post.at < since for post in page):
                break
            if count == MOST_PAGES:
                raise ForumError(msg("The thread has too many new posts to read."))
        return sorted(found.values(), key=lambda post: post.position)

    def check_reading(self) -> None:
        """Raise `ForumError` if the bot may not read the thread."""
        self.read(None, self.now)

    def may_list_conversations(self) -> bool:
        try:
            self.conversations(self.now)
        except ForumError as error:
            if not error.is_refusal:
                raise
            return False
        return True

    def call(self, method: str, path: str, **request: Any) -> Any:
        return self.request(method, path, **request).json()

    def request(self, method: str, path: str, **request: Any) -> httpx.Response:
        request.setdefault("headers", self.headers())
        response = self.exchange(method, self.login.base + self.api_path + path, **request)
        if not response.is_success:
            raise self.error_of(response)
        return response

    def exchange(self, method: str, url: str, **request: Any) -> httpx.Response:
        """Every request to a forum is made here. Return the response, whatever its status."""
        try:
            response = self.http.request(method, url, **request)
        except outbound.ERRORS as error:
            unsure = not isinstance(error, _NEVER_SENT)
            raise ForumError(outbound.explain(error), unsure=unsure) from None
        self.clock = self.clock or served_at(response)
        return response

    def error_of(self, response: httpx.Response) -> ForumError:
        status = response.status_code
        wait = outbound.retry_after(response, self.now)
        return ForumError(self._reason(response), status=status, wait=wait, unsure=status >= 500)

    def get(self, path: str, **query: Any) -> Any:
        answers, key = {} if self.answers is None else self.answers, f"{path} {query}"
        if key not in answers:
            answers[key] = self.call("GET", path, params=query or None)
        return answers[key]

    def get_or_none(self, path: str, **query: Any) -> Any:
        try:
            return self.get(path, **query)
        except ForumError as error:
            if error.status != 404:
                raise
            return None

    def without_keys(self, text: str) -> str:
        for secret in filter(None, (self.login.key, self.login.password)):
            text = text.replace(secret, "…")
        return text

    def _reason(self, response: httpx.Response) -> Message:
        status = response.status_code
        if 300 <= status < 400:
            return REDIRECTS
        try:
            text = " ".join(storable(_error_text(response.json())).split())
        except (ValueError, RecursionError):
            text = ""
        text = self.without_keys(text)[:300] or httpx.codes.get_reason_phrase(status)
        return msg("The forum answered {status}: {text}", status=status, text=text)


def served_at(response: httpx.Response) -> datetime | None:
    """The time in the `Date` header, if it has one that can be read."""
    try:
        return parsedate_to_datetime(response.headers["Date"]).replace(tzinfo=UTC)
    except (KeyError, ValueError, OverflowError):
        return None


def _error_text(body: Any) -> str:
    """Extract the message from any forum's JSON error body."""
    if isinstance(body, list):
        return " ".join(map(_error_text, body[:5]))
    if isinstance(body, dict):
        keys = ("message", "detail", "errors", "status", "post", "title", "to")
        return next((_error_text(body[key]) for key in keys if key in body), "")
    return body if isinstance(body, str) else ""


def held_for_approval() -> ForumError:
    return ForumError(msg("The forum is holding a post of the bot for approval."), status=403)


def no_such_member(name: str) -> ForumError:
    return ForumError(msg("The forum has no member called {name}.", name=name), status=404)


def no_text(post_id: str) -> ForumError:
    """The post may have been deleted a moment ago, so the next read tries again."""
    return ForumError(msg("The forum did not give the text of post {id}.", id=post_id))


def wrong_key() -> ForumError:
    return ForumError(msg("The forum does not accept the key."), status=401)


def identifier(number: object) -> str:
    """Force an id to be a number, because ids are put into URLs."""
    return str(int(str(number)[:25]))


def parse_time(value: str | float | None, per_second: int = 1) -> datetime:
    """Parse an ISO time or a Unix time. A missing time becomes the epoch."""
    if value and isinstance(value, str):
        return datetime.fromisoformat(value).astimezone(UTC)
    return datetime.fromtimestamp(float(value or 0) / per_second, UTC)


def png(image: bytes) -> tuple[str, bytes, str]:
    return "map.png", image, "image/png"
