"""Writes privately to any forum member, and in the thread if that cannot be done."""

from app.features.forum.adapters import API_FORUMS
from app.features.forum.adapters.base import User
from app.features.forum.members import played_by
from app.features.forum.models import Contact, Link
from app.features.forum.queue import queue_reply, queue_to_contact, warn_moderators
from app.features.posts.document import Mention, Paragraph, Post
from app.i18n import msg
from app.server.play import LoadedGame

UNREACHED = msg("The forum refuses the bot's private messages to a member.")


def contact_of(game: LoadedGame, user: User) -> Contact:
    contact = game.session.get(Contact, (game.id, user.id))
    if contact is None:
        contact = Contact(game_id=game.id, user_id=user.id, name=user.name, is_unreached=False)
        game.session.add(contact)
        game.session.flush()
    contact.name = user.name
    return contact


def tell(game: LoadedGame, link: Link, user: User, post: Post, place: str = "") -> None:
    """Send a message, whether or not the user has a seat. `place` is where they wrote, if private.

    It still goes out if they lose their seat first, so send a seat's secrets with `queue_post`.
    """
    player, contact = played_by(game, user.id), contact_of(game, user)
    member = player[1] if player else None
    contact.conversation = member.conversation if member else place or contact.conversation
    queue_to_contact(game, link, post, contact, member)


def note_unreached(game: LoadedGame, link: Link, user: User) -> None:
    """Post one note, and no other until a private message has reached the member."""
    contact = contact_of(game, user)
    if contact.is_unreached:
        return
    contact.is_unreached = True
    if game.options.anonymous:
        # Naming the member, even to a moderator, would show that they play.
        warn_moderators(game, UNREACHED)
        return
    notice = msg(
        "I cannot send you private messages. Please allow messages from {bot}, and write to me.",
        bot=link.bot_name or "",
    )
    say, step = game.speaker(game.options.language).say, API_FORUMS[link.kind].how_to_allow_messages
    text = f"{say(notice)} {say(step)}" if step else say(notice)
    warn_moderators(
        game,
        msg(
            "{name} gets no private messages from the bot, and has been told so in the thread.",
            name=user.name,
        ),
    )
    queue_reply(game, link, [Paragraph([Mention(user.name, user.id), " ", text])])
