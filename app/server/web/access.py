"""Which routes serve sandboxes, practice games, guests, seat links and a closed site's visitors.

By default, none do.
"""

from enum import Enum, auto
from typing import Any

from fastapi import Depends, Request


class Access(Enum):
    SANDBOX = auto()
    """The route opens a sandbox for the account that made it."""
    PRACTICE = auto()
    """The route opens a practice game for its player, and treats a guest as logged in."""
    SEAT_LINK = auto()
    """The route treats a browser that opened a seat link of its game as that seat's player."""
    VISITORS = auto()
    """On a site for members, the route needs no login."""
    GAME_KEY = auto()
    """On a site for members, it needs no login with the `key` that its game's posts carry."""
    POSTED_PICTURE = auto()
    """On a site for members, it needs no login for a `phase` posted before the site closed."""


SANDBOX, PRACTICE, SEAT_LINK = Access.SANDBOX, Access.PRACTICE, Access.SEAT_LINK
VISITORS, GAME_KEY, POSTED_PICTURE = Access.VISITORS, Access.GAME_KEY, Access.POSTED_PICTURE


class Allowance:
    """What a route allows. The routers turn it into the check that the route begins with."""

    def __init__(self, kinds: tuple[Access, ...]) -> None:
        self.kinds = kinds

    async def __call__(self, *args: Any, **kwargs: Any) -> None:
        raise TypeError("`allow` is for the routes of `page_router` and `api_router`")


def allow(*kinds: Access) -> Any:
    """A route dependency: `dependencies=[allow(SANDBOX, PRACTICE)]`."""
    return Depends(Allowance(kinds))


def allows(request: Request, kind: Access) -> bool:
    return kind in request.scope.get("access", ())
