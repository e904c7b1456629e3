"""One post or private message, acted on and answered, with the game locked."""

from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256

from sqlalchemy import select

from app.engine import PUBLIC, Action, Refused, Viewer
from app.features.forum.adapters.base import ForumMessage
from app.features.forum.incoming import commands
from app.features.forum.incoming.commands import CODE, Ask, join_phrase, read_ask
from app.features.forum.incoming.orders import give, is_talk, restore, snapshot
from app.features.forum.members import attach, members_of, played_by, seat_member
from app.features.forum.models import Link, Member, ProcessedPost
from app.features.forum.outgoing import replies
from app.features.forum.outgoing.private_updates import status_of
from app.features.forum.outgoing.queue import queue_news, queue_post, queue_reply
from app.i18n import Message, msg
from app.problems import Conflict
from app.server.play.history import last_event
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import OPEN, PAUSED, RUNNING, GameRow, Seat
from app.server.play.player_orders import require_in_time

THREAD = ""


@dataclass(frozen=True, slots=True)
class Incoming:
    place: str
    said: ForumMessage
    ask: Ask | None
    read_at: datetime

    @classmethod
    def of(
        cls, place: str, said: ForumMessage, kinds: tuple[type[Action], ...], at: datetime
    ) -> "Incoming":
        return cls(place, said, read_ask(said.text, kinds, private=place != THREAD), at)

    @property
    def digest(self) -> str:
        return sha256(repr(self.ask).encode()).hexdigest()

    @property
    def codes(self) -> set[str]:
        """None in an edited post: a rival could copy a code into one that is read earlier."""
        return set() if self.said.edited_at else {c.upper() for c in CODE.findall(self.said.text)}

    @property
    def phrase(self) -> str | None:
        return join_phrase(self.said.text) if self.place == THREAD else None


def take(game: LoadedGame, link: Link, post: Incoming) -> None:
    said = post.said
    taken = game.session.get(ProcessedPost, (game.id, post.place, said.id))
    if taken and (taken.digest == post.digest or taken.read_at > post.read_at):
        return
    player = played_by(game, said.author.id)
    if player is None and taken is None:
        _admit(game, link, post)
        player = played_by(game, said.author.id)
    undo = None
    if player and said.at >= player[1].since:
        player[1].name = said.author.name
        undo = Turn(game, link, *player, post, taken).run()
    taken = taken or ProcessedPost(game_id=game.id, place=post.place, post_id=said.id)
    if taken.window is None:
        taken.window = game.row.window
    taken.user_id, taken.at = said.author.id, said.at
    taken.digest, taken.read_at, taken.undo = post.digest, post.read_at, undo
    game.session.add(taken)


def _admit(game: LoadedGame, link: Link, post: Incoming) -> None:
    user, at = post.said.author, post.said.at
    seat = next((seat for seat, member in members_of(game) if member.code in post.codes), None)
    try:
        if seat:
            attach(game, link, seat, user, at)
            told = msg("Your forum name is linked to your seat.")
        elif post.phrase is not None and link.joining:
            seat_member(game, link, user, post.phrase, at)
            told = msg(
                "{taken} of {seats} seats taken", taken=len(game.seats), seats=game.options.seats
            )
            told = msg("You have a seat. {count}.", count=told)
        else:
            return
    except Refused as error:
        told = error.reason
    if post.place == THREAD:
        queue_reply(game, link, [replies.note(game, user.name, told)])


def withdraw(game: LoadedGame, link: Link, place: str, post_id: str, read_at: datetime) -> None:
    """A deleted post takes its orders with it, if they are still the seat's."""
    taken = game.session.get(ProcessedPost, (game.id, place, post_id))
    if taken is None or not taken.undo or taken.read_at > read_at:
        return
    undo, taken.undo = taken.undo, None
    player = played_by(game, taken.user_id)
    if (
        player
        and taken.window == game.row.window
        and snapshot(game, player[0]) == undo.get("after")
    ):
        try:
            require_in_time(game, sent_at=read_at)
            restore(game, player[0], undo["before"], read_at)
        except Refused:
            return
        player[1].ordered_at = taken.at
        told = msg("Your post is gone, and its orders with it.")
        queue_post(game, link, replies.private_note(game, player[0], told), player[1])


@dataclass(slots=True)
class Turn:
    """A player's post, new or edited."""

    game: LoadedGame
    link: Link
    seat: Seat
    member: Member
    post: Incoming
    taken: ProcessedPost | None

    def run(self) -> dict[str, object] | None:
        """What `Taken.undo` should now be."""
        game, ask = self.game, self.post.ask
        earlier = self.taken.undo if self.taken else None
        if ask and self._is_talk(ask):
            ask = None
        if (ask is None and not earlier) or (ask and not self._is_for_this_game(ask)):
            return earlier
        if ask and ask.wants_status and not earlier:
            queue_post(game, self.link, status_of(game, self.seat), self.member)
            if ask == Ask(wants_status=True, game=ask.game, marked=ask.marked):
                return None
        try:
            sent_at = self._time_sent()
        except Refused as error:
            self._tell(error.reason, may_be_public=True)
            return earlier
        if ask and self.post.place == THREAD:
            name = self.post.said.author.name
            queue_reply(game, self.link, replies.public_answer(game, name, ask))
        try:
            return self._give(ask or Ask(), sent_at)
        except Refused as error:
            self._tell(error.reason)
            return earlier

    def _is_talk(self, ask: Ask) -> bool:
        """In the bot's own conversation, whatever a player writes gets an answer."""
        is_own = self.post.place == self.member.conversation
        return not is_own and is_talk(self.game, ask)

    def _is_for_this_game(self, ask: Ask) -> bool:
        """One bot may serve several games, and Discord has one conversation for them all."""
        place, game = self.post.place, self.game
        others = self._other_games() if place != THREAD else {}
        if not others or ask.game in (game.id, *others):
            return not others or ask.game == game.id
        is_ours, is_theirs = place == self.member.conversation, place in others.values()
        if is_ours == is_theirs:
            marker = f"{replies.word(game, commands.ORDERS)} #{game.id}:"
            self._tell(
                msg(
                    "You play several games here. For this one, begin with “{marker}”.",
                    marker=marker,
                )
            )
        return is_ours and not is_theirs

    def _other_games(self) -> dict[int, str | None]:
        query = (
            select(Member.game_id, Member.conversation)
            .join(Link, Link.game_id == Member.game_id)
            .join(GameRow, GameRow.id == Member.game_id)
            .join(Seat, Seat.id == Member.seat_id)
            .where(Member.user_id == self.member.user_id, Member.game_id != self.game.id)
            .where(Link.base == self.link.base, Link.bot_id == self.link.bot_id)
            .where(Seat.account_id.is_not_distinct_from(Member.account_id))
            .where(GameRow.status.in_((OPEN, RUNNING, PAUSED)))
        )
        return {game: place for game, place in self.game.session.execute(query)}  # noqa: C416

    def _time_sent(self) -> datetime:
        """Raises `Refused` if that was too late, which anyone can tell."""
        game, said, taken = self.game, self.post.said, self.taken
        sent_at = said.edited_at or said.at
        if taken and sent_at < taken.read_at:
            # The forum did not say when it was edited.
            sent_at = self.post.read_at
        sent_at, deadline = min(sent_at, game.now), game.row.deadline
        is_old = said.at < self.link.opened_at.replace(microsecond=0)
        if game.has_started and (is_old or (deadline and said.at >= deadline)) and not taken:
            raise Conflict(msg("Too late: that phase is over."))
        if game.has_started and (is_old or (deadline and sent_at >= deadline)):
            if taken:
                raise Conflict(msg("An edit after the deadline has no effect."))
            raise Conflict(msg("Your post was edited after the deadline, so it cannot count."))
        require_in_time(game, sent_at=sent_at)
        return sent_at

    def _give(self, ask: Ask, sent_at: datetime) -> dict[str, object] | None:
        game, seat, member, said = self.game, self.seat, self.member, self.post.said
        written_at = sent_at if self.taken else said.at
        earlier, last_ordered = self.taken and self.taken.undo, member.ordered_at
        if earlier:
            if snapshot(game, seat) != earlier.get("after"):
                raise Conflict(msg("That post can no longer be changed. Write a new one."))
            restore(game, seat, earlier["before"], sent_at)
        elif last_ordered and written_at < last_ordered and not (ask.adds or self._is_live()):
            raise Conflict(msg("You have given newer orders since that post, and they stand."))
        number, before = game.row.window, snapshot(game, seat)
        heard, public = last_event(game, Viewer(seat.number)), last_event(game, PUBLIC)
        given = give(game, seat, ask, sent_at)
        member.ordered_at = last_ordered
        if given.has_saved:
            member.ordered_at = max(written_at, last_ordered or written_at)
        queue_post(game, self.link, replies.private_answer(game, seat, given, heard), member)
        if not given.played:
            return {"before": before, "after": snapshot(game, seat)} if given.has_saved else None
        if member.heard == heard:
            member.heard = last_event(game, Viewer(seat.number))
        member.prompted = game.row.window
        queue_news(game, self.link, member)
        if game.row.window != number:
            self.link.opened_at = said.at
        elif self.post.place == THREAD and (
            report := [*replies.event_blocks(game, PUBLIC, public)]
        ):
            queue_reply(game, self.link, report)
        return {"played": True}

    def _is_live(self) -> bool:
        return bool(self.game.window and self.game.window.live)

    def _tell(self, told: Message, *, may_be_public: bool = False) -> None:
        game = self.game
        if may_be_public and self.post.place == THREAD:
            queue_reply(game, self.link, [replies.note(game, self.post.said.author.name, told)])
        else:
            queue_post(game, self.link, replies.private_note(game, self.seat, told), self.member)
