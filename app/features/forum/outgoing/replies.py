"""Builds the bot's replies and private updates. A public reply uses only public facts."""

from collections.abc import Iterator, Sequence
from hashlib import sha256

from app.engine import PUBLIC, Action, Refused, Speaker, Viewer
from app.features.forum import commands
from app.features.forum.commands import Ask, parse_public
from app.features.forum.members import SITE_ONLY
from app.features.forum.models import Link, Member
from app.features.posts.document import Block, Bold, Heading, Items, Paragraph, Post
from app.features.posts.reports import panel_blocks
from app.i18n import Message, msg
from app.orders import Entry, Status, phrase
from app.orders.syntax import first_word
from app.referee.examples import all_examples
from app.server.play import OPEN, LoadedGame, Seat
from app.server.play.history import events_after, last_event, sections
from app.server.play.player_orders import disclosed, draft_of, standing_of
from app.server.web.times import format_time

EVENTS_AT_A_TIME = 500
MOST_REMARKS = 20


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
    """Return the instructions for playing by post."""
    if game.options.anonymous:
        return [SITE_ONLY]
    marker, add, ready = (word(game, w) for w in (commands.ORDERS, commands.ADD, commands.READY))
    lines = [
        msg("Begin with a line “{marker}:”, then write one order a line.", marker=marker),
        msg("A later post replaces your orders, unless it begins with “{add}:”.", add=add),
        msg("End with “{ready}” when you are done.", ready=ready),
    ]
    if bot := link.bot_name:
        lines.append(
            msg("To keep your orders secret, send them to {bot} in a private message.", bot=bot)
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
        Items(all_examples(game.rules, language)),
    ]


def note(game: LoadedGame, name: str, notice: Message) -> Paragraph:
    return Paragraph([Bold(name), ": ", speaker_for(game).say(notice)])


def describe_ask(game: LoadedGame, ask: Ask, speaker: Speaker) -> tuple[list[str], list[str]]:
    """Return the lines that parse and those that do not, without checking the rules."""
    try:
        said = [
            each
            for lines in (ask.lines, ask.standing)
            for each in parse_public(game, lines, speaker.lexicon).said
        ]
    except Refused as error:
        return [], [speaker.say(error.reason)]
    # What only the seat's own offers can complete is repeated as it was typed.
    read = [
        phrase(each.action, speaker) if each.action else f"“{each.text[:120]}”"
        for each in said
        if each.action or each.needs_position or each.status is Status.PASS
    ]
    flags = {
        commands.NONE: ask.clears or ask.clears_standing,
        commands.READY: ask.ready is True,
        commands.NOT_READY: ask.ready is False,
    }
    read += [first_word(source, speaker.language) for source, is_set in flags.items() if is_set]
    return read, _refusals(
        [e.entry for e in said if e.entry and not (e.action or e.needs_position)], speaker
    )


def public_answer(game: LoadedGame, name: str, ask: Ask) -> list[Block]:
    """Say only how the post parsed. A refusal could reveal cards, money or a secret order."""
    speaker = speaker_for(game)
    read, unread = describe_ask(game, ask, speaker)
    notice = msg(
        "I read this for {phase}. What the rules accept is in your private messages.",
        phase=game.phase_title(game.row.phase, game.row.turn),
    )
    blocks: list[Block] = [note(game, name, notice), Items(read)]
    if unread:
        blocks += [Paragraph([speaker.say(msg("Not understood:"))]), Items(unread)]
    return blocks


def private_answer(
    game: LoadedGame,
    seat: Seat,
    played: list[Action],
    refused: list[Entry],
    remarks: list[Entry],
    heard: int,
) -> Post:
    """`heard` is the seat's last event before the post was played."""
    speaker = speaker_for(game, seat)
    say = speaker.say
    blocks: list[Block] = []
    if played:
        blocks += [Heading(say(msg("Played"))), _phrases(played, speaker)]
        blocks += event_blocks(game, Viewer(seat.number), heard)
    if refused:
        blocks += [Heading(say(msg("Refused"))), Items(_refusals(refused, speaker))]
    if remarks:
        listed = Items(_refusals(remarks[:MOST_REMARKS], speaker))
        blocks += [Paragraph([say(msg("Not an order:"))]), listed]
    return Post(heading_of(game), [*blocks, *order_blocks(game, seat)])


def private_note(game: LoadedGame, seat: Seat, notice: Message) -> Post:
    paragraph = Paragraph([speaker_for(game, seat).say(notice)])
    return Post(heading_of(game), [paragraph, *order_blocks(game, seat)])


def order_blocks(game: LoadedGame, seat: Seat) -> Iterator[Block]:
    """Yield the seat's current orders, its readiness and the deadline."""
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
    numbered = events_after(game, viewer, after, EVENTS_AT_A_TIME)
    events = [each.event for each in numbered if each.event.to is not None or not only_secret]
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


def secret_blocks(game: LoadedGame, seat: Seat) -> Iterator[Block]:
    if game.window is None:
        return
    viewer, speaker = Viewer(seat.number), speaker_for(game, seat)
    yield from panel_blocks(game.rules.presenter.panels(game.view(viewer)), speaker, private=True)
    public = disclosed(game, PUBLIC)
    if shown := [pair for pair in disclosed(game, viewer) if pair not in public]:
        yield Heading(speaker.say(msg("Offers to you")))
        yield Items([f"{game.players[who]}: {phrase(order, speaker)}" for who, order in shown])


def status_of(game: LoadedGame, seat: Seat) -> Post:
    return Post(heading_of(game), [*secret_blocks(game, seat), *order_blocks(game, seat)])


def take_update(game: LoadedGame, link: Link, seat: Seat, member: Member) -> Post | None:
    """Build a message with what the member has not been sent yet, and mark that as sent."""
    viewer, say = Viewer(seat.number), speaker_for(game, seat).say
    is_live = game.window is not None and game.window.live
    events = list(event_blocks(game, viewer, member.heard, only_secret=True))
    secrets = list(secret_blocks(game, seat))
    # In a live window, the start of the member's turn is an update too.
    turn = game.row.window if is_live and seat.awaited else None
    digest = sha256(repr(secrets).encode()).hexdigest()
    is_first, has_changed = not member.secrets, digest != member.secrets
    is_prompted = turn not in (None, member.prompted)
    member.secrets, member.prompted, member.has_news = digest, turn, False
    if is_live and not (is_first or has_changed or is_prompted or events):
        return None
    if is_live:
        # Include public events, because the player must act before the thread's next report.
        events = list(event_blocks(game, viewer, member.heard))
    member.heard = last_event(game, viewer)
    blocks = [*events, *(secrets if has_changed else ())]
    if is_prompted:
        blocks += order_blocks(game, seat)
    if is_first:
        welcome = msg(
            "You play as {name}. Answer here with your orders, and no other player sees them.",
            name=seat.name,
        )
        blocks = [Paragraph([say(welcome)]), *blocks, *guide_blocks(game, link)]
    return Post(heading_of(game), blocks) if blocks else None
