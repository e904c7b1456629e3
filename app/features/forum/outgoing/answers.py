"""The bot's answers to orders."""

from collections.abc import Iterator, Sequence

from app.engine import Action, Refused, Speaker, Viewer
from app.features.forum import commands
from app.features.forum.commands import Ask, parse_public
from app.features.forum.outgoing.blocks import (
    deadline_blocks,
    event_blocks,
    heading_of,
    note,
    speaker_for,
)
from app.features.posts.document import Block, Heading, Items, Paragraph, Post
from app.i18n import Message, msg
from app.orders import Entry, Status, phrase
from app.orders.syntax import first_word
from app.server.play import LoadedGame, Seat
from app.server.play.player_orders import draft_of, standing_of

MOST_REMARKS = 20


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


def _phrases(orders: Sequence[Action], speaker: Speaker) -> Items:
    return Items([phrase(order, speaker) for order in orders])


def _refusals(entries: Sequence[Entry], speaker: Speaker) -> list[str]:
    def text(entry: Entry) -> str:
        return entry.text[:120] or (phrase(entry.action, speaker) if entry.action else "")

    return [f"“{text(entry)}”: {speaker.say(entry.reason or '')}" for entry in entries]
