"""Loads pages and sends forms as a logged-in browser, and stops where a bot must not go on."""

import re
import time
from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from http.cookiejar import Cookie
from typing import Any, ClassVar

import httpx

from app.engine import Json
from app.features.forum.adapters.base import (
    REDIRECTS,
    ApiForum,
    ForumError,
    Stopped,
    User,
    served_at,
)
from app.features.forum.adapters.forms.page import Form, Page
from app.i18n import Message, msg

_MOST_REDIRECTS = 5
_CAPTCHAS = ".g-recaptcha, .h-captcha, .cf-turnstile, [data-sitekey]"
_CHALLENGE = re.compile(r"captcha|challenge-platform|cf[-_]chl|turnstile", re.IGNORECASE)
CAPTCHA = msg(
    "The bot has stopped, because the forum shows it a captcha. Ask the forum's owner to exempt "
    "the bot's account and this server from captchas, and then test again."
)


class Browser(ApiForum):
    captcha_fields: ClassVar[str]
    """A selector for the fields of the forum's own captcha."""
    captcha_reason: ClassVar[Message] = CAPTCHA
    """What to tell of a captcha that the bot meets once it is logged in."""
    least_form_age: ClassVar[float] = 0
    """The seconds that must pass between loading a form and sending it."""

    @abstractmethod
    def recognises(self, page: Page) -> bool:
        """Whether this kind of forum made the page, rather than a firewall or another program."""

    @abstractmethod
    def is_guest(self, page: Page) -> bool:
        """Whether the page was made for a visitor. Look outside the posts, which anyone writes."""

    @abstractmethod
    def complaint(self, page: Page) -> str:
        """Return the text of the forum's error message, or nothing."""

    @abstractmethod
    def log_in(self) -> User | Page:
        """Send the password once, with `load` and `submit`. If it fails, return the answer."""

    sleep: Callable[[float], None] = staticmethod(time.sleep)
    _is_logging_in = _has_logged_in = False

    @cached_property
    def _session(self) -> Json:
        return self.memory.notes(*self.login.identity)

    def headers(self) -> dict[str, str]:
        """The client's User-Agent never changes, as some forums require of a login."""
        return {"Accept": "text/html, */*"}

    def me(self) -> User:
        """Make no request while there is a login. The next page shows whether it has expired."""
        stops = self._session.get("stops", {})
        if reason := stops.get("") or stops.get(self.login.thread):
            raise Stopped(Message(**reason))
        if "user" not in self._session:
            self._log_in()
        elif not self.http.cookies:
            for cookie in self._session["cookies"]:
                self.http.cookies.jar.set_cookie(Cookie(**cookie, rest={}))
        return self.bot

    @property
    def bot(self) -> User:
        return User(*self._session["user"])

    def cookie(self, ending: str) -> str:
        """Return the value of the cookie whose name ends so. Owners choose the prefix."""
        values = (each.value for each in self.http.cookies.jar if each.name.endswith(ending))
        return next(filter(None, values), "")

    def load(self, path: str) -> Page:
        """Get a page, logging in again if need be. `path` follows the forum's root and a slash."""
        page = self._follow(self._fetch("GET", f"{self.login.base}/{path}"))
        if self._is_logging_in or not self.is_guest(page):
            return page
        if self._has_logged_in:
            raise self.unrecognised(page)
        self._log_in()
        return self.load(path)

    def load_form(self, path: str, selector: str) -> Form:
        """Get the form that holds such an element."""
        return self.form_in(self.load(path), selector)

    def form_in(self, page: Page, selector: str) -> Form:
        if form := page.form(selector):
            return form
        raise self.unexpected(page)

    def require_no_captcha(self, form: Form) -> None:
        if form.tag.select_one(f"{_CAPTCHAS}, {self.captcha_fields}"):
            reason = CAPTCHA if self._is_logging_in else self.captcha_reason
            raise self._stop(reason, is_for_all=self._is_logging_in)

    def submit(self, form: Form, button: str, *, follow: bool = False) -> Page:
        """Send the form, and return the answer. A redirect is followed only if asked."""
        self.require_no_captcha(form)
        self._require_own(form.action)
        if self.least_form_age:
            self.sleep(self.least_form_age)
        page = self._fetch("POST", form.action, **form.request(button))
        with unsure():
            page = self._follow(page) if follow else page
        if not (self._is_logging_in or page.forward) and self.is_guest(page):
            raise ForumError(msg("The bot's login had expired. It will log in again."), unsure=True)
        return page

    def unexpected(self, page: Page) -> ForumError:
        """Return the error for a page that lacks what was asked for."""
        return (
            self.refusal(text, 403) if (text := self.complaint(page)) else self.unrecognised(page)
        )

    def refusal(self, text: str, status: int) -> ForumError:
        reason = msg("The forum says: {text}", text=self.without_keys(text)[:300])
        return ForumError(reason, status=status)

    def unrecognised(self, page: Page) -> Stopped:
        reason = msg(
            "The bot has stopped, because it does not recognise the forum's page {page}. Check the "
            "address, or ask the forum's owner to give the bot's account the default theme. "
            "Then test again.",
            page=page.response.url.path[:100],
        )
        return self._stop(reason, is_for_all=self._is_logging_in)

    def shut_out(self) -> Stopped:
        reason = msg(
            "The bot has stopped, because the forum does not let it read the thread. Ask the "
            "forum's owner whether its account is banned, not yet activated or lacks a "
            "permission. Then test again."
        )
        return self._stop(reason, is_for_all=False)

    def _stop(self, reason: Message, *, is_for_all: bool) -> Stopped:
        """No request is made until a test, for this thread or for all games with this login."""
        where = "" if is_for_all else self.login.thread
        self._session.setdefault("stops", {})[where] = reason.to_data()
        return Stopped(reason)

    def _log_in(self) -> None:
        self.http.cookies.clear()
        self._is_logging_in = True
        try:
            result = self.log_in()
            if isinstance(result, Page):
                raise self._login_refused(result)
        finally:
            self._is_logging_in = False
        self._has_logged_in = True
        self._session["user"] = [result.id, result.name]

    def _login_refused(self, page: Page) -> Stopped:
        # After too many wrong passwords, only the answer to the form shows the captcha.
        if form := page.form("input[type=password]"):
            self.require_no_captcha(form)
        if not (text := self.complaint(page)):
            return self.unrecognised(page)
        reason = msg(
            "The bot has stopped, because the forum refused its login. Check its name and "
            "password, or ask the forum's owner to let it in. Then test again. "
            "The forum says: {text}",
            text=self.without_keys(text)[:300],
        )
        return self._stop(reason, is_for_all=True)

    def _follow(self, page: Page) -> Page:
        for _ in range(_MOST_REDIRECTS):
            if not (page.response.has_redirect_location and page.forward):
                return page
            self._require_own(page.forward)
            page = self._fetch("GET", page.forward)
        raise self.unrecognised(page)

    def _require_own(self, url: str) -> None:
        """The password and the players' secrets must reach no other server."""
        try:
            own, other = httpx.URL(self.login.base), httpx.URL(url)
            is_own = (own.scheme, own.netloc) == (other.scheme, other.netloc)
        except httpx.InvalidURL:
            is_own = False
        if not is_own:
            raise self._stop(REDIRECTS, is_for_all=True)

    def _fetch(self, method: str, url: str, **request: Any) -> Page:
        headers = self.headers() | request.pop("headers", {})
        response = self.exchange(method, url, headers=headers, **request)
        self._session["cookies"] = [
            {name: value for name, value in vars(each).items() if name != "_rest"}
            for each in self.http.cookies.jar
        ]
        page, status = Page(response, served_at(response) or self.now), response.status_code
        is_known = response.has_redirect_location or self.recognises(page)
        if not is_known and _CHALLENGE.search(page.text) and status in (200, 403, 429, 503):
            raise self._stop(CAPTCHA, is_for_all=True)
        if status >= 500 or status in (408, 413, 429):
            raise self.error_of(response)
        if not is_known and status in (401, 403, 406, 451):
            reason = msg(
                "The bot has stopped, because the forum's server blocks it ({status}). Ask the "
                "forum's owner to let this server in, and then test again.",
                status=status,
            )
            raise self._stop(reason, is_for_all=True)
        if not is_known:
            error = self.unrecognised(page)
            error.unsure = method == "POST"
            raise error
        return page


@contextmanager
def unsure() -> Iterator[None]:
    """Wrap the requests that follow a sent form. Their failure does not mean that it failed."""
    try:
        yield
    except ForumError as error:
        error.unsure = True
        raise
