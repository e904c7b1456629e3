"""Change a password, or reset it with a single-use link."""

from datetime import timedelta

from sqlalchemy import delete, func, select
from sqlalchemy.orm import Session

from app.engine import Speaker
from app.features.notifications.addresses import confirmed_address
from app.i18n import msg
from app.problems import Conflict, NotFound
from app.server.auth.accounts import find_account, require_password
from app.server.auth.credentials import (
    RESET,
    TOKEN,
    add_credential,
    digest_of,
    find_caller,
    is_live,
)
from app.server.auth.models import ACTIVE, Account, Credential
from app.server.auth.passwords import hash_password
from app.server.mail.messages import mail_is_on, send_mail
from app.server.site import Site
from app.server.web import RequestContext
from app.typed_text import clean_line

MAILED_LINK_LIFE, OPERATOR_LINK_LIFE = timedelta(hours=1), timedelta(days=1)
MAX_RESET_LINKS = 3


def change_password(ctx: RequestContext, old: str, new: str) -> None:
    """Also revoke all reset links and every session except this one. Tokens stay valid."""
    site, account_id = ctx.site, ctx.require_caller().id
    require_password(site, account_id, old)
    hashed = hash_password(new)
    with site.db.write() as session:
        session.get_one(Account, account_id).password_hash = hashed
        others = (
            Credential.kind != TOKEN,
            Credential.digest != (ctx.credential and ctx.credential[0]),
        )
        session.execute(delete(Credential).filter_by(account_id=account_id).where(*others))


def reset_link(site: Site, session: Session, account: Account, life: timedelta) -> str:
    return site.url(f"/reset/{add_credential(site, session, account.id, RESET, life=life)}")


def mail_reset_links(site: Site, who: str, language: str) -> None:
    """`who` is a name or an address. The result does not reveal which accounts exist."""
    if not mail_is_on(site):
        raise Conflict(msg("This server sends no e-mail. Ask its operator for a reset link."))
    who = clean_line(who, msg("Name or e-mail address"), 254)
    with site.db.write() as session:
        named = func.lower(Account.email) == who.lower()
        if owner := find_account(session, who):
            named |= Account.id == owner.id
        query = select(Account).where(named, Account.status == ACTIVE, Account.email_confirmed)
        for account in session.scalars(query.with_for_update(key_share=True).limit(5)).all():
            sent = select(func.count()).where(
                Credential.account_id == account.id, Credential.kind == RESET, is_live(site)
            )
            address = confirmed_address(account)
            if not address or (session.scalar(sent) or 0) >= MAX_RESET_LINKS:
                continue
            say = Speaker(account.language or language).say
            asked = msg(
                "Open this link within an hour to choose a new password for “{name}”.",
                name=account.name,
            )
            link = reset_link(site, session, account, MAILED_LINK_LIFE)
            lines = (say(asked), link, say(msg("If you did not ask for this, ignore it.")))
            send_mail(site, session, address, say(msg("New password")), "\n\n".join(lines))


def _invalid_link() -> NotFound:
    return NotFound(msg("This link is no longer valid."))


def reset_link_owner(site: Site, key: str) -> tuple[int, str]:
    if caller := find_caller(site, key, RESET):
        return caller.id, caller.name
    raise _invalid_link()


def reset_password(site: Site, key: str, new: str) -> int:
    """Also revoke all sessions and tokens: whoever had the old password may have made some."""
    account_id, _ = reset_link_owner(site, key)
    hashed = hash_password(new)
    with site.db.write() as session:
        account = session.get_one(Account, account_id, with_for_update={"key_share": True})
        if not session.scalar(select(Credential.id).filter_by(digest=digest_of(key))):
            raise _invalid_link()
        account.password_hash = hashed
        session.execute(delete(Credential).filter_by(account_id=account_id))
    return account_id
