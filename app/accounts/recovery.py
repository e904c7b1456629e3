"""The pages for a forgotten password."""

from fastapi import Response

from app.accounts.login import log_in_as
from app.accounts.passwords import mail_reset_links, reset_holder, reset_password
from app.engine import Refused
from app.i18n import msg
from app.limits import rates
from app.limits.counting import spend
from app.mail import mail_is_on
from app.web import Submitted, Visiting, page, page_router, redirect
from app.web.errors import status_of

router = page_router()


@router.get("/reset")
def forgotten_form(visit: Visiting) -> Response:
    return page(visit, "accounts/forgotten.html", sends_mail=mail_is_on(visit.site))


@router.post("/reset")
def ask_for_link(visit: Visiting, form: Submitted) -> Response:
    spend(visit.site, rates.RESETS, visit.address)
    mail_reset_links(visit.site, form["name"], visit.language)
    told = msg("If that account has a confirmed address, a link is on its way.")
    return redirect(visit, "/login", told)


@router.get("/reset/{key}")
def reset_form(visit: Visiting, key: str) -> Response:
    return page(visit, "accounts/reset.html", name=reset_holder(visit.site, key)[1])


@router.post("/reset/{key}")
def reset(visit: Visiting, key: str, form: Submitted) -> Response:
    name = reset_holder(visit.site, key)[1]
    try:
        account_id = reset_password(visit.site, key, form["password"])
    except Refused as error:
        return page(
            visit, "accounts/reset.html", None, status_of(error), error=error.reason, name=name
        )
    return log_in_as(visit, account_id, redirect(visit, "/", msg("Your password is changed.")))
