"""Charges a request for the pictures that it causes to be drawn. Those from the cache are free."""

from contextvars import ContextVar
from dataclasses import dataclass

from fastapi import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from app.limits import rates
from app.web.visits import Visit

_asking: ContextVar[Scope | None] = ContextVar("asking", default=None)


@dataclass(frozen=True, slots=True)
class Metering:
    app: ASGIApp

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        token = _asking.set(scope)
        try:
            await self.app(scope, receive, send)
        finally:
            _asking.reset(token)


def charge_for_picture() -> None:
    """The worker's own pictures are free too. Sessions never nest, so none is counted in one."""
    if (scope := _asking.get()) and not scope["site"].db.is_in_session:
        visit: Visit = scope.get("visit") or Visit(Request(scope))
        visit.spend(rates.PICTURES)
