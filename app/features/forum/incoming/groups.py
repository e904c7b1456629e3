"""Finds out who can read each conversation. Nothing said in a group is an order."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import select

from app.features.forum.adapters.base import ApiForum, ForumMessage
from app.features.forum.commands import is_chat
from app.features.forum.incoming.after_end import is_over
from app.features.forum.incoming.post import Incoming
from app.features.forum.members import linked_members, played_by
from app.features.forum.models import THREAD, Link, Member, ProcessedPost
from app.features.forum.outgoing.blocks import speaker_for
from app.features.forum.outgoing.conversations import replace_conversation
from app.features.forum.outgoing.private import tell
from app.features.forum.requests.intake import concerns_bot
from app.features.posts.document import Paragraph, Post
from app.i18n import msg
from app.server.play import LoadedGame

_CALL = re.compile(r"\W{0,5}bot\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Readers:
    """Those in a conversation, without the bot."""

    ids: frozenset[str]
    is_listed: bool
    """If false, the forum did not say, and `ids` are only those who have written."""
    hides_leaving: bool

    def include_others(self, user_id: str | None) -> bool:
        return bool(self.ids - {user_id})

    def do_not_suit(self, user_id: str | None) -> bool:
        return self.include_others(user_id) or (self.is_listed and user_id not in self.ids)


def readers_of(forum: ApiForum, bot_id: str, place: str, messages: list[ForumMessage]) -> Readers:
    listed = forum.readers(place)
    ids = {each.author.id for each in messages} if listed is None else listed
    return Readers(frozenset(ids - {bot_id, "0"}), listed is not None, forum.lists_leavers)


def has_unsuited(game: LoadedGame, readers: Mapping[str, Readers]) -> bool:
    return any(_unsuited(game, readers))


def _unsuited(game: LoadedGame, readers: Mapping[str, Readers]) -> list[tuple[Member, Readers]]:
    if is_over(game):
        return []
    own = ((member, readers.get(member.conversation or "")) for _, member in linked_members(game))
    return [(member, each) for member, each in own if each and each.do_not_suit(member.user_id)]


def replace_unsuited(game: LoadedGame, link: Link, readers: Mapping[str, Readers]) -> None:
    for member, each in _unsuited(game, readers):
        replace_conversation(game, link, member, is_shared=each.include_others(member.user_id))


def screen(game: LoadedGame, link: Link, post: Incoming, readers: Readers | None) -> bool:
    """Return whether the post may be carried out. If not, record it and tell its author."""
    author = post.message.author
    if readers is None or is_over(game):
        return True
    if readers.include_others(author.id):
        _turn_down(game, link, post)
        return False
    player = played_by(game, author.id) if readers.hides_leaving else None
    if player and player[1].conversation and _has_one_game(game, link, author.id):
        # They may have left the bot's conversation, where no answer would reach them.
        player[1].conversation = post.place
    return True


def _has_one_game(game: LoadedGame, link: Link, user_id: str) -> bool:
    """With several games, each conversation must keep telling which one is meant."""
    others = (
        select(Member.seat_id)
        .join(Link, Link.game_id == Member.game_id)
        .where(link.has_same_bot, Link.read_due.is_not(None))
        .where(Member.user_id == user_id, Member.game_id != game.id)
    )
    return game.session.scalar(others.limit(1)) is None


def _turn_down(game: LoadedGame, link: Link, post: Incoming) -> None:
    message = post.message
    record = game.session.get(ProcessedPost, (game.id, post.place, message.id))
    if record and (not post.differs_from(record) or record.read_at > post.read_at):
        return
    earlier = select(ProcessedPost.post_id).filter_by(
        game_id=game.id, place=post.place, user_id=message.author.id, window=game.row.window
    )
    # Talk among the others is answered once a phase, and what is for the bot every time.
    is_for_bot = concerns_bot(game, link, THREAD, message) or _CALL.match(message.text)
    gives_orders = post.ask and not is_chat(game, post.ask)
    if is_for_bot or gives_orders or not game.session.scalar(earlier.limit(1)):
        notice = msg(
            "You wrote in a conversation that others can read, so I did nothing with it. "
            "If it was meant for me, send it again here."
        )
        text = Paragraph([speaker_for(game).say(notice)])
        tell(game, link, message.author, Post(game.row.title, [text]))
    # The record keeps it from counting later, when the others have left.
    record = record or ProcessedPost(
        game_id=game.id, place=post.place, post_id=message.id, window=game.row.window
    )
    record.user_id, record.at = message.author.id, message.at
    record.digest, record.read_at = post.digest, post.read_at
    game.session.add(record)
