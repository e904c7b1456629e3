from datetime import UTC, datetime

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

from app.features.notifications.kinds import CHANNELS, Channel, Kind
from app.features.notifications.models import Notice
from app.features.notifications.notice_text import NoticeOut, notices_of
from app.features.notifications.preferences import (
    choose,
    editing,
    locked_preferences,
    new_key,
    wanted,
)
from app.features.notifications.service import mark_read
from app.features.notifications.webhooks import is_live, set_webhook, webhook_of
from app.i18n import Message
from app.server.auth.models import Account
from app.server.web import Context, api_router

router = api_router("Notices")


class Seen(BaseModel):
    until: AwareDatetime | None = Field(None, description="Later notices stay unread")


class Choices(BaseModel):
    """What is left out stays as it is."""

    model_config = ConfigDict(extra="forbid")

    kinds: dict[Channel, list[Kind]] = Field({}, description="The kinds wanted on each channel")
    webhook: str | None = Field(None, description="An address; null removes it")


class ChoicesOut(Choices):
    webhook_secret: str | None = Field(description="Signs each call: see standardwebhooks.com")
    webhook_on: bool = Field(description="It goes off after many failures, until saved again")
    webhook_error: str | None
    calendar: str = Field(description="The address of an iCalendar feed of the caller's deadlines")


@router.get("/notices")
def list_notices(ctx: Context) -> list[NoticeOut]:
    """Up to 100 of the caller's: the unread, and then the newest."""
    return notices_of(ctx.site, ctx.require_caller().id, ctx.language)


@router.post("/notices/read", status_code=204)
def read_notices(ctx: Context, body: Seen | None = None) -> None:
    """Marks the caller's notices as read. What is read is not mailed."""
    caller, now = ctx.require_caller(), ctx.site.now()
    until = body.until if body and body.until else now
    until = max(min(until, now), datetime.fromtimestamp(0, UTC))
    with ctx.site.db.write() as session:
        mark_read(session, caller.id, Notice.at <= until)


@router.get("/notices/settings")
def read_choices(ctx: Context) -> ChoicesOut:
    """Which notices the caller gets, and where."""
    with editing(ctx.site, ctx.require_caller().id) as preferences:
        url, secret = webhook_of(ctx.site, preferences)
        error = preferences.webhook_error
        return ChoicesOut(
            kinds={channel: wanted(preferences, channel) for channel in CHANNELS},
            webhook=url,
            webhook_secret=secret,
            webhook_on=bool(url) and is_live(preferences),
            webhook_error=ctx.speaker().say(Message(**error)) if error else None,
            calendar=ctx.site.url(f"/calendar/{preferences.calendar_key}.ics"),
        )


@router.put("/notices/settings")
def save_choices(ctx: Context, body: Choices) -> ChoicesOut:
    """Changes which notices the caller gets, and where."""
    caller = ctx.require_caller()
    with ctx.site.db.write() as session:
        account = session.get_one(Account, caller.id)
        # A webhook is called when no browser is there to name a language.
        account.language = account.language or (ctx.language if body.webhook else None)
        preferences = locked_preferences(session, caller.id)
        choose(preferences, body.kinds)
        if "webhook" in body.model_fields_set:
            set_webhook(ctx.site, preferences, body.webhook or "")
    return read_choices(ctx)


@router.post("/notices/calendar")
def reset_calendar(ctx: Context) -> ChoicesOut:
    """Gives the calendar feed a new address. The old one stops working."""
    with editing(ctx.site, ctx.require_caller().id) as preferences:
        preferences.calendar_key = new_key()
    return read_choices(ctx)
