"""The list of notices, and their settings."""

from fastapi import Response
from markupsafe import Markup

from app.engine import Refused
from app.features.notifications import api
from app.features.notifications.email_routes import my_address
from app.features.notifications.kinds import CHANNELS, KINDS, Channel
from app.features.notifications.notice_text import LISTED, unread_count
from app.i18n import msg
from app.server.mail.messages import mail_is_on
from app.server.web import (
    Context,
    RequestContext,
    Submitted,
    page,
    page_router,
    partial,
    redirect,
)

router = page_router()


def bell(ctx: RequestContext) -> Markup | None:
    if ctx.caller is None or ctx.caller.is_guest:
        return None
    with ctx.site.db.peek() as session:
        count = unread_count(session, ctx.caller.id)
    return partial(ctx, "notifications/bell.html", count=min(count, LISTED - 1))


def account_link(ctx: RequestContext) -> Markup:
    return partial(ctx, "notifications/account.html")


@router.get("/notices")
def notices_page(ctx: Context) -> Response:
    notices = api.list_notices(ctx)
    if unread := [each.at for each in notices if not each.read]:
        api.read_notices(ctx, api.Seen(until=max(unread)))
    return page(ctx, "notifications/list.html", notices=notices)


def _channels(ctx: RequestContext) -> list[Channel]:
    return [each for each in CHANNELS if each != "mail" or mail_is_on(ctx.site)]


def _settings(ctx: RequestContext, typed: api.Choices | None, error: Refused | None) -> Response:
    saved = api.read_choices(ctx)
    return page(
        ctx,
        "notifications/settings.html",
        status=422 if error else 200,
        error=error and error.reason,
        saved=saved,
        shown=typed or saved,
        kinds=KINDS,
        channels={each: CHANNELS[each] for each in _channels(ctx)},
        email=my_address(ctx),
    )


@router.get("/notices/settings")
def settings_page(ctx: Context) -> Response:
    return _settings(ctx, None, None)


@router.post("/notices/settings")
def save_settings(ctx: Context, form: Submitted) -> Response:
    ctx.require_caller()
    kinds = {c: [k for k in KINDS if k in form.values.get(c, ())] for c in _channels(ctx)}
    typed = api.Choices.model_construct(kinds=kinds, webhook=form["url"])
    try:
        api.save_choices(ctx, typed)
    except Refused as error:
        return _settings(ctx, typed, error)
    return redirect(ctx, "/notices/settings", msg("Saved."))


@router.post("/notices/calendar")
def new_calendar_address(ctx: Context) -> Response:
    api.reset_calendar(ctx)
    return redirect(ctx, "/notices/settings", msg("Saved."))
