"""Applies one post or private message to a locked game, and queues the replies."""

from datetime import datetime

from app.engine import Refused
from app.features.forum.incoming.history import key_of
from app.features.forum.incoming.member_orders import MemberOrders
from app.features.forum.incoming.player_post import PlayerPost, withdraw
from app.features.forum.incoming.post import DELETED, THREAD, Incoming
from app.features.forum.members import attach, members_of, played_by, seat_member
from app.features.forum.models import Link, ProcessedPost
from app.features.forum.outgoing.blocks import note
from app.features.forum.queue import queue_reply
from app.features.posts.reports import seats_taken
from app.i18n import msg
from app.server.play import LoadedGame


def process_post(game: LoadedGame, link: Link, post: Incoming) -> None:
    message = post.message
    record = game.session.get(ProcessedPost, (game.id, post.place, message.id))
    if record and (not post.differs_from(record) or record.read_at > post.read_at):
        return
    player = played_by(game, message.author.id)
    if player is None and record is None:
        _link_or_seat(game, link, post)
        player = played_by(game, message.author.id)
    undo = None
    if player and message.at >= player[1].since:
        player[1].name = message.author.name
        undo = PlayerPost(game, link, *player, post, record).run()
    record = record or ProcessedPost(game_id=game.id, place=post.place, post_id=message.id)
    if record.window is None:
        record.window = game.row.window
    record.user_id, record.at = message.author.id, message.at
    record.digest, record.read_at, record.undo = post.digest, post.read_at, undo
    game.session.add(record)


def _link_or_seat(game: LoadedGame, link: Link, post: Incoming) -> None:
    user, at = post.message.author, post.message.at
    seat = next((seat for seat, member in members_of(game) if member.code in post.codes), None)
    try:
        if seat:
            attach(game, link, seat, user, at)
            notice = msg("Your forum name is linked to your seat.")
        elif post.phrase is not None and link.joining:
            seat_member(game, link, user, post.phrase, at)
            notice = msg("You have a seat. {count}.", count=seats_taken(game))
        else:
            return
    except Refused as error:
        notice = error.reason
    if post.place == THREAD:
        queue_reply(game, link, [note(game, user.name, notice)])


def undo_post(game: LoadedGame, link: Link, place: str, post_id: str, read_at: datetime) -> None:
    """Take back what a deleted post gave."""
    record = game.session.get(ProcessedPost, (game.id, place, post_id))
    if record is None or not record.undo or record.read_at > read_at:
        return
    player = played_by(game, record.user_id)
    if player and record.window == game.row.window and not record.undo.get("played"):
        withdraw(MemberOrders(game, link, *player), key_of(place, post_id), record.at, read_at)
    # A post that a moderator restores is read again.
    if not record.undo.get("played"):
        record.digest = DELETED
    record.undo = None
