"""One's own settings, password, sessions and tokens."""

from functools import cache
from zoneinfo import available_timezones

from fastapi import Response

from app.engine import Refused
from app.features.accounts.credentials import keys_of, revoke_key, secret_of
from app.features.accounts.deletion import delete_account
from app.features.accounts.passwords import change_password
from app.i18n import LANGUAGES, msg
from app.server.auth.accounts import require_password
from app.server.auth.credentials import SESSION, TOKEN, issue
from app.server.auth.models import Account
from app.server.limits import rates
from app.server.limits.concurrency import PASSWORD_HASHING, queued
from app.server.web import Context, RequestContext, Submitted, page, page_router, redirect
from app.server.web.context import LANGUAGE_COOKIE, SESSION_COOKIE
from app.server.web.errors import status_of
from app.server.web.templates import local_path, set_cookie
from app.typed_text import clean_line

router = page_router()


@cache
def _timezones() -> list[str]:
    return sorted(available_timezones())


def _account_page(
    ctx: RequestContext, token: str | None = None, error: Refused | None = None
) -> Response:
    return page(
        ctx,
        "accounts/account.html",
        status=status_of(error) if error else 200,
        error=error and error.reason,
        timezones=_timezones(),
        token=token,
        tokens=keys_of(ctx, TOKEN),
        sessions=keys_of(ctx, SESSION),
    )


@router.get("/account")
def account_page(ctx: Context) -> Response:
    return _account_page(ctx)


@router.post("/account/password", dependencies=[queued(PASSWORD_HASHING)])
def set_password(ctx: Context, form: Submitted) -> Response:
    caller = ctx.require_caller()
    try:
        change_password(ctx.site, caller.id, form["password"], form["new_password"], secret_of(ctx))
    except Refused as error:
        return _account_page(ctx, error=error)
    return redirect(ctx, "/account", msg("Your password is changed."))


@router.post("/account/revoke")
def revoke(ctx: Context, form: Submitted) -> Response:
    kind = TOKEN if TOKEN in form else SESSION
    revoke_key(ctx, kind, form.number(kind))
    return redirect(ctx, "/account", msg("Saved."))


@router.post("/account/delete", dependencies=[queued(PASSWORD_HASHING)])
def delete(ctx: Context, form: Submitted) -> Response:
    caller = ctx.require_caller()
    try:
        require_password(ctx.site, caller.id, form["password"])
    except Refused as error:
        return _account_page(ctx, error=error)
    delete_account(ctx.site, caller.id)
    response = redirect(ctx, "/", msg("Your account is deleted."))
    response.delete_cookie(SESSION_COOKIE)
    return response


@router.post("/account/timezone")
def choose_timezone(ctx: Context, form: Submitted) -> Response:
    caller, zone = ctx.require_caller(), form["timezone"]
    if zone and zone not in _timezones():
        raise Refused(msg("“{text}” is not a known {noun}.", text=zone, noun=msg("time zone")))
    with ctx.site.db.write() as session:
        session.get_one(Account, caller.id).timezone = zone or None
    return redirect(ctx, "/account", msg("Saved."))


@router.post("/account/tokens")
def make_token(ctx: Context, form: Submitted) -> Response:
    label = clean_line(form["label"], msg("Name"), 60, required=False)
    ctx.spend(rates.LOGINS)
    token = issue(ctx.site, ctx.require_caller().id, TOKEN, label)
    return _account_page(ctx, token)


@router.post("/language")
def choose_language(ctx: Context, form: Submitted) -> Response:
    response = redirect(ctx, local_path(form["next"]))
    if form["language"] in LANGUAGES:
        set_cookie(ctx, response, LANGUAGE_COOKIE, form["language"])
        if caller := ctx.caller:
            with ctx.site.db.write() as session:
                session.get_one(Account, caller.id).language = form["language"]
    return response
