"""The pages for a forgotten password."""

from fastapi import Response

from app.engine import Refused
from app.features.accounts.login import log_in_as
from app.features.accounts.passwords import mail_reset_links, reset_holder, reset_password
from app.i18n import msg
from app.server.limits import rates
from app.server.limits.concurrency import PASSWORD_HASHING, queued
from app.server.limits.counters import spend
from app.server.mail.messages import mail_is_on
from app.server.web import Context, Submitted, page, page_router, redirect
from app.server.web.errors import status_of

router = page_router()


@router.get("/reset")
def forgotten_form(ctx: Context) -> Response:
    return page(ctx, "accounts/forgotten.html", sends_mail=mail_is_on(ctx.site))


@router.post("/reset")
def ask_for_link(ctx: Context, form: Submitted) -> Response:
    spend(ctx.site, rates.RESETS, ctx.address)
    mail_reset_links(ctx.site, form["name"], ctx.language)
    told = msg("If that account has a confirmed address, a link is on its way.")
    return redirect(ctx, "/login", told)


@router.get("/reset/{key}")
def reset_form(ctx: Context, key: str) -> Response:
    return page(ctx, "accounts/reset.html", name=reset_holder(ctx.site, key)[1])


@router.post("/reset/{key}", dependencies=[queued(PASSWORD_HASHING)])
def reset(ctx: Context, key: str, form: Submitted) -> Response:
    name = reset_holder(ctx.site, key)[1]
    try:
        account_id = reset_password(ctx.site, key, form["password"])
    except Refused as error:
        return page(
            ctx, "accounts/reset.html", None, status_of(error), error=error.reason, name=name
        )
    return log_in_as(ctx, account_id, redirect(ctx, "/", msg("Your password is changed.")))
