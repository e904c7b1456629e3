"""A moderator who plays proposes, and another player approves."""

from collections.abc import Sequence

from sqlalchemy import select

from app.engine import Json
from app.i18n import Message, msg
from app.identity.tables import Account
from app.moderation.powers import Deed, read_power
from app.moderation.tables import Proposal
from app.play.room import Room
from app.play.tables import Seat
from app.problems import Conflict, Forbidden
from app.store import LARGEST_ID


def approvers(room: Room, proposer_id: int) -> list[Seat]:
    return [seat for seat in room.seats if seat.account_id not in (None, proposer_id)]


def open_proposals(room: Room) -> Sequence[Proposal]:
    if room.row.proposed_in != room.row.window:
        return []
    query = select(Proposal).filter_by(game_id=room.id, window=room.row.window, is_open=True)
    return room.session.scalars(query.order_by(Proposal.id)).all()


def may_answer(room: Room, proposal: Proposal, account_id: int | None) -> bool:
    return room.seat_of(account_id) in approvers(room, proposal.account_id)


def close_proposals(room: Room, action: str) -> None:
    for proposal in open_proposals(room):
        if proposal.action == action:
            proposal.is_open = False


def propose(deed: Deed, request: Json, summary: Message) -> None:
    room = deed.room
    close_proposals(room, deed.action)
    proposal = Proposal(
        game_id=room.id,
        window=room.row.window,
        account_id=deed.account_id,
        action=deed.action,
        request=request,
        summary=summary.to_data(),
    )
    room.row.proposed_in = room.row.window
    room.session.add(proposal)
    room.session.flush()
    deed.answer["proposal"] = proposal.id
    told = msg("The moderator asks for approval. {proposal}", proposal=summary)
    room.log("proposed", told, by=deed.by, reason=deed.reason, detail={"action": deed.action})
    for seat in approvers(room, deed.account_id):
        room.log("approval_wanted", msg("Your approval is wanted."), to=seat.number)


def answer(room: Room, seat: Seat, proposal_id: int, *, approve: bool) -> None:
    proposal = room.session.get(Proposal, proposal_id) if 0 < proposal_id <= LARGEST_ID else None
    if proposal is None or proposal not in open_proposals(room):
        raise Conflict(msg("That proposal is no longer open."))
    if not may_answer(room, proposal, seat.account_id):
        raise Forbidden(msg("Another player must answer this."))
    proposal.is_open = False
    if not approve:
        told = msg("{name} refused the moderator's proposal.", name=seat.name)
        room.log("refused", told, detail={"action": proposal.action})
        return
    chosen = read_power(proposal.request)
    by = room.moderator_name(room.session.get_one(Account, proposal.account_id).name)
    deed = Deed(room, proposal.account_id, by, proposal.action, chosen.reason or "", seat.name)
    # A live action may have changed what the same request would do.
    summary = chosen.proposal(deed)
    if summary and summary.to_data() != proposal.summary:
        raise Conflict(msg("The game has moved on since you last looked. Nothing was done."))
    chosen.use(deed)
