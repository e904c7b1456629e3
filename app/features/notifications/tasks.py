"""Turns notices into mail and webhook calls, outside any game's transaction, and prunes them."""

from collections import defaultdict
from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import ColumnElement, delete, select, update
from sqlalchemy.orm import Session

from app.features.notifications.digests import GRACE, mail_digest
from app.features.notifications.email_addresses import confirmed_address
from app.features.notifications.models import Notice, Preferences
from app.features.notifications.notice_text import worded
from app.features.notifications.preferences import wanted
from app.features.notifications.webhooks import WEBHOOK, is_live, queue_call
from app.server.auth.models import Account
from app.server.mail.messages import MAIL, mail_is_on
from app.server.outbox import WAITING, OutboxMessage
from app.server.play.models import GameRow
from app.server.site import Site

KEPT = timedelta(days=30)
_LETTERS_KEPT = timedelta(days=2)
_AT_A_TIME = 300

Handler = Callable[[Site, Session, Account, Preferences | None, list[Notice]], None]


def dispatch(site: Site) -> None:
    if site.db.rows(select(Notice.id).where(Notice.fresh.is_(True)).limit(1)):
        _pass_over(site)
    while _handle_some(site, Notice.fresh.is_(True), _route) == _AT_A_TIME:
        pass
    while _handle_some(site, Notice.mail_at <= site.now(), mail_digest) == _AT_A_TIME:
        pass


def _pass_over(site: Site) -> None:
    """One statement for the notices of those who have neither an address nor a webhook."""
    by_mail = select(Account.id).where(Account.id == Notice.account_id, Account.email_confirmed)
    by_call = select(Preferences.account_id).where(
        Preferences.account_id == Notice.account_id, Preferences.webhook.is_not(None)
    )
    idle = select(Notice.id).where(Notice.fresh.is_(True), ~by_mail.exists(), ~by_call.exists())
    done = update(Notice).where(Notice.id.in_(idle.with_for_update(skip_locked=True)))
    with site.db.write() as session:
        session.connection().execute(done.values(fresh=False))


def _handle_some(site: Site, due: ColumnElement[bool], handle: Handler) -> int:
    with site.db.read() as session:
        ids = session.scalars(select(Notice.account_id).where(due).limit(_AT_A_TIME)).all()
    if not ids:
        return 0
    with site.db.write() as session, session.no_autoflush:
        query = select(Notice).where(due, Notice.account_id.in_(ids)).order_by(Notice.at, Notice.id)
        notices = defaultdict(list)
        for notice in session.scalars(query.with_for_update(skip_locked=True)):
            notices[notice.account_id].append(notice)
        readers = select(Account, Preferences).outerjoin(Preferences).order_by(Account.id)
        for account, preferences in session.execute(readers.where(Account.id.in_(notices))).all():
            handle(site, session, account, preferences, notices[account.id])
    return len(ids) if notices else 0


def _route(
    site: Site,
    session: Session,
    account: Account,
    preferences: Preferences | None,
    notices: list[Notice],
) -> None:
    by_mail = wanted(preferences, "mail") if confirmed_address(account) and mail_is_on(site) else []
    for notice in notices:
        notice.fresh = False
        if notice.kind in by_mail and notice.mailable and not notice.read:
            notice.mail_at = notice.mail_at or site.now() + GRACE
    if is_live(preferences) and account.status == "active":
        kinds = wanted(preferences, "webhook")
        found = [(n, session.get_one(GameRow, n.game_id)) for n in notices if n.kind in kinds]
        queue_call(site, session, account.id, worded(site, session, found, account.language))


def prune(site: Site) -> None:
    now = site.now()
    old = select(Notice.id).where(Notice.at < now - KEPT).with_for_update(skip_locked=True)
    done = (OutboxMessage.channel.in_([MAIL, WEBHOOK]), OutboxMessage.status != WAITING)
    with site.db.write() as session:
        session.execute(delete(Notice).where(Notice.id.in_(old)))
        session.execute(
            delete(OutboxMessage).where(*done, OutboxMessage.created_at < now - _LETTERS_KEPT)
        )
