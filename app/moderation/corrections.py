"""A moderator's powers over the game itself. One who plays needs approval for these."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from app.attendance.naming import SeatName, seat_named
from app.engine import PUBLIC, Json
from app.i18n import Message, msg
from app.moderation.editing import draft_in_public, edit_anything, edit_in_public, position_of
from app.moderation.patching import changes, merged, spelled
from app.moderation.powers import Deed, Power, power
from app.moderation.secrets import has_opened
from app.play.deadlines import ensure_time, require_in_play
from app.play.history import window_row
from app.play.room import Room
from app.play.stepping import play
from app.problems import Conflict
from app.referee import inputs
from app.referee.case_file import read_toml
from app.web import Fields


@power
class Edit(Power):
    """Merges `patch` into the position: public facts only, unless the secrets are open."""

    action: Literal["edit"]
    patch: Json = Field(examples=[{"territories": {"brasil": {"owner": "Ana", "armies": 3}}}])

    @classmethod
    def from_form(cls, form: Fields, room: Room) -> Json:
        patch = read_toml(form["toml"])
        if form["territory"]:
            given = {"owner": form["owner"].removeprefix("="), "armies": form.number("armies")}
            keys = {key: value for key, value in given.items() if form[key].strip()}
            patch = merged(patch, {"territories": {form["territory"]: {}}})
            patch["territories"][form["territory"]] |= keys
        return {**super().from_form(form, room), "patch": patch}

    def proposal(self, deed: Deed) -> Message:
        _require_editable(deed.room)
        effects = draft_in_public(deed.room, self.patch).effects
        return msg("Edit the position: {changes}.", changes="; ".join(effects))

    def use(self, deed: Deed) -> None:
        room = deed.room
        _require_editable(room)
        before, sees_all = position_of(room, PUBLIC), has_opened(room, deed.account_id)
        (edit_anything if sees_all else edit_in_public)(room, self.patch)
        seen = [spelled(*change) for change in changes(before, position_of(room, PUBLIC))]
        told = msg("The position was edited: {changes}.", changes="; ".join(seen) or "–")
        if sees_all:
            told = msg("{deed} Secrets may have changed too.", deed=told)
        deed.log(told, changes=seen)


def _require_editable(room: Room) -> None:
    require_in_play(room)
    if room.row.pending:
        raise Conflict(msg("Orders are frozen while the moderator enters the dice."))


@power
class Rollback(Power):
    """Plays again from the start of a phase, with new dice. A finished game cannot go back."""

    action: Literal["rollback"]
    to: int | None = Field(None, description="A phase's id. Left out, it is the last one closed.")

    def _target(self, room: Room) -> tuple[Message, inputs.Rollback]:
        require_in_play(room)
        window = window_row(room, max(1, room.row.window - 1) if self.to is None else self.to)
        title = room.phase_title(window.name, window.turn)
        return title, inputs.Rollback(window.number, window.checkpoint or {})

    def proposal(self, deed: Deed) -> Message:
        return msg("Roll back to {phase}.", phase=self._target(deed.room)[0])

    def use(self, deed: Deed) -> None:
        title, rollback = self._target(deed.room)
        told = msg("The game was rolled back to {phase}, with new dice.", phase=title)
        deed.log(told, to=rollback.to)
        play(deed.room, rollback)


def _split(rolls: Any) -> Any:
    return re.findall(r"[^\s,;]+", rolls) if isinstance(rolls, str) else rolls


@power
class Dice(Power):
    """Enters the next rolls of a game with `dice = "manual"`. Spare ones are dropped."""

    action: Literal["dice"]
    rolls: Annotated[list[Annotated[int, Field(ge=1, le=1000)]], BeforeValidator(_split)] = Field(
        min_length=1, max_length=1000
    )
    after: int | None = Field(None, description="Refuses unless this many have been entered")

    @classmethod
    def from_form(cls, form: Fields, room: Room) -> Json:
        return {**super().from_form(form, room), "rolls": form["rolls"]}

    def _pending(self, room: Room) -> Json:
        pending = room.row.pending
        if not pending:
            raise Conflict(msg("The game is not waiting for dice."))
        if self.after not in (None, len(pending["rolls"])):
            raise Conflict(msg("The game has moved on since you last looked. Nothing was done."))
        return pending

    def proposal(self, deed: Deed) -> Message:
        """Not tried out, or the moderator could see a result before choosing the rolls."""
        self._pending(deed.room)
        return msg("Enter the dice {rolls:dice}.", rolls=self.rolls)

    def use(self, deed: Deed) -> None:
        room = deed.room
        pending = self._pending(room)
        deed.log(msg("Dice entered by hand: {rolls:dice}.", rolls=self.rolls), rolls=self.rolls)
        rolls = [*pending["rolls"], *self.rolls]
        if step := play(room, inputs.input_from(room.rules, pending["input"], {}), rolls):
            deed.answer["spare_rolls"] = rolls[len(step.rolled) :]
            ensure_time(room)


@power
class End(Power):
    """Ends the game, which opens its secrets and cannot be undone."""

    action: Literal["end"]
    winners: list[SeatName] = Field([], max_length=100)

    def _winners(self, room: Room) -> dict[int, str]:
        require_in_play(room)
        seats = [seat_named(room, each) for each in self.winners]
        return {seat.number: seat.name for seat in room.seats if seat in seats}

    def proposal(self, deed: Deed) -> Message | None:
        names = list(self._winners(deed.room).values())
        return msg("End the game, won by {names}.", names=names) if names else None

    def use(self, deed: Deed) -> None:
        winners = list(self._winners(deed.room))
        deed.log(msg("The moderator ended the game."), winners=winners)
        play(deed.room, inputs.End(winners))
