"""Answers a request in private, and words the answers that change nothing."""

from collections.abc import Iterator, Sequence

from app.features.attendance.absences import extensions_left
from app.features.attendance.vacancies import offered_seats
from app.features.attendance.votes import Motion, motions
from app.features.forum.outgoing import hints
from app.features.forum.outgoing.blocks import deadline_blocks, heading_of, speaker_for
from app.features.forum.outgoing.guide import guide_blocks
from app.features.forum.outgoing.private import tell
from app.features.forum.outgoing.seat_link import send_link
from app.features.forum.outgoing.updates import status_of
from app.features.forum.queue import queue_post
from app.features.forum.requests.games import Sender
from app.features.posts.document import Block, Link, Paragraph, Post
from app.features.posts.reports import seats_taken
from app.i18n import Message, msg
from app.server.play import OPEN, PAUSED, LoadedGame, Seat
from app.server.play.models import RESIGNED

NO_SEAT = msg("You have no seat in this game.")
_MOST_GAMES = 10


def paragraphs(game: LoadedGame, *texts: Message) -> list[Block]:
    say = speaker_for(game).say
    return [Paragraph([say(text)]) for text in texts]


def reply(
    sender: Sender, *texts: Message, then: Sequence[Block] = (), is_titled: bool = True
) -> None:
    """Not for a seat's secrets: it is sent even if the seat is lost first."""
    game = sender.game
    title = heading_of(game) if is_titled and sender.may_know else ""
    post = Post(title, [*paragraphs(game, *texts), *then])
    tell(game, sender.link, sender.user, post, sender.place)


def send_help(sender: Sender) -> None:
    room = [] if sender.player else room_in(sender)
    reply(sender, *room, then=guide_blocks(sender.game, sender.link))


def send_status(sender: Sender, *lead: Message) -> None:
    game, player = sender.game, sender.player
    if player is None:
        reply(sender, NO_SEAT, *room_in(sender), then=[*deadline_blocks(game)])
        return
    seat, member = player
    post = status_of(game, seat)
    blocks = [*paragraphs(game, *lead, *_facts(game, seat)), *post.blocks]
    queue_post(game, sender.link, Post(post.title, blocks), member)


def send_seat_link(sender: Sender) -> None:
    if player := sender.player:
        send_link(sender.game, sender.link, *player)
    else:
        send_status(sender)


def _facts(game: LoadedGame, seat: Seat) -> Iterator[Message]:
    if not game.has_started:
        yield msg("You have a seat. {count}.", count=seats_taken(game))
        return
    yield msg("You play as {name}.", name=seat.name)
    if seat.out:
        yield msg("You are out of this game.")
        return
    if seat.away:
        yield msg("You missed too many turns. Come back before someone takes your seat.")
        yield hints.how_to_come_back(game)
    if game.row.status == PAUSED:
        yield msg("The game is paused.")
    if game.options.extensions:
        yield msg("Extensions left: {n}.", n=extensions_left(game, seat))
    yield from (vote_count(game, each) for each in motions(game) if each.backers(game))


def vote_count(game: LoadedGame, motion: Motion) -> Message:
    backers = motion.backers(game)
    missing = [seat.name for seat in motion.voters(game) if seat not in backers]
    return msg("Vote: {motion}. It still needs {names}.", motion=motion.title(game), names=missing)


def send_awaited(sender: Sender) -> None:
    game = sender.game
    if not game.has_started:
        reply(sender, msg("The game has not started. {count}.", count=seats_taken(game)))
        return
    names = [seat.name for seat in game.seats if _is_awaited(seat)]
    text = msg("Not ready yet: {names}.", names=names) if names else msg("Everyone is ready.")
    paused = [msg("The game is paused.")] if game.row.status == PAUSED else []
    reply(sender, *paused, text, then=[*deadline_blocks(game)])


def _is_awaited(seat: Seat) -> bool:
    return seat.awaited and not (seat.ready or seat.bot or seat.away == RESIGNED)


def room_in(sender: Sender) -> list[Message]:
    """Whether there is a seat for somebody who has none, and how to take it."""
    game = sender.game
    if game.row.status == OPEN:
        return [hints.how_to_join(game, sender.link)]
    if names := [seat.name for seat in offered_seats(game)]:
        return [msg("Vacant seats: {names}.", names=names), hints.how_to_join(game, sender.link)]
    return [msg("No seat is vacant now. When one is, I will say so in the thread.")]


def greet(sender: Sender, senders: Sequence[Sender], *, gave_orders: bool) -> None:
    """Tell somebody without a seat what the bot is, and where there is room."""
    texts = [msg("I am a bot that runs war games on this forum.")]
    if gave_orders:
        texts.append(msg("You have no seat, so I saved no orders."))
    known = [each for each in senders if each.may_know]
    if not known:
        words = hints.long_enough(sender.game, hints.HELP, in_thread=True)
        texts.append(msg("To take part in a game, post “{help}” in its thread.", help=words))
    blocks: list[Block] = []
    for each in sorted(known, key=lambda each: not each.has_room)[:_MOST_GAMES]:
        room = " ".join(map(speaker_for(sender.game).say, room_in(each)))
        blocks.append(Paragraph([Link(each.game.row.title, each.link.address), ": ", room]))
    post = Post("", [*paragraphs(sender.game, *texts), *blocks])
    tell(sender.game, sender.link, sender.user, post, sender.place)
