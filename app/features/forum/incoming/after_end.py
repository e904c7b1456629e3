"""For a few days after a game's end, tells whoever writes to its bot that it is over."""

from datetime import datetime, timedelta

from app.features.forum.incoming.post import Incoming
from app.features.forum.models import THREAD, Link
from app.features.forum.requests.answers import reply
from app.features.forum.requests.games import Sender, in_each_game
from app.features.forum.requests.intake import concerns_bot
from app.features.notifications.listeners import result_text
from app.features.posts import document
from app.features.posts.document import Paragraph
from app.i18n import msg
from app.server.play import CANCELLED, FINISHED, LoadedGame

_LISTENING = timedelta(days=3)
_INTERVAL = timedelta(minutes=10)


def is_over(game: LoadedGame) -> bool:
    return game.row.status in (FINISHED, CANCELLED)


def next_read(game: LoadedGame, earliest: datetime) -> datetime | None:
    ended_at = game.row.finished_at
    is_recent = ended_at is not None and game.now < ended_at + _LISTENING
    return max(earliest, game.now + _INTERVAL) if is_recent else None


def answer_after_end(game: LoadedGame, link: Link, post: Incoming) -> None:
    """A game that is still on, such as a rematch, answers whatever it reads too."""
    message = post.message
    sender = Sender(game, link, message.author, post.place)
    others = in_each_game(Sender(game, link, message.author, post.place or "private"), message)
    threads = [each.link.thread for each in others if each.game is not game]
    if post.place == THREAD:
        is_due = link.thread not in threads and concerns_bot(game, link, THREAD, message)
    else:
        is_due = not threads and sender.player is not None
    if is_due:
        is_finished = game.row.status == FINISHED
        result = result_text(game) if is_finished else msg("This game was cancelled.")
        thread = Paragraph([document.Link(game.row.title, link.address)])
        reply(sender, result, msg("It takes no more orders or players."), then=[thread])
