"""What the bot says. A public answer is made from the post and from public facts alone."""

from collections.abc import Iterator, Sequence

from app.engine import PUBLIC, Action, Refused, Speaker, Viewer
from app.features.forum.incoming import commands
from app.features.forum.incoming.commands import Ask
from app.features.forum.incoming.orders import Given, entries_in
from app.features.forum.members import anonymity
from app.features.forum.models import Link
from app.features.posts.document import Block, Bold, Heading, Items, Paragraph, Post
from app.i18n import Message, msg
from app.orders import Entry, phrase, usage
from app.orders.syntax import first_word
from app.server.play.history import events_after, sections
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import OPEN, Seat
from app.server.play.player_orders import draft_of, standing_of
from app.server.web.times import format_time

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


def guide(game: LoadedGame, link: Link) -> list[Message]:
    """How to play by post."""
    if game.options.anonymous:
        return [anonymity()]
    lines = [
        msg(
            "Begin with a line “{marker}:”, then write one order a line.",
            marker=word(game, commands.ORDERS),
        ),
        msg(
            "A later post replaces your orders, unless it begins with “{add}:”.",
            add=word(game, commands.ADD),
        ),
        msg("End with “{ready}” when you are done.", ready=word(game, commands.READY)),
    ]
    if link.bot_name:
        lines.append(
            msg(
                "To keep your orders secret, send them to {bot} in a private message.",
                bot=link.bot_name,
            )
        )
    if game.row.status == OPEN and link.joining and not link.is_pasted:
        lines.insert(0, msg("To take a seat, post “{join}”.", join=word(game, commands.JOIN)))
    return lines


def guide_blocks(game: LoadedGame, link: Link) -> list[Block]:
    say, language = speaker_for(game).say, game.options.language
    return [
        Heading(say(msg("How to play by post"))),
        Items([say(line) for line in guide(game, link)]),
        Heading(say(msg("Orders"))),
        Items(list(dict.fromkeys(usage(kind, language) for kind in game.rules.actions))),
    ]


def note(game: LoadedGame, name: str, told: Message) -> Paragraph:
    return Paragraph([Bold(name), ": ", speaker_for(game).say(told)])


def reading_of(game: LoadedGame, ask: Ask, speaker: Speaker) -> tuple[list[str], list[str]]:
    """The lines that can be read, and those that cannot. The rules have no say in it."""
    try:
        entries = entries_in(game, [*ask.lines, *ask.standing], speaker.lexicon)
    except Refused as error:
        return [], [speaker.say(error.reason)]
    read = [phrase(entry.action, speaker) for entry in entries if entry.action]
    said = {
        commands.NONE: ask.clears or ask.clears_standing,
        commands.READY: ask.ready is True,
        commands.NOT_READY: ask.ready is False,
    }
    read += [first_word(source, speaker.language) for source, is_said in said.items() if is_said]
    return read, _refusals([entry for entry in entries if not entry.action], speaker)


def public_answer(game: LoadedGame, name: str, ask: Ask) -> list[Block]:
    """Whether the rules allow an order can show a hand, a purse or an earlier secret order."""
    speaker = speaker_for(game)
    read, unread = reading_of(game, ask, speaker)
    told = msg(
        "I read this for {phase}. What the rules accept is in your private messages.",
        phase=game.phase_title(game.row.phase, game.row.turn),
    )
    blocks: list[Block] = [note(game, name, told), Items(read)]
    if unread:
        blocks += [Paragraph([speaker.say(msg("Not understood:"))]), Items(unread)]
    return blocks


def private_answer(game: LoadedGame, seat: Seat, given: Given, heard: int) -> Post:
    """`heard` is the seat's last event before the post was played."""
    speaker = speaker_for(game, seat)
    say = speaker.say
    blocks: list[Block] = []
    if given.played:
        blocks += [Heading(say(msg("Played"))), _phrases(given.played, speaker)]
        blocks += event_blocks(game, Viewer(seat.number), heard)
    if given.refused:
        blocks += [Heading(say(msg("Refused"))), Items(_refusals(given.refused, speaker))]
    return Post(heading_of(game), [*blocks, *order_blocks(game, seat)])


def private_note(game: LoadedGame, seat: Seat, told: Message) -> Post:
    said = Paragraph([speaker_for(game, seat).say(told)])
    return Post(heading_of(game), [said, *order_blocks(game, seat)])


def order_blocks(game: LoadedGame, seat: Seat) -> Iterator[Block]:
    """The seat's orders as they now stand."""
    window, speaker = game.window, speaker_for(game, seat)
    if window is None or seat.out:
        return
    say, orders = speaker.say, draft_of(game, seat)
    if orders or not window.live:
        yield Heading(say(msg("Your orders")))
        yield _phrases(orders, speaker) if orders else Paragraph([say(msg("No orders."))])
    if standing := standing_of(game, seat):
        yield Heading(say(msg("Standing orders")))
        yield _phrases(standing, speaker)
    if window.live:
        yield Paragraph([say(game.rules.presenter.prompt(game.view(Viewer(seat.number))))])
    else:
        yield Paragraph([say(msg("You are ready.") if seat.ready else msg("You are not ready."))])
    yield from deadline_blocks(game)


def deadline_blocks(game: LoadedGame) -> Iterator[Block]:
    if game.row.deadline:
        time = format_time(game.row.deadline, game.options.language)
        yield Paragraph([speaker_for(game).say(msg("Deadline: {time}", time=time))])


def event_blocks(
    game: LoadedGame, viewer: Viewer, after: int, *, only_secret: bool = False
) -> Iterator[Block]:
    say = game.speaker(game.options.language, viewer).say
    heard = events_after(game, viewer, after, EVENTS_AT_A_TIME)
    events = [each.event for each in heard if each.event.to is not None or not only_secret]
    if lines := [line for _, lines in sections(game, events) for line in lines]:
        yield Heading(say(msg("Report")))
        yield Items(
            [say(line.text) + _dice([roll.values for roll in line.rolls]) for line in lines]
        )


def _dice(rolls: Sequence[Sequence[int]]) -> str:
    sides = (" ".join(map(str, values)) or "–" for values in rolls)
    return f" 🎲 {' · '.join(sides)}" if rolls else ""


def _phrases(orders: Sequence[Action], speaker: Speaker) -> Items:
    return Items([phrase(order, speaker) for order in orders])


def _refusals(entries: Sequence[Entry], speaker: Speaker) -> list[str]:
    def text(entry: Entry) -> str:
        return entry.text[:120] or (phrase(entry.action, speaker) if entry.action else "")

    return [f"“{text(entry)}”: {speaker.say(entry.reason or '')}" for entry in entries]
