"""List and revoke the caller's sessions and tokens."""

from sqlalchemy import delete, select

from app.features.accounts.schemas import KeyOut
from app.problems import no_such_page
from app.server.auth.credentials import is_live
from app.server.auth.models import Credential
from app.server.web import RequestContext


def list_credentials(ctx: RequestContext, kind: str) -> list[KeyOut]:
    """Return the caller's 200 newest sessions or tokens."""
    mine = select(Credential).filter_by(account_id=ctx.require_caller().id, kind=kind)
    mine = mine.where(is_live(ctx.site)).order_by(Credential.id.desc()).limit(200)
    current = ctx.credential and ctx.credential[0]
    with ctx.site.db.read() as session:
        return [
            KeyOut(id=k.id, label=k.label, created_at=k.created_at, current=k.digest == current)
            for k in session.scalars(mine)
        ]


def revoke_credential(ctx: RequestContext, kind: str, key_id: int | None) -> None:
    if not any(each.id == key_id for each in list_credentials(ctx, kind)):
        raise no_such_page()
    with ctx.site.db.write() as session:
        session.execute(delete(Credential).filter_by(id=key_id, account_id=ctx.account_id))
