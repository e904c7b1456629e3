"""What a kept answer was made from, and whether the database still says the same."""

from dataclasses import dataclass

from sqlalchemy import bindparam, select
from sqlalchemy.exc import SQLAlchemyError

from app.server.auth.credentials import Caller, holders
from app.server.play.models import GameRow
from app.server.site import Site

_VERSIONS = select(GameRow.id, GameRow.version).where(
    GameRow.id.in_(bindparam("ids", expanding=True))
)


@dataclass(frozen=True, slots=True)
class Stamp:
    game_id: int
    version: int
    credential: tuple[str, str] | None
    """The digest and the kind of the one that was shown."""
    account: Caller | None


def are_current(site: Site, stamps: list[Stamp]) -> list[bool]:
    try:
        games = site.db.rows(_VERSIONS, ids=list({stamp.game_id for stamp in stamps}))
        versions = {game.id: game.version for game in games}
        unchanged = {stamp for stamp in stamps if versions.get(stamp.game_id) == stamp.version}
        accounts = holders(site, {stamp.credential[0] for stamp in unchanged if stamp.credential})
    except SQLAlchemyError:
        # Each request then goes on to its route, which reports the fault.
        return [False] * len(stamps)
    return [
        stamp in unchanged
        and (stamp.credential is None or accounts.get(stamp.credential) == stamp.account)
        for stamp in stamps
    ]
