"""A moderator's powers over who plays and who moderates, and over players' secrets."""

from typing import ClassVar, Literal

from pydantic import Field

from app.attendance.naming import SeatName, account_named, seat_named
from app.attendance.tables import REMOVED
from app.attendance.vacancies import hand_over, offered_seats, require_playing, vacate
from app.attendance.waiting import delist, enlist
from app.engine import Viewer
from app.i18n import Message, msg
from app.moderation.powers import Deed, Power, power
from app.orders import read_text
from app.play.ordering import act, save_orders, save_standing
from app.play.tables import Moderator
from app.problems import Conflict


@power
class Replace(Power):
    """Gives a seat to the account `name`, or without one to a stand-in and the waiting list."""

    action: Literal["replace"]
    seat: SeatName
    name: str | None = None

    def proposal(self, deed: Deed) -> Message | None:
        """A moderator could otherwise read a rival's hand through a second account."""
        room, seat = deed.room, seat_named(deed.room, self.seat)
        require_playing(room, seat)
        newcomer = account_named(room, self.name).name if self.name else None
        if newcomer and seat in offered_seats(room):
            return None
        if newcomer and not room.hides_accounts:
            return msg("Give the seat of {name} to {new}.", name=seat.name, new=newcomer)
        return msg("Replace the player of {name}.", name=seat.name)

    def use(self, deed: Deed) -> None:
        room, seat = deed.room, seat_named(deed.room, self.seat)
        require_playing(room, seat)
        if self.name:
            deed.log(hand_over(room, seat, account_named(room, self.name)), seat=seat.number)
        elif seat.away and seat.account_id is None:
            raise Conflict(msg("That changes nothing."))
        else:
            deed.log(msg("{name} was removed from the game.", name=seat.name), seat=seat.number)
            vacate(room, seat, REMOVED)


@power
class AddToWaitingList(Power):
    """Puts an account on the waiting list."""

    action: Literal["add_waiting"]
    name: str

    def use(self, deed: Deed) -> None:
        enlist(deed.room, account_named(deed.room, self.name).id)
        deed.log(msg("The waiting list was changed."))


@power
class RemoveFromWaitingList(Power):
    """Takes an account off the waiting list."""

    action: Literal["remove_waiting"]
    name: str

    def use(self, deed: Deed) -> None:
        delist(deed.room, account_named(deed.room, self.name).id)
        deed.log(msg("The waiting list was changed."))


@power
class AddModerator(Power):
    """Gives another account the same powers."""

    action: Literal["add_moderator"]
    name: str

    def proposal(self, deed: Deed) -> Message | None:
        """The new one could open the secrets."""
        if not deed.room.has_started:
            return None
        return msg("Make {name} a moderator.", name=account_named(deed.room, self.name).name)

    def use(self, deed: Deed) -> None:
        room, account = deed.room, account_named(deed.room, self.name)
        if room.is_moderator(account.id):
            raise Conflict(msg("That changes nothing."))
        room.row.moderators.append(Moderator(account_id=account.id))
        told = msg("{name} is now a moderator.", name=account.name)
        deed.log(msg("A moderator was added.") if room.hides_accounts else told)


@power
class OpenSecrets(Power):
    """Opens GET …/moderation/secrets for this phase. Whoever does so can never take a seat."""

    shows_secrets: ClassVar[bool] = True
    action: Literal["open_secrets"]

    def use(self, deed: Deed) -> None:
        pass


@power
class EnterOrders(Power):
    """Gives a seat's orders. A refusal can show what it holds, so this opens the secrets."""

    shows_secrets: ClassVar[bool] = True
    action: Literal["orders"]
    seat: SeatName
    text: str = ""
    mode: Literal["sealed", "live", "standing"] | None = Field(
        None, description="Left out, it is the phase's own"
    )
    ready: bool | None = None
    phase: int | None = Field(None, description="Refuses any other phase")

    def use(self, deed: Deed) -> None:
        room, seat = deed.room, seat_named(deed.room, self.seat)
        require_playing(room, seat)
        if self.phase not in (None, room.row.window):
            raise Conflict(msg("Too late: that phase is over."))
        entries = read_text(room.rules, self.text, room.lexicon(Viewer(seat.number)))
        mode = self.mode or ("live" if room.window and room.window.live else "sealed")
        deed.log(msg("The moderator entered orders for {name}.", name=seat.name), seat=seat.number)
        if mode == "sealed":
            save_orders(room, seat, entries, phase=self.phase, ready=self.ready)
        elif mode == "standing":
            save_standing(room, seat, entries)
        else:
            deed.answer["not_played"] = [entry.text for entry in act(room, seat, entries)]
