"""Signing up, and logging in and out, in a browser."""

from fastapi import Response
from pydantic import TypeAdapter, ValidationError

from app.accounts.guessing import checked_login, remember_browser
from app.accounts.keys import browser_name
from app.engine import Refused
from app.identity.accounts import create_account, require_signups
from app.identity.credentials import SESSION, SESSION_LIFE, issue, revoke
from app.limits import rates
from app.limits.counting import spend
from app.web import Fields, Submitted, Visit, Visiting, page, page_router, redirect
from app.web.errors import status_of
from app.web.rendering import local_path, set_cookie
from app.web.visits import SESSION_COOKIE

router = page_router()

_HELD_FORM = TypeAdapter(dict[str, list[str]])


@router.get("/signup")
def sign_up_form(visit: Visiting, next: str = "/") -> Response:
    require_signups(visit.site)
    return page(visit, "accounts/signup.html", next=next, held="", name="")


@router.post("/signup")
def sign_up(visit: Visiting, form: Submitted) -> Response:
    require_signups(visit.site)
    try:
        spend(visit.site, rates.SIGNUPS, visit.address)
        account = create_account(visit.site, form["name"], form["password"])
    except Refused as error:
        return _again(visit, "accounts/signup.html", form, error)
    return log_in_as(visit, account.id, _onwards(visit, form))


@router.get("/login")
def login_form(visit: Visiting, next: str = "/") -> Response:
    return page(visit, "accounts/login.html", next=next, held="", name="")


@router.post("/login")
def log_in(visit: Visiting, form: Submitted) -> Response:
    try:
        account = checked_login(visit, form["name"], form["password"])
    except Refused as error:
        return _again(visit, "accounts/login.html", form, error)
    return log_in_as(visit, account.id, _onwards(visit, form))


@router.post("/logout")
def log_out(visit: Visiting) -> Response:
    revoke(visit.site, visit.request.cookies.get(SESSION_COOKIE, ""))
    response = redirect(visit, "/")
    response.delete_cookie(SESSION_COOKIE)
    return response


def log_in_as(visit: Visit, account_id: int, response: Response) -> Response:
    browser = browser_name(visit.request.headers.get("user-agent", ""))
    secret = issue(visit.site, account_id, SESSION, browser, SESSION_LIFE)
    set_cookie(visit, response, SESSION_COOKIE, secret, int(SESSION_LIFE.total_seconds()))
    remember_browser(visit, account_id, response)
    return response


def _again(visit: Visit, template: str, form: Fields, error: Refused) -> Response:
    typed = {name: form[name] for name in ("next", "held", "name")}
    return page(visit, template, None, status_of(error), error=error.reason, **typed)


def _onwards(visit: Visit, form: Fields) -> Response:
    target = local_path(form["next"])
    try:
        held = _HELD_FORM.validate_json(form["held"])
    except ValidationError:
        return redirect(visit, target)
    return page(visit, "accounts/resume.html", next=target, held=held)
