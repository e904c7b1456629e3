"""Signing up, and logging in and out, in a browser."""

from fastapi import Response
from pydantic import TypeAdapter, ValidationError

from app.engine import Refused
from app.features.accounts.credentials import browser_name
from app.features.accounts.login_throttle import checked_login, remember_browser
from app.server.auth.accounts import create_account, require_signups
from app.server.auth.credentials import SESSION, SESSION_LIFE, issue, revoke
from app.server.limits import rates
from app.server.limits.concurrency import PASSWORD_HASHING, queued
from app.server.limits.counters import spend
from app.server.web import Context, Fields, RequestContext, Submitted, page, page_router, redirect
from app.server.web.context import SESSION_COOKIE
from app.server.web.errors import status_of
from app.server.web.templates import local_path, set_cookie

router = page_router()

_HELD_FORM = TypeAdapter(dict[str, list[str]])


@router.get("/signup")
def sign_up_form(ctx: Context, next: str = "/") -> Response:
    require_signups(ctx.site)
    return page(ctx, "accounts/signup.html", next=next, held="", name="")


@router.post("/signup", dependencies=[queued(PASSWORD_HASHING)])
def sign_up(ctx: Context, form: Submitted) -> Response:
    require_signups(ctx.site)
    try:
        spend(ctx.site, rates.SIGNUPS, ctx.address)
        account = create_account(ctx.site, form["name"], form["password"])
    except Refused as error:
        return _again(ctx, "accounts/signup.html", form, error)
    return log_in_as(ctx, account.id, _onwards(ctx, form))


@router.get("/login")
def login_form(ctx: Context, next: str = "/") -> Response:
    return page(ctx, "accounts/login.html", next=next, held="", name="")


@router.post("/login", dependencies=[queued(PASSWORD_HASHING)])
def log_in(ctx: Context, form: Submitted) -> Response:
    try:
        account = checked_login(ctx, form["name"], form["password"])
    except Refused as error:
        return _again(ctx, "accounts/login.html", form, error)
    return log_in_as(ctx, account.id, _onwards(ctx, form))


@router.post("/logout")
def log_out(ctx: Context) -> Response:
    revoke(ctx.site, ctx.request.cookies.get(SESSION_COOKIE, ""))
    response = redirect(ctx, "/")
    response.delete_cookie(SESSION_COOKIE)
    return response


def log_in_as(ctx: RequestContext, account_id: int, response: Response) -> Response:
    browser = browser_name(ctx.request.headers.get("user-agent", ""))
    secret = issue(ctx.site, account_id, SESSION, browser, SESSION_LIFE)
    set_cookie(ctx, response, SESSION_COOKIE, secret, int(SESSION_LIFE.total_seconds()))
    remember_browser(ctx, account_id, response)
    return response


def _again(ctx: RequestContext, template: str, form: Fields, error: Refused) -> Response:
    typed = {name: form[name] for name in ("next", "held", "name")}
    return page(ctx, template, None, status_of(error), error=error.reason, **typed)


def _onwards(ctx: RequestContext, form: Fields) -> Response:
    target = local_path(form["next"])
    try:
        held = _HELD_FORM.validate_json(form["held"])
    except ValidationError:
        return redirect(ctx, target)
    return page(ctx, "accounts/resume.html", next=target, held=held)
