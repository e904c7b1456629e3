"""One's own e-mail address, on the account page and in the API."""

from fastapi import Response
from markupsafe import Markup
from pydantic import BaseModel, Field

from app.engine import Refused
from app.features.notifications.email_addresses import confirm_address, set_address
from app.i18n import msg
from app.server.auth.accounts import require_password
from app.server.auth.models import Account
from app.server.limits.concurrency import PASSWORD_HASHING, queued
from app.server.mail.messages import mail_is_on
from app.server.web import (
    Context,
    RequestContext,
    Submitted,
    api_router,
    page,
    page_router,
    partial,
    redirect,
)
from app.server.web.errors import status_of

api, pages = api_router("Accounts"), page_router()


class AddressIn(BaseModel):
    address: str | None = Field(description="Null removes it")
    password: str = Field(description="Needed, since the address can reset it")


class AddressOut(BaseModel):
    address: str | None
    confirmed: bool


@api.get("/me/email")
def my_address(ctx: Context) -> AddressOut:
    """The caller's e-mail address, and whether it is confirmed."""
    caller = ctx.require_caller()
    with ctx.site.db.read() as session:
        account = session.get_one(Account, caller.id)
        return AddressOut(address=account.email, confirmed=account.email_confirmed)


@api.put("/me/email", dependencies=[queued(PASSWORD_HASHING)])
def change_address(ctx: Context, body: AddressIn) -> AddressOut:
    """Mails a link to the address. Nothing else is sent there until it is confirmed."""
    require_password(ctx.site, ctx.require_caller().id, body.password)
    set_address(ctx.site, ctx.require_caller().id, body.address or "", ctx.language)
    return my_address(ctx)


def section(ctx: RequestContext) -> Markup | None:
    saved = my_address(ctx)
    if not (saved.address or mail_is_on(ctx.site)):
        return None
    return partial(ctx, "notifications/email_form.html", saved=saved, typed=saved.address or "")


@pages.post("/account/email", dependencies=[queued(PASSWORD_HASHING)])
def submit_address(ctx: Context, form: Submitted) -> Response:
    typed = form["address"]
    try:
        require_password(ctx.site, ctx.require_caller().id, form["password"])
        set_address(ctx.site, ctx.require_caller().id, typed, ctx.language)
    except Refused as error:
        values = {"error": error.reason, "saved": my_address(ctx), "typed": typed}
        return page(ctx, "notifications/email_address.html", None, status_of(error), **values)
    return redirect(ctx, "/account", msg("Saved."))


@pages.get("/email/confirm/{key}")
def confirmation_page(ctx: Context, key: str) -> Response:
    """It only shows a button, since mail scanners open links."""
    return page(ctx, "notifications/email_confirm.html")


@pages.post("/email/confirm/{key}")
def confirm(ctx: Context, key: str) -> Response:
    confirm_address(ctx.site, key)
    return redirect(ctx, "/account" if ctx.caller else "/", msg("Your address is confirmed."))
