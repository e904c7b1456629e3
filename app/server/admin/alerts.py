"""Alerts stay on the administrators' page until their cause is gone, and are mailed too."""

from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from app.engine import Json, Speaker
from app.i18n import DEFAULT_LANGUAGE, Message, msg
from app.server.admin.models import Alert
from app.server.auth.models import ACTIVE, Account
from app.server.db.upserts import insert_into
from app.server.mail.messages import send_mail
from app.server.signal import Signal
from app.server.site import Site

_MAIL_GAP = timedelta(days=1)

ADMINISTRATORS = select(Account).where(Account.is_admin, Account.status == ACTIVE)

status_wanted = Signal[[Site], Json]()
"""Sent outside any session. A listener returns more fields for `GET /admin/status`."""


def tell_administrators(site: Site, session: Session, topic: str, text: Message) -> None:
    """Replace the alert on this topic. While it lasts, it is mailed once a day at most."""
    now = site.now()
    latest = {"message": text.to_data(), "at": now}
    insert = insert_into(session, Alert).values(topic=topic, **latest)
    session.execute(insert.on_conflict_do_update(index_elements=["topic"], set_=latest))
    alert = session.get_one(Alert, topic, populate_existing=True)
    if alert.mailed_at and now - alert.mailed_at < _MAIL_GAP:
        return
    alert.mailed_at = now
    for account in session.scalars(ADMINISTRATORS.where(Account.email_confirmed)).all():
        say = Speaker(account.language or DEFAULT_LANGUAGE).say
        subject, body = say(msg("Your site needs attention")), say(text)
        if account.email:
            send_mail(site, session, account.email, subject, f"{body}\n\n{site.url('/admin')}")


def clear_alert(session: Session, topic: str) -> None:
    session.execute(delete(Alert).filter_by(topic=topic))
