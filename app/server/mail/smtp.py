"""Sends one message through the operator's SMTP server."""

import logging
import smtplib
import ssl
from contextlib import suppress
from email.utils import parseaddr
from functools import cache
from pathlib import Path
from typing import Literal
from urllib.parse import urlsplit

from pydantic import Field, SecretStr

from app.i18n import msg
from app.server.mail.connection import LimitedSMTP
from app.server.outbound.backoff import HostBackoff
from app.server.outbox import DeliveryError
from app.server.site import Site
from app.settings import Environment

logger = logging.getLogger(__name__)

_PORTS = {"starttls": 587, "tls": 465, "none": 25}
_GREETING = 220
_SECONDS = 30
"""The limit for one message, from the name lookup to the last answer."""
_tls_context = cache(ssl.create_default_context)


class MailSettings(Environment):
    smtp_host: str = ""
    """Without it, no mail is sent."""
    smtp_port: int | None = Field(None, ge=1, le=65535)
    smtp_security: Literal["starttls", "tls", "none"] = "starttls"
    smtp_user: str = ""
    smtp_password: SecretStr = SecretStr("")
    smtp_from: str = ""
    smtp_ca_file: Path | None = None

    @property
    def port(self) -> int:
        return self.smtp_port or _PORTS[self.smtp_security]

    @property
    def server(self) -> str:
        return f"{self.smtp_host}:{self.port}"


def _own_host(site: Site) -> str:
    return urlsplit(site.config.base_url).hostname or "localhost"


def sender_of(site: Site) -> tuple[str, str]:
    """Return the name and the address for the From header."""
    name, address = parseaddr(site.part(MailSettings).smtp_from)
    return name or "Warpost", address or f"warpost@{_own_host(site)}"


def send_by_smtp(site: Site, to: str, message: bytes) -> None:
    server, backoff = site.part(MailSettings).server, site.part(HostBackoff)
    too_slow = DeliveryError(msg("The other server did not answer in time."))
    if not backoff.admits(server, site.now()):
        raise too_slow
    try:
        _send(site, to, message)
    except OSError as error:
        logger.warning("the mail server did not take a message: %r", error)
        if isinstance(error, TimeoutError):
            backoff.timed_out(server, site.now())
            raise too_slow from None
        raise DeliveryError(
            msg("The mail server did not take the message."), final=_is_final(error)
        ) from error
    backoff.answered(server)


def _is_final(error: OSError) -> bool:
    """A refused login or sender is not final, because the operator can fix it."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code >= 500 for code, _ in error.recipients.values())
    return isinstance(error, smtplib.SMTPDataError) and error.smtp_code >= 500


def _send(site: Site, to: str, message: bytes) -> None:
    settings = site.part(MailSettings)
    security = settings.smtp_security
    tls = None if security == "none" else _tls_context(cafile=settings.smtp_ca_file)
    smtp = LimitedSMTP(_own_host(site), _SECONDS, tls if security == "tls" else None)
    try:
        code, greeting = smtp.connect(settings.smtp_host, settings.port)
        if code != _GREETING:
            raise smtplib.SMTPConnectError(code, greeting)
        if security == "starttls":
            smtp.starttls(context=tls)
        if settings.smtp_user:
            smtp.log_in(settings.smtp_user, settings.smtp_password.get_secret_value())
        smtp.sendmail(sender_of(site)[1], [to], message)
        # The server has accepted the message, so a failed QUIT must not cause a retry.
        with suppress(OSError):
            smtp.quit()
    except OSError as error:
        if smtp.is_out_of_time:
            raise TimeoutError("out of time") from error
        raise
    finally:
        smtp.release()
