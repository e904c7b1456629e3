"""Deadline reminders, e-mail digests, webhook calls, and pruning."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import Session, selectinload

from app.engine import Speaker
from app.features.notifications import webhooks
from app.features.notifications.addresses import LINK_LIFE, confirmed_address
from app.features.notifications.models import ABOUT_ONE_PHASE, Confirmation, Notice, Preferences
from app.features.notifications.notice_text import render_notices
from app.features.notifications.preferences import locked_preferences, wanted
from app.features.notifications.pushes import queue_pushes
from app.features.notifications.schemas import NoticeOut
from app.features.notifications.service import notify_accounts, notify_seats
from app.features.push.models import Subscription
from app.features.push.tasks import PUSH
from app.i18n import DEFAULT_LANGUAGE, Message, msg, nmsg
from app.server.auth.models import ACTIVE, LINK_ONLY, Account, Credential
from app.server.db import skip_on_error
from app.server.mail.messages import MAIL, mail_is_on, send_mail
from app.server.outbox import WAITING, DeliveryError, OutboxMessage
from app.server.play import RUNNING, GameRow, LoadedGame
from app.server.play.faults import guard_game
from app.server.play.models import WindowRow
from app.server.site import Site
from app.server.web.times import format_time

WEBHOOK_RETRY_FOR = timedelta(days=3)
_MAIL_DELAY = timedelta(minutes=1)
"""A notice waits this long before it is mailed, in case it is read on the site."""
_MAIL_GAP = timedelta(minutes=15)
"""The shortest time between two digests to one account."""
_LONGEST_SUBJECT = 150
_NOTICES_KEPT = timedelta(days=30)
_MESSAGES_KEPT = timedelta(days=2)
_LONGEST_WARNING = timedelta(hours=6)
_GAMES_AT_A_TIME = 100
_NOTICES_AT_A_TIME = 300

Handler = Callable[[Site, Session, Account, Preferences | None, list[Notice]], None]


def reminder_time(opened_at: datetime, deadline: datetime) -> datetime:
    return deadline - min((deadline - opened_at) / 4, _LONGEST_WARNING)


def remind(site: Site) -> None:
    """Send one reminder in each phase to the players who could give orders, and have not."""
    while _remind_batch(site) == _GAMES_AT_A_TIME:
        pass


def _remind_batch(site: Site) -> int:
    due = (GameRow.remind_at <= site.now(), GameRow.status == RUNNING)
    if not site.db.rows(select(GameRow.id).where(*due).limit(1)):
        return 0
    is_open = (WindowRow.game_id == GameRow.id) & (WindowRow.number == GameRow.window)
    query = (
        select(GameRow, WindowRow.opened_at)
        .join(WindowRow, is_open)
        .where(*due)
        .options(selectinload(GameRow.seats))
        .with_for_update(of=GameRow, key_share=True, skip_locked=True)
    )
    with site.db.write() as session:
        found = session.execute(query.limit(_GAMES_AT_A_TIME)).all()
        for row, opened_at in found:
            with guard_game(site, row.id, session):
                _remind_players(LoadedGame(site, session, row), opened_at)
    return len(found)


def _remind_players(game: LoadedGame, opened_at: datetime) -> None:
    game.check()
    row = game.row
    row.remind_at = None
    if row.deadline is None or row.deadline <= game.now or row.pending:
        return
    # A pause, an extension or an outage may have moved the deadline since this was planned.
    if (later := reminder_time(opened_at, row.deadline)) > game.now:
        row.remind_at = later
        return
    idle = [s for s in game.seats if s.must_decide and not (s.acted or s.bot)]
    phase = game.phase_title(row.phase, row.turn)
    text = msg("{phase} ends soon, and you have given no orders.", phase=phase)
    notify_seats(game, idle, text, kind="deadline", topic="deadline")


def dispatch(site: Site) -> None:
    """Route new notices, and mail the digests that are due, outside any game's transaction."""
    if site.db.rows(select(Notice.id).where(Notice.fresh.is_(True)).limit(1)):
        _skip_unreachable(site)
    while _handle_batch(site, Notice.fresh.is_(True), _route, fresh=False):
        pass
    while _handle_batch(site, Notice.mail_at <= site.now(), _mail_digest, mail_at=None):
        pass


def _skip_unreachable(site: Site) -> None:
    """In one statement, mark as dispatched the notices of accounts that have only the site."""
    by_mail = select(Account.id).where(Account.id == Notice.account_id, Account.email_confirmed)
    by_call = select(Preferences.account_id).where(
        Preferences.account_id == Notice.account_id, Preferences.webhook.is_not(None)
    )
    by_push = select(Subscription.id).join(Credential).filter_by(account_id=Notice.account_id)
    unreachable = (~each.exists() for each in (by_mail, by_call, by_push))
    idle = select(Notice.id).where(Notice.fresh.is_(True), *unreachable)
    done = update(Notice).where(Notice.id.in_(idle.with_for_update(skip_locked=True)))
    with site.db.write() as session:
        session.connection().execute(done.values(fresh=False))


def _handle_batch(site: Site, due: ColumnElement[bool], handle: Handler, **done: object) -> bool:
    """Call `handle` with each account's due notices, and return whether more may be due.

    The notices get the values in `done` first, so that one that raises is not retried for ever.
    """
    first = select(Notice.account_id).where(due).limit(_NOTICES_AT_A_TIME)
    ids = [row.account_id for row in site.db.rows(first)]
    if not ids:
        return False
    with site.db.write() as session:
        query = select(Notice).where(due, Notice.account_id.in_(ids)).order_by(Notice.at, Notice.id)
        found = session.scalars(query.with_for_update(skip_locked=True)).all()
        session.execute(update(Notice).where(Notice.id.in_([n.id for n in found])).values(done))
        notices = defaultdict(list)
        for notice in found:
            notices[notice.account_id].append(notice)
        readers = select(Account, Preferences).outerjoin(Preferences).order_by(Account.id)
        for account, preferences in session.execute(readers.where(Account.id.in_(notices))).all():
            with skip_on_error(f"a notice of account {account.id}", session):
                handle(site, session, account, preferences, notices[account.id])
    return bool(found) and len(ids) == _NOTICES_AT_A_TIME


def _route(
    site: Site,
    session: Session,
    account: Account,
    preferences: Preferences | None,
    notices: list[Notice],
) -> None:
    by_mail = wanted(preferences, "mail") if confirmed_address(account) and mail_is_on(site) else []
    for notice in notices:
        if notice.kind in by_mail and notice.mailable and not notice.read:
            notice.mail_at = notice.mail_at or site.now() + _MAIL_DELAY
    if account.status in (ACTIVE, LINK_ONLY):
        by_push = wanted(preferences, "push")
        unread = [n for n in notices if n.kind in by_push and n.mailable and not n.read]
        queue_pushes(site, session, account, unread)
    if webhooks.is_enabled(preferences) and account.status == ACTIVE:
        kinds = wanted(preferences, "webhook")
        found = [(n, session.get_one(GameRow, n.game_id)) for n in notices if n.kind in kinds]
        rendered = render_notices(site, session, found, account.language)
        webhooks.queue_call(site, session, preferences, rendered)


def _mail_digest(
    site: Site,
    session: Session,
    account: Account,
    preferences: Preferences | None,
    notices: list[Notice],
) -> None:
    """Queue one mail for all of an account's unread notices."""
    last = preferences.mailed_at if preferences else None
    later = last + _MAIL_GAP if last and last + _MAIL_GAP > site.now() else None
    for notice in notices:
        notice.mail_at = later
    address, kinds = confirmed_address(account), wanted(preferences, "mail")
    if later or not address or account.status != ACTIVE:
        return
    due = [(n, session.get_one(GameRow, n.game_id)) for n in notices if n.kind in kinds]
    due = [(n, row) for n, row in due if n.kind not in ABOUT_ONE_PHASE or n.window == row.window]
    if not due:
        return
    preferences = preferences or locked_preferences(session, account.id)
    preferences.mailed_at = site.now()
    speaker = Speaker(account.language or DEFAULT_LANGUAGE)
    rendered = render_notices(site, session, due, speaker.language)
    unsubscribe = site.url(f"/unsubscribe/{preferences.unsubscribe_key}")
    parts = [_paragraph(each, speaker, account.timezone) for each in rendered]
    footer = (
        "-- ",
        speaker.say(msg("Choose your notices: {url}", url=site.url("/notices/settings"))),
        speaker.say(msg("Unsubscribe: {url}", url=unsubscribe)),
    )
    text = "\n\n".join([*parts, "\n".join(footer)])
    send_mail(site, session, address, _subject(rendered, speaker), text, unsubscribe=unsubscribe)


def _subject(rendered: list[NoticeOut], speaker: Speaker) -> str:
    if len({each.game for each in rendered}) > 1:
        return speaker.say(nmsg("{n} notice", "{n} notices", len(rendered)))
    headlines = " ".join(each.text.partition("\n")[0] for each in rendered)
    subject = f"[{rendered[0].title}] {headlines}"
    return subject if len(subject) <= _LONGEST_SUBJECT else subject[:_LONGEST_SUBJECT] + "…"


def _paragraph(notice: NoticeOut, speaker: Speaker, timezone: str | None) -> str:
    lines = [notice.title, notice.text]
    if notice.deadline:
        time = format_time(notice.deadline, speaker.language, timezone)
        lines.append(speaker.say(msg("Deadline: {time}", time=time)))
    return "\n".join([*lines, notice.url])


def send_webhook(site: Site, message: OutboxMessage) -> None:
    with site.db.read() as session:
        preferences = session.get(Preferences, message.payload["account"])
    if not webhooks.is_enabled(preferences):
        return
    try:
        webhooks.post_call(site, preferences, message.payload)
    except DeliveryError as error:
        error.final = error.final or site.now() - message.created_at >= WEBHOOK_RETRY_FOR
        failures = preferences.webhook_losses + error.final
        if isinstance(error, webhooks.Gone):
            failures = webhooks.MOST_FAILURES
        _record_outcome(site, message, preferences, error.reason, failures)
        raise
    if preferences.webhook_error:
        _record_outcome(site, message, preferences, None, 0)


def _record_outcome(
    site: Site, call: OutboxMessage, preferences: Preferences, error: Message | None, failures: int
) -> None:
    account_id = preferences.account_id
    unchanged = update(Preferences).filter_by(account_id=account_id, webhook=preferences.webhook)
    outcome = {"webhook_error": error and error.to_data(), "webhook_losses": failures}
    with site.db.write() as session:
        is_saved = session.scalar(unchanged.values(outcome).returning(Preferences.account_id))
        if is_saved and error and failures >= webhooks.MOST_FAILURES:
            _tell_webhook_is_off(site, session, call, error)


def _tell_webhook_is_off(site: Site, session: Session, call: OutboxMessage, why: Message) -> None:
    """Every notice belongs to a game, so this one goes with the game of the lost call."""
    if row := session.get(GameRow, call.payload["body"]["notices"][0]["game"]):
        text = msg(
            "Your webhook is off. {reason} To turn it on, save it again: {url}",
            reason=why,
            url=site.url("/notices/settings"),
        )
        notify_accounts(LoadedGame(site, session, row), [call.payload["account"]], text)


def prune(site: Site) -> None:
    now = site.now()
    old = select(Notice.id).where(Notice.at < now - _NOTICES_KEPT).with_for_update(skip_locked=True)
    channels = [MAIL, PUSH, webhooks.WEBHOOK]
    done = (OutboxMessage.channel.in_(channels), OutboxMessage.status != WAITING)
    with site.db.write() as session:
        session.execute(delete(Notice).where(Notice.id.in_(old)))
        session.execute(delete(Confirmation).where(Confirmation.sent_at < now - LINK_LIFE))
        session.execute(
            delete(OutboxMessage).where(*done, OutboxMessage.due_at < now - _MESSAGES_KEPT)
        )
