"""A moderator's powers over time."""

from datetime import timedelta
from typing import Literal

from app.engine import Duration
from app.engine.settings import seconds_in
from app.i18n import msg
from app.moderation.powers import Deed, Power, power
from app.play.deadlines import extend, pause, require_in_play, resume
from app.play.stepping import close_window
from app.problems import Conflict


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
        deed.log(msg("The deadline is extended by {length}.", length=self.by), by=self.by)


@power
class Resolve(Power):
    """Closes the phase now, with the orders saved so far."""

    action: Literal["resolve"]
    phase: int | None = None

    def use(self, deed: Deed) -> None:
        room = deed.room
        require_in_play(room)
        if room.row.pending:
            raise Conflict(msg("Orders are frozen while the moderator enters the dice."))
        if self.phase not in (None, room.row.window):
            raise Conflict(msg("Too late: that phase is over."))
        deed.log(msg("The phase was resolved before its deadline."))
        close_window(room)
