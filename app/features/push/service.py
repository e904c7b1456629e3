"""Starts and ends the subscription of the caller's login."""

import secrets
from contextlib import suppress

from sqlalchemy import Select, delete, select
from sqlalchemy.orm import Session

from app.engine import Invalid
from app.features.push.keys import public_key
from app.features.push.models import Subscription
from app.features.push.schemas import PushKeys, PushOut, PushTarget
from app.i18n import msg
from app.problems import Unauthenticated
from app.server import outbound
from app.server.auth.credentials import is_live
from app.server.auth.models import SUSPENDED, Account, Credential
from app.server.site import Site
from app.server.web import RequestContext

MOST_SUBSCRIPTIONS = 10
"""For one account. Another replaces the oldest, which is likely a device no longer in use."""
_AUTH_BYTES = 16


def live_subscriptions(site: Site) -> Select[Subscription]:
    """Joined to their credentials. An expired login or a suspension stops them at once."""
    query = select(Subscription).join(Credential).join(Account)
    return query.where(is_live(site), Account.status != SUSPENDED)


def target_of(site: Site, subscription: Subscription) -> PushTarget | None:
    with suppress(outbound.DecryptionError):
        return PushTarget.model_validate_json(outbound.decrypt(site, subscription.target))
    return None


def _callers_login(ctx: RequestContext) -> Select[int]:
    ctx.require_caller()
    return select(Credential.id).filter_by(digest=ctx.credential and ctx.credential[0])


def state_of(ctx: RequestContext) -> PushOut:
    own = select(Subscription).where(Subscription.credential_id.in_(_callers_login(ctx)))
    with ctx.site.db.read() as session:
        found = session.scalar(own)
    target = target_of(ctx.site, found) if found else None
    return PushOut(
        key=public_key(ctx.site),
        on=found is not None,
        endpoint=target.endpoint if target else None,
        language=found.language if found else None,
    )


def subscribe(ctx: RequestContext, target: PushTarget) -> None:
    site, account_id, login = ctx.site, ctx.require_caller().id, _callers_login(ctx)
    ctx.count_change()
    target.endpoint = outbound.checked_url(site, target.endpoint, msg("Address"))
    _check_keys(target.keys)
    new = Subscription(
        id=secrets.token_hex(16),
        target=outbound.encrypt(site, target.model_dump_json()),
        language=ctx.language,
        created_at=site.now(),
    )
    with site.db.write() as session:
        # The account's lock keeps two requests from both taking the last place.
        session.get(Account, account_id, with_for_update={"key_share": True})
        login_id = session.scalar(login.with_for_update(key_share=True))
        if login_id is None:
            raise Unauthenticated(msg("Log in to do this."))
        new.credential_id = login_id
        _make_room(site, session, account_id, new.credential_id, target.endpoint)
        session.add(new)


def _check_keys(keys: PushKeys) -> None:
    from app.features.push import protocol

    with suppress(ValueError):
        protocol.browser_key(keys.p256dh)
        if len(protocol.decode(keys.auth)) == _AUTH_BYTES:
            return
    raise Invalid(msg("The browser's keys for notices are not valid."))


def _make_room(site: Site, session: Session, account_id: int, login_id: int, endpoint: str) -> None:
    """Delete what the new subscription replaces, and the oldest beyond the limit."""
    query = select(Subscription).join(Credential).where(Credential.account_id == account_id)
    kept = 1
    for each in session.scalars(query.order_by(Subscription.created_at.desc())).all():
        target = target_of(site, each)
        is_replaced = each.credential_id == login_id or (target and target.endpoint == endpoint)
        if is_replaced or kept == MOST_SUBSCRIPTIONS:
            session.execute(delete(Subscription).filter_by(id=each.id))
        else:
            kept += 1


def unsubscribe(ctx: RequestContext) -> None:
    own = Subscription.credential_id.in_(_callers_login(ctx))
    with ctx.site.db.write() as session:
        session.execute(delete(Subscription).where(own))
