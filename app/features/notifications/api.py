from datetime import UTC, datetime

from app.features.notifications import addresses, preferences, service
from app.features.notifications.models import Notice
from app.features.notifications.schemas import (
    AddressIn,
    AddressOut,
    Choices,
    ChoicesOut,
    NoticeOut,
    Seen,
)
from app.server.limits.concurrency import PASSWORD_HASHING, queued
from app.server.web import Context, api_router

router = api_router("Notices")
account_router = api_router("Accounts")


@router.get("/notices")
def list_notices(ctx: Context) -> list[NoticeOut]:
    """Up to 100 of the caller's notices: the unread ones first, and then the newest."""
    return service.notices_of(ctx.site, ctx.require_caller().id, ctx.language)


@router.post("/notices/read", status_code=204)
def read_notices(ctx: Context, body: Seen | None = None) -> None:
    """Marks the caller's notices as read. A notice that has been read is not mailed."""
    caller, now = ctx.require_caller(), ctx.site.now()
    until = body.until if body and body.until else now
    until = max(min(until, now), datetime.fromtimestamp(0, UTC))
    with ctx.site.db.write() as session:
        service.mark_read(session, caller.id, Notice.at <= until)


@router.get("/notices/settings")
def read_choices(ctx: Context) -> ChoicesOut:
    """Which notices the caller gets, and where."""
    return preferences.choices_of(ctx)


@router.put("/notices/settings")
def save_choices(ctx: Context, body: Choices) -> ChoicesOut:
    """Changes which notices the caller gets, and where."""
    preferences.set_choices(ctx, body)
    return preferences.choices_of(ctx)


@router.post("/notices/calendar")
def reset_calendar(ctx: Context) -> ChoicesOut:
    """Gives the calendar feed a new address. The old one stops working."""
    preferences.renew_calendar_key(ctx.site, ctx.require_caller().id)
    return preferences.choices_of(ctx)


@account_router.get("/me/email")
def my_address(ctx: Context) -> AddressOut:
    """The caller's e-mail address, and whether it is confirmed."""
    return addresses.address_of(ctx)


@account_router.put("/me/email", dependencies=[queued(PASSWORD_HASHING)])
def change_address(ctx: Context, body: AddressIn) -> AddressOut:
    """Mails a link to the address. Nothing else is sent there until it is confirmed."""
    addresses.set_address(ctx, body.address or "", body.password)
    return addresses.address_of(ctx)
