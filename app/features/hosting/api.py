from app.features.hosting import invitations
from app.features.hosting.schemas import InvitationIn, InvitationOut, NewInvitation
from app.server.web import Context, api_router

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
