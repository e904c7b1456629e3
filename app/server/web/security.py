"""Middleware that puts the site in the scope, limits request bodies and adds security headers."""

import json
import re
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.engine import Refused, Speaker
from app.engine.characters import may_hold_non_text, require_text
from app.engine.nesting import require_shallow_json
from app.i18n import msg
from app.problems import TooLarge
from app.server.site import Site
from app.server.web.context import preferred_language
from app.server.web.errors import problem_response, status_of

LARGEST_BODY = 4 * 2**20

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src 'self'; manifest-src 'self'; form-action 'self'; "
    "base-uri 'none'; frame-ancestors 'none'"
)
_DEFAULT_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]
# Most responses hold the caller's secrets, and Back shows a stored one without asking the server.
_NEVER_STORED = (b"cache-control", b"private, no-store")
_ALWAYS_CHECKED = (b"cache-control", b"private, no-cache")
_HTTPS_HEADERS = [*_DEFAULT_HEADERS, (b"strict-transport-security", b"max-age=31536000")]


class SecurityMiddleware:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        scope["site"] = self.site

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                given = {name for name, _ in message["headers"]}
                defaults = _HTTPS_HEADERS if self.site.config.is_https else _DEFAULT_HEADERS
                # Only files have an ETag.
                caching = _ALWAYS_CHECKED if b"etag" in given else _NEVER_STORED
                missing = [header for header in (*defaults, caching) if header[0] not in given]
                message["headers"] = [*message["headers"], *missing]
            await send(message)

        if scope["method"] == "HEAD":
            # Forums' image proxies and uptime checks use HEAD. Uvicorn drops the body.
            return await self.app({**scope, "method": "GET"}, receive, send_with_headers)
        if scope["method"] == "GET":
            return await self.app(scope, receive, send_with_headers)
        headers = Headers(scope=scope)
        try:
            waiting = [await _read_body(headers, receive, self._largest_body(scope["path"]))]
        except Refused as error:
            speaker = Speaker(preferred_language(headers.get("accept-language", "")[:200]))
            refusal = problem_response(status_of(error), speaker.say(error.reason))
            return await refusal(scope, receive, send_with_headers)

        async def replay() -> Message:
            return waiting.pop() if waiting else await receive()

        return await self.app(scope, replay, send_with_headers)

    def _largest_body(self, path: str) -> int:
        larger = self.site.wiring.large_bodies.items()
        return next((n for pattern, n in larger if re.fullmatch(pattern, path)), LARGEST_BODY)


def _too_large(largest: int) -> TooLarge:
    return TooLarge(msg("The limit for a request is {n} MB.", n=largest // 2**20))


async def _read_body(headers: Headers, receive: Receive, largest: int) -> Message:
    """Read the whole body. Refuse one that is too large, or JSON that no route should see."""
    declared = headers.get("content-length", "")
    if declared.isdecimal() and (len(declared) > 12 or int(declared) > largest):
        raise _too_large(largest)
    body, has_more = bytearray(), True
    while has_more:
        message = await receive()
        if message["type"] != "http.request":
            return message
        body += message.get("body", b"")
        has_more = message.get("more_body", False)
        if len(body) > largest:
            raise _too_large(largest)
    if "json" in headers.get("content-type", "json").lower():
        await _check_json(bytes(body))
    return {"type": "http.request", "body": bytes(body), "more_body": False}


async def _check_json(body: bytes) -> None:
    # What cannot be decoded or parsed is left for the route to refuse.
    with suppress(UnicodeDecodeError, json.JSONDecodeError):
        text = body.decode(json.detect_encoding(body), "surrogatepass")
        if len(body) > LARGEST_BODY:
            await run_in_threadpool(require_shallow_json, text)
        else:
            require_shallow_json(text)
        if may_hold_non_text(text):
            await run_in_threadpool(lambda: require_text(json.loads(text, parse_int=float)))
