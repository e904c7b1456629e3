"""The site's health. It reads no game's state and no delivery's payload."""

import shutil
from datetime import timedelta
from pathlib import Path

from sqlalchemy import ColumnElement, func, select
from sqlalchemy.orm import Session

from app.engine import Speaker
from app.features.admin.schemas import (
    AlertOut,
    ClockStatus,
    DiskStatus,
    MailStatus,
    SiteStatus,
    StalledGame,
    StuckDeliveries,
)
from app.i18n import Message
from app.server.admin import status_wanted
from app.server.admin.models import Alert
from app.server.auth.models import ACTIVE, Account
from app.server.db import skip_on_error
from app.server.mail.messages import MAIL, mail_is_on
from app.server.outbox import FAILED, SENT, WAITING, OutboxMessage
from app.server.play import OPEN, PAUSED, RUNNING, GameRow
from app.server.play.heartbeat import HEALTHY_AGE
from app.server.play.models import Moderator
from app.server.play.outages import LAST_BEAT
from app.server.site import Site

_LISTED = 50
_LONGEST_LAG = timedelta(minutes=1)
_STUCK_AFTER = timedelta(minutes=10)
_FAILURES_SHOWN = timedelta(days=2)
_LOW_DISK = 2**30


def status_of(site: Site, speaker: Speaker) -> SiteStatus:
    more = {}
    for listener in site.wiring.listeners_of(status_wanted):
        more.update(listener(site))
    has_moderator = (
        select(Moderator.game_id)
        .join(Account)
        .where(Moderator.game_id == GameRow.id, Account.status == ACTIVE)
    )
    with site.db.read() as session:
        return SiteStatus(
            alerts=[
                AlertOut(topic=each.topic, text=speaker.say(Message(**each.message)), at=each.at)
                for each in session.scalars(select(Alert).order_by(Alert.at.desc()))
            ],
            clock=_clock(site, session),
            deliveries=_deliveries(site, session, speaker),
            paused_games=_games(session, GameRow.status == PAUSED, GameRow.fault.is_not(None)),
            abandoned_games=_games(
                session, GameRow.status.in_([OPEN, RUNNING, PAUSED]), ~has_moderator.exists()
            ),
            disk=_disk(site),
            mail=_mail(site, session, speaker),
            **more,
        )


def _clock(site: Site, session: Session) -> ClockStatus:
    now, beat = site.now(), session.scalar(LAST_BEAT)
    lag = max(timedelta(), now - (session.scalar(select(func.min(GameRow.due_at))) or now))
    works = beat is not None and abs(now - beat) < HEALTHY_AGE and lag < _LONGEST_LAG
    return ClockStatus(works=works, lag_seconds=int(lag.total_seconds()), last_beat=beat)


def _deliveries(site: Site, session: Session, speaker: Speaker) -> list[StuckDeliveries]:
    row, now = OutboxMessage, site.now()
    is_late = row.error.is_not(None) | (row.created_at < now - _STUCK_AFTER)
    is_waiting = (row.status == WAITING) & is_late
    has_failed = (row.status == FAILED) & (row.due_at > now - _FAILURES_SHOWN)
    query = (
        select(row.channel, row.host, func.count().filter(is_waiting), func.count())
        .add_columns(func.min(row.created_at), func.max(row.id).filter(row.error.is_not(None)))
        .where(is_waiting | has_failed)
        .group_by(row.channel, row.host)
        .order_by(func.count().desc(), row.host)
    )
    return [
        StuckDeliveries(
            channel=channel,
            host=host,
            waiting=waiting,
            failed=count - waiting,
            since=since,
            error=_error_of(session, latest, speaker),
        )
        for channel, host, waiting, count, since, latest in session.execute(
            query.limit(_LISTED)
        ).all()
    ]


def _error_of(session: Session, message_id: int | None, speaker: Speaker) -> str | None:
    with skip_on_error(f"the error of message {message_id}"):
        error = session.scalar(select(OutboxMessage.error).filter_by(id=message_id))
        return speaker.say(Message(**error)) if error else None
    return None


def _games(session: Session, *which: ColumnElement[bool]) -> list[StalledGame]:
    query = select(GameRow.id, GameRow.title, GameRow.fault).order_by(GameRow.id.desc())
    query = query.where(GameRow.maker_id.is_(None), ~GameRow.practice, *which).limit(_LISTED)
    return [StalledGame(id=g.id, title=g.title, error=g.fault) for g in session.execute(query)]


def _disk(site: Site) -> DiskStatus | None:
    file = site.db.engine.url.database if site.db.is_sqlite else None
    try:
        usage = shutil.disk_usage(Path(file).parent if file else site.config.data_dir)
    except OSError:
        return None
    return DiskStatus(free_bytes=usage.free, total_bytes=usage.total, is_low=usage.free < _LOW_DISK)


def _mail(site: Site, session: Session, speaker: Speaker) -> MailStatus:
    if not mail_is_on(site):
        return MailStatus(state="off")
    row = OutboxMessage
    tried = select(row.id, row.status).where((row.status == SENT) | row.error.is_not(None))
    latest = session.execute(tried.filter_by(channel=MAIL).order_by(row.id.desc()).limit(1)).first()
    if latest is None:
        return MailStatus(state="unknown")
    if latest.status == SENT:
        return MailStatus(state="works")
    return MailStatus(state="fails", error=_error_of(session, latest.id, speaker))
