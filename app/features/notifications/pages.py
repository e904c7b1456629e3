"""The notice list and settings, the e-mail address, unsubscribing and the calendar feed."""

from fastapi import APIRouter, Response
from markupsafe import Markup
from sqlalchemy import select

from app.engine import Refused
from app.features.notifications import addresses, preferences, service
from app.features.notifications.calendar import calendar_feed
from app.features.notifications.models import CHANNELS, KINDS, Channel, Notice, Preferences
from app.features.notifications.schemas import Choices
from app.i18n import msg
from app.problems import NotFound
from app.server.limits.concurrency import PASSWORD_HASHING, queued
from app.server.mail.messages import mail_is_on
from app.server.web import (
    VISITORS,
    Context,
    RequestContext,
    Submitted,
    allow,
    page,
    page_router,
    partial,
    redirect,
)
from app.server.web.errors import status_of

router = page_router()
unsubscribe_router = APIRouter(include_in_schema=False)
"""No CSRF check: a mail provider posts with no cookie or form token (RFC 8058)."""


def bell(ctx: RequestContext) -> Markup | None:
    if ctx.caller is None or ctx.caller.is_guest or ctx.has_seat_link:
        return None
    with ctx.site.db.current_or_read() as session:
        count = service.unread_count(session, ctx.caller.id)
    return partial(ctx, "notifications/bell.html", count=min(count, service.LISTED - 1))


def account_link(ctx: RequestContext) -> Markup:
    return partial(ctx, "notifications/account.html")


@router.get("/notices")
def notices_page(ctx: Context) -> Response:
    caller = ctx.require_caller()
    notices = service.notices_of(ctx.site, caller.id, ctx.language)
    if unread := [each.at for each in notices if not each.read]:
        with ctx.site.db.write() as session:
            service.mark_read(session, caller.id, Notice.at <= max(unread))
    return page(ctx, "notifications/list.html", notices=notices)


def _channels(ctx: RequestContext) -> list[Channel]:
    return [each for each in CHANNELS if each != "mail" or mail_is_on(ctx.site)]


def _settings(ctx: RequestContext, typed: Choices | None, error: Refused | None) -> Response:
    saved = preferences.choices_of(ctx)
    return page(
        ctx,
        "notifications/settings.html",
        status=422 if error else 200,
        error=error and error.reason,
        saved=saved,
        shown=typed or saved,
        kinds=KINDS,
        channels={each: CHANNELS[each] for each in _channels(ctx)},
        email=addresses.address_of(ctx),
    )


@router.get("/notices/settings")
def settings_page(ctx: Context) -> Response:
    return _settings(ctx, None, None)


@router.post("/notices/settings")
def save_settings(ctx: Context, form: Submitted) -> Response:
    ctx.require_caller()
    kinds = {c: [k for k in KINDS if k in form.values.get(c, ())] for c in _channels(ctx)}
    typed = Choices.model_construct(kinds=kinds, webhook=form["url"])
    try:
        preferences.set_choices(ctx, typed)
    except Refused as error:
        return _settings(ctx, typed, error)
    return redirect(ctx, "/notices/settings", msg("Saved."))


@router.post("/notices/calendar")
def new_calendar_address(ctx: Context) -> Response:
    preferences.renew_calendar_key(ctx.site, ctx.require_caller().id)
    return redirect(ctx, "/notices/settings", msg("Saved."))


def email_section(ctx: RequestContext) -> Markup | None:
    saved = addresses.address_of(ctx)
    if not (saved.address or mail_is_on(ctx.site)):
        return None
    return partial(ctx, "notifications/email_form.html", saved=saved, typed=saved.address or "")


@router.post("/account/email", dependencies=[queued(PASSWORD_HASHING)])
def submit_address(ctx: Context, form: Submitted) -> Response:
    typed = form["address"]
    try:
        addresses.set_address(ctx, typed, form["password"])
    except Refused as error:
        values = {"error": error.reason, "saved": addresses.address_of(ctx), "typed": typed}
        return page(ctx, "notifications/email_address.html", None, status_of(error), **values)
    return redirect(ctx, "/account", msg("Saved."))


@router.get("/email/confirm/{key}", dependencies=[allow(VISITORS)])
def confirmation_page(ctx: Context, key: str) -> Response:
    """Only show a button, because mail scanners open links."""
    return page(ctx, "notifications/email_confirm.html")


@router.post("/email/confirm/{key}", dependencies=[allow(VISITORS)])
def confirm(ctx: Context, key: str) -> Response:
    addresses.confirm_address(ctx.site, key)
    return redirect(ctx, "/account" if ctx.caller else "/", msg("Your address is confirmed."))


@unsubscribe_router.get("/unsubscribe/{key}")
def ask(ctx: Context, key: str) -> Response:
    """Only show a button, because mail scanners open links."""
    return page(ctx, "notifications/unsubscribe.html", done=False)


@unsubscribe_router.post("/unsubscribe/{key}")
def unsubscribe(ctx: Context, key: str) -> Response:
    query = select(Preferences).filter_by(unsubscribe_key=key).with_for_update()
    with ctx.site.db.write() as session:
        found = session.scalar(query) if key.isprintable() else None
        if found is None:
            raise NotFound(msg("This link is no longer valid."))
        preferences.choose(found, {"mail": []})
    return page(ctx, "notifications/unsubscribe.html", done=True)


@router.get("/calendar/{key}.ics", dependencies=[allow(VISITORS)])
def feed(ctx: Context, key: str) -> Response:
    return Response(calendar_feed(ctx.site, key, ctx.language), media_type="text/calendar")
