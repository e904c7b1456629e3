"""Moderator actions on the clock."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Literal

from pydantic import AwareDatetime, Field

from app.engine import Duration, Json, Refused
from app.engine.settings import seconds_in, short_length
from app.features.moderation.action_base import ActionContext, ModeratorAction
from app.features.notifications.clock_text import deadline_text, moment_text
from app.i18n import LANGUAGES, Message, msg
from app.problems import Conflict
from app.server.play import LoadedGame, signals
from app.server.play.clock import close_window
from app.server.play.deadlines import (
    clock_time,
    deadline_of,
    extend,
    held_deadline,
    keep_time_left,
    length_of,
    move_deadline,
    pause,
    require_in_play,
    resume,
    timetable_of,
)
from app.server.play.faults import closing_phase
from app.server.play.options import Options
from app.server.play.zones import city_of
from app.server.web import Fields
from app.server.web.schema_forms import Control, controls_of, read_controls
from app.server.web.times import iso

_MAX_TIME_LEFT = timedelta(days=1000)
_SECOND = timedelta(seconds=1)
_CLOCK_OPTIONS = (
    "hour", "timezone", "skip_weekends", "holidays", "grace", "extensions", "extension",
    "missed_turns", "early",
)  # fmt: skip


class Pause(ModeratorAction):
    """Stops the clock. Sealed orders can still be saved."""

    action: Literal["pause"]

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        return [msg("The clock will stop until the game is resumed.")]

    def apply(self, action_ctx: ActionContext) -> None:
        pause(action_ctx.game)
        action_ctx.log(msg("The game is paused."))


class Resume(ModeratorAction):
    """Starts the clock again, with the time that was left."""

    action: Literal["resume"]

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        return [msg("The clock will start again.")]

    def apply(self, action_ctx: ActionContext) -> None:
        resume(action_ctx.game)
        action_ctx.log(msg("The game is resumed."))


class Extend(ModeratorAction):
    """Moves this phase's deadline."""

    action: Literal["extend"]
    by: Duration

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        return [msg("The deadline will be extended by {length}.", length=self.by)]

    def apply(self, action_ctx: ActionContext) -> None:
        extend(action_ctx.game, timedelta(seconds=seconds_in(self.by)))
        _require_near(action_ctx.game, deadline_of(action_ctx.game))
        action_ctx.log(msg("The deadline is extended by {length}.", length=self.by), by=self.by)


class SetDeadline(ModeratorAction):
    """Ends this phase then. An earlier time must leave a quarter of the phase, or an hour."""

    action: Literal["set_deadline"]
    at: AwareDatetime

    @classmethod
    def from_form(cls, form: Fields, game: LoadedGame) -> Json:
        """The form's time is in the game's zone."""
        request = super().from_form(form, game)
        with suppress(ValueError):
            at = datetime.fromisoformat(form["at"].strip())
            request["at"] = at.replace(tzinfo=at.tzinfo or timetable_of(game).zone).isoformat()
        return request

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        game = action_ctx.game
        at = self._checked(game)
        summary = [deadline_text(game, at)]
        if at < deadline_of(game):
            was = moment_text(game, deadline_of(game))
            summary.append(msg("That is earlier than the present deadline, {time}.", time=was))
        if not timetable_of(game).between(at - _SECOND, at + _SECOND):
            summary.append(msg("That is a day off in this game."))
        return summary

    def apply(self, action_ctx: ActionContext) -> None:
        at = self._checked(action_ctx.game)
        move_deadline(action_ctx.game, at)
        action_ctx.log(msg("The moderator set a new deadline."), at=iso(at))

    def _checked(self, game: LoadedGame) -> datetime:
        require_unfrozen(game)
        if game.row.deadline is None or game.window is None:
            raise Conflict(msg("Resume the game before you set its deadline."))
        _require_near(game, self.at)
        earliest = game.now + min(length_of(game, game.window) / 4, timedelta(hours=1))
        if self.at <= game.now or self.at < min(earliest, game.row.deadline):
            # Round up, so that the time that is shown is itself allowed.
            shown = moment_text(game, earliest + timedelta(seconds=59))
            raise Refused(msg("Players need time to order. Choose {time}, or later.", time=shown))
        return self.at.astimezone(UTC)


def _require_near(game: LoadedGame, deadline: datetime) -> None:
    if deadline - game.now > _MAX_TIME_LEFT:
        raise Refused(msg("The limit is {n} days.", n=_MAX_TIME_LEFT.days))


class Resolve(ModeratorAction):
    """Closes the phase now, with the orders saved so far. A linked forum is read first.

    If it cannot be read, the phase still closes, and the `outcome` has a `warning`.
    """

    action: Literal["resolve"]

    fetches_orders = True

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        require_unfrozen(action_ctx.game)
        summary = [
            msg("{phase} will end now, with the orders saved so far.", phase=action_ctx.phase)
        ]
        awaited = [seat for seat in action_ctx.game.seats if seat.awaited and not seat.bot]
        if idle := [seat.name for seat in awaited if not seat.acted]:
            summary.append(
                msg("Nothing has come from {names}. No turn will count as missed.", names=idle)
            )
        return [*summary, *filter(None, signals.describe_fetch.send(action_ctx.game))]

    def rehearse(self, action_ctx: ActionContext) -> None:
        """Even the next deadline could show the result, so the phase is not closed."""
        if action_ctx.game.row.deadline:
            move_deadline(action_ctx.game, action_ctx.game.now)

    def apply(self, action_ctx: ActionContext) -> None:
        game = action_ctx.game
        require_unfrozen(game)
        text = msg("The phase was resolved before its deadline.")
        action_ctx.log(text)
        if "warning" in action_ctx.outcome:
            game.log("forum", msg("The phase closed without a last read of the forum."))
        told = msg("{where}: {fault}", where=action_ctx.phase, fault=text)
        for seat in game.seats:
            if seat.must_decide and seat.is_present:
                action_ctx.tell(seat, told)
        with closing_phase():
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

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        """`apply` finds out which settings differ."""
        return []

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
            key: short_length(str(self.settings[key])) if key in self.settings else old
            for key, old in row.lengths.items()
        }
        changed = {key: new for key, new in clock_settings(game).items() if new != before[key]}
        if not changed:
            raise Refused(msg("That changes nothing."))
        if row.phase:
            keep_time_left(game, timetable.between(clock_time(game), held_deadline(game)))
        text = [
            msg("{where}: {fault}", where=control.title, fault=_setting_text(control.name, changed))
            for control in clock_controls(game)
            if control.name in changed
        ]
        action_ctx.effects.append(msg("The clock will change. {changes}.", changes=text))
        if row.phase and changed.keys() & {"hour", *row.lengths}:
            action_ctx.effects.append(msg("New lengths and hours begin with the next phase."))
        action_ctx.log(msg("The clock was changed. {changes}.", changes=text), **changed)


def _setting_text(name: str, settings: Json) -> Message | str:
    value = settings[name]
    if name == "timezone":
        return Message(
            "{city:by_language}", {"city": {code: city_of(value, code) for code in LANGUAGES}}
        )
    if isinstance(value, bool):
        return msg("Yes") if value else msg("No")
    return "–" if value is None else str(value)


def require_unfrozen(game: LoadedGame) -> None:
    require_in_play(game)
    if game.row.pending:
        raise Conflict(msg("Orders are frozen while the moderator enters the dice."))
