"""Applies one post or private message to a locked game, and queues the replies."""

from datetime import datetime

from app.features.forum.incoming.after_end import answer_after_end, is_over
from app.features.forum.incoming.history import key_of
from app.features.forum.incoming.member_orders import MemberOrders
from app.features.forum.incoming.player_post import PlayerPost, withdraw
from app.features.forum.incoming.post import DELETED, Incoming
from app.features.forum.members import played_by
from app.features.forum.models import Link, ProcessedPost
from app.features.forum.requests.intake import is_for_bot, take_requests
from app.server.play import LoadedGame


def process_post(game: LoadedGame, link: Link, post: Incoming) -> None:
    message = post.message
    record = game.session.get(ProcessedPost, (game.id, post.place, message.id))
    if record and (not post.differs_from(record) or record.read_at > post.read_at):
        return
    rest = None
    if not is_over(game):
        rest = take_requests(game, link, post.place, message)
    elif record is None:
        answer_after_end(game, link, post)
    player, undo = played_by(game, message.author.id), None
    has_orders = rest is not None or (record and record.undo and not is_over(game))
    if player and message.at >= player[1].since and has_orders:
        player[1].name = message.author.name
        left, is_direct = (
            post.with_text(game, rest or ""),
            is_for_bot(link, post.place, message.text),
        )
        undo = PlayerPost(game, link, *player, left, record, is_direct).run()
    record = record or ProcessedPost(game_id=game.id, place=post.place, post_id=message.id)
    if record.window is None:
        record.window = game.row.window
    record.user_id, record.at = message.author.id, message.at
    record.digest, record.read_at, record.undo = post.digest, post.read_at, undo
    game.session.add(record)


def undo_post(game: LoadedGame, link: Link, place: str, post_id: str, read_at: datetime) -> None:
    """Take back what a deleted post gave."""
    record = game.session.get(ProcessedPost, (game.id, place, post_id))
    if record is None or not record.undo or record.read_at > read_at or is_over(game):
        return
    player = played_by(game, record.user_id)
    if player and record.window == game.row.window and not record.undo.get("played"):
        withdraw(MemberOrders(game, link, *player), key_of(place, post_id), record.at, read_at)
    # A post that a moderator restores is read again.
    if not record.undo.get("played"):
        record.digest = DELETED
    record.undo = None
