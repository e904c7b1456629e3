"""One's own sessions and tokens."""

from datetime import datetime

from pydantic import BaseModel, Field
from sqlalchemy import delete, select

from app.identity.credentials import digest_of, is_live
from app.identity.tables import Credential
from app.play.jobs import every
from app.problems import no_such_page
from app.site import Site
from app.web import Visit
from app.web.visits import SESSION_COOKIE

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


def secret_of(visit: Visit) -> str:
    scheme, _, token = visit.request.headers.get("authorization", "").partition(" ")
    is_token = scheme.lower() == "bearer"
    return token.strip() if is_token else visit.request.cookies.get(SESSION_COOKIE, "")


def keys_of(visit: Visit, kind: str) -> list[KeyOut]:
    """The newest 200."""
    mine = select(Credential).filter_by(account_id=visit.require_caller().id, kind=kind)
    mine = mine.where(is_live(visit.site)).order_by(Credential.id.desc()).limit(200)
    current = digest_of(secret_of(visit))
    with visit.site.db.read() as session:
        return [
            KeyOut(id=k.id, label=k.label, created_at=k.created_at, current=k.digest == current)
            for k in session.scalars(mine)
        ]


def revoke_key(visit: Visit, kind: str, key_id: int | None) -> None:
    if not any(each.id == key_id for each in keys_of(visit, kind)):
        raise no_such_page()
    with visit.site.db.write() as session:
        session.execute(delete(Credential).filter_by(id=key_id, account_id=visit.account_id))


@every(3600)
def forget_expired(site: Site) -> None:
    with site.db.write() as session:
        session.execute(delete(Credential).where(Credential.expires_at < site.now()))
