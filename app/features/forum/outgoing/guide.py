"""The instructions for playing by post."""

from app.features.forum import commands
from app.features.forum.members import SITE_ONLY, link_of, linked_members
from app.features.forum.models import Link
from app.features.forum.outgoing import hints
from app.features.forum.outgoing.blocks import speaker_for, word
from app.features.posts.document import Block, Heading, Items, Mention
from app.features.posts.lead import NO_VENUE, Venue
from app.i18n import Message, msg
from app.referee.examples import all_examples
from app.server.play import OPEN, LoadedGame


def guide(game: LoadedGame, link: Link) -> list[Message]:
    """Return the instructions for joining and playing by post."""
    return [*_how_to_join(game, link), *_how_to_play(game, link)]


def _how_to_join(game: LoadedGame, link: Link) -> list[Message]:
    needs_account = game.options.anonymous and (link.is_pasted or not link.joining)
    if game.row.status != OPEN or needs_account:
        return []
    return [hints.how_to_join(game, link)]


def _how_to_order(game: LoadedGame, link: Link) -> Message:
    marker, bot = word(game, commands.ORDERS), link.bot_name
    if bot and game.options.anonymous:
        return msg("Send your orders to {bot} in a private message, never in the thread.", bot=bot)
    if bot and game.options.marker == "optional":
        return msg(
            "Send your orders to {bot} in a private message, or post them in the thread.", bot=bot
        )
    if bot:
        return msg(
            "Send your orders to {bot} in a private message, "
            "or post them in the thread under a line “{marker}:”.",
            bot=bot,
            marker=marker,
        )
    if game.options.anonymous:
        return SITE_ONLY
    return msg(
        "Send your orders to the moderator, or post them in the thread, under a line “{marker}:”.",
        marker=marker,
    )


def _how_to_play(game: LoadedGame, link: Link) -> list[Message]:
    marker, ready = word(game, commands.ORDERS), hints.ready(game, in_thread=True)
    lines = [_how_to_order(game, link), msg("Write them in your own words, one to a line.")]
    if not link.is_pasted:
        lines.append(
            msg(
                "Each private message adds to your orders, and is answered with all that stand. "
                "To replace them all, begin with “{marker}:”.",
                marker=marker,
            )
        )
    lines.append(msg("End with “{ready}” when you are done.", ready=ready))
    return lines if link.is_pasted else [*lines, hints.how_to_ask(game)]


def venue_of(game: LoadedGame) -> Venue:
    """What the game's public posts say about playing on its forum."""
    link = link_of(game)
    if link is None:
        return NO_VENUE
    members = () if game.options.anonymous else linked_members(game)
    return Venue(
        how_to_join=_how_to_join(game, link),
        how_to_order=_how_to_order(game, link),
        ready=hints.ready(game, in_thread=True),
        guide=_steps(game, _how_to_play(game, link)),
        # A forum name stands for a seat only if the reports use that name too.
        mentions={
            seat.number: Mention(each.name, each.user_id or "")
            for seat, each in members
            if each.name == seat.name
        },
    )


def _steps(game: LoadedGame, lines: list[Message]) -> list[Block]:
    say = speaker_for(game).say
    return [Heading(say(msg("How to play by post"))), Items([say(line) for line in lines])]


def guide_blocks(game: LoadedGame, link: Link) -> list[Block]:
    """For a player's private message: how to play, and an example of each order."""
    return [
        *_steps(game, _how_to_play(game, link)),
        Heading(speaker_for(game).say(msg("Examples"))),
        Items(all_examples(game.rules, game.options.language)),
    ]
