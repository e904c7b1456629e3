"""Where to come back to after logging in or changing the language."""

from functools import cache
from re import Pattern
from urllib.parse import unquote, urlsplit

from fastapi import FastAPI, Request
from fastapi.routing import iter_route_contexts
from starlette.routing import compile_path


def local_path(path: str) -> str:
    """Return a user-supplied path if it stays on this site, or else "/"."""
    is_local = path.startswith("/") and path[1:2] not in ("/", "\\") and path.isprintable()
    return path if is_local else "/"


def target_of(request: Request) -> str:
    return request.url.path + (f"?{request.url.query}" if request.url.query else "")


def page_of(request: Request) -> str:
    """The page that shows this request's form or, for a GET, the page itself."""
    url, own = request.url, target_of(request)
    if request.method == "GET":
        return own
    origin = f"//{url.netloc}/"
    _, is_ours, rest = request.headers.get("referer", "").partition(origin)
    if is_ours and _is_page(request.app, local_path(f"/{rest}")):
        return local_path(f"/{rest}")
    return nearest_page(request, own)


def nearest_page(request: Request, target: str) -> str:
    """Shorten an address that only takes forms, until a browser can open it."""
    path, _, query = local_path(target).partition("?")
    while path and not _is_page(request.app, path):
        path = path.rpartition("/")[0]
    return path + (f"?{query}" if query else "") if path else "/"


def _is_page(app: FastAPI, target: str) -> bool:
    path = unquote(urlsplit(target).path)
    return any(pattern.match(path) for pattern in _patterns(app))


@cache
def _patterns(app: FastAPI) -> list[Pattern[str]]:
    routes = iter_route_contexts(app.routes)
    return [compile_path(each.path or "/")[0] for each in routes if "GET" in (each.methods or ())]
