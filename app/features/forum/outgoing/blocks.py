"""The parts that the bot's posts and messages share."""

from collections.abc import Iterator, Sequence

from app.engine import PUBLIC, Speaker, Viewer
from app.features.notifications.clock_text import moment_text
from app.features.posts.dice_text import ThrowLimit
from app.features.posts.document import Block, Bold, Heading, Items, Paragraph
from app.i18n import Message, msg
from app.orders.syntax import first_word
from app.server.play import LoadedGame, Seat
from app.server.play.history import events_after, sections

EVENTS_AT_A_TIME = 500


def speaker_for(game: LoadedGame, seat: Seat | None = None) -> Speaker:
    return game.speaker(game.options.language, Viewer(seat.number) if seat else PUBLIC)


def word(game: LoadedGame, source: str) -> str:
    return first_word(source, game.options.language)


def heading_of(game: LoadedGame) -> str:
    if not game.has_started:
        return game.row.title
    phase = speaker_for(game).say(game.phase_title(game.row.phase, game.row.turn))
    return f"{game.row.title} · {phase}"


def note(game: LoadedGame, name: str, notice: Message) -> Paragraph:
    return Paragraph([Bold(name), ": ", speaker_for(game).say(notice)])


def deadline_blocks(game: LoadedGame) -> Iterator[Block]:
    if game.row.deadline:
        time = moment_text(game, game.row.deadline)
        yield Paragraph([speaker_for(game).say(msg("Deadline: {time}", time=time))])


def event_blocks(
    game: LoadedGame, viewer: Viewer, after: int, *, only_secret: bool = False
) -> Iterator[Block]:
    say = game.speaker(game.options.language, viewer).say
    numbered = events_after(game, viewer, after, EVENTS_AT_A_TIME)
    events = [each.event for each in numbered if each.event.to is not None or not only_secret]
    told = (line for _, lines in sections(game, events) for line in lines)
    if lines := list(ThrowLimit().shorten(told)):
        yield Heading(say(msg("Report")))
        yield Items(
            [say(line.text) + _dice([roll.values for roll in line.rolls]) for line in lines]
        )


def _dice(rolls: Sequence[Sequence[int]]) -> str:
    sides = (" ".join(map(str, values)) or "–" for values in rolls)
    return f" 🎲 {' · '.join(sides)}" if rolls else ""
