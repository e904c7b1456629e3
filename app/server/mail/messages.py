"""Plain-text e-mail, queued in the caller's transaction."""

import secrets
from datetime import timedelta
from email.header import Header
from email.mime.text import MIMEText
from email.policy import compat32
from email.utils import format_datetime, formataddr

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from app.engine import Json
from app.server.auth.models import Account
from app.server.mail.smtp import MailSettings, send_by_smtp, sender_of
from app.server.outbound import DecryptionError, decrypt, encrypt
from app.server.outbox import SENT, DeliveryError, OutboxMessage, enqueue
from app.server.site import Site

MAIL = "mail"
_RETRY_FOR = timedelta(days=1)
# The newer policies decode "=?…?=" in a subject, and encode a long List-Unsubscribe.
_POLICY = compat32.clone(linesep="\r\n", max_line_length=998)


def mail_is_on(site: Site) -> bool:
    return bool(site.part(MailSettings).smtp_host)


def send_mail(
    site: Site, session: Session, to: str, subject: str, text: str, unsubscribe: str | None = None
) -> None:
    """`to` must be a validated address. A POST to `unsubscribe` must opt out (RFC 8058)."""
    if mail_is_on(site):
        payload = _payload(site, to, subject, text, unsubscribe)
        enqueue(site, session, MAIL, payload, host=site.part(MailSettings).server)


def send_at_once(site: Site, to: str, subject: str, text: str) -> None:
    """For a test of the settings: send outside any session, and raise `DeliveryError`.

    A success is recorded in the outbox, as the latest word on whether mail works.
    """
    payload = _payload(site, to, subject, text, None)
    deliver(site, OutboxMessage(payload=payload, created_at=site.now()))
    with site.db.write() as session:
        enqueue(site, session, MAIL, payload, host=site.part(MailSettings).server).status = SENT


def _payload(site: Site, to: str, subject: str, text: str, unsubscribe: str | None) -> Json:
    return {
        "id": secrets.token_hex(16),
        "to": to,
        "subject": subject,
        # Encrypted, so that a copy of the database reveals no password reset link.
        "text": encrypt(site, text),
        "unsubscribe": unsubscribe,
    }


def drop_queued_mail(session: Session, account: Account) -> None:
    # Compared in Python, because SQLite's JSON operators raise if any row is damaged.
    mail = select(OutboxMessage.id, OutboxMessage.payload).filter_by(channel=MAIL)
    for message_id, payload in session.execute(mail).all() if account.email else ():
        if isinstance(payload, dict) and payload.get("to") == account.email:
            session.execute(delete(OutboxMessage).filter_by(id=message_id))


def deliver(site: Site, queued: OutboxMessage) -> None:
    try:
        send_by_smtp(site, queued.payload["to"], _compose(site, queued))
    except DecryptionError as error:
        raise DeliveryError(error.reason, final=True) from None
    except DeliveryError as error:
        error.final = error.final or site.now() - queued.created_at > _RETRY_FOR
        raise


def _compose(site: Site, queued: OutboxMessage) -> bytes:
    payload, sender = queued.payload, sender_of(site)
    message = MIMEText(decrypt(site, payload["text"]).replace("\n", "\r\n"), "plain", "utf-8")
    message["From"] = formataddr(sender)
    message["To"] = payload["to"]
    message["Subject"] = _as_header(payload["subject"])
    message["Date"] = format_datetime(queued.created_at)
    message["Message-ID"] = f"<{payload['id']}@{sender[1].rpartition('@')[2]}>"
    message["Auto-Submitted"] = "auto-generated"
    if payload["unsubscribe"]:
        message["List-Unsubscribe"] = f"<{payload['unsubscribe']}>"
        message["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    return message.as_bytes(policy=_POLICY)


def _as_header(text: str) -> str:
    line = " ".join(text.split())
    if line.isascii() and line.isprintable() and "=?" not in line:
        return line
    return Header(line, "utf-8", header_name="Subject").encode()
