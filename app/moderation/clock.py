"""A moderator's powers over time."""

from datetime import timedelta
from typing import Literal

from pydantic import Field

from app.engine import Duration, Json, Refused, validated
from app.engine.settings import seconds_in
from app.i18n import Message, msg
from app.moderation.powers import Deed, Power, power
from app.play.deadlines import (
    deadline_of,
    extend,
    pause,
    require_in_play,
    resume,
    set_deadline,
    timetable_of,
)
from app.play.options import Options
from app.play.room import Room
from app.play.stepping import close_window
from app.problems import Conflict
from app.web import Fields
from app.web.schema_forms import Control, controls_of, read_controls

_FURTHEST = timedelta(days=1000)
_CLOCK_OPTIONS = (
    "hour", "timezone", "skip_weekends", "holidays", "grace", "extensions", "extension",
    "missed_turns", "early",
)  # fmt: skip


@power
class Pause(Power):
    """Stops the clock. Sealed orders can still be saved."""

    action: Literal["pause"]

    def use(self, deed: Deed) -> None:
        pause(deed.room)
        deed.log(msg("The game is paused."))


@power
class Resume(Power):
    """Starts the clock again, with the time that was left."""

    action: Literal["resume"]

    def use(self, deed: Deed) -> None:
        resume(deed.room)
        deed.log(msg("The game is resumed."))


@power
class Extend(Power):
    """Moves this phase's deadline."""

    action: Literal["extend"]
    by: Duration

    def use(self, deed: Deed) -> None:
        extend(deed.room, timedelta(seconds=seconds_in(self.by)))
        if deadline_of(deed.room) - deed.room.now > _FURTHEST:
            raise Refused(msg("The limit is {n} days.", n=_FURTHEST.days))
        deed.log(msg("The deadline is extended by {length}.", length=self.by), by=self.by)


@power
class Resolve(Power):
    """Closes the phase now, with the orders saved so far."""

    action: Literal["resolve"]
    phase: int | None = Field(None, description="Refuses any other phase, so a retry is safe")

    def use(self, deed: Deed) -> None:
        room = deed.room
        require_in_play(room)
        if room.row.pending:
            raise Conflict(msg("Orders are frozen while the moderator enters the dice."))
        if self.phase not in (None, room.row.window):
            raise Conflict(msg("Too late: that phase is over."))
        deed.log(msg("The phase was resolved before its deadline."))
        close_window(room)


def clock_controls(room: Room) -> list[Control]:
    lengths = [c for c in controls_of(room.rules.settings_type) if c.name in room.row.lengths]
    return lengths + [c for c in controls_of(Options) if c.name in _CLOCK_OPTIONS]


def clock_settings(room: Room) -> Json:
    return {**room.options.model_dump(include=set(_CLOCK_OPTIONS)), **room.row.lengths}


@power
class SetClock(Power):
    """Changes phase lengths or the clock's settings. Only days off affect the open phase."""

    action: Literal["set_clock"]
    settings: Json = Field(examples=[{"day": "24h", "hour": "21:00"}])

    @classmethod
    def from_form(cls, form: Fields, room: Room) -> Json:
        settings = read_controls(clock_controls(room), form)
        return {**super().from_form(form, room), "settings": settings}

    def use(self, deed: Deed) -> None:
        room, row = deed.room, deed.room.row
        if room.has_started:
            require_in_play(room)
        before, timetable = clock_settings(room), timetable_of(room)
        if not self.settings.keys() <= before.keys():
            fault = msg("This must be one of {expected}.", expected=list(before))
            raise Refused(msg("{where}: {fault}", where="settings", fault=fault))
        options = {key: value for key, value in self.settings.items() if key not in row.lengths}
        room.options = validated(Options, {**row.options, **options})
        row.options = room.options.model_dump(mode="json")
        row.lengths = {
            key: _length(self.settings.get(key, old)) for key, old in row.lengths.items()
        }
        changed = {key: new for key, new in clock_settings(room).items() if new != before[key]}
        if not changed:
            raise Refused(msg("That changes nothing."))
        if row.deadline:
            left = timetable.between(room.now, row.deadline)
            later = timetable_of(room).after(room.now, left) if left else row.deadline
            set_deadline(room, max(row.deadline, later))
        told = [
            msg("{where}: {fault}", where=control.title, fault=_spoken(changed[control.name]))
            for control in clock_controls(room)
            if control.name in changed
        ]
        deed.log(msg("The clock was changed. {changes}.", changes=told), **changed)


def _length(given: object) -> str:
    seconds_in(str(given))
    return "".join(str(given).lower().split())


def _spoken(value: object) -> Message | str:
    if isinstance(value, bool):
        return msg("Yes") if value else msg("No")
    return "–" if value is None else str(value)
