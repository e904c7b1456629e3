"""Finished answers, sent again for as long as their game and their caller stay the same."""

import hashlib
from dataclasses import dataclass
from functools import partial
from typing import Any

from cachetools import LRUCache
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.server.play.loaded_game import LoadedGame
from app.server.site import Site
from app.server.web.batcher import Batcher
from app.server.web.cache_stamps import Stamp, are_current
from app.server.web.context import RequestContext

MOST_BYTES = 16 * 2**20
_BOOKKEEPING = 2000
"""About the bytes that an answer takes beside its body."""
_CHECKED_AT_A_TIME = 200
_DECIDING_HEADERS = {b"authorization", b"cookie", b"accept-language", b"accept-encoding"}


def mark_cacheable(ctx: RequestContext, game: LoadedGame) -> None:
    """For a GET whose answer depends only on its address, its caller and the game.

    Whatever else it reads must change only under the game's lock. The time is not such a thing.
    """
    ctx.request.scope["stamp"] = Stamp(game.id, game.row.version, ctx.credential, ctx.account)


def mark_cacheable_for_anyone(ctx: RequestContext, game: LoadedGame) -> None:
    """Where the address alone gave access, and the caller may not have been looked up."""
    if ctx.credential is None:
        mark_cacheable(ctx, game)


@dataclass(frozen=True, slots=True)
class _Answer:
    stamp: Stamp
    route: Any
    headers: tuple[tuple[bytes, bytes], ...]
    body: bytes

    @property
    def size(self) -> int:
        return len(self.body) + _BOOKKEEPING


class ResponseCache:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self._answers: LRUCache[bytes, _Answer] = LRUCache(MOST_BYTES, lambda each: each.size)
        self._checker = Batcher(partial(are_current, site), _CHECKED_AT_A_TIME)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "GET":
            return await self.app(scope, receive, send)
        key = _key_of(scope)
        answer = self._answers.get(key)
        if answer is None or not await self._checker.submit(answer.stamp):
            self._answers.pop(key, None)
            return await self.app(scope, receive, self._keeping(key, scope, send))
        scope["route"] = answer.route
        await send({"type": "http.response.start", "status": 200, "headers": [*answer.headers]})
        return await send({"type": "http.response.body", "body": answer.body})

    def _keeping(self, key: bytes, scope: Scope, send: Send) -> Send:
        headers = None

        async def send_and_keep(message: Message) -> None:
            nonlocal headers
            if headers is not None and "body" in message and not message.get("more_body"):
                self._add(key, _Answer(scope["stamp"], scope["route"], headers, message["body"]))
            is_wanted = message.get("status") == 200 and "stamp" in scope
            headers = tuple(message["headers"]) if is_wanted else None
            await send(message)

        return send_and_keep

    def _add(self, key: bytes, answer: _Answer) -> None:
        if answer.size <= MOST_BYTES:
            self._answers[key] = answer


def _key_of(scope: Scope) -> bytes:
    """A digest, so that it is short and holds no token."""
    headers = [header for header in scope["headers"] if header[0] in _DECIDING_HEADERS]
    headers.sort(key=lambda header: header[0])
    return hashlib.sha256(repr((scope["path"], scope["query_string"], headers)).encode()).digest()
