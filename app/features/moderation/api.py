from pydantic import BaseModel, ConfigDict, Field

from app.engine import Json
from app.features.moderation.game_status import Desk, ProposalOut, desk_of, proposals_of
from app.features.moderation.overview import Overview, dashboard
from app.features.moderation.secrets import has_opened, secrets_of
from app.features.moderation.service import answer_proposal, moderate
from app.i18n import msg
from app.problems import Forbidden
from app.server.play.summary import GameOut, summary_of
from app.server.web import Context, api_router

router = api_router("Moderation")


class Moderation(BaseModel):
    model_config = ConfigDict(extra="allow")

    action: str


class Moderated(GameOut):
    outcome: Json = Field(
        description="`proposal`, an id, if nothing happens until another player approves; "
        "`spare_rolls` after dice; `not_played` after live orders"
    )


class Secrets(BaseModel):
    position: Json
    orders: dict[str, str] = Field(description="Each seat's sealed orders, as text")


class Answer(BaseModel):
    approve: bool


@router.get("/moderation")
def read_dashboard(ctx: Context) -> list[Overview]:
    """The games that the caller moderates, with those that need them first."""
    caller = ctx.require_caller()
    with ctx.site.db.read() as session:
        return dashboard(ctx, session, caller.id)


@router.get("/games/{game_id}/moderation")
def read_desk(ctx: Context, game_id: int) -> Desk:
    """For a moderator: who has ordered, the dice wanted, undelivered posts, the waiting list."""
    with ctx.read_game(game_id) as game:
        return desk_of(ctx, game)


@router.post("/games/{game_id}/moderation", response_model_exclude_unset=True)
def use_a_power(ctx: Context, game_id: int, body: Moderation) -> Moderated:
    """For a moderator. Every action goes in the log, with its `reason`."""
    outcome = moderate(ctx, game_id, {"action": body.action, **(body.model_extra or {})})
    with ctx.read_game(game_id) as loaded:
        game = summary_of(loaded, ctx.account_id).model_dump(exclude_unset=True)
    return Moderated(**game, outcome=outcome)


@router.get("/games/{game_id}/moderation/secrets")
def read_secrets(ctx: Context, game_id: int) -> Secrets:
    """The whole position and the sealed orders, after `open_secrets` in this phase."""
    with ctx.read_game(game_id) as game:
        if not has_opened(game, ctx.require_moderator(game).id):
            raise Forbidden(msg("The secrets have not been opened in this phase."))
        return Secrets(**secrets_of(game, ctx.language))


@router.get("/games/{game_id}/proposals")
def read_proposals(ctx: Context, game_id: int) -> list[ProposalOut]:
    """What a moderator who plays has asked another player to approve."""
    with ctx.read_game(game_id) as game:
        return proposals_of(ctx, game)


@router.post("/games/{game_id}/proposals/{proposal_id}", response_model_exclude_unset=True)
def answer(ctx: Context, game_id: int, proposal_id: int, body: Answer) -> GameOut:
    """For a player. The first answer settles it."""
    answer_proposal(ctx, game_id, proposal_id, approve=body.approve)
    with ctx.read_game(game_id) as game:
        return summary_of(game, ctx.account_id)
