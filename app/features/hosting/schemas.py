from datetime import datetime

from pydantic import BaseModel, Field

from app.server.auth.invitations import MOST_USES


class InvitationIn(BaseModel):
    uses: int = Field(1, ge=1, le=MOST_USES, description="How many accounts it can make")


class InvitationOut(BaseModel):
    id: int
    uses_left: int
    expires_at: datetime


class NewInvitation(InvitationOut):
    url: str = Field(description="Shown only now")
