"""Opens a forum with a link's keys, outside any session."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from http.cookiejar import CookieJar

from app.features.forum.adapters import ADAPTERS
from app.features.forum.adapters.base import Forum, ForumError, Login, User
from app.features.forum.models import Link
from app.i18n import msg
from app.server import outbound
from app.server.site import Site

SECONDS = 50
"""For a whole visit: well within the lease of a letter, and of a read."""
CLOCK_SLACK = timedelta(minutes=5)
"""Reads go back this much further, in case the forum's clock is slow."""
_UNEXPECTED = (KeyError, IndexError, TypeError, ValueError, AttributeError, StopIteration)
_MOST_JARS = 1000


@dataclass
class _Jars:
    """Logins that can be used again, by the sealed password that made them."""

    by_key: dict[str, CookieJar] = field(default_factory=dict)


@contextmanager
def visiting(site: Site, link: Link) -> Iterator[tuple[Forum, User]]:
    """The forum and the bot's account. Whatever goes wrong comes out as `Trouble`."""
    try:
        key, password = (outbound.decrypt(site, s) if s else "" for s in (link.key, link.password))
    except outbound.DecryptionError as error:
        raise ForumError(error.reason) from None
    login = Login(link.base, link.thread, link.user, key, password, site.config.base_url)
    with outbound.client(site, seconds=SECONDS) as http:
        if link.kind == "misago":
            http.cookies = _jar(site, link.user + link.key)
        forum = ADAPTERS[link.kind](http, login, site.now())
        try:
            yield forum, forum.me()
        except (*_UNEXPECTED, OverflowError, RecursionError, OSError) as error:
            reason = msg("The answer is not one that this kind of forum gives. Check the address.")
            raise ForumError(reason, unsure=True) from error


def _jar(site: Site, key: str) -> CookieJar:
    jars = site.part(_Jars)
    if len(jars.by_key) > _MOST_JARS:
        jars.by_key.clear()
    return jars.by_key.setdefault(key, CookieJar())
