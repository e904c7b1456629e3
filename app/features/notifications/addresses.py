"""An account's e-mail address, and the link that confirms it."""

from datetime import timedelta

from email_validator import EmailNotValidError, validate_email
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from app.engine import Invalid, Speaker
from app.features.notifications.models import (
    Confirmation,
)
from app.features.notifications.preferences import new_key
from app.features.notifications.schemas import AddressOut
from app.i18n import DEFAULT_LANGUAGE, msg
from app.problems import Conflict, NotFound, Problem
from app.server.auth.accounts import require_password
from app.server.auth.credentials import digest_of
from app.server.auth.models import Account
from app.server.mail.messages import mail_is_on, send_mail
from app.server.site import Site
from app.server.web import RequestContext
from app.typed_text import clean_line

LINK_LIFE = timedelta(days=1)
LINKS_A_DAY = 5


class TooManyLinks(Problem):
    status = 429
    headers = {"Retry-After": "86400"}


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
    say = Speaker(account.language or DEFAULT_LANGUAGE).say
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
