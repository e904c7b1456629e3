"""What the bot says. A public answer is made from the post and from public facts alone."""

from collections.abc import Iterator, Sequence

from app.engine import PUBLIC, Action, Refused, Speaker, Viewer
from app.forum import asking
from app.forum.asking import Ask
from app.forum.giving import Given, entries_in
from app.forum.members import anonymity
from app.forum.tables import Link
from app.i18n import Message, msg
from app.orders import Entry, phrase, usage
from app.orders.syntax import first_word
from app.play.history import events_after, sections
from app.play.ordering import draft_of, standing_of
from app.play.room import Room
from app.play.tables import OPEN, Seat
from app.press.document import Block, Bold, Heading, Items, Paragraph, Post
from app.web.times import spoken_time

EVENTS_AT_A_TIME = 500


def speaker_for(room: Room, seat: Seat | None = None) -> Speaker:
    return room.speaker(room.options.language, Viewer(seat.number) if seat else PUBLIC)


def word(room: Room, source: str) -> str:
    return first_word(source, room.options.language)


def heading_of(room: Room) -> str:
    if not room.has_started:
        return room.row.title
    phase = speaker_for(room).say(room.phase_title(room.row.phase, room.row.turn))
    return f"{room.row.title} · {phase}"


def guide(room: Room, link: Link) -> list[Message]:
    """How to play by post."""
    if room.options.anonymous:
        return [anonymity()]
    lines = [
        msg(
            "Begin with a line “{marker}:”, then write one order a line.",
            marker=word(room, asking.ORDERS),
        ),
        msg(
            "A later post replaces your orders, unless it begins with “{add}:”.",
            add=word(room, asking.ADD),
        ),
        msg("End with “{ready}” when you are done.", ready=word(room, asking.READY)),
    ]
    if link.bot_name:
        lines.append(
            msg(
                "To keep your orders secret, send them to {bot} in a private message.",
                bot=link.bot_name,
            )
        )
    if room.row.status == OPEN and link.joining and not link.is_pasted:
        lines.insert(0, msg("To take a seat, post “{join}”.", join=word(room, asking.JOIN)))
    return lines


def guide_blocks(room: Room, link: Link) -> list[Block]:
    say, language = speaker_for(room).say, room.options.language
    return [
        Heading(say(msg("How to play by post"))),
        Items([say(line) for line in guide(room, link)]),
        Heading(say(msg("Orders"))),
        Items(list(dict.fromkeys(usage(kind, language) for kind in room.rules.actions))),
    ]


def note(room: Room, name: str, told: Message) -> Paragraph:
    return Paragraph([Bold(name), ": ", speaker_for(room).say(told)])


def reading_of(room: Room, ask: Ask, speaker: Speaker) -> tuple[list[str], list[str]]:
    """The lines that can be read, and those that cannot. The rules have no say in it."""
    try:
        entries = entries_in(room, [*ask.lines, *ask.standing], speaker.lexicon)
    except Refused as error:
        return [], [speaker.say(error.reason)]
    read = [phrase(entry.action, speaker) for entry in entries if entry.action]
    said = {
        asking.NONE: ask.clears or ask.clears_standing,
        asking.READY: ask.ready is True,
        asking.NOT_READY: ask.ready is False,
    }
    read += [first_word(source, speaker.language) for source, is_said in said.items() if is_said]
    return read, _refusals([entry for entry in entries if not entry.action], speaker)


def public_answer(room: Room, name: str, ask: Ask) -> list[Block]:
    """Whether the rules allow an order can show a hand, a purse or an earlier secret order."""
    speaker = speaker_for(room)
    read, unread = reading_of(room, ask, speaker)
    told = msg(
        "I read this for {phase}. What the rules accept is in your private messages.",
        phase=room.phase_title(room.row.phase, room.row.turn),
    )
    blocks: list[Block] = [note(room, name, told), Items(read)]
    if unread:
        blocks += [Paragraph([speaker.say(msg("Not understood:"))]), Items(unread)]
    return blocks


def private_answer(room: Room, seat: Seat, given: Given, heard: int) -> Post:
    """`heard` is the seat's last event before the post was played."""
    speaker = speaker_for(room, seat)
    say = speaker.say
    blocks: list[Block] = []
    if given.played:
        blocks += [Heading(say(msg("Played"))), _phrases(given.played, speaker)]
        blocks += event_blocks(room, Viewer(seat.number), heard)
    if given.refused:
        blocks += [Heading(say(msg("Refused"))), Items(_refusals(given.refused, speaker))]
    return Post(heading_of(room), [*blocks, *order_blocks(room, seat)])


def private_note(room: Room, seat: Seat, told: Message) -> Post:
    said = Paragraph([speaker_for(room, seat).say(told)])
    return Post(heading_of(room), [said, *order_blocks(room, seat)])


def order_blocks(room: Room, seat: Seat) -> Iterator[Block]:
    """The seat's orders as they now stand."""
    window, speaker = room.window, speaker_for(room, seat)
    if window is None or seat.out:
        return
    say, orders = speaker.say, draft_of(room, seat)
    if orders or not window.live:
        yield Heading(say(msg("Your orders")))
        yield _phrases(orders, speaker) if orders else Paragraph([say(msg("No orders."))])
    if standing := standing_of(room, seat):
        yield Heading(say(msg("Standing orders")))
        yield _phrases(standing, speaker)
    if window.live:
        yield Paragraph([say(room.rules.presenter.prompt(room.view(Viewer(seat.number))))])
    else:
        yield Paragraph([say(msg("You are ready.") if seat.ready else msg("You are not ready."))])
    yield from deadline_blocks(room)


def deadline_blocks(room: Room) -> Iterator[Block]:
    if room.row.deadline:
        time = spoken_time(room.row.deadline, room.options.language)
        yield Paragraph([speaker_for(room).say(msg("Deadline: {time}", time=time))])


def event_blocks(
    room: Room, viewer: Viewer, after: int, *, only_secret: bool = False
) -> Iterator[Block]:
    say = room.speaker(room.options.language, viewer).say
    heard = events_after(room, viewer, after, EVENTS_AT_A_TIME)
    events = [each.event for each in heard if each.event.to is not None or not only_secret]
    if lines := [line for _, lines in sections(room, events) for line in lines]:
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
