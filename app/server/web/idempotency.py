"""Makes a repeated request act once: an API call by its `Idempotency-Key`, a form by `once_field`.

    once = Once.of_call(ctx, key, body)      # outside any session
    with ctx.site.db.write() as session:
        once.claim(session)                  # before any change
        return once.keep(session, response)  # in the same transaction

A repeat raises `Repeated`, whose handler sends the kept response. A refusal keeps nothing.
"""

import hashlib
import json
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Annotated, Any

from fastapi import Header, Response
from sqlalchemy import ForeignKey, delete, update
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.engine import Json, Refused
from app.i18n import msg
from app.server.auth.models import Account
from app.server.db import Base
from app.server.db.upserts import insert_into
from app.server.site import Site
from app.server.web.context import RequestContext
from app.server.web.routers import Fields

LIFETIME = timedelta(days=2)

IdempotencyKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=1,
        max_length=255,
        description="For two days, a repeat with this key gets the first answer and does nothing",
    ),
]


class UsedKey(Base):
    __tablename__ = "idempotency_keys"

    account_id: Mapped[int] = mapped_column(
        ForeignKey(Account.id, ondelete="CASCADE"), primary_key=True
    )
    key: Mapped[str] = mapped_column(primary_key=True)
    """A digest, like `request`."""
    request: Mapped[str]
    response: Mapped[dict[str, Any]]
    at: Mapped[datetime] = mapped_column(index=True)


class Repeated(Exception):
    """The request has been carried out before."""

    def __init__(self, kept: Json) -> None:
        self.response = Response(kept["body"], kept["status"])
        for name, value in kept["headers"]:
            self.response.headers.append(name, value)
        self.response.headers["Idempotent-Replayed"] = "true"


@dataclass(frozen=True, slots=True)
class Once:
    """One request's key. Without a key, every method does nothing."""

    site: Site
    account_id: int
    key: str | None
    request: str

    @classmethod
    def of_call(cls, ctx: RequestContext, key: str | None, body: object) -> "Once":
        """`body` is the request's JSON. A key that came with another request is refused."""
        request = _digest(ctx.request.url.path, body)
        once = cls(ctx.site, ctx.require_caller().id, key and _digest(key), request)
        if once.key:
            # Answer a repeat at once, before limits and checks that might now refuse it.
            with ctx.site.db.read() as session:
                once._require_unused(session)
        return once

    @classmethod
    def of_form(cls, ctx: RequestContext, form: Fields, ignoring: Collection[str] = ()) -> "Once":
        """A form that was changed and sent again, after going back, is a new request."""
        sent = {name: form.values[name] for name in form.values.keys() - {"csrf", *ignoring}}
        key = _digest(ctx.request.url.path, sent) if form["once"] else None
        return cls.of_call(ctx, key, sent)

    def claim(self, session: Session) -> None:
        """Take the key. If another transaction holds it, this waits for that one's outcome."""
        if self.key:
            own = {"account_id": self.account_id, "key": self.key, "request": self.request}
            insert = insert_into(session, UsedKey).values(**own, response={}, at=self.site.now())
            if not session.scalar(insert.on_conflict_do_nothing().returning(UsedKey.key)):
                self._require_unused(session)

    def keep(self, session: Session, response: Response) -> Response:
        """Store the response for repeats, and return it."""
        if self.key:
            kept = {
                "status": response.status_code,
                "headers": [
                    each for each in response.headers.items() if each[0] != "content-length"
                ],
                "body": bytes(response.body).decode(),
            }
            own = update(UsedKey).filter_by(account_id=self.account_id, key=self.key)
            session.execute(own.values(response=kept))
        return response

    def _require_unused(self, session: Session) -> None:
        if used := session.get(UsedKey, (self.account_id, self.key)):
            if used.request != self.request:
                raise Refused(msg("This Idempotency-Key was used for a different request."))
            raise Repeated(used.response)


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()


def delete_expired_keys(site: Site) -> None:
    with site.db.write() as session:
        session.execute(delete(UsedKey).where(UsedKey.at <= site.now() - LIFETIME))
