from pydantic import BaseModel, ConfigDict

from app.moderation.acting import moderate
from app.play.summary import GameOut, summary_of
from app.web import Visiting, api_router

router = api_router("Moderation")


class Moderation(BaseModel):
    model_config = ConfigDict(extra="allow")

    action: str


@router.post("/games/{game_id}/moderation", response_model_exclude_unset=True)
def use_a_power(visit: Visiting, game_id: int, body: Moderation) -> GameOut:
    """For a moderator. Every action goes in the log, with its `reason`."""
    moderate(visit, game_id, body.model_dump())
    with visit.reading(game_id) as room:
        return summary_of(room, visit.account_id)
