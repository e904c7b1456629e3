"""Opening the secrets, which only a moderator who does not play may do."""

from app.attendance.tables import Insider
from app.engine import REFEREE, Json
from app.i18n import msg
from app.moderation.powers import Deed
from app.orders import write
from app.play.deadlines import require_in_play
from app.play.room import Room
from app.problems import Forbidden


def open_secrets(deed: Deed) -> None:
    """They stay open until the phase ends."""
    room = deed.room
    require_in_play(room)
    if deed.plays:
        raise Forbidden(msg("A moderator who plays cannot see other players' secrets."))
    if not has_opened(room, deed.account_id):
        room.session.merge(
            Insider(game_id=room.id, account_id=deed.account_id, window=room.row.window)
        )
        told = msg("The moderator opened the secrets.")
        room.log("open_secrets", told, by=deed.by, reason=deed.reason)


def has_opened(room: Room, account_id: int) -> bool:
    insider = room.session.get(Insider, (room.id, account_id))
    return insider is not None and insider.window == room.row.window


def secrets_of(room: Room, language: str) -> Json:
    lexicon = room.lexicon(REFEREE)
    return {
        "position": room.rules.to_position(room.view(REFEREE), room.players),
        "orders": {s.name: write(room.orders_of(s), lexicon, language) for s in room.seats},
    }
