"""Caches GET responses for as long as their game and their caller are unchanged."""

import hashlib
from dataclasses import dataclass
from functools import partial
from typing import Any

from cachetools import LRUCache
from sqlalchemy import bindparam, select
from sqlalchemy.exc import SQLAlchemyError
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.server.auth.credentials import Caller, find_callers
from app.server.play import GameRow, LoadedGame
from app.server.site import Site
from app.server.web.batcher import Batcher
from app.server.web.context import RequestContext

MOST_BYTES = 16 * 2**20
_OVERHEAD = 2000
"""Roughly the bytes that an entry takes besides its body."""
_BATCH_SIZE = 200
_VARY_HEADERS = {b"authorization", b"cookie", b"accept-language", b"accept-encoding"}
_VERSIONS = select(GameRow.id, GameRow.version).where(
    GameRow.id.in_(bindparam("ids", expanding=True))
)


@dataclass(frozen=True, slots=True)
class _Stamp:
    """What a cached response depends on."""

    game_id: int
    version: int
    credential: tuple[str, str] | None
    account: Caller | None


def mark_cacheable(ctx: RequestContext, game: LoadedGame) -> None:
    """Mark a GET whose response depends only on its URL, its caller and the game.

    Anything else that it reads must change only under the game's lock, so it must not use the time.
    """
    ctx.request.scope["stamp"] = _Stamp(game.id, game.row.version, ctx.credential, ctx.account)


def mark_cacheable_for_anyone(ctx: RequestContext, game: LoadedGame) -> None:
    """For a route whose URL alone grants access, and which may not have looked up the caller."""
    if ctx.login is None and ctx.seat_cookie is None:
        mark_cacheable(ctx, game)


@dataclass(frozen=True, slots=True)
class _Entry:
    stamp: _Stamp
    route: Any
    headers: tuple[tuple[bytes, bytes], ...]
    body: bytes


def _size_of(entry: _Entry) -> int:
    return len(entry.body) + _OVERHEAD


class ResponseCache:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self._entries: LRUCache[bytes, _Entry] = LRUCache(MOST_BYTES, _size_of)
        self._checker = Batcher(partial(_are_current, site), _BATCH_SIZE)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "GET":
            return await self.app(scope, receive, send)
        key = _key_of(scope)
        entry = self._entries.get(key)
        if entry is None or not await self._checker.submit(entry.stamp):
            self._entries.pop(key, None)
            return await self.app(scope, receive, self._caching(key, scope, send))
        scope["route"] = entry.route
        await send({"type": "http.response.start", "status": 200, "headers": [*entry.headers]})
        return await send({"type": "http.response.body", "body": entry.body})

    def _caching(self, key: bytes, scope: Scope, send: Send) -> Send:
        headers = None

        async def send_and_cache(message: Message) -> None:
            nonlocal headers
            if headers is not None and "body" in message and not message.get("more_body"):
                entry = _Entry(scope["stamp"], scope["route"], headers, message["body"])
                if _size_of(entry) <= MOST_BYTES:
                    self._entries[key] = entry
            is_cacheable = message.get("status") == 200 and "stamp" in scope
            headers = tuple(message["headers"]) if is_cacheable else None
            await send(message)

        return send_and_cache


def _are_current(site: Site, stamps: list[_Stamp]) -> list[bool]:
    try:
        games = site.db.rows(_VERSIONS, ids=list({stamp.game_id for stamp in stamps}))
        versions = {game.id: game.version for game in games}
        unchanged = {stamp for stamp in stamps if versions.get(stamp.game_id) == stamp.version}
        accounts = find_callers(
            site, {stamp.credential[0] for stamp in unchanged if stamp.credential}
        )
    except SQLAlchemyError:
        # Each request then goes on to its route, which reports the error.
        return [False] * len(stamps)
    return [
        stamp in unchanged
        and (stamp.credential is None or accounts.get(stamp.credential) == stamp.account)
        for stamp in stamps
    ]


def _key_of(scope: Scope) -> bytes:
    """Hash the key, so that it is short and holds no token."""
    headers = [header for header in scope["headers"] if header[0] in _VARY_HEADERS]
    headers.sort(key=lambda header: header[0])
    return hashlib.sha256(repr((scope["path"], scope["query_string"], headers)).encode()).digest()
