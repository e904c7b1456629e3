from app.features.admin.schemas import SiteStatus
from app.features.admin.status import status_of
from app.server.web import Context, api_router

router = api_router("Administration")


@router.get("/admin/status")
def site_status(ctx: Context) -> SiteStatus:
    """What needs attention. For administrators only."""
    ctx.require_admin()
    return status_of(ctx.site, ctx.speaker())
