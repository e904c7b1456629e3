"""Passwords are hashed one at a time. Those who wait must not hold the threads that save orders."""

import re

from anyio import Semaphore
from starlette.types import ASGIApp, Receive, Scope, Send

_AT_ONCE = 4
HASHING_PATH = re.compile(
    r"/(login|signup|reset/.+|practice/account|account/(password|delete|email))$|"
    r"/api/v1/(accounts|tokens|password-resets/.+|practice/account|me/(password|deletion|email))$",
    re.DOTALL,
)


class PasswordQueue:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._places = Semaphore(_AT_ONCE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method", "GET") == "GET" or not HASHING_PATH.match(scope["path"]):
            return await self.app(scope, receive, send)
        async with self._places:
            return await self.app(scope, receive, send)
