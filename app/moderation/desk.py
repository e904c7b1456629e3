"""One game as its moderator sees it, and the proposals that its players see."""

from pydantic import BaseModel, Field

from app.attendance.waiting import waiting_list
from app.engine import PUBLIC, Json
from app.i18n import Message
from app.moderation.approvals import may_answer, open_proposals
from app.moderation.deliveries import stuck_letters
from app.moderation.editing import position_of
from app.moderation.overview import Overview, overview_of
from app.moderation.powers import is_player
from app.play.room import Room
from app.web import Visit


class Desk(Overview):
    waiting: list[str] | None = Field(description="Hidden from a player of an anonymous game")
    position: Json | None = Field(description="The public one, which `edit` patches")


class ProposalOut(BaseModel):
    id: int
    action: str
    text: str
    reason: str
    may_answer: bool


def desk_of(visit: Visit, room: Room) -> Desk:
    caller = visit.require_moderator(room)
    overview = overview_of(room, stuck_letters(room.session, [room.id], room.now), visit.speaker())
    is_blind = room.hides_accounts and is_player(room, caller.id)
    return Desk(
        **dict(overview),
        waiting=None if is_blind else [account.name for account in waiting_list(room)],
        position=position_of(room, PUBLIC) if room.has_started else None,
    )


def proposals_of(visit: Visit, room: Room) -> list[ProposalOut]:
    return [
        ProposalOut(
            id=each.id,
            action=each.action,
            text=visit.speaker().say(Message(**each.summary)),
            reason=each.request.get("reason") or "",
            may_answer=may_answer(room, each, visit.account_id),
        )
        for each in open_proposals(room)
    ]
