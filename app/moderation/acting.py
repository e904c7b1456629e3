"""The one door for moderation, from a page and from the API alike."""

from app.engine import Json
from app.moderation.powers import Deed, read_power
from app.play.advancing import advance
from app.web import Visit


def moderate(visit: Visit, game_id: int, data: Json) -> Json:
    """Returns what the moderator alone is told."""
    with visit.locked(game_id) as room:
        caller = visit.require_moderator(room)
        chosen = read_power(data)
        deed = Deed(room, caller.id, caller.name, data["action"], chosen.reason or "")
        chosen.use(deed)
    advance(visit.site, game_id)
    return deed.answer
