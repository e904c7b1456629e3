"""Who played which seat of an anonymous game, once it is over."""

from markupsafe import Markup
from pydantic import BaseModel, Field
from sqlalchemy import select

from app.i18n import msg
from app.identity.tables import Account
from app.play.room import Room
from app.play.tables import FINISHED
from app.problems import Conflict
from app.web import Visit, Visiting, api_router, fragment, partial

router = api_router("Talk")


class Identity(BaseModel):
    seat: int
    name: str
    account: str | None = Field(description="The name of the account that holds the seat")


def _identities(room: Room) -> list[Identity]:
    if room.hides_accounts:
        raise Conflict(msg("Nobody knows who plays which seat until the game is over."))
    held = Account.id.in_([seat.account_id for seat in room.seats])
    found = room.session.execute(select(Account.id, Account.name).where(held))
    names: dict[int | None, str] = {each.id: each.name for each in found}
    return [
        Identity(seat=s.number, name=s.name, account=names.get(s.account_id)) for s in room.seats
    ]


@router.get("/games/{game_id}/identities")
def list_identities(visit: Visiting, game_id: int) -> list[Identity]:
    """Who holds each seat. An anonymous game answers 409 until it is over."""
    with visit.reading(game_id) as room:
        return _identities(room)


@fragment("game.side", 10)
def _panel(visit: Visit, room: Room) -> Markup | None:
    if room.options.anonymous and room.row.status == FINISHED:
        return partial(visit, "talk/identities.html", identities=_identities(room))
    return None


@fragment("game.alerts")
def _own_name(visit: Visit, room: Room) -> Markup | None:
    if room.hides_accounts and (seat := room.seat_of(visit.account_id)):
        return partial(visit, "talk/alias.html", seat=seat)
    return None
