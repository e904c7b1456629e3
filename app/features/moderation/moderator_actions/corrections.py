"""Moderator actions on the game's state. A moderator who plays needs approval for them."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field
from sqlalchemy import select

from app.engine import PUBLIC, Json, Refused
from app.features.attendance.lookup import SeatName, seat_named
from app.features.attendance.undone_turns import take_back_turns
from app.features.moderation import position_edits as edits
from app.features.moderation.action_base import ActionContext, ModeratorAction
from app.features.moderation.change_text import in_words, joined
from app.features.moderation.lost_orders import (
    clear_readiness,
    orders_removed,
    remove_illegal_orders,
    saved_orders,
)
from app.features.moderation.moderator_actions.clock import require_unfrozen
from app.i18n import Message, msg, nmsg
from app.problems import Conflict, moved_on
from app.referee import inputs
from app.referee.case_file import read_toml
from app.server.play import LoadedGame
from app.server.play.deadlines import ensure_minimum_time, require_in_play
from app.server.play.faults import closing_phase
from app.server.play.history import course_of, undone_windows, window_row
from app.server.play.models import LogEntry
from app.server.play.steps import play
from app.server.web import Fields


def _ending(winners: list[str]) -> list[Message]:
    won = msg("The game will end, won by {names}.", names=winners)
    ending = won if winners else msg("The game will end with no winner.")
    return [ending, msg("This opens every secret, and cannot be undone.")]


class Edit(ModeratorAction):
    """Merges `patch` into the position: public facts only, unless the secrets are open."""

    action: Literal["edit"]
    patch: Json = Field(examples=[{"territories": {"brasil": {"owner": "Ana", "armies": 3}}}])

    @classmethod
    def from_form(cls, form: Fields, game: LoadedGame) -> Json:
        patch = read_toml(form["toml"])
        if not form["territory"] and (form["owner"] or form["armies"].strip()):
            raise Refused(msg("Choose the territory to change."))
        if form["territory"]:
            given = {"owner": form["owner"].removeprefix("="), "armies": form.number("armies")}
            keys = {key: value for key, value in given.items() if form[key].strip()}
            patch = edits.merge_patch(patch, {"territories": {form["territory"]: {}}})
            patch["territories"][form["territory"]] |= keys
        return {**super().from_form(form, game), "patch": patch}

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        game, sees_all = action_ctx.game, action_ctx.sees_secrets
        require_unfrozen(game)
        draft = (edits.draft_with_secrets if sees_all else edits.draft_in_public)(game, self.patch)
        changes = in_words(game, draft.changes, exact=True)
        summary = [Message("{change}.", {"change": each}) for each in changes]
        if not sees_all:
            summary.append(
                msg("Orders that this makes illegal will be removed, and their owners told.")
            )
        if names := [seat.name for seat in game.seats if seat.ready and seat.is_present]:
            summary.append(msg("{names} will be asked to confirm their orders again.", names=names))
        return summary

    def rehearse(self, action_ctx: ActionContext) -> None:
        """With the secrets closed, leave them out, or previews could probe for sealed orders."""
        game = action_ctx.game
        if action_ctx.sees_secrets:
            self.apply(action_ctx)
        else:
            play(game, inputs.Edit(edits.draft_in_public(game, self.patch).edited, game.players))
            clear_readiness(game)
        if game.row.phase is None:
            action_ctx.effects += _ending([game.players[seat] for seat in game.row.winners or ()])

    def proposal(self, action_ctx: ActionContext) -> Message:
        game = action_ctx.game
        require_unfrozen(game)
        changes = in_words(game, edits.draft_in_public(game, self.patch).changes, exact=True)
        return msg("Edit the position: {changes}.", changes=joined(changes, "; "))

    def apply(self, action_ctx: ActionContext) -> None:
        game = action_ctx.game
        require_unfrozen(game)
        before, sees_all = edits.position_of(game, PUBLIC), action_ctx.sees_secrets
        saved = saved_orders(game)
        (edits.edit_with_secrets if sees_all else edits.edit_in_public)(game, self.patch)
        seen = list(edits.changes(before, edits.position_of(game, PUBLIC)))
        text = msg(
            "The position was edited: {changes}.", changes=joined(in_words(game, seen), "; ")
        )
        if sees_all:
            text = msg("{deed} Secrets may have changed too.", deed=text)
        action_ctx.log(text, changes=[edits.describe_change(*change) for change in seen])
        for seat, count in remove_illegal_orders(game, saved):
            action_ctx.effects.append(orders_removed(seat, count))
        for seat in clear_readiness(game):
            text = msg(
                "The position has changed. Check your orders, and say again that you are ready."
            )
            game.log("unready", text, to=seat.number)


class Rollback(ModeratorAction):
    """Plays again from the start of a phase, with new dice. Not for a finished game."""

    action: Literal["rollback"]
    to: int | None = Field(None, description="A phase's id. Left out, it is the last one closed.")

    def _target(self, game: LoadedGame) -> tuple[Message, inputs.Rollback]:
        require_in_play(game)
        last_closed = course_of(game, game.row.window)[-2:][0]
        window = window_row(game, last_closed if self.to is None else self.to)
        title = game.phase_title(window.name, window.turn)
        return title, inputs.Rollback(window.number, window.checkpoint or {})

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        title = self._target(action_ctx.game)[0]
        summary = [
            msg("The game will go back to the start of {phase}, with new dice.", phase=title)
        ]
        if names := [seat.name for seat in action_ctx.game.seats if seat.acted and seat.awaited]:
            summary.append(msg("The orders of {names} for this phase will be lost.", names=names))
        return summary

    def proposal(self, action_ctx: ActionContext) -> Message:
        return msg("Roll back to {phase}.", phase=self._target(action_ctx.game)[0])

    def apply(self, action_ctx: ActionContext) -> None:
        title, rollback = self._target(action_ctx.game)
        text = msg("The game was rolled back to {phase}, with new dice.", phase=title)
        action_ctx.log(text, to=rollback.to)
        game, before = action_ctx.game, undone_windows(action_ctx.game)
        play(game, rollback)
        undone = undone_windows(game) - before
        action_ctx.effects.append(
            nmsg("{n} phase will be undone.", "{n} phases will be undone.", len(undone))
        )
        edited = select(LogEntry.window).filter_by(game_id=game.id, action="edit")
        if not undone.isdisjoint(game.session.scalars(edited)):
            action_ctx.effects.append(msg("Edits of the position since then will be undone too."))
        if names := [seat.name for seat in take_back_turns(game, rollback.to)]:
            action_ctx.effects.append(
                msg("Turns missed by {names} will be taken back.", names=names)
            )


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
            raise moved_on()
        return pending

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        self._pending(action_ctx.game)
        return [
            msg("The dice {rolls:dice} will be entered, and cannot be changed.", rolls=self.rolls)
        ]

    def rehearse(self, action_ctx: ActionContext) -> None:
        """Do not try the rolls, or the moderator could see a result before choosing them."""

    def proposal(self, action_ctx: ActionContext) -> Message:
        self._pending(action_ctx.game)
        return msg("Enter the dice {rolls:dice}.", rolls=self.rolls)

    def apply(self, action_ctx: ActionContext) -> None:
        game = action_ctx.game
        pending = self._pending(game)
        text = msg("Dice entered by hand: {rolls:dice}.", rolls=self.rolls)
        action_ctx.log(text, rolls=self.rolls)
        rolls = [*pending["rolls"], *self.rolls]
        with closing_phase():
            step = play(game, inputs.input_from(game.rules, pending["input"], {}), rolls)
        if step:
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

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        return _ending(list(self._winners(action_ctx.game).values()))

    def proposal(self, action_ctx: ActionContext) -> Message | None:
        names = list(self._winners(action_ctx.game).values())
        return msg("End the game, won by {names}.", names=names) if names else None

    def apply(self, action_ctx: ActionContext) -> None:
        winners = list(self._winners(action_ctx.game))
        action_ctx.log(msg("The moderator ended the game."), winners=winners)
        play(action_ctx.game, inputs.End(winners))
