from typing import Any

from pydantic import BaseModel, ConfigDict, Field, GetJsonSchemaHandler

from app.engine import Json
from app.i18n import msg
from app.moderation.acting import answer_proposal, moderate
from app.moderation.desk import Desk, ProposalOut, desk_of, proposals_of
from app.moderation.overview import Overview, dashboard
from app.moderation.powers import POWERS
from app.moderation.secrets import has_opened, secrets_of
from app.play.summary import GameOut, summary_of
from app.problems import Forbidden
from app.web import Visiting, api_router

router = api_router("Moderation")


class Moderation(BaseModel):
    model_config = ConfigDict(extra="allow")

    action: str

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: GetJsonSchemaHandler) -> Json:
        """Asked for once every feature has registered its powers."""
        return {"oneOf": [kind.model_json_schema() for kind in POWERS.values()]}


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
def read_dashboard(visit: Visiting) -> list[Overview]:
    """The games that the caller moderates, with those that need them first."""
    caller = visit.require_caller()
    with visit.site.db.read() as session:
        return dashboard(visit, session, caller.id)


@router.get("/games/{game_id}/moderation")
def read_desk(visit: Visiting, game_id: int) -> Desk:
    """For a moderator: who has ordered, the dice wanted, undelivered posts, the waiting list."""
    with visit.reading(game_id) as room:
        return desk_of(visit, room)


@router.post("/games/{game_id}/moderation", response_model_exclude_unset=True)
def use_a_power(visit: Visiting, game_id: int, body: Moderation) -> Moderated:
    """For a moderator. Every action goes in the log, with its `reason`."""
    outcome = moderate(visit, game_id, {"action": body.action, **(body.model_extra or {})})
    with visit.reading(game_id) as room:
        game = summary_of(room, visit.account_id).model_dump(exclude_unset=True)
    return Moderated(**game, outcome=outcome)


@router.get("/games/{game_id}/moderation/secrets")
def read_secrets(visit: Visiting, game_id: int) -> Secrets:
    """The whole position and the sealed orders, after `open_secrets` in this phase."""
    with visit.reading(game_id) as room:
        if not has_opened(room, visit.require_moderator(room).id):
            raise Forbidden(msg("The secrets have not been opened in this phase."))
        return Secrets(**secrets_of(room, visit.language))


@router.get("/games/{game_id}/proposals")
def read_proposals(visit: Visiting, game_id: int) -> list[ProposalOut]:
    """What a moderator who plays has asked another player to approve."""
    with visit.reading(game_id) as room:
        return proposals_of(visit, room)


@router.post("/games/{game_id}/proposals/{proposal_id}", response_model_exclude_unset=True)
def answer(visit: Visiting, game_id: int, proposal_id: int, body: Answer) -> GameOut:
    """For a player. The first answer settles it."""
    answer_proposal(visit, game_id, proposal_id, approve=body.approve)
    with visit.reading(game_id) as room:
        return summary_of(room, visit.account_id)
