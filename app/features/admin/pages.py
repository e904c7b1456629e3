from fastapi import Response
from markupsafe import Markup
from sqlalchemy import func, select

from app.features.admin.status import status_of
from app.server.admin.models import Alert
from app.server.web import Context, RequestContext, page, page_router, partial

router = page_router()


def nav_link(ctx: RequestContext) -> Markup | None:
    if not (ctx.caller and ctx.caller.is_admin):
        return None
    with ctx.site.db.current_or_read() as session:
        count = session.scalar(select(func.count()).select_from(Alert))
    return partial(ctx, "admin/nav.html", count=count)


@router.get("/admin")
def admin_page(ctx: Context) -> Response:
    ctx.require_admin()
    return page(ctx, "admin/admin.html", health=status_of(ctx.site, ctx.speaker()))
