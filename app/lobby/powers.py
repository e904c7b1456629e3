"""A moderator's powers before the start."""

from random import SystemRandom
from typing import Literal

from pydantic import Field

from app.engine import Refused
from app.i18n import msg
from app.lobby.seats import cancel, renumber, require_unstarted, unseat
from app.moderation.powers import Deed, Power, power
from app.play.room import Room
from app.play.seating import take_seat
from app.play.tables import Seat
from app.problems import Conflict
from app.typed_text import name_key

BOT_NAMES = (
    "Amber",
    "Basalt",
    "Cobalt",
    "Dune",
    "Ember",
    "Flint",
    "Garnet",
    "Heath",
    "Iris",
    "Jet",
)


def _seat_named(room: Room, name: str) -> Seat:
    """By name, since a number may have passed to someone else since the page was read."""
    require_unstarted(room)
    for seat in room.seats:
        if name_key(seat.name) == name_key(name[:200]):
            return seat
    raise Refused(msg("“{text}” is not a known {noun}.", text=name[:60], noun=msg("player")))


@power
class Remove(Power):
    """Before the start: takes a player or a bot off their seat."""

    action: Literal["remove"]
    player: str

    def use(self, deed: Deed) -> None:
        seat = _seat_named(deed.room, self.player)
        unseat(deed.room, seat)
        deed.log(msg("{name} was removed from the game.", name=seat.name))


@power
class AddBot(Power):
    """Before the start: seats a bot. In an imported game, `player` names its seat."""

    action: Literal["add_bot"]
    player: str | None = None

    def use(self, deed: Deed) -> None:
        room = deed.room
        require_unstarted(room)
        if room.row.opening:
            seat = _seat_named(room, self.player or "")
            if seat.account_id or seat.bot:
                raise Conflict(msg("That seat is taken."))
            seat.bot = "smart"
        else:
            name = next((name for name in BOT_NAMES if name not in room.players), BOT_NAMES[0])
            seat = take_seat(room, name, bot="smart")
        deed.log(msg("A bot plays {name}.", name=seat.name))


@power
class Reorder(Power):
    """Before the start: puts `players` in the first seats. Without them, it shuffles."""

    action: Literal["reorder"]
    players: list[str] = Field([], max_length=100)

    def use(self, deed: Deed) -> None:
        room = deed.room
        require_unstarted(room)
        if room.row.opening or room.options.anonymous:
            raise Conflict(msg("The seats of an imported or anonymous game cannot be reordered."))
        first = [_seat_named(room, name) for name in self.players]
        seats = list(dict.fromkeys([*first, *room.seats]))
        if not first:
            SystemRandom().shuffle(seats)
        renumber(room, seats)
        if first:
            deed.log(msg("The order of the seats is now {names}.", names=room.players))
        else:
            deed.log(msg("The seats were shuffled: {names}.", names=room.players))


@power
class Cancel(Power):
    """Before the start: calls the game off."""

    action: Literal["cancel"]

    def use(self, deed: Deed) -> None:
        cancel(deed.room)
        deed.log(msg("The game is cancelled."))
