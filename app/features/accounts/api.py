from app.features.accounts import schemas
from app.features.accounts.deletion import delete_account
from app.features.accounts.login import throttled_login
from app.features.accounts.passwords import change_password, mail_reset_links, reset_password
from app.features.accounts.schemas import AccountOut, Login
from app.features.accounts.service import list_credentials, revoke_credential
from app.i18n import msg
from app.server.auth.accounts import create_account, require_password
from app.server.auth.credentials import SESSION, TOKEN, issue_credential
from app.server.auth.invitations import require_signups
from app.server.limits import rates
from app.server.limits.concurrency import PASSWORD_HASHING, queued
from app.server.limits.counters import spend
from app.server.web import VISITORS, Context, allow, api_router
from app.typed_text import clean_line

router = api_router("Accounts")


@router.post("/accounts", status_code=201, dependencies=[allow(VISITORS), queued(PASSWORD_HASHING)])
def sign_up(ctx: Context, body: Login) -> AccountOut:
    require_signups(ctx.site, body.invitation)
    spend(ctx.site, rates.SIGNUPS, ctx.address)
    account = create_account(ctx.site, body.name, body.password, body.invitation)
    return AccountOut(id=account.id, name=account.name)


@router.post("/tokens", status_code=201, dependencies=[allow(VISITORS), queued(PASSWORD_HASHING)])
def make_token(ctx: Context, body: schemas.TokenRequest) -> schemas.TokenOut:
    """Send the token as `Authorization: Bearer TOKEN`. It is shown once."""
    label = clean_line(body.label, msg("Name"), 60, required=False)
    account = throttled_login(ctx, body.name, body.password)
    return schemas.TokenOut(token=issue_credential(ctx.site, account.id, TOKEN, label))


@router.get("/me")
def who_am_i(ctx: Context) -> AccountOut:
    caller = ctx.require_caller()
    return AccountOut(id=caller.id, name=caller.name)


@router.put("/me/password", status_code=204, dependencies=[queued(PASSWORD_HASHING)])
def set_password(ctx: Context, body: schemas.PasswordChange) -> None:
    """Changes the caller's password, and ends their other sessions. Tokens stay valid."""
    change_password(ctx, body.password, body.new)


@router.post("/password-resets", status_code=202, dependencies=[allow(VISITORS)])
def ask_for_reset(ctx: Context, body: schemas.Forgotten) -> None:
    """Mails a link, if that name or address belongs to an account with a confirmed address."""
    spend(ctx.site, rates.RESETS, ctx.address)
    mail_reset_links(ctx.site, body.name, ctx.language)


@router.put(
    "/password-resets/{key}",
    status_code=204,
    dependencies=[allow(VISITORS), queued(PASSWORD_HASHING)],
)
def use_reset(ctx: Context, key: str, body: schemas.Password) -> None:
    """Sets a new password with the key from a reset link's URL. Revokes all sessions and tokens."""
    reset_password(ctx.site, key, body.password)


@router.get("/tokens")
def list_tokens(ctx: Context) -> list[schemas.KeyOut]:
    """The caller's tokens, newest first."""
    return list_credentials(ctx, TOKEN)


@router.delete("/tokens/{key_id}", status_code=204)
def revoke_token(ctx: Context, key_id: int) -> None:
    """The token stops working at once."""
    revoke_credential(ctx, TOKEN, key_id)


@router.get("/sessions")
def list_sessions(ctx: Context) -> list[schemas.KeyOut]:
    """The browsers in which the caller is logged in, newest first."""
    return list_credentials(ctx, SESSION)


@router.delete("/sessions/{key_id}", status_code=204)
def revoke_session(ctx: Context, key_id: int) -> None:
    """Logs that browser out."""
    revoke_credential(ctx, SESSION, key_id)


@router.post("/me/deletion", status_code=204, dependencies=[queued(PASSWORD_HASHING)])
def delete_me(ctx: Context, body: schemas.Password) -> None:
    """Permanently erases the caller's name, address and credentials. Their games continue."""
    caller = ctx.require_caller()
    require_password(ctx.site, caller.id, body.password)
    delete_account(ctx.site, caller.id)
