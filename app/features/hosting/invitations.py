"""An administrator makes, lists and withdraws invitations."""

from sqlalchemy import select, update

from app.features.hosting.schemas import InvitationOut, NewInvitation
from app.i18n import msg
from app.problems import no_such_page
from app.server.admin import log_action
from app.server.auth.invitations import add_invitation, is_usable
from app.server.auth.models import Invitation
from app.server.db import LARGEST_ID
from app.server.site import Site
from app.server.web import RequestContext


def invite(site: Site, by_id: int | None, uses: int) -> NewInvitation:
    """`by_id` is None for the command line."""
    with site.db.write() as session:
        made, url = add_invitation(site, session, uses)
        log_action(site, session, by_id, msg("Made invitation {number}", number=made.id))
    return NewInvitation(id=made.id, uses_left=uses, expires_at=made.expires_at, url=url)


def usable_invitations(ctx: RequestContext) -> list[InvitationOut]:
    ctx.require_admin()
    newest = select(Invitation).where(is_usable(ctx.site)).order_by(Invitation.id.desc())
    with ctx.site.db.current_or_read() as session:
        found = session.scalars(newest.limit(200))
        return [InvitationOut.model_validate(each, from_attributes=True) for each in found]


def withdraw(ctx: RequestContext, invitation_id: int) -> None:
    admin = ctx.require_admin()
    # The row stays, so that its number in the log is never given again.
    usable = update(Invitation).filter_by(id=invitation_id).where(is_usable(ctx.site))
    gone = usable.values(uses_left=0).returning(Invitation.id)
    with ctx.site.db.write() as session:
        if not 0 < invitation_id <= LARGEST_ID or session.scalar(gone) is None:
            raise no_such_page()
        text = msg("Withdrew invitation {number}", number=invitation_id)
        log_action(ctx.site, session, admin.id, text)
