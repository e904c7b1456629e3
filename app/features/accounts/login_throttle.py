"""Checking a password at login, in a way that lets nobody lock its owner out.

Wrong guesses count against the guesser's address, never against the account. A browser that has
logged in before is counted by itself, so a neighbour at the same address cannot stop it either.
"""

import hmac
import secrets

from fastapi import Response

from app.server.auth.accounts import authenticate, find_account
from app.server.auth.credentials import digest_of
from app.server.auth.models import Account
from app.server.limits import rates
from app.server.limits.counters import forgive, spend
from app.server.web import RequestContext
from app.server.web.context import same_secret
from app.server.web.templates import set_cookie
from app.typed_text import name_key

_BROWSER_COOKIE = "warpost_browser"


def checked_login(ctx: RequestContext, name: str, password: str) -> Account:
    site, source = ctx.site, _known_browser(ctx, name) or ctx.address
    guesser = digest_of(f"{source} {name_key(name[:200])}")
    spend(site, rates.LOGINS, source)
    spend(site, rates.GUESSES, guesser)
    account = authenticate(site, name, password)
    forgive(site, rates.GUESSES, guesser)
    return account


def remember_browser(ctx: RequestContext, account_id: int, response: Response) -> None:
    with ctx.site.db.read() as session:
        hashed = session.get_one(Account, account_id).password_hash
    if hashed:
        set_cookie(ctx, response, _BROWSER_COOKIE, _mark(hashed, secrets.token_hex(8)))


def _known_browser(ctx: RequestContext, name: str) -> str | None:
    mark = ctx.request.cookies.get(_BROWSER_COOKIE)
    if not mark:
        return None
    with ctx.site.db.read() as session:
        account = find_account(session, name)
    if account and account.password_hash:
        expected = _mark(account.password_hash, mark.partition(".")[0])
        # One count for all of them, or each login would earn a new allowance.
        return f"browsers of {account.id}" if same_secret(mark, expected) else None
    return None


def _mark(password_hash: str, nonce: str) -> str:
    """The salted hash is a key that only the server has, and a new password changes it."""
    return f"{nonce}.{hmac.digest(password_hash.encode(), nonce.encode(), 'sha256').hex()}"
