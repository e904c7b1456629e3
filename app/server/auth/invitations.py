"""Who may make an account, and the invitations of a site that asks for one."""

import secrets
from datetime import timedelta
from typing import Annotated, Literal

from pydantic import BeforeValidator, TypeAdapter, ValidationError
from sqlalchemy import ColumnElement, and_, select, update
from sqlalchemy.orm import Session

from app.i18n import msg
from app.problems import Forbidden
from app.server.auth.credentials import digest_of
from app.server.auth.models import Invitation
from app.server.site import Site
from app.settings import Environment

LIFE = timedelta(days=14)
MOST_USES = 1000


def _policy(given: object) -> object:
    """Every spelling of a switch, such as "false", stands for "on" or "off"."""
    try:
        return "on" if TypeAdapter(bool).validate_python(given) else "off"
    except ValidationError:
        return str(given).lower()


class AccountSettings(Environment):
    signups: Annotated[Literal["on", "off", "invite"], BeforeValidator(_policy)] = "on"


def signup_policy(site: Site) -> str:
    return site.part(AccountSettings).signups


def require_signups(site: Site, invitation: str = "") -> None:
    """Refuse unless an account may be made. An `invitation` is read, so hold no session."""
    policy = signup_policy(site)
    if policy == "off":
        raise Forbidden(msg("This server is not taking new accounts."))
    if policy == "invite" and not invitation:
        raise Forbidden(msg("Accounts here are by invitation. Ask an administrator for a link."))
    if policy == "invite" and usable_id(site, invitation) is None:
        raise _spent()


def use_invitation(site: Site, session: Session, key: str) -> None:
    """Count one use, in the transaction that makes the account."""
    if key and signup_policy(site) == "invite":
        use = update(Invitation).where(_is(site, key)).values(uses_left=Invitation.uses_left - 1)
        if session.scalar(use.returning(Invitation.id)) is None:
            raise _spent()


def add_invitation(site: Site, session: Session, uses: int) -> tuple[Invitation, str]:
    """Return the invitation and its link, which cannot be shown again."""
    key = secrets.token_urlsafe(24)
    invitation = Invitation(digest=digest_of(key), uses_left=uses, expires_at=site.now() + LIFE)
    session.add(invitation)
    session.flush()
    return invitation, link_of(site, key)


def link_of(site: Site, key: str) -> str:
    return site.url(f"/signup?invitation={key}")


def usable_id(site: Site, key: str) -> int | None:
    with site.db.current_or_read() as session:
        return session.scalar(select(Invitation.id).where(_is(site, key)))


def is_usable(site: Site) -> ColumnElement[bool]:
    return and_(Invitation.uses_left > 0, Invitation.expires_at > site.now())


def _is(site: Site, key: str) -> ColumnElement[bool]:
    return and_(Invitation.digest == digest_of(key), is_usable(site))


def _spent() -> Forbidden:
    return Forbidden(msg("This invitation no longer works. Ask an administrator for a new one."))
