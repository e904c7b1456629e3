"""The bot's answers to orders."""

from collections.abc import Iterator, Sequence

from app.engine import Action, Speaker, Viewer
from app.features.forum.order_result import OrderResult
from app.features.forum.outgoing.blocks import (
    deadline_blocks,
    event_blocks,
    heading_of,
    speaker_for,
)
from app.features.posts.document import Block, Heading, Items, Paragraph, Post
from app.i18n import Message, msg
from app.orders import Entry, entries_of, sentence
from app.server.play import LoadedGame, Seat
from app.server.play.player_orders import draft_of, standing_of

MOST_REMARKS = 20
_REPEATED = msg("What was already saved is not added again. For one more, say “another”.")


def result_blocks(game: LoadedGame, seat: Seat, result: OrderResult, heard: int) -> Iterator[Block]:
    """`heard` is the seat's last event before the message was played."""
    speaker = speaker_for(game, seat)
    say = speaker.say
    if result.played:
        yield from (Heading(say(msg("Played"))), order_items(game, result.played, speaker))
        yield from event_blocks(game, Viewer(seat.number), heard)
    if result.refused:
        yield from (Heading(say(msg("Refused"))), Items(entry_lines(game, result.refused, speaker)))
    lists = (
        (msg("Not an order:"), result.remarks[:MOST_REMARKS]),
        (msg("No longer among your orders:"), result.lost),
        (
            msg("Not saved, because you changed or cancelled it later. To have it, send it again:"),
            entries_of(result.overridden),
        ),
    )
    for title, entries in lists:
        if entries:
            yield from (Paragraph([say(title)]), Items(entry_lines(game, entries, speaker)))
    if result.repeated:
        yield Paragraph([say(_REPEATED)])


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
        yield order_items(game, orders, speaker) if orders else Paragraph([say(msg("No orders."))])
    if standing := standing_of(game, seat):
        yield Heading(say(msg("Standing orders")))
        yield order_items(game, standing, speaker)
    if window.live:
        yield Paragraph([say(game.rules.presenter.prompt(game.view(Viewer(seat.number))))])
    else:
        yield Paragraph([say(msg("You are ready.") if seat.ready else msg("You are not ready."))])
    yield from deadline_blocks(game)


def order_items(game: LoadedGame, orders: Sequence[Action], speaker: Speaker) -> Items:
    return Items([sentence(order, speaker, game.rules) for order in orders])


def entry_lines(game: LoadedGame, entries: Sequence[Entry], speaker: Speaker) -> list[str]:
    """Each as it was typed or else as a sentence, with its reason if it has one."""

    def line(entry: Entry) -> str:
        text = entry.text[:120] or (entry.action and sentence(entry.action, speaker, game.rules))
        return f"“{text}”: {speaker.say(entry.reason)}" if entry.reason else text or ""

    return [line(entry) for entry in entries]
