"""Decides which of a bot's games a private message is for. Each game reads every message."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from app.features.attendance.vacancies import offered_seats
from app.features.forum.adapters.base import ForumMessage, User
from app.features.forum.bans import former_seats
from app.features.forum.members import played_by
from app.features.forum.models import THREAD, Contact, Link, Member, ProcessedRequest
from app.features.forum.requests.kinds import Kind, Request
from app.server.play import OPEN, PAUSED, RUNNING, BrokenGame, GameRow, LoadedGame, Seat


@dataclass(frozen=True, slots=True)
class Sender:
    """A message's author, as one game knows them."""

    game: LoadedGame
    link: Link
    user: User
    place: str

    @property
    def player(self) -> tuple[Seat, Member] | None:
        return played_by(self.game, self.user.id)

    @property
    def contact(self) -> Contact | None:
        return self.game.session.get(Contact, (self.game.id, self.user.id))

    @property
    def has_posted(self) -> bool:
        """Whether they have asked for something in the thread."""
        key = {"game_id": self.game.id, "user_id": self.user.id, "place": THREAD}
        found = self.game.session.scalar(select(ProcessedRequest.at).filter_by(**key).limit(1))
        return self.place == THREAD or found is not None

    @property
    def may_know(self) -> bool:
        """A private game is only for its players, and for those who can post in its thread."""
        game = self.game
        if game.row.public or self.player or self.has_posted:
            return True
        return bool(former_seats(game, self.link, self.user.id))

    @property
    def is_own_conversation(self) -> bool:
        if player := self.player:
            return player[1].conversation == self.place
        contact = self.contact
        return contact is not None and contact.conversation == self.place and self.has_posted

    @property
    def has_room(self) -> bool:
        is_free = self.game.row.status == OPEN or bool(offered_seats(self.game))
        return is_free and self.link.joining and self.may_know and not self.player

    def fits(self, request: Request) -> bool:
        player, game = self.player, self.game
        if request.kind is Kind.JOIN:
            return self.has_room
        if player is None:
            had_a_seat = bool(former_seats(game, self.link, self.user.id))
            return request.kind is Kind.BACK and had_a_seat and self.has_room
        if request.kind is Kind.BACK:
            return bool(player[0].away or player[0].missed_in_a_row)
        if request.kind in (Kind.EXTENSION, Kind.VOTE, Kind.AWAITED):
            return game.has_started and not player[0].out
        return True


def in_each_game(sender: Sender, message: ForumMessage) -> list[Sender]:
    """The sender in every game that reads this message, by id. Change no game but their own."""
    game, link = sender.game, sender.link
    if sender.place == THREAD:
        return [sender]
    query = (
        select(GameRow, Link)
        .join(Link)
        .where(link.has_same_bot, GameRow.id != game.id)
        .where(GameRow.status.in_((OPEN, RUNNING, PAUSED)), GameRow.fault.is_(None))
    )
    others = [
        Sender(LoadedGame(game.site, game.session, row), theirs, sender.user, sender.place)
        for row, theirs in game.session.execute(query)
        if theirs.active_since and theirs.active_since.replace(microsecond=0) <= message.at
    ]
    return sorted([sender, *filter(_loads, others)], key=lambda each: each.game.id)


def _loads(sender: Sender) -> bool:
    """Another game's damage must not pause this one."""
    try:
        _ = sender.game.options, sender.player and sender.game.window
    except BrokenGame:
        return False
    return True


def titles_of(senders: Sequence[Sender]) -> list[str]:
    """With the games' numbers, if two titles are the same."""
    titles = [each.game.row.title for each in senders]
    if len(set(titles)) == len(titles):
        return titles
    return [f"{each.game.row.title} #{each.game.id}" for each in senders]


def candidates(senders: Sequence[Sender], request: Request) -> list[Sender]:
    """The games that the request may mean. If it fits none, one that can say why."""
    known = [each for each in senders if each.may_know]
    if request.game is not None:
        return [each for each in known if each.game.id == request.game]
    fitting = [each for each in known if each.fits(request)]
    own = [each for each in known if each.is_own_conversation]
    if request.kind is Kind.JOIN:
        return [each for each in own if each in fitting] or fitting or (own or known)[:1]
    seated = [each for each in known if each.player]
    narrowed = [each for each in own if each.player] or seated or own or known
    return [each for each in narrowed if each in fitting] or narrowed[:1]
