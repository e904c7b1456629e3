"""Connects to a link's forum as its bot. Call it outside any database session."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from http.cookiejar import CookieJar

from app.features.forum.adapters import API_FORUMS
from app.features.forum.adapters.base import ApiForum, ForumError, Login, User
from app.features.forum.models import Link
from app.i18n import msg
from app.server import outbound
from app.server.site import Site

SECONDS = 50
"""The time limit of one connection. It is shorter than the outbox's and the poll's leases."""
CLOCK_SLACK = timedelta(minutes=5)
"""Reads go back this much further, in case the forum's clock is slow."""
_UNEXPECTED = (KeyError, IndexError, TypeError, ValueError, AttributeError, StopIteration)
_MOST_JARS = 1000


class _CookieJars(dict[str, CookieJar]):
    """Reusable logins, by user name and encrypted password."""


@contextmanager
def connect(site: Site, link: Link, seconds: float = SECONDS) -> Iterator[tuple[ApiForum, User]]:
    """Yield the adapter and the bot's account. Every failure is raised as `ForumError`."""
    try:
        key, password = (outbound.decrypt(site, s) if s else "" for s in (link.key, link.password))
    except outbound.DecryptionError as error:
        raise ForumError(error.reason) from None
    login = Login(link.base, link.thread, link.user, key, password, site.config.base_url)
    with outbound.client(site, seconds=seconds) as http:
        forum = API_FORUMS[link.kind](http, login, site.now())
        if forum.key_is_password:
            jars = site.part(_CookieJars)
            if len(jars) > _MOST_JARS:
                jars.clear()
            http.cookies = jars.setdefault(link.user + link.key, CookieJar())
        try:
            yield forum, forum.me()
        except (*_UNEXPECTED, OverflowError, RecursionError, OSError) as error:
            reason = msg("The answer is not one that this kind of forum gives. Check the address.")
            raise ForumError(reason, unsure=True) from error
