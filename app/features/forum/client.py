"""Connects to a link's forum as its bot. Call it outside any database session."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from http.cookiejar import CookieJar

from app.features.forum.adapters import API_FORUMS
from app.features.forum.adapters.base import ApiForum, ForumError, Login, User
from app.features.forum.adapters.forms import FormForum
from app.features.forum.budget import Budget, Use
from app.features.forum.memory import StoredMemory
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


def login_of(site: Site, link: Link) -> Login:
    try:
        key, password = (outbound.decrypt(site, s) if s else "" for s in (link.key, link.password))
    except outbound.DecryptionError as error:
        raise ForumError(error.reason) from None
    return Login(link.base, link.thread, link.user, key, password, site.config.base_url)


@contextmanager
def connect(
    site: Site,
    link: Link,
    seconds: float = SECONDS,
    *,
    afresh: bool = False,
    budget: Budget | None = None,
) -> Iterator[tuple[ApiForum, User]]:
    """Yield the adapter and the bot's account. Every failure is raised as `ForumError`.

    `afresh` logs in again, also if the bot has stopped. Without a `budget`, a moderator waits.
    """
    login, adapter, memory = login_of(site, link), API_FORUMS[link.kind], StoredMemory(site)
    uses_forms = issubclass(adapter, FormForum)
    with (
        outbound.client(site, seconds=seconds) as http,
        memory.held(login.identity, seconds / 2) if uses_forms else nullcontext(),
    ):
        (budget or Budget(site, link, Use.MODERATOR)).watch(http)
        forum = adapter(http, login, site.now(), memory)
        if isinstance(forum, FormForum):
            forum.sleep = site.part(outbound.Network).backend.sleep
        if uses_forms and afresh:
            memory.notes(*login.identity).clear()
        elif forum.key_is_password and not uses_forms:
            jars = site.part(_CookieJars)
            if len(jars) > _MOST_JARS:
                jars.clear()
            http.cookies = jars.setdefault(link.user + link.key, CookieJar())
        try:
            yield forum, forum.me()
        except (*_UNEXPECTED, OverflowError, RecursionError, OSError) as error:
            reason = msg("The answer is not one that this kind of forum gives. Check the address.")
            raise ForumError(reason, unsure=True) from error
