"""A mark that changes whenever the game's page would, for one viewer."""

import hashlib

from app.play.history import last_event, log_of
from app.play.ordering import disclosed, standing_of
from app.play.room import Room
from app.web import Visit
from app.web.fragments import fill


def mark_of(visit: Visit, room: Room) -> str:
    """Made only of what the viewer may see, so a secret order elsewhere never moves it.

    A feature adds its own part, such as a count of unread messages, in the slot "game.pulse".
    """
    row, viewer, seat = room.row, visit.viewer(room), room.seat_of(visit.account_id)
    seen: list[object] = [
        (row.status, row.window, row.deadline and row.deadline.timestamp(), bool(row.pending)),
        [(each.name, each.bot, each.out, each.awaited, each.ready) for each in room.seats],
        (last_event(room, viewer), len(log_of(room, viewer, row.window))),
        str(fill("game.pulse", visit, room)),
    ]
    if room.window:
        seen.append(disclosed(room, viewer))
        seen.append(seat and (seat.revision, standing_of(room, seat)))
    return hashlib.sha256(repr(seen).encode()).hexdigest()[:16]
