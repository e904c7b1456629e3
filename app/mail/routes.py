"""One's own e-mail address, on the account page and in the API."""

from fastapi import Response
from markupsafe import Markup
from pydantic import BaseModel, Field

from app.engine import Refused
from app.i18n import msg
from app.identity.accounts import require_password
from app.identity.tables import Account
from app.mail.addresses import confirm_address, set_address
from app.mail.sending import mail_is_on
from app.web import (
    Submitted,
    Visit,
    Visiting,
    api_router,
    fragment,
    page,
    page_router,
    partial,
    redirect,
)
from app.web.errors import status_of

api, pages = api_router("Accounts"), page_router()


class AddressIn(BaseModel):
    address: str | None = Field(description="Null removes it")
    password: str = Field(description="Needed, since the address can reset it")


class AddressOut(BaseModel):
    address: str | None
    confirmed: bool


@api.get("/me/email")
def my_address(visit: Visiting) -> AddressOut:
    """The caller's e-mail address, and whether it is confirmed."""
    caller = visit.require_caller()
    with visit.site.db.read() as session:
        account = session.get_one(Account, caller.id)
        return AddressOut(address=account.email, confirmed=account.email_confirmed)


@api.put("/me/email")
def change_address(visit: Visiting, body: AddressIn) -> AddressOut:
    """Mails a link to the address. Nothing else is sent there until it is confirmed."""
    require_password(visit.site, visit.require_caller().id, body.password)
    set_address(visit.site, visit.require_caller().id, body.address or "", visit.language)
    return my_address(visit)


@fragment("account.sections", 20)
def _section(visit: Visit) -> Markup | None:
    saved = my_address(visit)
    if not (saved.address or mail_is_on(visit.site)):
        return None
    return partial(visit, "mail/form.html", saved=saved, typed=saved.address or "")


@pages.post("/account/email")
def submit_address(visit: Visiting, form: Submitted) -> Response:
    typed = form["address"]
    try:
        require_password(visit.site, visit.require_caller().id, form["password"])
        set_address(visit.site, visit.require_caller().id, typed, visit.language)
    except Refused as error:
        values = {"error": error.reason, "saved": my_address(visit), "typed": typed}
        return page(visit, "mail/address.html", None, status_of(error), **values)
    return redirect(visit, "/account", msg("Saved."))


@pages.get("/email/confirm/{key}")
def confirmation_page(visit: Visiting, key: str) -> Response:
    """It only shows a button, since mail scanners open links."""
    return page(visit, "mail/confirm.html")


@pages.post("/email/confirm/{key}")
def confirm(visit: Visiting, key: str) -> Response:
    confirm_address(visit.site, key)
    return redirect(visit, "/account" if visit.caller else "/", msg("Your address is confirmed."))
