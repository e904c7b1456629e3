"""Browser sessions, API tokens and reset links: random secrets, stored only as digests."""

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, bindparam, delete, or_, select
from sqlalchemy.orm import Session

from app.server.auth.models import ACTIVE, GUEST, LINK_ONLY, Account, Credential
from app.server.site import Site

SESSION, TOKEN, RESET, SEAT_SESSION = "session", "token", "reset", "seat session"
SESSION_LIFE = timedelta(days=90)


@dataclass(frozen=True, slots=True)
class Caller:
    id: int
    name: str
    language: str | None = None
    timezone: str | None = None
    is_guest: bool = False
    is_seat_link: bool = False
    is_admin: bool = False


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue_credential(
    site: Site, account_id: int, kind: str, label: str = "", life: timedelta | None = None
) -> str:
    with site.db.write() as session:
        return add_credential(site, session, account_id, kind, label, life)


def add_credential(
    site: Site,
    session: Session,
    account_id: int,
    kind: str,
    label: str = "",
    life: timedelta | None = None,
) -> str:
    secret, now = secrets.token_urlsafe(32), site.now()
    session.add(
        Credential(
            digest=digest_of(secret),
            kind=kind,
            account_id=account_id,
            label=label,
            created_at=now,
            expires_at=now + life if life else None,
        )
    )
    return secret


def is_live(site: Site) -> ColumnElement[bool]:
    return _is_live_at(site.now())


def _is_live_at(now: datetime | ColumnElement[datetime]) -> ColumnElement[bool]:
    return or_(Credential.expires_at.is_(None), Credential.expires_at > now)


_HOLDERS = (
    select(Credential.digest, Credential.kind)
    .add_columns(Account.id, Account.name, Account.language, Account.timezone)
    .add_columns(Account.status == GUEST, Account.status == LINK_ONLY, Account.is_admin)
    .join_from(Credential, Account)
    .where(Credential.digest.in_(bindparam("digests", expanding=True)))
    .where(_is_live_at(bindparam("now")))
    .where(or_(*(Account.status == status for status in (ACTIVE, GUEST, LINK_ONLY))))
)


def find_callers(site: Site, digests: Collection[str]) -> dict[tuple[str, str], Caller]:
    """Return the accounts that hold these live credentials, by digest and kind."""
    found = site.db.rows(_HOLDERS, digests=list(digests), now=site.now()) if digests else ()
    return {(digest, kind): Caller(*account) for digest, kind, *account in found}


def find_caller(site: Site, secret: str, kind: str) -> Caller | None:
    digest = digest_of(secret)
    return find_callers(site, [digest]).get((digest, kind))


def revoke(site: Site, secret: str) -> int | None:
    """Return the id of the account that held it."""
    revoked = delete(Credential).where(Credential.digest == digest_of(secret))
    with site.db.write() as session:
        return session.scalar(revoked.returning(Credential.account_id))
