"""What the bridge needs of a forum, and the HTTP that all of them share."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, ClassVar

import httpx

from app.engine import Refused
from app.i18n import Message, msg
from app.orders.tokens import storable
from app.server import outbound

MOST_PAGES = 100
_NEVER_SENT = (httpx.ConnectError, httpx.ConnectTimeout, outbound.Blocked)


class ForumError(Refused):
    """`unsure` means that the forum may have done what was asked all the same."""

    def __init__(
        self, reason: Message, *, status: int = 0, wait: float = 0, unsure: bool = False
    ) -> None:
        super().__init__(reason)
        self.status, self.wait, self.unsure = status, wait, unsure

    @property
    def is_refusal(self) -> bool:
        return 400 <= self.status < 500 and self.status != 429


@dataclass(frozen=True, slots=True)
class Login:
    base: str
    thread: str
    user: str
    key: str = field(repr=False)
    password: str = field(repr=False)
    site: str
    """Our own address."""


@dataclass(frozen=True, slots=True)
class User:
    id: str
    name: str

    @classmethod
    def of(cls, number: object, name: object) -> "User":
        return cls(identifier(number), " ".join(storable(str(name)).split())[:100])


@dataclass(frozen=True, slots=True)
class ForumMessage:
    """A post or a private message. `text` is plain, without what it quotes."""

    id: str
    author: User
    text: str
    at: datetime
    edited_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class Outgoing:
    text: str
    reference: str
    attachment: str | None = None
    image: bytes | None = None
    """For a forum that takes the image with the post itself."""


@dataclass(frozen=True, slots=True)
class Upload:
    url: str
    attachment: str | None = None
    markup: str | None = None
    """Shows the image, where its address will not do."""


Check = tuple[Message, bool]
"""A permission, and whether the bot has it."""
READ, REPLY = msg("Read the thread"), msg("Reply in the thread")
UPLOAD, WRITE_PRIVATELY = msg("Upload the map"), msg("Use private messages")
UNHINDERED = msg("Post as a moderator, without delays or approval")


class Forum(ABC):
    """One visit to a forum. Any method may raise `Trouble`."""

    address: ClassVar[re.Pattern[str]]
    """Finds `base` and `thread` in the address of a thread."""
    example: ClassVar[str]
    needs_user: ClassVar[bool] = False
    private_limit: ClassVar[int | None] = None
    sends_image_with_post: ClassVar[bool] = False

    def __init__(self, http: httpx.Client, login: Login, now: datetime) -> None:
        self.http, self.login, self.now = http, login, now
        self.clock: datetime | None = None
        """The forum's own time, at its first answer."""

    @abstractmethod
    def headers(self) -> dict[str, str]: ...

    @abstractmethod
    def me(self) -> User:
        """The bot's account. It is called first on every visit."""

    @abstractmethod
    def checks(self) -> Iterator[Check]: ...

    @abstractmethod
    def find(self, name: str) -> User | None: ...

    @abstractmethod
    def pages(self, conversation: str | None) -> Iterator[list[ForumMessage]]:
        """The pages of a conversation, or of the thread, from the last to the first."""

    @abstractmethod
    def conversations(self, since: datetime) -> list[str] | None:
        """Those with a message since then. None if the forum cannot list them."""

    @abstractmethod
    def send(self, conversation: str | None, post: Outgoing) -> bool:
        """False if the forum holds the post for approval."""

    def open(self, user: User) -> str | None:
        """An empty conversation. None where one begins with its first message."""
        return None

    def begin(self, user: User, title: str, post: Outgoing) -> str | None:
        """The new conversation, or None if it is held for approval."""
        raise NotImplementedError

    def upload(self, image: bytes) -> Upload | None:
        return None

    def read(self, conversation: str | None, since: datetime) -> list[ForumMessage]:
        """Everything since then, oldest first, and whatever else was on those pages."""
        found: dict[str, ForumMessage] = {}
        for count, page in enumerate(self.pages(conversation)):
            found |= {said.id: said for said in page}
            if any(said.at < since for said in page):
                break
            if count == MOST_PAGES:
                raise ForumError(msg("The thread has too many new posts to read."))
        return sorted(found.values(), key=lambda said: (said.at, int(said.id)))

    def url(self, path: str) -> str:
        return self.login.base + path

    def call(self, method: str, path: str, **request: Any) -> Any:
        return self.request(method, path, **request).json()

    def request(self, method: str, path: str, **request: Any) -> httpx.Response:
        request.setdefault("headers", self.headers())
        try:
            answer = self.http.request(method, self.url(path), **request)
        except outbound.ERRORS as error:
            unsure = not isinstance(error, _NEVER_SENT)
            raise ForumError(outbound.explain(error), unsure=unsure) from None
        if self.clock is None and "Date" in answer.headers:
            self.clock = parsedate_to_datetime(answer.headers["Date"]).replace(tzinfo=UTC)
        if answer.is_success:
            return answer
        status = answer.status_code
        wait = outbound.retry_after(answer, self.now)
        raise ForumError(self._reason(answer), status=status, wait=wait, unsure=status >= 500)

    def get(self, path: str, **query: Any) -> Any:
        return self.call("GET", path, params=query or None)

    def _reason(self, answer: httpx.Response) -> Message:
        status = answer.status_code
        if 300 <= status < 400:
            return msg("The forum redirects elsewhere. Give the address that it uses now.")
        try:
            text = " ".join(storable(_complaint(answer.json())).split())
        except (ValueError, RecursionError):
            text = ""
        for secret in filter(None, (self.login.key, self.login.password)):
            text = text.replace(secret, "…")
        text = text[:300] or httpx.codes.get_reason_phrase(status)
        return msg("The forum answered {status}: {text}", status=status, text=text)


def _complaint(body: Any) -> str:
    """The sentence in any of the forums' error documents."""
    if isinstance(body, list):
        return " ".join(map(_complaint, body[:5]))
    if isinstance(body, dict):
        keys = ("message", "detail", "errors", "status", "post", "title", "to")
        return next((_complaint(body[key]) for key in keys if key in body), "")
    return body if isinstance(body, str) else ""


def allowed(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except ForumError as trouble:
        if not trouble.is_refusal:
            raise
        return False
    return True


def wrong_key() -> ForumError:
    return ForumError(msg("The forum does not accept the key."), status=401)


def identifier(number: object) -> str:
    """Ids go into addresses, so they are only ever digits."""
    return str(int(str(number)[:25]))


def moment(value: str | float | None, per_second: int = 1) -> datetime | None:
    if not value:
        return None
    if isinstance(value, str):
        return datetime.fromisoformat(value).astimezone(UTC)
    return datetime.fromtimestamp(value / per_second, UTC)


def when(value: str | float | None, per_second: int = 1) -> datetime:
    return moment(value, per_second) or datetime.fromtimestamp(0, UTC)


def png(image: bytes) -> tuple[str, bytes, str]:
    return "map.png", image, "image/png"
