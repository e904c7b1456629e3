"""Proposals: actions of a moderator who also plays, which another player must approve."""

from collections.abc import Sequence

from sqlalchemy import select

from app.engine import Json
from app.features.moderation.action_base import ActionContext, ModeratorAction, read_action
from app.features.moderation.models import Proposal
from app.features.moderation.schemas import ProposalOut
from app.i18n import Message, msg
from app.problems import Conflict, Forbidden, moved_on
from app.server.auth.models import Account
from app.server.db import row_with_id
from app.server.play import LoadedGame, Seat
from app.server.web import RequestContext


def approvers(game: LoadedGame, proposer_id: int) -> list[Seat]:
    return [seat for seat in game.seats if seat.player_id not in (None, proposer_id)]


def approval_wanted(action_ctx: ActionContext, action: ModeratorAction) -> Message | None:
    """Return what another player must approve, if the moderator plays against anyone."""
    others = [seat for seat in action_ctx.game.seats if seat.account_id != action_ctx.account_id]
    has_rivals = any(seat.account_id or seat.is_present for seat in others)
    return action.proposal(action_ctx) if action_ctx.plays and has_rivals else None


def open_proposals(game: LoadedGame) -> Sequence[Proposal]:
    if game.row.proposed_in != game.row.window:
        return []
    query = select(Proposal).filter_by(game_id=game.id, window=game.row.window, is_open=True)
    return game.session.scalars(query.order_by(Proposal.id)).all()


def may_answer(game: LoadedGame, proposal: Proposal, account_id: int | None) -> bool:
    return game.seat_of(account_id) in approvers(game, proposal.account_id)


def close_proposals(game: LoadedGame, action: str) -> None:
    for proposal in open_proposals(game):
        if proposal.action == action:
            proposal.is_open = False


def propose(action_ctx: ActionContext, request: Json, summary: Message) -> None:
    game = action_ctx.game
    close_proposals(game, action_ctx.action)
    proposal = Proposal(
        game_id=game.id,
        window=game.row.window,
        account_id=action_ctx.account_id,
        action=action_ctx.action,
        request=request,
        summary=summary.to_data(),
    )
    game.row.proposed_in = game.row.window
    game.session.add(proposal)
    game.session.flush()
    action_ctx.outcome["proposal"] = proposal.id
    text = msg("The moderator asks for approval. {proposal}", proposal=summary)
    detail = {"action": action_ctx.action}
    game.log("proposed", text, by=action_ctx.by, reason=action_ctx.reason, detail=detail)
    for seat in approvers(game, action_ctx.account_id):
        game.log("approval_wanted", msg("Your approval is wanted."), to=seat.number)


def answer(game: LoadedGame, seat: Seat, proposal_id: int, *, approve: bool) -> None:
    proposal = row_with_id(game.session, Proposal, proposal_id)
    if proposal is None or proposal not in open_proposals(game):
        raise Conflict(msg("That proposal is no longer open."))
    if not may_answer(game, proposal, seat.player_id):
        raise Forbidden(msg("Another player must answer this."))
    proposal.is_open = False
    if not approve:
        text = msg("{name} refused the moderator's proposal.", name=seat.name)
        game.log("refused", text, detail={"action": proposal.action})
        return
    action = read_action(game.site, proposal.request)
    by = game.moderator_name(game.session.get_one(Account, proposal.account_id).name)
    action_ctx = ActionContext(
        game, proposal.account_id, by, proposal.action, action.reason or "", seat.name
    )
    # A live action may have changed what the same request would do.
    summary = action.proposal(action_ctx)
    if summary and summary.to_data() != proposal.summary:
        raise moved_on()
    action.apply(action_ctx)


def proposals_of(ctx: RequestContext, game: LoadedGame) -> list[ProposalOut]:
    return [
        ProposalOut(
            id=each.id,
            action=each.action,
            text=ctx.speaker().say(Message(**each.summary)),
            reason=each.request.get("reason") or "",
            may_answer=may_answer(game, each, ctx.account_id),
        )
        for each in open_proposals(game)
    ]
