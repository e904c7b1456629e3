"""Routers with CSRF checks, and the fields of a submitted form."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import HTMLResponse
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer
from pydantic import BaseModel
from starlette.datastructures import UploadFile

from app.engine import Refused
from app.engine.characters import require_text
from app.i18n import Message, msg
from app.problems import Forbidden
from app.server.db import LARGEST_ID
from app.server.web.access import Access, Allowance
from app.server.web.context import (
    CSRF_COOKIE,
    SEAT_COOKIE,
    SESSION_COOKIE,
    get_context,
    same_secret,
)
from app.server.web.members_only import require_member
from app.server.web.pictures import set_up_pictures

API = "/api/v1"
_SAFE_METHODS = ("GET", "HEAD")


class Fields:
    """A submitted form. A field that is missing reads as empty."""

    def __init__(self, values: dict[str, list[str]], files: dict[str, bytes] | None = None) -> None:
        self.values = values
        self.files = files or {}
        self.file_names: dict[str, str] = {}

    def __getitem__(self, name: str) -> str:
        return self.values.get(name, [""])[-1]

    def __contains__(self, name: str) -> bool:
        return name in self.values

    def number(self, name: str, label: Message | None = None) -> int | None:
        text = self[name].strip()
        if not text:
            return None
        if not (text.isascii() and text.isdigit() and len(text) < 11) or int(text) > LARGEST_ID:
            fault = msg("This must be a whole number.")
            raise Refused(msg("{where}: {fault}", where=label or name, fault=fault))
        return int(text)


async def _read_form(request: Request) -> Fields:
    fields = Fields({})
    async with request.form(max_fields=5000, max_files=5, max_part_size=2**23) as form:
        for name, value in form.multi_items():
            if not isinstance(value, UploadFile):
                fields.values.setdefault(name, []).append(value)
            elif value.filename:
                fields.files[name] = await value.read()
                fields.file_names[name] = value.filename
    require_text(fields.values)
    require_text(fields.file_names)
    request.scope["fields"] = fields
    return fields


Submitted = Annotated[Fields, Depends(_read_form)]


def _require_csrf_token(request: Request, token: str | None) -> None:
    is_foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    if is_foreign or not same_secret(token, request.cookies.get(CSRF_COOKIE)):
        raise Forbidden(msg("This form has expired. Go back, reload the page and try again."))


def _check_query(request: Request) -> None:
    if b"%00" in request.scope["query_string"]:
        for name, value in request.query_params.multi_items():
            require_text({name: value})


class _Check(Allowance):
    """All that comes before a route. It is one dependency, since FastAPI is slow to solve each."""

    async def admit(self, request: Request) -> None:
        ctx = await get_context(request)
        set_up_pictures(ctx)
        request.scope["access"] = self.kinds
        await require_member(ctx)


class _FormCheck(_Check):
    async def __call__(self, request: Request, fields: Submitted) -> None:
        _check_query(request)
        if request.method not in _SAFE_METHODS:
            _require_csrf_token(request, fields["csrf"] or request.headers.get("x-csrf-token"))
        await self.admit(request)


class _ApiCheck(_Check, HTTPBearer):
    """Requires a CSRF header on API calls that act by a cookie, as our own pages do."""

    def __init__(self, kinds: tuple[Access, ...]) -> None:
        _Check.__init__(self, kinds)
        HTTPBearer.__init__(self, auto_error=False, scheme_name="token")

    async def __call__(self, request: Request) -> None:  # type: ignore[override]
        _check_query(request)
        if request.method not in _SAFE_METHODS and not await HTTPBearer.__call__(self, request):
            logins = (SESSION_COOKIE, SEAT_COOKIE.format(""))
            if any(name.startswith(logins) for name in request.cookies):
                _require_csrf_token(request, request.headers.get("x-csrf-token"))
        await self.admit(request)


class _PageRoute(APIRoute):
    check: type[_Check] = _FormCheck

    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        kinds: tuple[Access, ...] = ()
        others = []
        for each in options.pop("dependencies", None) or ():
            if isinstance(each.dependency, Allowance):
                kinds += each.dependency.kinds
            else:
                others.append(each)
        dependencies = [Depends(self.check(kinds)), *others]
        super().__init__(path, endpoint, dependencies=dependencies, **options)


class _ApiRoute(_PageRoute):
    check = _ApiCheck


class ProblemDocument(BaseModel):
    """RFC 9457. `errors` lists each bad line of orders, or each bad field."""

    type: str = "about:blank"
    title: str
    status: int
    detail: str
    errors: list[dict[str, Any]] = []


_PROBLEM = {
    "description": "A problem document that names the cause",
    "content": {"application/problem+json": {"schema": ProblemDocument.model_json_schema()}},
}


def as_json(model: BaseModel) -> Response:
    """Serialize directly, for a busy route: FastAPI would validate it again in another thread."""
    return Response(model.model_dump_json(exclude_unset=True), media_type="application/json")


def page_router() -> APIRouter:
    return APIRouter(
        route_class=_PageRoute,
        default_response_class=HTMLResponse,
        include_in_schema=False,
    )


def api_router(tag: str) -> APIRouter:
    return APIRouter(
        prefix=API,
        tags=[tag],
        route_class=_ApiRoute,
        responses={"4XX": _PROBLEM},
    )
