"""Tells members what to write. Each example is tested against the reader of requests."""

from app.engine import Speaker
from app.features.forum import commands
from app.features.forum.adapters import DIALECTS
from app.features.forum.models import Link
from app.features.forum.outgoing.blocks import word
from app.i18n import Message, msg
from app.server.play import LoadedGame, Seat

# Translators: this and the next twelve are what a member types. Use words of forum/vocabulary.
WITHDRAW = msg("I withdraw")
HELP = msg("help")
STATUS = msg("status")
AWAITED = msg("who is missing?")
EXTENSION = msg("I need more time")
PAUSE = msg("I vote for a pause")
AGREE = msg("I vote yes")
UNVOTE = msg("I withdraw my vote")
RESIGN = msg("I resign")
BACK = msg("I'm back")
TAKE_SEAT = msg("I take the seat")
LINK = msg("link")
NEW_LINK = msg("new link")
# Translators: this and the next two lengthen what a member types. Use words of forum/vocabulary.
_THANKS = msg("thanks")
_PLEASE = msg("please, thanks")
_MANY_THANKS = msg("thanks a lot, friends")


def long_enough(game: LoadedGame, words: Message | str, *, in_thread: bool = False) -> str:
    """Add thanks to the words if the game's forum would refuse them as too short."""
    say = Speaker(game.options.language).say
    text = words if isinstance(words, str) else say(words)
    link = game.session.get(Link, game.id) if game.row.on_forum else None
    if link is None:
        return text
    dialect = DIALECTS[link.kind]
    least = dialect.shortest_post if in_thread else dialect.shortest_message
    tails = (_THANKS, _MANY_THANKS if in_thread else _PLEASE)
    gap = " " if text.endswith("?") else ", "
    forms = [text, *(text + gap + say(each) for each in tails)]
    return next((each for each in forms if len(each) >= least), forms[-1])


def ready(game: LoadedGame, *, in_thread: bool = False) -> str:
    return long_enough(game, word(game, commands.READY), in_thread=in_thread)


def how_to_join(game: LoadedGame, link: Link) -> Message:
    """Before the start, how to get a seat. After it, how to take a vacant one."""
    if link.is_pasted or not link.joining:
        return msg("To take a seat, ask the moderator.")
    words = TAKE_SEAT if game.has_started else word(game, commands.JOIN)
    if not game.options.anonymous:
        return msg("To take a seat, post “{join}”.", join=long_enough(game, words, in_thread=True))
    if game.row.public and link.kind != "discord":
        return msg(
            "To take a seat, send “{join}” to {bot} in a private message.",
            join=long_enough(game, words),
            bot=link.bot_name or "",
        )
    # Discord lists no new conversations, and a private game is only for those who can post.
    return msg(
        "Post “{help}”, and I will write to you. To take a seat, answer “{join}” there.",
        help=long_enough(game, HELP, in_thread=True),
        join=long_enough(game, words),
    )


def how_to_ask(game: LoadedGame) -> Message:
    examples = [STATUS, AWAITED, EXTENSION, PAUSE, RESIGN]
    if not game.options.extensions:
        examples.remove(EXTENSION)
    quoted = [
        Message("“{text}”", {"text": long_enough(game, each, in_thread=True)}) for each in examples
    ]
    return msg("Ask for anything else in your own words: {examples}.", examples=quoted)


def what_next(game: LoadedGame, seat: Seat) -> Message:
    """For a message that was not understood, such as "that is all from me"."""
    if seat.ready or not seat.awaited or game.window is None or game.window.live:
        return msg("To see what I understand, write “{help}”.", help=long_enough(game, HELP))
    return msg(
        "When you are done, write “{ready}”. To see what I understand, write “{help}”.",
        ready=ready(game),
        help=long_enough(game, HELP),
    )


def how_to_come_back(game: LoadedGame) -> Message:
    return msg(
        "To keep playing, send your orders or answer “{back}”.", back=long_enough(game, BACK)
    )


def with_next_step(game: LoadedGame, seat: Seat, topic: str, text: Message) -> Message:
    """Say how to act on a notice, where the site would show a button."""
    match topic.split(":")[:2]:
        case ["deadline"] if game.window and not game.window.live:
            step = msg(
                "Answer here with your orders, or with “{ready}” if you have none.",
                ready=ready(game),
            )
        case ["log", "vote"]:
            step = msg(
                "To agree, answer “{agree}”. Otherwise, do nothing.", agree=long_enough(game, AGREE)
            )
        case ["log", "missed"] if seat.away:
            step = how_to_come_back(game)
        case ["log", "approval_wanted"]:
            step = msg(
                "To answer, open your seat. Write “{link}” to get its link.",
                link=long_enough(game, LINK),
            )
        case ["log", "orders_entered"]:
            step = msg("Or write “{status}” to see them here.", status=long_enough(game, STATUS))
        case _:
            return text
    return Message("{text} {step}", {"text": text, "step": step})
