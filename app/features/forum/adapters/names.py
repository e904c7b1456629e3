"""Finds a member by any name that a forum shows for them."""

from collections.abc import Iterable, Mapping

from app.features.forum.adapters.base import ForumError, User
from app.i18n import msg
from app.typed_text import find_named, loose_key


def named_member(name: str, shown: Mapping[User, Iterable[str | None]]) -> User | None:
    """A user name comes first. Anybody can choose a nickname, so it must fit only one member."""
    if user := find_named(name, shown, lambda each: each.name):
        return user
    key = loose_key(name)
    fitting = [user for user, names in shown.items() if key in map(loose_key, filter(None, names))]
    if len(fitting) > 1:
        reason = msg(
            "Several members are called {name}. Give one of their user names: {names}.",
            name=name,
            names=[user.name for user in fitting[:10]],
        )
        raise ForumError(reason)
    return next(iter(fitting), None)
