import re
from urllib.parse import urlencode

from fastapi import Response
from pydantic import TypeAdapter, ValidationError

from app.engine import Refused
from app.features.accounts import passwords, signals
from app.features.accounts.deletion import delete_account
from app.features.accounts.login import log_in_as, throttled_login
from app.features.accounts.service import list_credentials, revoke_credential
from app.i18n import LANGUAGES, msg
from app.server.auth.accounts import create_account, require_password
from app.server.auth.credentials import SESSION, TOKEN, issue_credential
from app.server.auth.credentials import revoke as revoke_secret
from app.server.auth.invitations import require_signups
from app.server.auth.models import Account
from app.server.limits import rates
from app.server.limits.concurrency import PASSWORD_HASHING, queued
from app.server.limits.counters import spend
from app.server.mail.messages import mail_is_on
from app.server.play.zones import read_zone
from app.server.web import (
    VISITORS,
    Context,
    Fields,
    RequestContext,
    Submitted,
    allow,
    page,
    page_router,
    redirect,
)
from app.server.web.context import LANGUAGE_COOKIE, SESSION_COOKIE
from app.server.web.errors import status_of
from app.server.web.return_paths import local_path, nearest_page
from app.server.web.templates import erase_drafts, set_cookie
from app.typed_text import clean_line

router = page_router()

_HELD_FORM = TypeAdapter(dict[str, list[str]])


def _account_page(
    ctx: RequestContext, token: str | None = None, error: Refused | None = None
) -> Response:
    return page(
        ctx,
        "accounts/account.html",
        status=status_of(error) if error else 200,
        error=error and error.reason,
        token=token,
        tokens=list_credentials(ctx, TOKEN),
        sessions=list_credentials(ctx, SESSION),
    )


@router.get("/account")
def account_page(ctx: Context) -> Response:
    return _account_page(ctx)


@router.post("/account/password", dependencies=[queued(PASSWORD_HASHING)])
def set_password(ctx: Context, form: Submitted) -> Response:
    ctx.require_caller()
    try:
        passwords.change_password(ctx, form["password"], form["new_password"])
    except Refused as error:
        return _account_page(ctx, error=error)
    return redirect(ctx, "/account", msg("Your password is changed."))


@router.post("/account/revoke")
def revoke(ctx: Context, form: Submitted) -> Response:
    kind = TOKEN if TOKEN in form else SESSION
    revoke_credential(ctx, kind, form.number(kind))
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
    erase_drafts(ctx, response, caller.id)
    response.delete_cookie(SESSION_COOKIE)
    return response


@router.post("/account/timezone")
def choose_timezone(ctx: Context, form: Submitted) -> Response:
    caller, zone = ctx.require_caller(), form["timezone"]
    if zone and zone != caller.timezone:
        zone = read_zone(zone)
    with ctx.site.db.write() as session:
        session.get_one(Account, caller.id).timezone = zone or None
    return redirect(ctx, "/account", msg("Saved."))


@router.post("/account/tokens")
def make_token(ctx: Context, form: Submitted) -> Response:
    label = clean_line(form["label"], msg("Name"), 60, required=False)
    ctx.spend(rates.LOGINS)
    token = issue_credential(ctx.site, ctx.require_caller().id, TOKEN, label)
    return _account_page(ctx, token)


@router.post("/language", dependencies=[allow(VISITORS)])
def choose_language(ctx: Context, form: Submitted) -> Response:
    language = form["language"]
    if language not in LANGUAGES:
        return redirect(ctx, local_path(form["next"]))
    if caller := ctx.caller:
        with ctx.site.db.write() as session:
            session.get_one(Account, caller.id).language = language
    if ctx.account:
        for listener in ctx.site.wiring.listeners_of(signals.language_chosen):
            listener(ctx.site, ctx.account.id, language)
    response: Response = redirect(ctx, local_path(form["next"]))
    if form["held"]:
        # A redirect would lose the form that the login page holds.
        ctx.language = language
        response = page(ctx, "accounts/login.html", next=form["target"], held=form["held"], name="")
    set_cookie(ctx, response, LANGUAGE_COOKIE, language)
    return response


@router.get("/signup", dependencies=[allow(VISITORS)])
def sign_up_form(ctx: Context, next: str = "/", invitation: str = "") -> Response:
    require_signups(ctx.site, invitation)
    return page(ctx, "accounts/signup.html", next=next, held="", name="", invitation=invitation)


@router.post("/signup", dependencies=[allow(VISITORS), queued(PASSWORD_HASHING)])
def sign_up(ctx: Context, form: Submitted) -> Response:
    require_signups(ctx.site, form["invitation"])
    try:
        spend(ctx.site, rates.SIGNUPS, ctx.address)
        account = create_account(ctx.site, form["name"], form["password"], form["invitation"])
    except Refused as error:
        return form_with_error(ctx, "accounts/signup.html", form, error)
    return log_in_as(ctx, account.id, _continue_after_login(ctx, form))


@router.get("/login", dependencies=[allow(VISITORS)])
def login_form(ctx: Context, next: str = "/") -> Response:
    return page(ctx, "accounts/login.html", next=next, held="", name="")


@router.post("/login", dependencies=[allow(VISITORS), queued(PASSWORD_HASHING)])
def log_in(ctx: Context, form: Submitted) -> Response:
    try:
        account = throttled_login(ctx, form["name"], form["password"])
    except Refused as error:
        return form_with_error(ctx, "accounts/login.html", form, error)
    response = _continue_after_login(ctx, form)
    if ctx.account and ctx.account.is_guest:
        for listener in ctx.site.wiring.listeners_of(signals.guest_logged_in):
            left = listener(ctx.site, ctx.account.id, account.id, ctx.language)
            if any(re.match(rf"/games/{game_id}\b", form["next"]) for game_id in left):
                response = redirect(ctx, "/")
    return log_in_as(ctx, account.id, response)


@router.post("/logout", dependencies=[allow(VISITORS)])
def log_out(ctx: Context) -> Response:
    response = redirect(ctx, "/")
    erase_drafts(
        ctx, response, revoke_secret(ctx.site, ctx.request.cookies.get(SESSION_COOKIE, ""))
    )
    response.delete_cookie(SESSION_COOKIE)
    return response


def form_with_error(ctx: RequestContext, template: str, form: Fields, error: Refused) -> Response:
    typed = {name: form[name] for name in ("next", "held", "name", "invitation")}
    return page(ctx, template, None, status_of(error), error=error.reason, **typed)


def _continue_after_login(ctx: RequestContext, form: Fields) -> Response:
    """Go to `next`, or offer to resend the form that was submitted while logged out."""
    target = local_path(form["next"])
    try:
        held = _HELD_FORM.validate_json(form["held"])
    except ValidationError:
        return redirect(ctx, nearest_page(ctx.request, target))
    return page(ctx, "accounts/resume.html", next=target, held=held)


@router.get("/reset", dependencies=[allow(VISITORS)])
def forgotten_form(ctx: Context, next: str = "/") -> Response:
    return page(ctx, "accounts/forgotten.html", next=next, sends_mail=mail_is_on(ctx.site))


@router.post("/reset", dependencies=[allow(VISITORS)])
def ask_for_link(ctx: Context, form: Submitted) -> Response:
    spend(ctx.site, rates.RESETS, ctx.address)
    passwords.mail_reset_links(ctx.site, form["name"], ctx.language)
    notice = msg("If that account has a confirmed address, a link is on its way.")
    return redirect(ctx, "/login?" + urlencode({"next": local_path(form["next"])}), notice)


@router.get("/reset/{key}", dependencies=[allow(VISITORS)])
def reset_form(ctx: Context, key: str) -> Response:
    return page(ctx, "accounts/reset.html", name=passwords.reset_link_owner(ctx.site, key)[1])


@router.post("/reset/{key}", dependencies=[allow(VISITORS), queued(PASSWORD_HASHING)])
def reset(ctx: Context, key: str, form: Submitted) -> Response:
    name = passwords.reset_link_owner(ctx.site, key)[1]
    try:
        account_id = passwords.reset_password(ctx.site, key, form["password"])
    except Refused as error:
        status = status_of(error)
        return page(ctx, "accounts/reset.html", status=status, error=error.reason, name=name)
    return log_in_as(ctx, account_id, redirect(ctx, "/", msg("Your password is changed.")))
