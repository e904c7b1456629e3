"""One game as its moderator sees it, and the proposals that its players see."""

from pydantic import BaseModel, Field

from app.engine import PUBLIC, Json
from app.features.attendance.waiting_list import waiting_list
from app.features.moderation.action_base import is_player
from app.features.moderation.approvals import may_answer, open_proposals
from app.features.moderation.moderator_actions.deliveries import stuck_letters
from app.features.moderation.overview import Overview, overview_of
from app.features.moderation.position_edits import position_of
from app.i18n import Message
from app.server.play.loaded_game import LoadedGame
from app.server.web import RequestContext


class Desk(Overview):
    waiting: list[str] | None = Field(description="Hidden from a player of an anonymous game")
    position: Json | None = Field(description="The public one, which `edit` patches")


class ProposalOut(BaseModel):
    id: int
    action: str
    text: str
    reason: str
    may_answer: bool


def desk_of(ctx: RequestContext, game: LoadedGame) -> Desk:
    caller = ctx.require_moderator(game)
    overview = overview_of(game, stuck_letters(game.session, [game.id], game.now), ctx.speaker())
    is_blind = game.hides_accounts and is_player(game, caller.id)
    return Desk(
        **dict(overview),
        waiting=None if is_blind else [account.name for account in waiting_list(game)],
        position=position_of(game, PUBLIC) if game.has_started else None,
    )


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
