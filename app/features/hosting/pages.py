from fastapi import Response
from markupsafe import Markup

from app.engine import Refused
from app.features.hosting import invitations
from app.features.hosting.backups import latest_state
from app.i18n import msg
from app.server.auth.invitations import MOST_USES, signup_policy
from app.server.web import Context, RequestContext, Submitted, page, page_router, partial, redirect

router = page_router()


def backups_section(ctx: RequestContext) -> Markup:
    return partial(ctx, "hosting/backups.html", state=latest_state(ctx.site))


def invitations_section(ctx: RequestContext) -> Markup | None:
    if signup_policy(ctx.site) != "invite":
        return None
    usable = invitations.usable_invitations(ctx)
    return partial(ctx, "hosting/invitations.html", invitations=usable, most=MOST_USES)


@router.post("/admin/invitations")
def invite(ctx: Context, form: Submitted) -> Response:
    admin, uses = ctx.require_admin(), form.number("uses")
    if uses is None or not 1 <= uses <= MOST_USES:
        raise Refused(msg("An invitation is for 1 to {most} people.", most=MOST_USES))
    ctx.count_change()
    made = invitations.invite(ctx.site, admin.id, uses)
    return page(ctx, "hosting/invitation.html", invitation=made)


@router.post("/admin/invitations/{invitation_id}/withdraw")
def withdraw(ctx: Context, invitation_id: int) -> Response:
    invitations.withdraw(ctx, invitation_id)
    return redirect(ctx, "/admin#invitations", msg("Saved."))
