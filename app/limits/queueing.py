"""Slow requests wait in queues of their own, and leave threads for saving orders."""

import re

from anyio import Semaphore
from starlette.types import ASGIApp, Receive, Scope, Send

_AT_ONCE = 4
_SLOW = re.compile(
    r"(?:/api/v1)?/(?:"
    r"(?P<hashing>login|signup|accounts|tokens|(?:reset|password-resets)/.+|practice/account|"
    r"(?:account|me)/(?:password|delete|deletion|email))|"
    r"(?P<calling_a_forum>games/[^/]+/forum(?:/test|/members)?)|"
    r"(?P<reading_a_file>imports?(?:/preview)?|maps/preview|games/[^/]+/(?:cards|forum/paste))"
    r")$"
)


class Queueing:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._queues = {name: Semaphore(_AT_ONCE) for name in _SLOW.groupindex}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        slow = scope.get("method", "GET") != "GET" and _SLOW.match(scope["path"])
        if not slow:
            return await self.app(scope, receive, send)
        async with self._queues[str(slow.lastgroup)]:
            return await self.app(scope, receive, send)
