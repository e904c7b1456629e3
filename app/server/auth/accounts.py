"""Creating, finding and authenticating accounts."""

from sqlalchemy import select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from app.engine import Refused
from app.i18n import msg
from app.i18n.folding import replace_blanks
from app.problems import Conflict, Forbidden, NotFound, Unauthenticated
from app.server.auth.invitations import use_invitation
from app.server.auth.models import ACTIVE, SUSPENDED, Account
from app.server.auth.passwords import hash_password, password_matches
from app.server.limits import rates
from app.server.limits.counters import refund, spend
from app.server.site import Site
from app.typed_text import clean_line, find_named, loose_key, name_key, visible_key

LONGEST_NAME = 40


def find_account(session: Session, name: str) -> Account | None:
    """The account spelt this way, or else the only one whose name folds alike."""
    name = name[:200]
    found = session.scalar(select(Account).where(Account.name_key == name_key(name)))
    if found is None and (key := find_named(name, _keys_like(session, name))):
        return session.scalar(select(Account).where(Account.name_key == key))
    return found


def require_account(session: Session, name: str) -> Account:
    """Guests, seat links and deleted accounts have no name of their own, and are not found."""
    account = find_account(session, name)
    if account is None or account.status not in (ACTIVE, SUSPENDED):
        raise NotFound(msg("No account is called “{text}”.", text=name[:60]))
    return account


def name_taken(name: str) -> Conflict:
    return Conflict(msg("The name “{name}” is taken.", name=name))


def require_free_name(session: Session, name: str) -> None:
    """Refuse a name that folds like another. The unique key catches only the same spelling."""
    # Some fonts draw a blank letter as a space, and others as nothing.
    if any(_keys_like(session, each) for each in {name, replace_blanks(name, " ")}):
        raise name_taken(name)


def _keys_like(session: Session, name: str) -> list[str]:
    """Stored keys keep letters such as ł, so those that are not ASCII are folded here."""
    loose = loose_key(name)
    maybe = (Account.name_key == loose) | Account.name_key.regexp_match("[^ -~]")
    keys = session.scalars(select(Account.name_key).where(maybe))
    return [key for key in keys if loose_key(key) == loose]


def clean_name(name: str) -> str:
    name = clean_line(name, msg("Name"), LONGEST_NAME)
    if not visible_key(name):
        raise Refused(msg("{field}: this is missing.", field=msg("Name")))
    return name


def create_account(site: Site, name: str, password: str | None, invitation: str = "") -> Account:
    name = clean_name(name)
    account = Account(
        name=name,
        name_key=name_key(name),
        password_hash=None if password is None else hash_password(password),
        created_at=site.now(),
    )
    try:
        with site.db.write() as session:
            use_invitation(site, session, invitation)
            require_free_name(session, name)
            session.add(account)
    except IntegrityError:
        raise name_taken(name) from None
    return account


def authenticate(site: Site, name: str, password: str) -> Account:
    with site.db.read() as session:
        account = find_account(session, name)
    if account is None or not password_matches(password, account.password_hash):
        raise Unauthenticated(msg("The name or the password is wrong."))
    if account.status != ACTIVE:
        raise Forbidden(msg("This account is suspended."))
    return account


def require_password(site: Site, account_id: int, password: str) -> None:
    """Check a logged-in user's password. Wrong guesses count against the account's limit."""
    spend(site, rates.LOGINS, f"account {account_id}")
    spend(site, rates.GUESSES, f"account {account_id}")
    with site.db.read() as session:
        hashed = session.get_one(Account, account_id).password_hash
    if not password_matches(password, hashed):
        raise Forbidden(msg("The password is wrong."))
    refund(site, rates.GUESSES, f"account {account_id}")
