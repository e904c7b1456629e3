"""An account's webhook. Calls are signed as standardwebhooks.com describes."""

import hmac
import json
import secrets
from base64 import b64decode, b64encode
from http import HTTPStatus
from typing import TypeGuard

from sqlalchemy import delete, update
from sqlalchemy.orm import Session

from app.engine import Json
from app.features.notifications.models import Preferences
from app.features.notifications.schemas import NoticeOut
from app.i18n import msg
from app.server import outbound
from app.server.auth.models import Account
from app.server.escaping import for_markdown
from app.server.outbox import WAITING, DeliveryError, OutboxMessage, enqueue
from app.server.site import Site

WEBHOOK = "notice-webhook"
MOST_FAILURES = 5
"""After this many calls in a row fail permanently, a webhook is off until it is saved again."""
_SECRET_PREFIX = "whsec_"
_SECONDS = 20
_DISCORD_LIMIT = 2000


class Gone(DeliveryError):
    """The receiver answered 410, which asks for no more calls."""


def is_enabled(preferences: Preferences | None) -> TypeGuard[Preferences]:
    return bool(preferences and preferences.webhook and preferences.webhook_losses < MOST_FAILURES)


def set_webhook(site: Site, session: Session, preferences: Preferences, typed: str) -> None:
    """An empty URL removes the webhook. Calls that are waiting are tried again at once."""
    url = outbound.checked_url(site, typed, msg("Webhook")) if typed.strip() else None
    if url != webhook_of(site, preferences)[0] or url is None:
        secret = _SECRET_PREFIX + b64encode(secrets.token_bytes(32)).decode()
        preferences.webhook = url and outbound.encrypt(site, url)
        preferences.webhook_secret = url and outbound.encrypt(site, secret)
    preferences.webhook_losses, preferences.webhook_error = 0, None
    waiting = update(OutboxMessage).filter_by(lane=_lane(preferences.account_id), status=WAITING)
    session.execute(waiting.values(host=outbound.host_of(url or "")))
    session.execute(waiting.where(OutboxMessage.error.is_not(None)).values(due_at=site.now()))


def webhook_of(site: Site, preferences: Preferences) -> tuple[str, str] | tuple[None, None]:
    """Return the decrypted URL and secret."""
    url, secret = preferences.webhook, preferences.webhook_secret
    try:
        if url and secret:
            return outbound.decrypt(site, url), outbound.decrypt(site, secret)
    except outbound.DecryptionError:
        pass
    return None, None


def queue_call(
    site: Site, session: Session, preferences: Preferences, notices: list[NoticeOut]
) -> None:
    if not notices:
        return
    account_id, host = (
        preferences.account_id,
        outbound.host_of(webhook_of(site, preferences)[0] or ""),
    )
    body = {
        "type": "notices",
        "notices": [each.model_dump(mode="json", exclude={"read"}) for each in notices],
        # These two keys make the body valid for a Discord channel's webhook URL.
        "content": _for_discord(notices),
        "allowed_mentions": {"parse": []},
    }
    payload = {"account": account_id, "id": f"msg_{secrets.token_hex(12)}", "body": body}
    enqueue(site, session, WEBHOOK, payload, lane=_lane(account_id), host=host)


def _lane(account_id: int) -> str:
    return f"{WEBHOOK}:{account_id}"


def delete_calls(session: Session, account: Account) -> None:
    session.execute(delete(OutboxMessage).filter_by(lane=_lane(account.id)))


def _for_discord(notices: list[NoticeOut]) -> str:
    content = ""
    for each in notices:
        line = f"**{for_markdown(each.title)}** {for_markdown(each.text[:400])} <{each.url}>\n"
        if len((content + line).encode("utf-16-le")) <= 2 * _DISCORD_LIMIT:
            content += line
    return content.strip()


def post_call(site: Site, preferences: Preferences, payload: Json) -> None:
    url, secret = webhook_of(site, preferences)
    if url is None or secret is None:
        raise DeliveryError(outbound.DecryptionError().reason, final=True)
    body, stamp = json.dumps(payload["body"]), str(int(site.now().timestamp()))
    key = b64decode(secret.removeprefix(_SECRET_PREFIX))
    signature = hmac.digest(key, f"{payload['id']}.{stamp}.{body}".encode(), "sha256")
    headers = {
        "Content-Type": "application/json",
        "Webhook-Id": payload["id"],
        "Webhook-Timestamp": stamp,
        "Webhook-Signature": f"v1,{b64encode(signature).decode()}",
    }
    with outbound.client(site, seconds=_SECONDS, most_bytes=100_000) as http:
        try:
            response = http.post(url, content=body, headers=headers)
        except outbound.ERRORS as error:
            is_blocked = isinstance(error, outbound.Blocked)
            raise DeliveryError(outbound.explain(error), final=is_blocked) from None
    if not response.is_success:
        reason = msg("The other server answered with status {status}.", status=response.status_code)
        if response.status_code == HTTPStatus.GONE:
            raise Gone(reason, final=True)
        raise DeliveryError(reason, wait=outbound.retry_after(response, site.now()))
