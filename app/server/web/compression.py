"""Pages are compressed by libdeflate, which takes a third of the time of the middleware's zlib."""

import deflate
from fastapi.responses import HTMLResponse
from starlette.datastructures import Headers
from starlette.types import Receive, Scope, Send

SMALLEST_COMPRESSED = 1500
LEVEL = 6
_LARGEST = 2**20
"""A larger page is left to the middleware, which compresses it outside the event loop."""


class CompressedPage(HTMLResponse):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_accepted = "gzip" in Headers(scope=scope).get("accept-encoding", "")
        if is_accepted and SMALLEST_COMPRESSED <= len(self.body) <= _LARGEST:
            self.body = bytes(deflate.gzip_compress(self.body, LEVEL))
            self.headers["content-encoding"] = "gzip"
            self.headers["content-length"] = str(len(self.body))
            self.headers.add_vary_header("Accept-Encoding")
        await super().__call__(scope, receive, send)
