"""Moderator actions on seats, the waiting list, co-moderators and players' secrets."""

from typing import ClassVar, Literal

from pydantic import Field

from app.engine import Viewer
from app.features.attendance.lookup import SeatName, account_named, seat_named
from app.features.attendance.models import REMOVED
from app.features.attendance.vacancies import hand_over, offered_seats, require_playing, vacate
from app.features.attendance.waiting_list import add_to_waiting_list, remove_from_waiting_list
from app.features.moderation.action_base import ActionContext, ModeratorAction
from app.i18n import Message, msg
from app.orders import read_text
from app.problems import Conflict
from app.server.play.models import Moderator
from app.server.play.player_orders import play_actions, save_orders, save_standing


class Replace(ModeratorAction):
    """Gives a seat to the account `name`, or without one to a stand-in and the waiting list."""

    action: Literal["replace"]
    seat: SeatName
    name: str | None = None

    def proposal(self, action_ctx: ActionContext) -> Message | None:
        """Without approval, a moderator could read a rival's hand through a second account."""
        game, seat = action_ctx.game, seat_named(action_ctx.game, self.seat)
        require_playing(game, seat)
        newcomer = account_named(game, self.name).name if self.name else None
        if newcomer and seat in offered_seats(game):
            return None
        if newcomer and not game.hides_accounts:
            return msg("Give the seat of {name} to {new}.", name=seat.name, new=newcomer)
        return msg("Replace the player of {name}.", name=seat.name)

    def apply(self, action_ctx: ActionContext) -> None:
        game, seat = action_ctx.game, seat_named(action_ctx.game, self.seat)
        require_playing(game, seat)
        if self.name:
            action_ctx.log(hand_over(game, seat, account_named(game, self.name)), seat=seat.number)
        elif seat.away and seat.account_id is None:
            raise Conflict(msg("That changes nothing."))
        else:
            text = msg("{name} was removed from the game.", name=seat.name)
            action_ctx.log(text, seat=seat.number)
            vacate(game, seat, REMOVED)


class AddToWaitingList(ModeratorAction):
    """Puts an account on the waiting list."""

    action: Literal["add_waiting"]
    name: str

    def apply(self, action_ctx: ActionContext) -> None:
        add_to_waiting_list(action_ctx.game, account_named(action_ctx.game, self.name).id)
        action_ctx.log(msg("The waiting list was changed."))


class RemoveFromWaitingList(ModeratorAction):
    """Takes an account off the waiting list."""

    action: Literal["remove_waiting"]
    name: str

    def apply(self, action_ctx: ActionContext) -> None:
        remove_from_waiting_list(action_ctx.game, account_named(action_ctx.game, self.name).id)
        action_ctx.log(msg("The waiting list was changed."))


class AddModerator(ModeratorAction):
    """Makes another account a moderator of this game."""

    action: Literal["add_moderator"]
    name: str

    def proposal(self, action_ctx: ActionContext) -> Message | None:
        """Approval is needed because the new moderator could open the secrets."""
        if not action_ctx.game.has_started:
            return None
        return msg("Make {name} a moderator.", name=account_named(action_ctx.game, self.name).name)

    def apply(self, action_ctx: ActionContext) -> None:
        game, account = action_ctx.game, account_named(action_ctx.game, self.name)
        if game.is_moderator(account.id):
            raise Conflict(msg("That changes nothing."))
        game.row.moderators.append(Moderator(account_id=account.id))
        text = msg("{name} is now a moderator.", name=account.name)
        action_ctx.log(msg("A moderator was added.") if game.hides_accounts else text)


class OpenSecrets(ModeratorAction):
    """Opens GET …/moderation/secrets for this phase. Whoever does so can never take a seat."""

    shows_secrets: ClassVar[bool] = True
    action: Literal["open_secrets"]

    def apply(self, action_ctx: ActionContext) -> None:
        pass


class EnterOrders(ModeratorAction):
    """Gives a seat's orders. A refusal can reveal its hand, so this opens the secrets."""

    shows_secrets: ClassVar[bool] = True
    action: Literal["orders"]
    seat: SeatName
    text: str = ""
    mode: Literal["sealed", "live", "standing"] | None = Field(
        None, description="Left out, it is the phase's own"
    )
    ready: bool | None = None
    phase: int | None = Field(None, description="Refuses any other phase")

    def apply(self, action_ctx: ActionContext) -> None:
        game, seat = action_ctx.game, seat_named(action_ctx.game, self.seat)
        require_playing(game, seat)
        if self.phase not in (None, game.row.window):
            raise Conflict(msg("Too late: that phase is over."))
        entries = read_text(game.rules, self.text, game.lexicon(Viewer(seat.number)))
        mode = self.mode or ("live" if game.window and game.window.live else "sealed")
        text = msg("The moderator entered orders for {name}.", name=seat.name)
        action_ctx.log(text, seat=seat.number)
        if mode == "sealed":
            save_orders(game, seat, entries, phase=self.phase, ready=self.ready)
        elif mode == "standing":
            save_standing(game, seat, entries)
        else:
            action_ctx.outcome["not_played"] = [
                entry.text for entry in play_actions(game, seat, entries)
            ]
