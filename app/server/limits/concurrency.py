"""Queues for slow routes, so that they leave threads free for saving orders."""

from collections.abc import AsyncIterator
from typing import Any

from anyio import Semaphore
from fastapi import Depends, Request

PASSWORD_HASHING, FORUM_CALLS, FILE_PARSING = "password hashing", "forum calls", "file parsing"
_AT_ONCE = 4


class _Queues(dict[str, Semaphore]):
    """One site's queues, by name."""


def queued(name: str) -> Any:
    """A route dependency that lets only a few requests of that queue run at once."""

    async def wait_for_turn(request: Request) -> AsyncIterator[None]:
        async with request.scope["site"].part(_Queues).setdefault(name, Semaphore(_AT_ONCE)):
            yield

    return Depends(wait_for_turn, scope="function")
