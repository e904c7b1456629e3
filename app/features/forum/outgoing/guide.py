"""The instructions for playing by post."""

from app.features.forum import commands
from app.features.forum.members import SITE_ONLY
from app.features.forum.models import Link
from app.features.forum.outgoing.blocks import speaker_for, word
from app.features.posts.document import Block, Heading, Items
from app.i18n import Message, msg
from app.referee.examples import all_examples
from app.server.play import OPEN, LoadedGame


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
