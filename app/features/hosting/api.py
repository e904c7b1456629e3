from app.engine import Json
from app.features.hosting import invitations
from app.features.hosting.backups import latest_state
from app.features.hosting.schemas import InvitationIn, InvitationOut, NewInvitation
from app.server.site import Site
from app.server.web import Context, api_router
from app.server.web.times import iso

router = api_router("Administration")


@router.post("/admin/invitations", status_code=201)
def make_invitation(ctx: Context, body: InvitationIn) -> NewInvitation:
    """A link to sign up with, for 14 days. `POST /accounts` takes its `invitation`."""
    admin = ctx.require_admin()
    ctx.count_change()
    return invitations.invite(ctx.site, admin.id, body.uses)


@router.get("/admin/invitations")
def list_invitations(ctx: Context) -> list[InvitationOut]:
    """Those that can still be used, newest first."""
    return invitations.usable_invitations(ctx)


@router.delete("/admin/invitations/{invitation_id}", status_code=204)
def withdraw_invitation(ctx: Context, invitation_id: int) -> None:
    """Its link stops working. Accounts that it made stay."""
    invitations.withdraw(ctx, invitation_id)


def backup_status(site: Site) -> Json:
    state = latest_state(site)
    if state is None:
        return {"backup": None}
    last_good = iso(state.saved_at) if state.saved_at else None
    return {"backup": {"folder": state.folder, "last_good": last_good, "error": state.error}}
