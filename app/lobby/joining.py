"""Joining and starting, alike from a page and from the API."""

from app.i18n import msg
from app.lobby.seats import unseat
from app.play.advancing import advance
from app.play.seating import is_full, start, take_seat
from app.play.tables import RUNNING
from app.web import Visit


def join_game(visit: Visit, game_id: int, phrase: str, invite: str | None) -> None:
    caller = visit.require_caller()
    with visit.locked(game_id, invite) as room:
        take_seat(room, caller.name, caller.id, phrase)
    advance(visit.site, game_id)


def start_game(visit: Visit, game_id: int) -> None:
    with visit.locked(game_id) as room:
        visit.require_moderator(room)
        # The last player to join may have started it a moment ago.
        if not (room.row.status == RUNNING and is_full(room)):
            start(room)
    advance(visit.site, game_id)


def leave_game(visit: Visit, game_id: int) -> None:
    with visit.locked(game_id) as room:
        seat = visit.require_seat(room)
        unseat(room, seat)
        room.log("leave", msg("{name} has left the game.", name=seat.name))
