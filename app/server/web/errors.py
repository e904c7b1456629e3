"""Exception handlers: problem documents for the API, and error pages for the site."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from app.engine import Json, Refused, Speaker
from app.engine.validation import fault_of, located, too_many_digits
from app.i18n import Message, msg
from app.orders import Entry
from app.problems import BadOrders, Problem, Unauthenticated, no_such_page
from app.server.db import UNAVAILABLE
from app.server.play import BrokenGame
from app.server.play.faults import NEEDS_OPERATOR, PAUSED_BY_ERROR, UNREADABLE, pause_on_error
from app.server.web.context import RequestContext
from app.server.web.idempotency import Repeated
from app.server.web.return_paths import target_of
from app.server.web.routers import API
from app.server.web.templates import page


def status_of(error: Refused) -> int:
    return error.status if isinstance(error, Problem) else 422


def describe_refused(refused: Sequence[Entry], speaker: Speaker) -> list[Json]:
    return [
        {"line": entry.line, "text": entry.text, "reason": speaker.say(entry.reason or "")}
        for entry in refused
    ]


def problem_response(
    status: int, detail: str, errors: Sequence[Json] = (), headers: Mapping[str, str] | None = None
) -> Response:
    title = HTTPStatus(status).phrase
    document = {"type": "about:blank", "title": title, "status": status, "detail": detail}
    body = json.dumps({**document, "errors": errors} if errors else document)
    return Response(body, status, headers, "application/problem+json")


def _context_of(request: Request) -> RequestContext:
    ctx: RequestContext = request.scope.get("context") or RequestContext(request)
    with suppress(Unauthenticated):
        _ = ctx.caller
    return ctx


def _error_response(
    ctx: RequestContext,
    status: int,
    reason: Message,
    errors: Sequence[Json] = (),
    headers: Mapping[str, str] | None = None,
) -> Response:
    if ctx.request.url.path.startswith(API):
        return problem_response(status, ctx.last_speaker.say(reason), errors, headers)
    # A private game looks like a missing one, also to a player whose login has ended.
    offers_login = status == 404 and ctx.request.url.path.startswith("/games/")
    values = {"reason": reason, "errors": errors, "offers_login": offers_login}
    response = page(ctx, "error.html", ctx.last_speaker, status, **values)
    response.headers.update(headers or {})
    return response


def _on_refusal(request: Request, error: Refused) -> Response:
    ctx = _context_of(request)
    if isinstance(error, Unauthenticated) and not request.url.path.startswith(API):
        return _login_page(ctx)
    errors = (
        describe_refused(error.refused, ctx.last_speaker) if isinstance(error, BadOrders) else []
    )
    headers = error.headers if isinstance(error, Problem) else None
    return _error_response(ctx, status_of(error), error.reason, errors, headers)


def _login_page(ctx: RequestContext) -> Response:
    """Render the login page with the submitted form in it, so an expired login loses no draft."""
    request = ctx.request
    held = ""
    if request.method == "POST" and (fields := request.scope.get("fields")):
        kept = {k: v for k, v in fields.values.items() if k != "csrf" and "password" not in k}
        held = json.dumps(kept)
    closed = msg("Your seat is closed in this browser. Open it again with the bot's latest link.")
    values = {
        "next": target_of(request),
        "held": held,
        "name": "",
        "error": closed if ctx.seat_cookie else None,
    }
    return page(ctx, "accounts/login.html", None, 401, **values)


def _on_invalid(request: Request, error: RequestValidationError) -> Response:
    ctx, details = _context_of(request), error.errors()
    if details[0]["loc"][0] == "path":
        return _error_response(ctx, 404, no_such_page().reason)
    if details[0]["type"] == "json_invalid":
        return _error_response(ctx, 400, msg("The body is not valid JSON."))
    details = [{**each, "loc": each["loc"][1:] or each["loc"]} for each in details[:20]]
    errors = [
        {"field": ".".join(map(str, each["loc"])), "reason": ctx.speaker().say(fault_of(each))}
        for each in details
    ]
    return _error_response(ctx, 422, located(details[0]), errors)


def _on_http_error(request: Request, error: HTTPException) -> Response:
    reason = msg("This is not valid ({detail}).", detail=error.detail)
    if error.status_code == 404:
        reason = no_such_page().reason
    elif error.status_code == 405:
        reason = msg("This address does not take that kind of request.")
    # FastAPI wraps what its JSON parser raises, other than a syntax error.
    elif isinstance(error.__cause__, UnicodeDecodeError):
        reason = msg("The body is not valid JSON.")
    elif type(error.__cause__) is ValueError:
        reason = too_many_digits()
    return _error_response(_context_of(request), error.status_code, reason, headers=error.headers)


def _on_broken_game(request: Request, error: BrokenGame) -> Response:
    ctx = _context_of(request)
    is_paused = pause_on_error(ctx.site, error.game_id, error)
    advice = [{"reason": ctx.speaker().say(NEEDS_OPERATOR)}]
    return _error_response(ctx, 409, PAUSED_BY_ERROR if is_paused else UNREADABLE, advice)


def _on_repeat(request: Request, repeat: Repeated) -> Response:
    return repeat.response


def _on_failure(request: Request, error: Exception) -> Response:
    ctx = RequestContext(request)
    ctx.caller = None
    if isinstance(error, UNAVAILABLE):
        return _unavailable(ctx)
    return _error_response(ctx, 500, msg("Something went wrong on the server."))


def _unavailable(ctx: RequestContext) -> Response:
    """Offer a submitted form again, unless it holds what a page must not or cannot repeat."""
    request, headers = ctx.request, {"Retry-After": "5"}
    reason = msg("The database is not answering. Try again in a moment.")
    fields = request.scope.get("fields") if request.method == "POST" else None
    if not fields or fields.files or any("password" in k or k == "key" for k in fields.values):
        return _error_response(ctx, 503, reason, headers=headers)
    values = {"reason": reason, "held": fields.values, "target": target_of(request)}
    response = page(ctx, "unsent.html", None, 503, **values)
    response.headers.update(headers)
    return response


def install_error_handlers(app: FastAPI) -> None:
    app.exception_handler(BrokenGame)(_on_broken_game)
    app.exception_handler(Repeated)(_on_repeat)
    app.exception_handler(Refused)(_on_refusal)
    app.exception_handler(RequestValidationError)(_on_invalid)
    app.exception_handler(HTTPException)(_on_http_error)
    for kind in (*UNAVAILABLE, Exception):
        app.exception_handler(kind)(_on_failure)
