"""A game's deadline in words, for notices and previews."""

from datetime import datetime

from app.i18n import LANGUAGES, Message, msg
from app.server.play import LoadedGame
from app.server.play.deadlines import timetable_of
from app.server.web.times import format_moment


def moment_text(game: LoadedGame, moment: datetime) -> Message:
    """A time in the game's zone, stored in every language because its reader is not yet known."""
    zone = timetable_of(game).zone
    texts = {code: format_moment(moment, code, zone) for code in LANGUAGES}
    return Message("{time:by_language}", {"time": texts})


def deadline_text(game: LoadedGame, deadline: datetime) -> Message:
    phase = game.phase_title(game.row.phase, game.row.turn)
    return msg("{phase} will end {time}.", phase=phase, time=moment_text(game, deadline))
