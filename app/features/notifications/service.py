"""Creates and lists notices, and keeps an account's notice settings and e-mail address."""

import secrets
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from typing import Any

from email_validator import EmailNotValidError, validate_email
from sqlalchemy import ColumnElement, Update, bindparam, func, select, tuple_, update
from sqlalchemy.orm import Session, defer, selectinload

from app.engine import Invalid, Speaker
from app.features.notifications.models import (
    CHANNELS,
    KINDS,
    Channel,
    Confirmation,
    Kind,
    Notice,
    Preferences,
)
from app.features.notifications.notice_text import render_notices
from app.features.notifications.schemas import AddressOut, Choices, ChoicesOut, NoticeOut
from app.features.notifications.webhooks import is_enabled, set_webhook, webhook_of
from app.i18n import Message, msg
from app.problems import Conflict, NotFound, Problem
from app.server.auth.accounts import require_password
from app.server.auth.credentials import digest_of
from app.server.auth.models import Account
from app.server.db import before_commit
from app.server.db.upserts import insert_into
from app.server.mail.messages import mail_is_on, send_mail
from app.server.play import GameRow, LoadedGame, Seat
from app.server.play.loaded_game import GameSignal
from app.server.site import Site
from app.server.web import RequestContext
from app.typed_text import clean_line

_MOST_LINES = 6
_KEY = ("account_id", "game_id", "topic")
_REPLACED = ("kind", "lines", "path", "window", "at", "mailable", "read", "fresh")
_ACCUMULATED: tuple[Kind, ...] = ("attack", "seat")
_SEEN = "games seen"
LISTED = 100
LINK_LIFE = timedelta(days=1)
LINKS_A_DAY = 5


@dataclass(frozen=True, slots=True)
class SeatNotice:
    text: Message
    kind: Kind
    topic: str
    replaces: bool
    """Whether it makes an earlier notice on its topic needless."""


seats_notified = GameSignal[[list[Seat], SeatNotice], None]()
"""Sent for each notice to players, for a feature that reaches them without an account."""


class TooManyLinks(Problem):
    status = 429
    headers = {"Retry-After": "86400"}


def notify_accounts(
    game: LoadedGame,
    account_ids: Iterable[int | None],
    text: Message,
    *,
    kind: Kind = "seat",
    topic: str | None = None,
    path: str = "",
    replaces: bool = False,
) -> None:
    """`text` must hold nothing that the accounts may not see. `topic` defaults to its template.

    In one transaction, news of a seat or an attack on one topic adds up, unless it `replaces`.
    """
    adds = kind in _ACCUMULATED and not replaces
    topic, line = topic or text.template, text.to_data()
    # Two are enough to tell whether somebody plays alone.
    people = [*islice((s.account_id for s in game.seats if s.account_id or not s.bot), 2)]
    for account_id in filter(None, account_ids):
        batch, key = _batch(game.session), (account_id, game.id, topic)
        earlier = batch[key]["lines"] if key in batch and adds else []
        batch[key] = {
            **dict(zip(_KEY, key, strict=True)),
            "kind": kind,
            "lines": earlier if line in earlier else [*earlier, line][:_MOST_LINES],
            "path": path,
            "window": game.row.window,
            "at": game.now,
            # Someone who practises alone against bots needs no mail or push about it.
            "mailable": people != [account_id] or not game.has_started,
            "read": False,
            "fresh": True,
        }


def notify_seats(
    game: LoadedGame,
    seats: Iterable[Seat],
    text: Message,
    *,
    kind: Kind = "seat",
    topic: str | None = None,
    path: str = "",
    replaces: bool = False,
) -> None:
    """Tell the seats' players, through their accounts or seat links, and on the game's forum."""
    seats, topic = list(seats), topic or text.template
    accounts = [seat.player_id for seat in seats]
    notify_accounts(game, accounts, text, kind=kind, topic=topic, path=path, replaces=replaces)
    if seats:
        seats_notified.send(game, seats, SeatNotice(text, kind, topic, replaces))


def notify_moderators(
    game: LoadedGame, text: Message, *, topic: str | None = None, path: str = ""
) -> None:
    moderators = [each.account_id for each in game.row.moderators]
    notify_accounts(game, moderators, text, kind="moderation", topic=topic, path=path)


def _mark_read_statement(*which: ColumnElement[bool]) -> Update:
    """Mark as read and cancel the mail. Locked rows are skipped, so this never waits for a game."""
    unread = select(Notice.id).where(~Notice.read, *which).with_for_update(skip_locked=True)
    return update(Notice).where(Notice.id.in_(unread)).values(read=True, mail_at=None)


_MARK_SEEN = _mark_read_statement(
    tuple_(Notice.account_id, Notice.game_id).in_(bindparam("seen", expanding=True)),
    Notice.topic.in_(["phase", "attack", "deadline"]),
)


def mark_game_seen(game: LoadedGame, account_id: int) -> None:
    """Mark the account's earlier phase, attack and deadline notices of this game as read."""
    before_commit(game.session, _write)
    game.session.info.setdefault(_SEEN, set()).add((account_id, game.id))


def _batch(session: Session) -> dict[tuple[int, int, str], dict[str, Any]]:
    before_commit(session, _write)
    batch: dict[tuple[int, int, str], dict[str, Any]] = session.info.setdefault(Notice, {})
    return batch


def _write(session: Session) -> None:
    """Write all of a transaction's notices in one statement, as it commits."""
    if seen := session.info.pop(_SEEN, None):
        session.connection().execute(_MARK_SEEN, {"seen": list(seen)})
    if batch := session.info.pop(Notice, None):
        insert = insert_into(session, Notice)
        newer = {name: insert.excluded[name] for name in _REPLACED}
        upsert = insert.on_conflict_do_update(index_elements=_KEY, set_=newer)
        session.flush()
        session.connection().execute(upsert, [batch[key] for key in sorted(batch)])


def notices_of(site: Site, account_id: int, language: str) -> list[NoticeOut]:
    """Unread notices come first, and then the newest."""
    query = select(Notice, GameRow).join(GameRow).where(Notice.account_id == account_id)
    query = query.options(defer(GameRow.state), selectinload(GameRow.seats))
    query = query.order_by(Notice.read, Notice.at.desc(), Notice.id.desc()).limit(LISTED)
    with site.db.read() as session:
        kinds = wanted(session.get(Preferences, account_id), "site")
        found = session.execute(query.where(Notice.kind.in_(kinds))).all()
        return render_notices(site, session, found, language)


_CHOSEN = select(Preferences.chosen).where(Preferences.account_id == bindparam("account"))
_UNREAD = (
    select(Notice.kind, func.count(), _CHOSEN.scalar_subquery())
    .where(Notice.account_id == bindparam("account"), ~Notice.read)
    .group_by(Notice.kind)
)


def unread_count(session: Session, account_id: int) -> int:
    """Every page shows it, so it takes one statement."""
    rows = session.execute(_UNREAD, {"account": account_id})
    return sum(count for kind, count, chosen in rows if kind in _kinds(chosen, "site"))


def mark_read(session: Session, account_id: int, *which: ColumnElement[bool]) -> None:
    session.execute(
        _mark_read_statement(Notice.account_id == account_id, *which),
        execution_options={"synchronize_session": False},
    )


def new_key() -> str:
    return secrets.token_urlsafe(24)


def wanted(preferences: Preferences | None, channel: Channel) -> list[Kind]:
    return _kinds(preferences.chosen if preferences else None, channel)


def _kinds(chosen: Mapping[str, Any] | None, channel: Channel) -> list[Kind]:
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


def address_of(ctx: RequestContext) -> AddressOut:
    caller = ctx.require_caller()
    with ctx.site.db.read() as session:
        account = session.get_one(Account, caller.id)
        return AddressOut(address=account.email, confirmed=account.email_confirmed)


def checked_address(text: str) -> str:
    """Return the address in its SMTP form, or raise `Invalid`. "Ana <ana@example.org>" is fine."""
    text = clean_line(text, msg("E-mail address"), 254).removeprefix("mailto:")
    try:
        found = validate_email(
            text, check_deliverability=False, allow_smtputf8=False, allow_display_name=True
        )
    except EmailNotValidError:
        raise Invalid(msg("“{text}” is not an e-mail address.", text=text)) from None
    return found.ascii_email or found.normalized


def set_address(ctx: RequestContext, text: str, password: str) -> None:
    """Store the address and mail a confirmation link to it. Empty text removes the address."""
    site, account_id, language = ctx.site, ctx.require_caller().id, ctx.language
    require_password(site, account_id, password)
    address = checked_address(text) if text.strip() else None
    if address and not mail_is_on(site):
        raise Conflict(msg("This server sends no e-mail."))
    with site.db.write() as session:
        account = session.get_one(Account, account_id, with_for_update={"key_share": True})
        if address == account.email and account.email_confirmed:
            return
        account.email, account.email_confirmed = address, False
        if address:
            # Store a language, because mail is written outside any request.
            account.language = account.language or language
            _mail_link(site, session, account, address)


def _mail_link(site: Site, session: Session, account: Account, address: str) -> None:
    mailbox = digest_of(address.lower())
    recent = select(func.count()).where(
        (Confirmation.account_id == account.id) | (Confirmation.address_digest == mailbox),
        Confirmation.sent_at > site.now() - LINK_LIFE,
    )
    if (session.scalar(recent) or 0) >= LINKS_A_DAY:
        raise TooManyLinks(msg("Too many links were sent today. Try again tomorrow."))
    key = new_key()
    session.add(
        Confirmation(
            digest=digest_of(key), account_id=account.id, address_digest=mailbox, sent_at=site.now()
        )
    )
    say = Speaker(account.language or "en").say
    lines = (
        say(msg("Open this link within a day to get mail for “{name}”.", name=account.name)),
        site.url(f"/email/confirm/{key}"),
        say(msg("If you did not ask for this, ignore it.")),
    )
    send_mail(site, session, address, say(msg("Confirm your address")), "\n\n".join(lines))


def confirm_address(site: Site, key: str) -> None:
    with site.db.write() as session:
        link = session.get(Confirmation, digest_of(key))
        if link and link.sent_at > site.now() - LINK_LIFE:
            account = session.get_one(Account, link.account_id, with_for_update={"key_share": True})
            if account.email and digest_of(account.email.lower()) == link.address_digest:
                account.email_confirmed = True
                return
    raise NotFound(msg("This link is no longer valid."))


def confirmed_address(account: Account) -> str | None:
    return account.email if account.email_confirmed else None
