"""Moderator actions for a game that has not started."""

from random import SystemRandom
from typing import Literal

from pydantic import Field

from app.bots import EXPERT, require_bot
from app.engine import Refused
from app.features.attendance.vacancies import has_player
from app.features.lobby.service import cancel
from app.features.moderation.action_base import ActionContext, ModeratorAction
from app.features.notifications import SEAT_TOPIC
from app.i18n import Message, msg, nmsg
from app.problems import Conflict
from app.server.play import LoadedGame, Seat
from app.server.play.seats import is_full, renumber, require_unstarted, start, take_seat, unseat
from app.typed_text import find_named

BOT_NAMES = (
    "Amber", "Basalt", "Cobalt", "Dune", "Ember", "Flint", "Garnet", "Heath", "Iris", "Jet",
)  # fmt: skip


def _seat_named(game: LoadedGame, name: str) -> Seat:
    """Look up by name, because seats may have been renumbered since the page was loaded."""
    require_unstarted(game)
    if found := find_named(name[:200], game.seats, lambda seat: seat.name):
        return found
    raise Refused(msg("“{text}” is not a known {noun}.", text=name[:60], noun=msg("player")))


class Remove(ModeratorAction):
    """Before the start: takes a player or a bot off their seat."""

    action: Literal["remove"]
    player: str

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        name = _seat_named(action_ctx.game, self.player).name
        return [msg("{name} will be removed from the game.", name=name)]

    def apply(self, action_ctx: ActionContext) -> None:
        seat = _seat_named(action_ctx.game, self.player)
        told = msg("The moderator has removed you from this game.")
        action_ctx.tell(seat, told, topic=SEAT_TOPIC)
        unseat(action_ctx.game, seat)
        action_ctx.log(msg("{name} was removed from the game.", name=seat.name))


class AddBot(ModeratorAction):
    """Before the start: seats a bot. In an imported game, `player` names its seat."""

    action: Literal["add_bot"]
    player: str | None = None
    bot: str = Field("smart", max_length=60, description="`smart`, or `expert` in Forum War")

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        if self.bot == EXPERT:
            return [msg("An expert bot will take a seat.")]
        return [msg("A bot will take a seat.")]

    def apply(self, action_ctx: ActionContext) -> None:
        game = action_ctx.game
        require_unstarted(game)
        require_bot(self.bot, type(game.rules))
        if game.row.opening:
            seat = _seat_named(game, self.player or "")
            if has_player(game, seat) or seat.bot:
                raise Conflict(msg("That seat is taken."))
            seat.bot = self.bot
        else:
            name = next((name for name in BOT_NAMES if name not in game.players), BOT_NAMES[0])
            # Log the bot before the start, unless the start renames its seat.
            seat = take_seat(game, name, bot=self.bot, may_start=game.hides_accounts)
        if self.bot == EXPERT:
            action_ctx.log(msg("An expert bot plays {name}.", name=seat.name))
        else:
            action_ctx.log(msg("A bot plays {name}.", name=seat.name))
        if not (game.row.opening or game.has_started) and is_full(game):
            start(game)


class Reorder(ModeratorAction):
    """Before the start: puts `players` in the first seats. Without them, it shuffles."""

    action: Literal["reorder"]
    players: list[str] = Field([], max_length=100)

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        return [] if self.players else [msg("The seats will be shuffled.")]

    def apply(self, action_ctx: ActionContext) -> None:
        game = action_ctx.game
        require_unstarted(game)
        if game.row.opening or game.options.anonymous:
            raise Conflict(msg("The seats of an imported or anonymous game cannot be reordered."))
        first = [_seat_named(game, name) for name in self.players]
        seats = list(dict.fromkeys([*first, *game.seats]))
        if not first:
            SystemRandom().shuffle(seats)
        renumber(game, seats)
        if first:
            action_ctx.effects.append(
                msg("The order of the seats will be {names}.", names=game.players)
            )
            action_ctx.log(msg("The order of the seats is now {names}.", names=game.players))
        else:
            action_ctx.log(msg("The seats were shuffled: {names}.", names=game.players))


class Start(ModeratorAction):
    """Starts the game with the players who have joined."""

    action: Literal["start"]

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        game = action_ctx.game
        require_unstarted(game)
        count = len(game.seats)
        summary = [nmsg("{n} player has a seat.", "{n} players have a seat.", count)]
        if not game.row.opening:
            summary.append(msg("Nobody else can join after the start."))
        elif names := [
            seat.name for seat in game.seats if not (has_player(game, seat) or seat.bot)
        ]:
            summary = [msg("Not claimed yet: {names}. Their links will still work.", names=names)]
        return summary

    def apply(self, action_ctx: ActionContext) -> None:
        action_ctx.log(msg("The moderator started the game."))
        start(action_ctx.game)


class Cancel(ModeratorAction):
    """Before the start: cancels the game."""

    action: Literal["cancel"]

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        return [msg("The game will be cancelled for good, and its players told.")]

    def apply(self, action_ctx: ActionContext) -> None:
        cancel(action_ctx.game)
        action_ctx.log(msg("The game is cancelled."))
