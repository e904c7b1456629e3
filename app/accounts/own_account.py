"""One's own settings and tokens."""

from functools import cache
from zoneinfo import available_timezones

from fastapi import Response

from app.engine import Refused
from app.i18n import LANGUAGES, msg
from app.identity.credentials import TOKEN, issue
from app.identity.tables import Account
from app.typed_text import clean_line
from app.web import Submitted, Visiting, page, page_router, redirect
from app.web.rendering import local_path, set_cookie
from app.web.visits import LANGUAGE_COOKIE

router = page_router()


@cache
def _timezones() -> list[str]:
    return sorted(available_timezones())


@router.get("/account")
def account_page(visit: Visiting) -> Response:
    visit.require_caller()
    return page(visit, "accounts/account.html", timezones=_timezones(), token=None)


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
    token = issue(visit.site, visit.require_caller().id, TOKEN, label)
    return page(visit, "accounts/account.html", timezones=_timezones(), token=token)


@router.post("/language")
def choose_language(visit: Visiting, form: Submitted) -> Response:
    response = redirect(visit, local_path(form["next"]))
    if form["language"] in LANGUAGES:
        set_cookie(visit, response, LANGUAGE_COOKIE, form["language"])
        if caller := visit.caller:
            with visit.site.db.write() as session:
                session.get_one(Account, caller.id).language = form["language"]
    return response
