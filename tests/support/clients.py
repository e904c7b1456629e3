"""An HTTP client that calls the application in this process."""

from contextlib import contextmanager

import httpx
from anyio.from_thread import start_blocking_portal

from app.main import create_app


class AppClient(httpx.Client):
    """Starlette's TestClient changes threads many times for each request. This does so once."""

    def __init__(self, app, portal, base_url="http://testserver", **options):
        self.app, self.portal = app, portal
        self._asgi = httpx.ASGITransport(app, client=("testclient", 50000))
        transport = httpx.MockTransport(lambda request: portal.call(self._call, request))
        super().__init__(transport=transport, base_url=base_url, follow_redirects=True, **options)

    async def _call(self, request):
        answer = await self._asgi.handle_async_request(request)
        body = httpx.ByteStream(b"".join([part async for part in answer.aiter_raw()]))
        return httpx.Response(answer.status_code, headers=answer.headers, stream=body)

    def another(self):
        """A client of the same site, with cookies of its own."""
        return AppClient(self.app, self.portal, self.base_url)


@contextmanager
def client_of(site, **options):
    """Sends no lifespan events, since the application has no start-up or shutdown code."""
    with start_blocking_portal() as portal:
        yield AppClient(create_app(site), portal, **options)
