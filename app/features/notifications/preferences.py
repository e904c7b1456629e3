"""Which notices an account gets, and on which channels."""

import secrets
from collections.abc import Collection, Mapping
from typing import Any

from sqlalchemy.orm import Session

from app.features.notifications.models import (
    CHANNELS,
    KINDS,
    Channel,
    Kind,
    Preferences,
)
from app.features.notifications.schemas import Choices, ChoicesOut
from app.features.notifications.webhooks import is_enabled, set_webhook, webhook_of
from app.i18n import Message
from app.server.auth.models import Account
from app.server.db.upserts import insert_into
from app.server.site import Site
from app.server.web import RequestContext


def new_key() -> str:
    return secrets.token_urlsafe(24)


def wanted(preferences: Preferences | None, channel: Channel) -> list[Kind]:
    return kinds_in(preferences.chosen if preferences else None, channel)


def kinds_in(chosen: Mapping[str, Any] | None, channel: Channel) -> list[Kind]:
    if chosen and channel in chosen:
        return list(chosen[channel])
    return [kind for kind in KINDS if kind != "thread" or channel not in ("push", "mail")]


def choose(preferences: Preferences, choices: Mapping[Channel, Collection[str]]) -> None:
    known = {channel: [k for k in KINDS if k in kinds] for channel, kinds in choices.items()}
    preferences.chosen = preferences.chosen | known


def locked_preferences(session: Session, account_id: int) -> Preferences:
    """Lock the account's preferences, and create them on first use."""
    defaults = {"chosen": {}, "calendar_key": new_key(), "unsubscribe_key": new_key()}
    insert = insert_into(session, Preferences).values(account_id=account_id, **defaults)
    session.execute(insert.on_conflict_do_nothing())
    return session.get_one(Preferences, account_id, with_for_update=True)


def choices_of(ctx: RequestContext) -> ChoicesOut:
    caller = ctx.require_caller()
    with ctx.site.db.write() as session:
        preferences = locked_preferences(session, caller.id)
        url, secret = webhook_of(ctx.site, preferences)
        error = preferences.webhook_error
        return ChoicesOut(
            kinds={channel: wanted(preferences, channel) for channel in CHANNELS},
            webhook=url,
            webhook_secret=secret,
            webhook_on=bool(url) and is_enabled(preferences),
            webhook_error=ctx.speaker().say(Message(**error)) if error else None,
            calendar=ctx.site.url(f"/calendar/{preferences.calendar_key}.ics"),
        )


def set_choices(ctx: RequestContext, choices: Choices) -> None:
    caller = ctx.require_caller()
    with ctx.site.db.write() as session:
        account = session.get_one(Account, caller.id)
        # Store a language, because a webhook is called outside any request.
        account.language = account.language or (ctx.language if choices.webhook else None)
        preferences = locked_preferences(session, caller.id)
        choose(preferences, choices.kinds)
        if "webhook" in choices.model_fields_set:
            set_webhook(ctx.site, session, preferences, choices.webhook or "")


def renew_calendar_key(site: Site, account_id: int) -> None:
    with site.db.write() as session:
        locked_preferences(session, account_id).calendar_key = new_key()
