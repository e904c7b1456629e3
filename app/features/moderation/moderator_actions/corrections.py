"""Moderator actions on the game's state. A moderator who plays needs approval for them."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from app.engine import PUBLIC, Json
from app.features.attendance.lookup import SeatName, seat_named
from app.features.moderation import position_edits as edits
from app.features.moderation.action_base import ActionContext, ModeratorAction
from app.features.moderation.moderator_actions.clock import require_unfrozen
from app.features.moderation.service import has_opened
from app.i18n import Message, msg
from app.problems import Conflict
from app.referee import inputs
from app.referee.case_file import read_toml
from app.server.play import LoadedGame
from app.server.play.deadlines import ensure_minimum_time, require_in_play
from app.server.play.history import window_row
from app.server.play.steps import play
from app.server.web import Fields


class Edit(ModeratorAction):
    """Merges `patch` into the position: public facts only, unless the secrets are open."""

    action: Literal["edit"]
    patch: Json = Field(examples=[{"territories": {"brasil": {"owner": "Ana", "armies": 3}}}])

    @classmethod
    def from_form(cls, form: Fields, game: LoadedGame) -> Json:
        patch = read_toml(form["toml"])
        if form["territory"]:
            given = {"owner": form["owner"].removeprefix("="), "armies": form.number("armies")}
            keys = {key: value for key, value in given.items() if form[key].strip()}
            patch = edits.merge_patch(patch, {"territories": {form["territory"]: {}}})
            patch["territories"][form["territory"]] |= keys
        return {**super().from_form(form, game), "patch": patch}

    def proposal(self, action_ctx: ActionContext) -> Message:
        require_unfrozen(action_ctx.game)
        effects = edits.draft_in_public(action_ctx.game, self.patch).effects
        return msg("Edit the position: {changes}.", changes="; ".join(effects))

    def apply(self, action_ctx: ActionContext) -> None:
        game = action_ctx.game
        require_unfrozen(game)
        before, sees_all = edits.position_of(game, PUBLIC), has_opened(game, action_ctx.account_id)
        (edits.edit_with_secrets if sees_all else edits.edit_in_public)(game, self.patch)
        after = edits.position_of(game, PUBLIC)
        seen = [edits.describe_change(*change) for change in edits.changes(before, after)]
        text = msg("The position was edited: {changes}.", changes="; ".join(seen) or "–")
        if sees_all:
            text = msg("{deed} Secrets may have changed too.", deed=text)
        action_ctx.log(text, changes=seen)


class Rollback(ModeratorAction):
    """Plays again from the start of a phase, with new dice. Not for a finished game."""

    action: Literal["rollback"]
    to: int | None = Field(None, description="A phase's id. Left out, it is the last one closed.")

    def _target(self, game: LoadedGame) -> tuple[Message, inputs.Rollback]:
        require_in_play(game)
        window = window_row(game, max(1, game.row.window - 1) if self.to is None else self.to)
        title = game.phase_title(window.name, window.turn)
        return title, inputs.Rollback(window.number, window.checkpoint or {})

    def proposal(self, action_ctx: ActionContext) -> Message:
        return msg("Roll back to {phase}.", phase=self._target(action_ctx.game)[0])

    def apply(self, action_ctx: ActionContext) -> None:
        title, rollback = self._target(action_ctx.game)
        text = msg("The game was rolled back to {phase}, with new dice.", phase=title)
        action_ctx.log(text, to=rollback.to)
        play(action_ctx.game, rollback)


def _split(rolls: Any) -> Any:
    return re.findall(r"[^\s,;]+", rolls) if isinstance(rolls, str) else rolls


class Dice(ModeratorAction):
    """Enters the next rolls of a game with `dice = "manual"`. Spare ones are dropped."""

    action: Literal["dice"]
    rolls: Annotated[list[Annotated[int, Field(ge=1, le=1000)]], BeforeValidator(_split)] = Field(
        min_length=1, max_length=1000
    )
    after: int | None = Field(None, description="Refuses unless this many have been entered")

    @classmethod
    def from_form(cls, form: Fields, game: LoadedGame) -> Json:
        return {**super().from_form(form, game), "rolls": form["rolls"]}

    def _pending(self, game: LoadedGame) -> Json:
        pending = game.row.pending
        if not pending:
            raise Conflict(msg("The game is not waiting for dice."))
        if self.after not in (None, len(pending["rolls"])):
            raise Conflict(msg("The game has moved on since you last looked. Nothing was done."))
        return pending

    def proposal(self, action_ctx: ActionContext) -> Message:
        """Do not try the rolls, or the moderator could see a result before choosing them."""
        self._pending(action_ctx.game)
        return msg("Enter the dice {rolls:dice}.", rolls=self.rolls)

    def apply(self, action_ctx: ActionContext) -> None:
        game = action_ctx.game
        pending = self._pending(game)
        text = msg("Dice entered by hand: {rolls:dice}.", rolls=self.rolls)
        action_ctx.log(text, rolls=self.rolls)
        rolls = [*pending["rolls"], *self.rolls]
        if step := play(game, inputs.input_from(game.rules, pending["input"], {}), rolls):
            action_ctx.outcome["spare_rolls"] = rolls[len(step.rolled) :]
            ensure_minimum_time(game)


class End(ModeratorAction):
    """Ends the game, which opens its secrets and cannot be undone."""

    action: Literal["end"]
    winners: list[SeatName] = Field([], max_length=100)

    def _winners(self, game: LoadedGame) -> dict[int, str]:
        require_in_play(game)
        seats = [seat_named(game, each) for each in self.winners]
        return {seat.number: seat.name for seat in game.seats if seat in seats}

    def proposal(self, action_ctx: ActionContext) -> Message | None:
        names = list(self._winners(action_ctx.game).values())
        return msg("End the game, won by {names}.", names=names) if names else None

    def apply(self, action_ctx: ActionContext) -> None:
        winners = list(self._winners(action_ctx.game))
        action_ctx.log(msg("The moderator ended the game."), winners=winners)
        play(action_ctx.game, inputs.End(winners))
