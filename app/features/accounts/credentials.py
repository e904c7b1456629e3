"""One's own sessions and tokens."""

from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import delete, select

from app.problems import no_such_page
from app.server.auth.credentials import digest_of, is_live
from app.server.auth.models import Credential
from app.server.site import Site
from app.server.web import RequestContext
from app.server.web.context import SESSION_COOKIE

# In this order, since each browser also claims to be the later ones.
_BROWSERS = {"Edg": "Edge", "OPR": "Opera", "Firefox": "", "Chrome": "", "Safari": ""}
_SYSTEMS = {"Android": "", "iPhone": "", "iPad": "", "Windows": "", "Mac": "macOS", "Linux": ""}


class KeyOut(BaseModel):
    id: int
    label: str
    created_at: datetime
    current: bool = Field(description="Whether this request came with it")


def browser_name(agent: str) -> str:
    found = (
        next((name or mark for mark, name in known.items() if mark in agent), "")
        for known in (_BROWSERS, _SYSTEMS)
    )
    return ", ".join(filter(None, found))


def secret_of(ctx: RequestContext) -> str:
    scheme, _, token = ctx.request.headers.get("authorization", "").partition(" ")
    is_token = scheme.lower() == "bearer"
    return token.strip() if is_token else ctx.request.cookies.get(SESSION_COOKIE, "")


def keys_of(ctx: RequestContext, kind: str) -> list[KeyOut]:
    """The newest 200."""
    mine = select(Credential).filter_by(account_id=ctx.require_caller().id, kind=kind)
    mine = mine.where(is_live(ctx.site)).order_by(Credential.id.desc()).limit(200)
    current = digest_of(secret_of(ctx))
    with ctx.site.db.read() as session:
        return [
            KeyOut(id=k.id, label=k.label, created_at=k.created_at, current=k.digest == current)
            for k in session.scalars(mine)
        ]


def revoke_key(ctx: RequestContext, kind: str, key_id: int | None) -> None:
    if not any(each.id == key_id for each in keys_of(ctx, kind)):
        raise no_such_page()
    with ctx.site.db.write() as session:
        session.execute(delete(Credential).filter_by(id=key_id, account_id=ctx.account_id))


def forget_expired(site: Site) -> None:
    with site.db.write() as session:
        session.execute(delete(Credential).where(Credential.expires_at < site.now()))
