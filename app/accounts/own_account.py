"""One's own settings, password, sessions and tokens."""

from functools import cache
from zoneinfo import available_timezones

from fastapi import Response

from app.accounts.deleting import delete_account
from app.accounts.keys import keys_of, revoke_key, secret_of
from app.accounts.passwords import change_password
from app.engine import Refused
from app.i18n import LANGUAGES, msg
from app.identity.accounts import require_password
from app.identity.credentials import SESSION, TOKEN, issue
from app.identity.tables import Account
from app.limits import rates
from app.typed_text import clean_line
from app.web import Submitted, Visit, Visiting, page, page_router, redirect
from app.web.errors import status_of
from app.web.rendering import local_path, set_cookie
from app.web.visits import LANGUAGE_COOKIE, SESSION_COOKIE

router = page_router()


@cache
def _timezones() -> list[str]:
    return sorted(available_timezones())


def _account_page(visit: Visit, token: str | None = None, error: Refused | None = None) -> Response:
    return page(
        visit,
        "accounts/account.html",
        status=status_of(error) if error else 200,
        error=error and error.reason,
        timezones=_timezones(),
        token=token,
        tokens=keys_of(visit, TOKEN),
        sessions=keys_of(visit, SESSION),
    )


@router.get("/account")
def account_page(visit: Visiting) -> Response:
    return _account_page(visit)


@router.post("/account/password")
def set_password(visit: Visiting, form: Submitted) -> Response:
    caller = visit.require_caller()
    try:
        change_password(
            visit.site, caller.id, form["password"], form["new_password"], secret_of(visit)
        )
    except Refused as error:
        return _account_page(visit, error=error)
    return redirect(visit, "/account", msg("Your password is changed."))


@router.post("/account/revoke")
def revoke(visit: Visiting, form: Submitted) -> Response:
    kind = TOKEN if TOKEN in form else SESSION
    revoke_key(visit, kind, form.number(kind))
    return redirect(visit, "/account", msg("Saved."))


@router.post("/account/delete")
def delete(visit: Visiting, form: Submitted) -> Response:
    caller = visit.require_caller()
    try:
        require_password(visit.site, caller.id, form["password"])
    except Refused as error:
        return _account_page(visit, error=error)
    delete_account(visit.site, caller.id)
    response = redirect(visit, "/", msg("Your account is deleted."))
    response.delete_cookie(SESSION_COOKIE)
    return response


@router.post("/account/timezone")
def choose_timezone(visit: Visiting, form: Submitted) -> Response:
    caller, zone = visit.require_caller(), form["timezone"]
    if zone and zone not in _timezones():
        raise Refused(msg("“{text}” is not a known {noun}.", text=zone, noun=msg("time zone")))
    with visit.site.db.write() as session:
        session.get_one(Account, caller.id).timezone = zone or None
    return redirect(visit, "/account", msg("Saved."))


@router.post("/account/tokens")
def make_token(visit: Visiting, form: Submitted) -> Response:
    label = clean_line(form["label"], msg("Name"), 60, required=False)
    visit.spend(rates.LOGINS)
    token = issue(visit.site, visit.require_caller().id, TOKEN, label)
    return _account_page(visit, token)


@router.post("/language")
def choose_language(visit: Visiting, form: Submitted) -> Response:
    response = redirect(visit, local_path(form["next"]))
    if form["language"] in LANGUAGES:
        set_cookie(visit, response, LANGUAGE_COOKIE, form["language"])
        if caller := visit.caller:
            with visit.site.db.write() as session:
                session.get_one(Account, caller.id).language = form["language"]
    return response
