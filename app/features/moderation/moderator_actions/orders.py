"""Moderator actions that open the players' secrets."""

from typing import ClassVar, Literal

from pydantic import Field

from app.engine import Action, Mode
from app.features.attendance.lookup import SeatName, seat_named
from app.features.attendance.vacancies import require_playing
from app.features.moderation.action_base import ActionContext, ModeratorAction
from app.features.moderation.lost_orders import orders_removed, orders_text, without
from app.features.notifications import with_reason
from app.i18n import Message, msg
from app.server.play import LoadedGame, Seat
from app.server.play.player_orders import (
    play_actions,
    read_typed,
    save_orders,
    save_standing,
    standing_of,
)


class OpenSecrets(ModeratorAction):
    """Opens GET …/moderation/secrets for this phase. Whoever does so can never take a seat."""

    shows_secrets: ClassVar[bool] = True
    action: Literal["open_secrets"]

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        return [
            msg("You will see all hands and orders until {phase} ends.", phase=action_ctx.phase)
        ]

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
    revision: int | None = Field(None, description="Refuses if the sealed orders have changed")

    def _mode(self, game: LoadedGame) -> str:
        return self.mode or ("live" if game.window and game.window.live else "sealed")

    def _saved(self, game: LoadedGame, seat: Seat) -> list[Action]:
        return standing_of(game, seat) if self._mode(game) == "standing" else game.orders_of(seat)

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        game, seat = action_ctx.game, seat_named(action_ctx.game, self.seat)
        require_playing(game, seat)
        if self._mode(game) == "live":
            text = msg(
                "These orders will be played at once for {name}: {orders}",
                name=seat.name,
                orders=self.text,
            )
            return [text]
        return [msg("These orders will replace those that {name} has saved.", name=seat.name)]

    def rehearse(self, action_ctx: ActionContext) -> None:
        """Live orders roll dice and draw cards, so they are not tried."""
        game, seat = action_ctx.game, seat_named(action_ctx.game, self.seat)
        if self._mode(game) == "live":
            return
        before = self._saved(game, seat)
        self.apply(action_ctx)
        after = self._saved(game, seat)
        if removed := without(before, after):
            action_ctx.effects.append(orders_removed(seat, len(removed)))
        for order in removed:
            action_ctx.effects.append(
                msg("Removed: {order}.", order=orders_text(game, seat, [order]))
            )
        for order in without(after, before):
            action_ctx.effects.append(
                msg("Added: {order}.", order=orders_text(game, seat, [order]))
            )

    def apply(self, action_ctx: ActionContext) -> None:
        game, seat = action_ctx.game, seat_named(action_ctx.game, self.seat)
        require_playing(game, seat)
        mode, game.by_moderator = self._mode(game), True
        entries = read_typed(game, seat, Mode(mode), self.text).entries
        text = msg("The moderator entered orders for {name}.", name=seat.name)
        action_ctx.log(text, seat=seat.number)
        told = msg("The moderator entered orders for you. Check them on the game's page.")
        game.log("orders_entered", with_reason(told, action_ctx.reason), to=seat.number)
        if mode == "sealed":
            save_orders(
                game, seat, entries, phase=self.phase, ready=self.ready, revision=self.revision
            )
        elif mode == "standing":
            save_standing(game, seat, entries)
        else:
            action_ctx.outcome["not_played"] = [
                entry.text for entry in play_actions(game, seat, entries)
            ]
