"""Queues pushes in the outbox, and sends them to the browsers' push services."""

import hmac
import json
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Literal

import httpx
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from app.features.push.keys import signing_key
from app.features.push.models import Subscription
from app.features.push.schemas import PushTarget
from app.features.push.service import live_subscriptions, target_of
from app.i18n import msg
from app.server import outbound
from app.server.outbox import DeliveryError, OutboxMessage, enqueue
from app.server.play import GameRow
from app.server.site import Site

PUSH = "push"
TRIES = 8
_LONGEST_LIFE = timedelta(days=2)
_SECONDS = 5
_GONE = (404, 410)


@dataclass(frozen=True, slots=True)
class Push:
    """A locked phone shows the title and the text, so they must hold no secret."""

    title: str
    text: str
    path: str
    tag: str
    """A later push with the same tag replaces this one."""
    urgency: Literal["low", "normal", "high"]
    game: int
    window: int | None = None
    """If set, the push is dropped once that window has closed."""


def queue_push(
    site: Site, session: Session, subscription: Subscription, push: Push, until: datetime | None
) -> None:
    latest = site.now() + _LONGEST_LIFE
    expires = min(until or latest, latest).timestamp()
    payload = {"subscription": subscription.id, "expires": expires, "push": asdict(push)}
    if target := target_of(site, subscription):
        host = outbound.host_of(target.endpoint)
        enqueue(site, session, PUSH, payload, lane=f"{PUSH}:{subscription.id}", host=host)


def send_push(site: Site, message: OutboxMessage) -> None:
    payload = message.payload
    push, life = Push(**payload["push"]), int(payload["expires"] - site.now().timestamp())
    with site.db.read() as session:
        query = live_subscriptions(site).where(Subscription.id == payload["subscription"])
        subscription = session.scalar(query)
        window = session.scalar(select(GameRow.window).filter_by(id=push.game))
    if subscription is None or life <= 0 or push.window not in (None, window):
        return
    target = target_of(site, subscription)
    if target is None:
        raise DeliveryError(outbound.DecryptionError().reason, final=True)
    is_last = message.attempts >= TRIES
    try:
        response = _post(site, target, push, life)
    except outbound.ERRORS as error:
        is_blocked = isinstance(error, outbound.Blocked)
        raise DeliveryError(outbound.explain(error), final=is_last or is_blocked) from None
    status = response.status_code
    if status in _GONE:
        with site.db.write() as session:
            session.execute(delete(Subscription).filter_by(id=subscription.id))
    elif not response.is_success:
        raise DeliveryError(
            msg("The other server answered with status {status}.", status=status),
            wait=outbound.retry_after(response, site.now()),
            final=is_last or not (status in (408, 429) or response.is_server_error),
        )


def _post(site: Site, target: PushTarget, push: Push, life: int) -> httpx.Response:
    from app.features.push import protocol

    url, keys = httpx.URL(target.endpoint), target.keys
    origin = f"{url.scheme}://{url.netloc.decode()}"
    shown = {"title": push.title, "text": push.text, "path": push.path, "tag": push.tag}
    # The push service reads the topic, and must not learn the game from it.
    topic = hmac.digest(protocol.decode(keys.auth), push.tag.encode(), "sha256")[:24]
    headers = {
        "Authorization": protocol.authorization(
            signing_key(site), origin, _contact(site), site.now()
        ),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(life),
        "Topic": protocol.encode(topic),
        "Urgency": push.urgency,
    }
    body = protocol.encrypt(json.dumps(shown).encode(), keys.p256dh, keys.auth)
    with outbound.client(site, seconds=_SECONDS, most_bytes=100_000) as http:
        return http.post(url, content=body, headers=headers)


def _contact(site: Site) -> str:
    """The token's `sub`. Push services want `https:` and a host, with no port or path."""
    return f"https://{httpx.URL(site.config.base_url).raw_host.decode()}"
