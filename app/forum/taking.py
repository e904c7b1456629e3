"""One post or private message, acted on and answered, with the game locked."""

from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256

from sqlalchemy import select

from app.engine import PUBLIC, Action, Refused, Viewer
from app.forum import answers, asking
from app.forum.adapters.base import Said
from app.forum.asking import CODE, Ask, join_phrase, read_ask
from app.forum.giving import give, is_talk, restore, snapshot
from app.forum.letters import queue_news, queue_post, queue_reply
from app.forum.members import attach, members_of, played_by, seat_member
from app.forum.news import status_of
from app.forum.tables import Link, Member, Taken
from app.i18n import Message, msg
from app.play.history import last_event
from app.play.ordering import require_in_time
from app.play.room import Room
from app.play.tables import OPEN, PAUSED, RUNNING, GameRow, Seat
from app.problems import Conflict

THREAD = ""


@dataclass(frozen=True, slots=True)
class Incoming:
    place: str
    said: Said
    ask: Ask | None
    read_at: datetime

    @classmethod
    def of(
        cls, place: str, said: Said, kinds: tuple[type[Action], ...], at: datetime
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


def take(room: Room, link: Link, post: Incoming) -> None:
    said = post.said
    taken = room.session.get(Taken, (room.id, post.place, said.id))
    if taken and (taken.digest == post.digest or taken.read_at > post.read_at):
        return
    player = played_by(room, said.author.id)
    if player is None and taken is None:
        _admit(room, link, post)
        player = played_by(room, said.author.id)
    undo = None
    if player and said.at >= player[1].since:
        player[1].name = said.author.name
        undo = Turn(room, link, *player, post, taken).run()
    taken = taken or Taken(game_id=room.id, place=post.place, post_id=said.id)
    if taken.window is None:
        taken.window = room.row.window
    taken.user_id, taken.at = said.author.id, said.at
    taken.digest, taken.read_at, taken.undo = post.digest, post.read_at, undo
    room.session.add(taken)


def _admit(room: Room, link: Link, post: Incoming) -> None:
    user, at = post.said.author, post.said.at
    seat = next((seat for seat, member in members_of(room) if member.code in post.codes), None)
    try:
        if seat:
            attach(room, link, seat, user, at)
            told = msg("Your forum name is linked to your seat.")
        elif post.phrase is not None and link.joining:
            seat_member(room, link, user, post.phrase, at)
            told = msg(
                "{taken} of {seats} seats taken", taken=len(room.seats), seats=room.options.seats
            )
            told = msg("You have a seat. {count}.", count=told)
        else:
            return
    except Refused as error:
        told = error.reason
    if post.place == THREAD:
        queue_reply(room, link, [answers.note(room, user.name, told)])


def withdraw(room: Room, link: Link, place: str, post_id: str, read_at: datetime) -> None:
    """A deleted post takes its orders with it, if they are still the seat's."""
    taken = room.session.get(Taken, (room.id, place, post_id))
    if taken is None or not taken.undo or taken.read_at > read_at:
        return
    undo, taken.undo = taken.undo, None
    player = played_by(room, taken.user_id)
    if (
        player
        and taken.window == room.row.window
        and snapshot(room, player[0]) == undo.get("after")
    ):
        try:
            require_in_time(room, sent_at=read_at)
            restore(room, player[0], undo["before"], read_at)
        except Refused:
            return
        player[1].ordered_at = taken.at
        told = msg("Your post is gone, and its orders with it.")
        queue_post(room, link, answers.private_note(room, player[0], told), player[1])


@dataclass(slots=True)
class Turn:
    """A player's post, new or edited."""

    room: Room
    link: Link
    seat: Seat
    member: Member
    post: Incoming
    taken: Taken | None

    def run(self) -> dict[str, object] | None:
        """What `Taken.undo` should now be."""
        room, ask = self.room, self.post.ask
        earlier = self.taken.undo if self.taken else None
        if ask and self._is_talk(ask):
            ask = None
        if (ask is None and not earlier) or (ask and not self._is_for_this_game(ask)):
            return earlier
        if ask and ask.wants_status and not earlier:
            queue_post(room, self.link, status_of(room, self.seat), self.member)
            if ask == Ask(wants_status=True, game=ask.game, marked=ask.marked):
                return None
        try:
            sent_at = self._time_sent()
        except Refused as error:
            self._tell(error.reason, may_be_public=True)
            return earlier
        if ask and self.post.place == THREAD:
            name = self.post.said.author.name
            queue_reply(room, self.link, answers.public_answer(room, name, ask))
        try:
            return self._give(ask or Ask(), sent_at)
        except Refused as error:
            self._tell(error.reason)
            return earlier

    def _is_talk(self, ask: Ask) -> bool:
        """In the bot's own conversation, whatever a player writes gets an answer."""
        is_own = self.post.place == self.member.conversation
        return not is_own and is_talk(self.room, ask)

    def _is_for_this_game(self, ask: Ask) -> bool:
        """One bot may serve several games, and Discord has one conversation for them all."""
        place, room = self.post.place, self.room
        others = self._other_games() if place != THREAD else {}
        if not others or ask.game in (room.id, *others):
            return not others or ask.game == room.id
        is_ours, is_theirs = place == self.member.conversation, place in others.values()
        if is_ours == is_theirs:
            marker = f"{answers.word(room, asking.ORDERS)} #{room.id}:"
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
            .where(Member.user_id == self.member.user_id, Member.game_id != self.room.id)
            .where(Link.base == self.link.base, Link.bot_id == self.link.bot_id)
            .where(Seat.account_id.is_not_distinct_from(Member.account_id))
            .where(GameRow.status.in_((OPEN, RUNNING, PAUSED)))
        )
        return {game: place for game, place in self.room.session.execute(query)}  # noqa: C416

    def _time_sent(self) -> datetime:
        """Raises `Refused` if that was too late, which anyone can tell."""
        room, said, taken = self.room, self.post.said, self.taken
        sent_at = said.edited_at or said.at
        if taken and sent_at < taken.read_at:
            # The forum did not say when it was edited.
            sent_at = self.post.read_at
        sent_at, deadline = min(sent_at, room.now), room.row.deadline
        is_old = said.at < self.link.opened_at.replace(microsecond=0)
        if room.has_started and (is_old or (deadline and said.at >= deadline)) and not taken:
            raise Conflict(msg("Too late: that phase is over."))
        if room.has_started and (is_old or (deadline and sent_at >= deadline)):
            if taken:
                raise Conflict(msg("An edit after the deadline has no effect."))
            raise Conflict(msg("Your post was edited after the deadline, so it cannot count."))
        require_in_time(room, sent_at=sent_at)
        return sent_at

    def _give(self, ask: Ask, sent_at: datetime) -> dict[str, object] | None:
        room, seat, member, said = self.room, self.seat, self.member, self.post.said
        written_at = sent_at if self.taken else said.at
        earlier, last_ordered = self.taken and self.taken.undo, member.ordered_at
        if earlier:
            if snapshot(room, seat) != earlier.get("after"):
                raise Conflict(msg("That post can no longer be changed. Write a new one."))
            restore(room, seat, earlier["before"], sent_at)
        elif last_ordered and written_at < last_ordered and not (ask.adds or self._is_live()):
            raise Conflict(msg("You have given newer orders since that post, and they stand."))
        number, before = room.row.window, snapshot(room, seat)
        heard, public = last_event(room, Viewer(seat.number)), last_event(room, PUBLIC)
        given = give(room, seat, ask, sent_at)
        member.ordered_at = last_ordered
        if given.has_saved:
            member.ordered_at = max(written_at, last_ordered or written_at)
        queue_post(room, self.link, answers.private_answer(room, seat, given, heard), member)
        if not given.played:
            return {"before": before, "after": snapshot(room, seat)} if given.has_saved else None
        if member.heard == heard:
            member.heard = last_event(room, Viewer(seat.number))
        member.prompted = room.row.window
        queue_news(room, self.link, member)
        if room.row.window != number:
            self.link.opened_at = said.at
        elif self.post.place == THREAD and (
            report := [*answers.event_blocks(room, PUBLIC, public)]
        ):
            queue_reply(room, self.link, report)
        return {"played": True}

    def _is_live(self) -> bool:
        return bool(self.room.window and self.room.window.live)

    def _tell(self, told: Message, *, may_be_public: bool = False) -> None:
        room = self.room
        if may_be_public and self.post.place == THREAD:
            queue_reply(room, self.link, [answers.note(room, self.post.said.author.name, told)])
        else:
            queue_post(room, self.link, answers.private_note(room, self.seat, told), self.member)
