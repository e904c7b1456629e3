"""A site that is closed to visitors: every route needs a login, unless it declares otherwise."""

from datetime import datetime

from sqlalchemy import bindparam, delete, select
from sqlalchemy.orm import Mapped, mapped_column
from starlette.concurrency import run_in_threadpool

from app.i18n import msg
from app.problems import Unauthenticated
from app.server.db import Base
from app.server.db.upserts import insert_into
from app.server.play.models import GameRow, WindowRow
from app.server.site import Site
from app.server.web.access import GAME_KEY, POSTED_PICTURE, VISITORS, allows
from app.server.web.context import RequestContext, plain_id, same_secret


class SiteClosing(Base):
    """One row, while the site is closed."""

    __tablename__ = "site_closing"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    at: Mapped[datetime]


_KEY = select(GameRow.press_key).where(GameRow.id == bindparam("id"))
_POSTED_WHILE_OPEN = (
    select(WindowRow.number)
    .join(GameRow)
    .where(GameRow.id == bindparam("id"), GameRow.public, WindowRow.number == bindparam("phase"))
    .where(WindowRow.opened_at < select(SiteClosing.at).scalar_subquery())
)


def record_closing(site: Site) -> None:
    """Call it as a server starts. The time of the first closed start is kept."""
    with site.db.write() as session:
        if site.config.members_only:
            closing = insert_into(session, SiteClosing).values(id=1, at=site.now())
            session.execute(closing.on_conflict_do_nothing())
        else:
            session.execute(delete(SiteClosing))


async def require_member(ctx: RequestContext) -> None:
    is_closed = ctx.site.config.members_only and not allows(ctx.request, VISITORS)
    if is_closed and not await run_in_threadpool(_may_enter, ctx):
        raise Unauthenticated(msg("This site is for its members. Log in to see it."))


def _may_enter(ctx: RequestContext) -> bool:
    if allows(ctx.request, GAME_KEY) and _has_game_key(ctx):
        return True
    if allows(ctx.request, POSTED_PICTURE) and was_posted_while_open(ctx):
        return True
    return ctx.caller is not None and not ctx.caller.is_guest


def _has_game_key(ctx: RequestContext) -> bool:
    key = ctx.request.query_params.get("key")
    games = ctx.site.db.rows(_KEY, id=ctx.game_id) if key else ()
    return any(same_secret(key, game.press_key) for game in games)


def was_posted_while_open(ctx: RequestContext) -> bool:
    """Whether a closed site is asked for a phase whose post linked its picture with no key."""
    phase = plain_id(ctx.request.query_params.get("phase", ""))
    if phase is None or not ctx.site.config.members_only:
        return False
    return bool(ctx.site.db.rows(_POSTED_WHILE_OPEN, id=ctx.game_id, phase=phase))
