"""Moderator actions on seats, the waiting list and co-moderators."""

from typing import Literal

from app.features.attendance.lookup import SeatName, account_named, invitee_named, seat_named
from app.features.attendance.models import REMOVED
from app.features.attendance.vacancies import (
    hand_over,
    has_player,
    offered_seats,
    require_playing,
    vacate,
)
from app.features.attendance.waiting_list import (
    add_to_waiting_list,
    is_waiting,
    remove_from_waiting_list,
)
from app.features.moderation.action_base import ActionContext, ModeratorAction
from app.features.notifications import SEAT_TOPIC
from app.i18n import Message, msg
from app.problems import Conflict
from app.server.auth.models import Account
from app.server.play.deadlines import ensure_minimum_time
from app.server.play.models import Moderator


def _newcomer(action_ctx: ActionContext, name: str) -> Account:
    return invitee_named(action_ctx.game, name, action_ctx.account_id)


class Replace(ModeratorAction):
    """Gives a seat to the account `name`, or without one to a stand-in and the waiting list."""

    action: Literal["replace"]
    seat: SeatName
    name: str | None = None

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        game, seat = action_ctx.game, seat_named(action_ctx.game, self.seat)
        require_playing(game, seat)
        if self.name:
            new = _newcomer(action_ctx, self.name).name
            text = msg(
                "{new} will take the seat of {name}, with its secrets and saved orders.",
                new=new,
                name=seat.name,
            )
        else:
            text = msg("The seat of {name} will be offered to the waiting list.", name=seat.name)
        loss = msg("Its present player will be told, and lose access to it and to their sandboxes.")
        return [text, loss] if has_player(game, seat) else [text]

    def rehearse(self, action_ctx: ActionContext) -> None:
        """In an anonymous game, a refusal of `name` would show that the account plays."""
        game = action_ctx.game
        if not (self.name and game.hides_accounts):
            self.apply(action_ctx)
        elif seat_named(game, self.seat).awaited:
            ensure_minimum_time(game)

    def proposal(self, action_ctx: ActionContext) -> Message | None:
        """Without approval, a moderator could read a rival's hand through a second account."""
        game, seat = action_ctx.game, seat_named(action_ctx.game, self.seat)
        require_playing(game, seat)
        newcomer = _newcomer(action_ctx, self.name).name if self.name else None
        if newcomer and seat in offered_seats(game):
            return None
        if newcomer and not game.hides_accounts:
            return msg("Give the seat of {name} to {new}.", name=seat.name, new=newcomer)
        return msg("Replace the player of {name}.", name=seat.name)

    def apply(self, action_ctx: ActionContext) -> None:
        game, seat = action_ctx.game, seat_named(action_ctx.game, self.seat)
        require_playing(game, seat)
        former = seat.account_id
        if self.name:
            action_ctx.log(
                hand_over(game, seat, _newcomer(action_ctx, self.name)), seat=seat.number
            )
        elif seat.away and not has_player(game, seat):
            raise Conflict(msg("That changes nothing."))
        else:
            text = msg("{name} was removed from the game.", name=seat.name)
            action_ctx.log(text, seat=seat.number)
            vacate(game, seat, REMOVED)
        if action_ctx.reason:
            action_ctx.tell(former, msg("The moderator's reason:"), topic=SEAT_TOPIC)


class AddToWaitingList(ModeratorAction):
    """Puts an account on the waiting list."""

    action: Literal["add_waiting"]
    name: str

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        name = _newcomer(action_ctx, self.name).name
        return [msg("{name} will be put on the waiting list.", name=name)]

    def apply(self, action_ctx: ActionContext) -> None:
        game, account = action_ctx.game, _newcomer(action_ctx, self.name)
        if not is_waiting(game, account.id):
            text = msg("You were put on this game's waiting list.")
            action_ctx.tell(account.id, text, topic=SEAT_TOPIC, path="/players")
        add_to_waiting_list(game, account.id)
        action_ctx.log(msg("The waiting list was changed."))


class RemoveFromWaitingList(ModeratorAction):
    """Takes an account off the waiting list."""

    action: Literal["remove_waiting"]
    name: str

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        name = account_named(action_ctx.game, self.name).name
        return [msg("{name} will be taken off the waiting list.", name=name)]

    def apply(self, action_ctx: ActionContext) -> None:
        game, account = action_ctx.game, account_named(action_ctx.game, self.name)
        if is_waiting(game, account.id):
            text = msg("You were taken off this game's waiting list.")
            action_ctx.tell(account.id, text, topic=SEAT_TOPIC)
        remove_from_waiting_list(game, account.id)
        action_ctx.log(msg("The waiting list was changed."))


class AddModerator(ModeratorAction):
    """Makes another account a moderator of this game."""

    action: Literal["add_moderator"]
    name: str

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        name = _newcomer(action_ctx, self.name).name
        return [msg("{name} will be a moderator, with the same powers as you.", name=name)]

    def proposal(self, action_ctx: ActionContext) -> Message | None:
        """Approval is needed because the new moderator could open the secrets."""
        if not action_ctx.game.has_started:
            return None
        return msg("Make {name} a moderator.", name=_newcomer(action_ctx, self.name).name)

    def apply(self, action_ctx: ActionContext) -> None:
        game, account = action_ctx.game, _newcomer(action_ctx, self.name)
        if game.is_moderator(account.id):
            raise Conflict(msg("That changes nothing."))
        game.row.moderators.append(Moderator(account_id=account.id))
        action_ctx.tell(account.id, msg("You are now a moderator of this game."), path="/moderate")
        text = msg("{name} is now a moderator.", name=account.name)
        action_ctx.log(msg("A moderator was added.") if game.hides_accounts else text)
