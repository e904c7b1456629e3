"""Moderator actions on the clock."""

from datetime import timedelta
from typing import Literal

from pydantic import Field

from app.engine import Duration, Json, Refused
from app.engine.settings import seconds_in
from app.features.moderation.action_base import ActionContext, ModeratorAction
from app.i18n import Message, msg
from app.problems import Conflict
from app.server.play import LoadedGame
from app.server.play.clock import close_window
from app.server.play.deadlines import (
    deadline_of,
    extend,
    pause,
    require_in_play,
    resume,
    set_deadline,
    timetable_of,
)
from app.server.play.options import Options
from app.server.web import Fields
from app.server.web.schema_forms import Control, controls_of, read_controls

_MAX_TIME_LEFT = timedelta(days=1000)
_CLOCK_OPTIONS = (
    "hour", "timezone", "skip_weekends", "holidays", "grace", "extensions", "extension",
    "missed_turns", "early",
)  # fmt: skip


class Pause(ModeratorAction):
    """Stops the clock. Sealed orders can still be saved."""

    action: Literal["pause"]

    def apply(self, action_ctx: ActionContext) -> None:
        pause(action_ctx.game)
        action_ctx.log(msg("The game is paused."))


class Resume(ModeratorAction):
    """Starts the clock again, with the time that was left."""

    action: Literal["resume"]

    def apply(self, action_ctx: ActionContext) -> None:
        resume(action_ctx.game)
        action_ctx.log(msg("The game is resumed."))


class Extend(ModeratorAction):
    """Moves this phase's deadline."""

    action: Literal["extend"]
    by: Duration

    def apply(self, action_ctx: ActionContext) -> None:
        extend(action_ctx.game, timedelta(seconds=seconds_in(self.by)))
        if deadline_of(action_ctx.game) - action_ctx.game.now > _MAX_TIME_LEFT:
            raise Refused(msg("The limit is {n} days.", n=_MAX_TIME_LEFT.days))
        action_ctx.log(msg("The deadline is extended by {length}.", length=self.by), by=self.by)


class Resolve(ModeratorAction):
    """Closes the phase now, with the orders saved so far."""

    action: Literal["resolve"]
    phase: int | None = Field(None, description="Refuses any other phase, so a retry is safe")

    def apply(self, action_ctx: ActionContext) -> None:
        game = action_ctx.game
        require_unfrozen(game)
        if self.phase not in (None, game.row.window):
            raise Conflict(msg("Too late: that phase is over."))
        action_ctx.log(msg("The phase was resolved before its deadline."))
        close_window(game)


def clock_controls(game: LoadedGame) -> list[Control]:
    lengths = [c for c in controls_of(game.rules.settings_type) if c.name in game.row.lengths]
    return lengths + [c for c in controls_of(Options) if c.name in _CLOCK_OPTIONS]


def clock_settings(game: LoadedGame) -> Json:
    return {**game.options.model_dump(include=set(_CLOCK_OPTIONS)), **game.row.lengths}


class SetClock(ModeratorAction):
    """Changes phase lengths or the clock's settings. Only days off affect the open phase."""

    action: Literal["set_clock"]
    settings: Json = Field(examples=[{"day": "24h", "hour": "21:00"}])

    @classmethod
    def from_form(cls, form: Fields, game: LoadedGame) -> Json:
        settings = read_controls(clock_controls(game), form)
        return {**super().from_form(form, game), "settings": settings}

    def apply(self, action_ctx: ActionContext) -> None:
        game, row = action_ctx.game, action_ctx.game.row
        if game.has_started:
            require_in_play(game)
        before, timetable = clock_settings(game), timetable_of(game)
        if not self.settings.keys() <= before.keys():
            fault = msg("This must be one of {expected}.", expected=list(before))
            raise Refused(msg("{where}: {fault}", where="settings", fault=fault))
        options = {key: value for key, value in self.settings.items() if key not in row.lengths}
        game.options = game.options.changed(options)
        row.options = game.options.model_dump(mode="json")
        row.lengths = {
            key: _length(self.settings.get(key, old)) for key, old in row.lengths.items()
        }
        changed = {key: new for key, new in clock_settings(game).items() if new != before[key]}
        if not changed:
            raise Refused(msg("That changes nothing."))
        if row.deadline:
            left = timetable.between(game.now, row.deadline)
            later = timetable_of(game).after(game.now, left) if left else row.deadline
            set_deadline(game, max(row.deadline, later))
        text = [
            msg("{where}: {fault}", where=control.title, fault=_setting_text(changed[control.name]))
            for control in clock_controls(game)
            if control.name in changed
        ]
        action_ctx.log(msg("The clock was changed. {changes}.", changes=text), **changed)


def _length(given: object) -> str:
    seconds_in(str(given))
    return "".join(str(given).lower().split())


def _setting_text(value: object) -> Message | str:
    if isinstance(value, bool):
        return msg("Yes") if value else msg("No")
    return "–" if value is None else str(value)


def require_unfrozen(game: LoadedGame) -> None:
    require_in_play(game)
    if game.row.pending:
        raise Conflict(msg("Orders are frozen while the moderator enters the dice."))
