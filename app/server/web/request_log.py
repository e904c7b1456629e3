"""Counts, times and logs requests by route pattern, because a real URL may hold a secret."""

import logging
from dataclasses import dataclass
from http import HTTPMethod
from time import perf_counter

from prometheus_client import Histogram
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.server.limits.long_work import request_began, request_ended

logger = logging.getLogger(__name__)

_METHODS = frozenset(method.value for method in HTTPMethod)
_SECONDS = Histogram(
    "warpost_request_seconds",
    "Requests, and the time that they took",
    ["method", "route", "status"],
    buckets=(0.005, 0.025, 0.1, 0.5, 2.5),
)


@dataclass(frozen=True, slots=True)
class RequestLogMiddleware:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        start, status = perf_counter(), 500

        async def send_and_record(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        request_began()
        try:
            return await self.app(scope, receive, send_and_record)
        finally:
            request_ended()
            _record(scope, status, perf_counter() - start)
            # The context and the scope refer to each other, which would keep both in memory.
            scope.pop("context", None)


def _record(scope: Scope, status: int, seconds: float) -> None:
    method = scope["method"] if scope["method"] in _METHODS else "other"
    route = getattr(scope.get("route"), "path", "other")
    _SECONDS.labels(method, route, status).observe(seconds)
    level = logging.WARNING if status >= 500 else logging.DEBUG
    if logger.isEnabledFor(level):
        facts = {"method": method, "route": route, "status": status, "seconds": round(seconds, 4)}
        logger.log(level, "request", extra={"facts": facts})
