from pydantic import BaseModel

from app.accounts.deleting import delete_account
from app.accounts.guessing import checked_login
from app.accounts.keys import KeyOut, keys_of, revoke_key, secret_of
from app.accounts.passwords import (
    change_password,
    mail_reset_links,
    reset_password,
)
from app.i18n import msg
from app.identity.accounts import create_account, require_password, require_signups
from app.identity.credentials import SESSION, TOKEN, issue
from app.limits import rates
from app.limits.counting import spend
from app.typed_text import clean_line
from app.web import Visiting, api_router

router = api_router("Accounts")


class Login(BaseModel):
    name: str
    password: str


class TokenRequest(Login):
    label: str = ""


class Password(BaseModel):
    password: str


class PasswordChange(Password):
    new: str


class Forgotten(BaseModel):
    name: str


class AccountOut(BaseModel):
    id: int
    name: str


class TokenOut(BaseModel):
    token: str


@router.post("/accounts", status_code=201)
def sign_up(visit: Visiting, body: Login) -> AccountOut:
    require_signups(visit.site)
    spend(visit.site, rates.SIGNUPS, visit.address)
    account = create_account(visit.site, body.name, body.password)
    return AccountOut(id=account.id, name=account.name)


@router.post("/tokens", status_code=201)
def make_token(visit: Visiting, body: TokenRequest) -> TokenOut:
    """Send the token as `Authorization: Bearer TOKEN`. It is shown once."""
    label = clean_line(body.label, msg("Name"), 60, required=False)
    account = checked_login(visit, body.name, body.password)
    return TokenOut(token=issue(visit.site, account.id, TOKEN, label))


@router.get("/me")
def who_am_i(visit: Visiting) -> AccountOut:
    caller = visit.require_caller()
    return AccountOut(id=caller.id, name=caller.name)


@router.put("/me/password", status_code=204)
def set_password(visit: Visiting, body: PasswordChange) -> None:
    """Changes the caller's password, and ends their other sessions. Tokens stay."""
    change_password(
        visit.site, visit.require_caller().id, body.password, body.new, secret_of(visit)
    )


@router.post("/password-resets", status_code=202)
def ask_for_reset(visit: Visiting, body: Forgotten) -> None:
    """Mails a link, if that name or address belongs to an account with a confirmed address."""
    spend(visit.site, rates.RESETS, visit.address)
    mail_reset_links(visit.site, body.name, visit.language)


@router.put("/password-resets/{key}", status_code=204)
def use_reset(visit: Visiting, key: str, body: Password) -> None:
    """Sets a new password with the key that ends a reset link. All sessions and tokens end."""
    reset_password(visit.site, key, body.password)


@router.get("/tokens")
def list_tokens(visit: Visiting) -> list[KeyOut]:
    """The caller's tokens, newest first."""
    return keys_of(visit, TOKEN)


@router.delete("/tokens/{key_id}", status_code=204)
def revoke_token(visit: Visiting, key_id: int) -> None:
    """The token stops working at once."""
    revoke_key(visit, TOKEN, key_id)


@router.get("/sessions")
def list_sessions(visit: Visiting) -> list[KeyOut]:
    """The browsers in which the caller is logged in, newest first."""
    return keys_of(visit, SESSION)


@router.delete("/sessions/{key_id}", status_code=204)
def revoke_session(visit: Visiting, key_id: int) -> None:
    """Logs that browser out."""
    revoke_key(visit, SESSION, key_id)


@router.post("/me/deletion", status_code=204)
def delete_me(visit: Visiting, body: Password) -> None:
    """Erases the caller's name, address and credentials for good. Their games go on."""
    caller = visit.require_caller()
    require_password(visit.site, caller.id, body.password)
    delete_account(visit.site, caller.id)
