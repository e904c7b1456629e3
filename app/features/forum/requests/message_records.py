"""Records what each of a bot's games has done with a message, so that only one answers it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from sqlalchemy import Select, func, select

from app.features.forum.adapters.base import ForumMessage
from app.features.forum.models import THREAD, Link, ProcessedRequest
from app.features.forum.requests.games import Sender
from app.server.play import LoadedGame

ANSWER = "answer"
_DAY = timedelta(days=1)


def read_elsewhere(game: LoadedGame, link: Link, since: datetime) -> dict[tuple[str, str], bool]:
    """For each message that the bot's other games have read, whether one has settled it.

    An answer to a question may concern several games.
    """
    table = ProcessedRequest
    query = select(table.place, table.post_id, table.is_taken & (table.kind != ANSWER))
    query = query.where(table.game_id.in_(_games_of_bot(link)), table.game_id != game.id)
    found: dict[tuple[str, str], bool] = {}
    for place, post_id, is_settled in game.session.execute(query.where(table.at >= since)):
        found[place, post_id] = is_settled or found.get((place, post_id), False)
    return found


@dataclass
class MessageRecords:
    sender: Sender
    message: ForumMessage

    @cached_property
    def by_game(self) -> dict[int, ProcessedRequest]:
        """What this game and the bot's others have done with the message."""
        sender = self.sender
        query = select(ProcessedRequest).filter_by(place=sender.place, post_id=self.message.id)
        games = [sender.game.id] if sender.place == THREAD else _games_of_bot(sender.link)
        found = sender.game.session.scalars(query.where(ProcessedRequest.game_id.in_(games)))
        return {each.game_id: each for each in found}

    def add(self, kind: str, *, is_taken: bool) -> None:
        sender, message = self.sender, self.message
        record = ProcessedRequest(game_id=sender.game.id, place=sender.place, post_id=message.id)
        record.user_id, record.at = message.author.id, message.at
        record.kind, record.is_taken = kind, is_taken
        sender.game.session.merge(record)

    def taken_today(self, *kinds: str) -> int:
        """How many of the author's messages the bot has answered in the last day."""
        same_bot, table = _games_of_bot(self.sender.link), ProcessedRequest
        query = select(func.count()).where(table.user_id == self.message.author.id, table.is_taken)
        query = query.where(table.game_id.in_(same_bot), table.at > self.message.at - _DAY)
        session = self.sender.game.session
        return session.scalar(query.where(table.kind.in_(kinds)) if kinds else query) or 0

    def is_responsible(self, games: Sequence[Sender]) -> bool:
        """The first of the games that has not passed the message by acts, unless one has acted."""
        own = self.sender.game.id
        others = {id: each for id, each in self.by_game.items() if id != own}
        if any(each.is_taken for each in others.values()):
            return False
        ids = [each.game.id for each in games if each.game.id not in others]
        return own == (ids[0] if ids else own)


def _games_of_bot(link: Link) -> Select[int]:
    return select(Link.game_id).where(link.has_same_bot)
