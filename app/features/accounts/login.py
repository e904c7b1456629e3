"""Log in, with a rate limit that lets nobody lock an account's owner out.

Wrong passwords count against the client's address, never against the account. A browser that has
logged in before has a separate count, so others at the same address cannot block it either.
"""

import hmac
import secrets

from fastapi import Response

from app.server.auth.accounts import authenticate, find_account
from app.server.auth.credentials import SESSION, SESSION_LIFE, digest_of, issue_credential, revoke
from app.server.auth.models import Account
from app.server.limits import rates
from app.server.limits.counters import refund, spend
from app.server.web import RequestContext
from app.server.web.context import SESSION_COOKIE, same_secret
from app.server.web.templates import erase_drafts, set_cookie
from app.typed_text import loose_key

_BROWSER_COOKIE = "warpost_browser"
# The order matters: each browser's user agent also names the later ones.
_BROWSERS = {"Edg": "Edge", "OPR": "Opera", "Firefox": "", "Chrome": "", "Safari": ""}
_SYSTEMS = {"Android": "", "iPhone": "", "iPad": "", "Windows": "", "Mac": "macOS", "Linux": ""}


def throttled_login(ctx: RequestContext, name: str, password: str) -> Account:
    site, source = ctx.site, _known_browser(ctx, name) or ctx.address
    guess_key = digest_of(f"{source} {loose_key(name[:200])}")
    spend(site, rates.LOGINS, source)
    spend(site, rates.GUESSES, guess_key)
    account = authenticate(site, name, password)
    refund(site, rates.GUESSES, guess_key)
    return account


def _remember_browser(ctx: RequestContext, account_id: int, response: Response) -> None:
    with ctx.site.db.read() as session:
        hashed = session.get_one(Account, account_id).password_hash
    if hashed:
        set_cookie(ctx, response, _BROWSER_COOKIE, _signed_nonce(hashed, secrets.token_hex(8)))


def _known_browser(ctx: RequestContext, name: str) -> str | None:
    cookie = ctx.request.cookies.get(_BROWSER_COOKIE)
    if not cookie:
        return None
    with ctx.site.db.read() as session:
        account = find_account(session, name)
    if account and account.password_hash:
        expected = _signed_nonce(account.password_hash, cookie.partition(".")[0])
        # An account's browsers share one count, or each login would reset the limit.
        return f"browsers of {account.id}" if same_secret(cookie, expected) else None
    return None


def _signed_nonce(password_hash: str, nonce: str) -> str:
    """Sign with the password hash: only the server has it, and a new password changes it."""
    return f"{nonce}.{hmac.digest(password_hash.encode(), nonce.encode(), 'sha256').hex()}"


def log_in_as(ctx: RequestContext, account_id: int, response: Response) -> Response:
    # A login that the browser can no longer use must not go on getting pushes.
    old = ctx.request.cookies.get(SESSION_COOKIE)
    if old and (earlier := revoke(ctx.site, old)) != account_id:
        erase_drafts(ctx, response, earlier)
    browser = _browser_name(ctx.request.headers.get("user-agent", ""))
    secret = issue_credential(ctx.site, account_id, SESSION, browser, SESSION_LIFE)
    set_cookie(ctx, response, SESSION_COOKIE, secret, int(SESSION_LIFE.total_seconds()))
    _remember_browser(ctx, account_id, response)
    return response


def _browser_name(agent: str) -> str:
    found = (
        next((name or mark for mark, name in known.items() if mark in agent), "")
        for known in (_BROWSERS, _SYSTEMS)
    )
    return ", ".join(filter(None, found))
