from fastapi import Response
from markupsafe import Markup

from app.engine import Refused
from app.features.admin.pages import render_admin_page
from app.features.hosting import invitations
from app.features.hosting.backups import latest_state
from app.i18n import msg
from app.problems import NotFound
from app.server.auth.invitations import MOST_USES, link_of, signup_policy, usable_id
from app.server.web import (
    Context,
    RequestContext,
    Submitted,
    page_router,
    partial,
    redirect,
)
from app.server.web.templates import set_cookie

router = page_router()

# Only a digest is stored, so the browser holds the newest key while its link is being passed on.
_KEY_COOKIE, _KEY_SECONDS = "warpost_invitation", 600


def backups_section(ctx: RequestContext, _typed: dict[str, str]) -> Markup:
    return partial(ctx, "hosting/backups.html", state=latest_state(ctx.site))


def invitations_section(ctx: RequestContext, _typed: dict[str, str]) -> Markup | None:
    if signup_policy(ctx.site) != "invite":
        return None
    usable = invitations.usable_invitations(ctx)
    key = ctx.request.cookies.get(_KEY_COOKIE, "")
    newest = {"id": usable_id(ctx.site, key), "url": link_of(ctx.site, key)} if key else None
    return partial(
        ctx, "hosting/invitations.html", invitations=usable, newest=newest, most=MOST_USES
    )


@router.post("/admin/invitations")
def invite(ctx: Context, form: Submitted) -> Response:
    admin, uses = ctx.require_admin(), form.number("uses")
    if uses is None or not 1 <= uses <= MOST_USES:
        reason = msg("An invitation is for 1 to {most} people.", most=MOST_USES)
        return render_admin_page(ctx, Refused(reason))
    ctx.count_change()
    made = invitations.invite(ctx.site, admin.id, uses)
    response = redirect(ctx, "/admin#invitations")
    set_cookie(ctx, response, _KEY_COOKIE, made.url.rpartition("=")[2], _KEY_SECONDS)
    return response


@router.post("/admin/invitations/{invitation_id}/withdraw")
def withdraw(ctx: Context, invitation_id: int) -> Response:
    try:
        invitations.withdraw(ctx, invitation_id)
    except NotFound:
        return render_admin_page(ctx, NotFound(msg("That invitation has already ended.")))
    return redirect(ctx, "/admin#invitations", msg("Saved."))
