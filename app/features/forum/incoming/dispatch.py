"""Applies one post or private message to a locked game, and queues the replies."""

from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256

from sqlalchemy import select

from app.engine import PUBLIC, Refused, Viewer
from app.features.forum import commands
from app.features.forum.adapters.base import ForumMessage
from app.features.forum.commands import CODE, Ask, join_phrase
from app.features.forum.incoming.orders import apply_orders, is_chat, restore, snapshot
from app.features.forum.incoming.question_handlers import answer_question
from app.features.forum.members import attach, members_of, played_by, seat_member
from app.features.forum.models import Link, Member, ProcessedPost
from app.features.forum.outgoing.answers import private_answer, private_note, public_answer
from app.features.forum.outgoing.blocks import event_blocks, note, word
from app.features.forum.outgoing.updates import status_of
from app.features.forum.questions import parse_answer
from app.features.forum.queue import queue_post, queue_reply, queue_update
from app.features.posts.reports import seats_taken
from app.i18n import Message, msg
from app.problems import Conflict
from app.server.play import OPEN, PAUSED, RUNNING, GameRow, LoadedGame, Seat
from app.server.play.history import last_event
from app.server.play.player_orders import require_in_time

THREAD = ""


@dataclass(frozen=True, slots=True)
class Incoming:
    place: str
    message: ForumMessage
    ask: Ask | None
    read_at: datetime

    @property
    def digest(self) -> str:
        return sha256(repr(self.ask).encode()).hexdigest()

    @property
    def codes(self) -> set[str]:
        """An edited post has none, because a rival could copy a code into an earlier post."""
        text = "" if self.message.edited_at else self.message.text
        return {code.upper() for code in CODE.findall(text)}

    @property
    def phrase(self) -> str | None:
        return join_phrase(self.message.text) if self.place == THREAD else None


def process_post(game: LoadedGame, link: Link, post: Incoming) -> None:
    message = post.message
    record = game.session.get(ProcessedPost, (game.id, post.place, message.id))
    if record and (record.digest == post.digest or record.read_at > post.read_at):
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
    """Undo a deleted post's orders, if they are still the seat's current orders."""
    record = game.session.get(ProcessedPost, (game.id, place, post_id))
    if record is None or not record.undo or record.read_at > read_at:
        return
    undo, record.undo = record.undo, None
    player = played_by(game, record.user_id)
    is_current = record.window == game.row.window
    if player and is_current and snapshot(game, player[0]) == undo.get("after"):
        try:
            require_in_time(game, sent_at=read_at)
            restore(game, player[0], undo["before"], read_at)
        except Refused:
            return
        player[1].ordered_at = record.at
        notice = msg("Your post is gone, and its orders with it.")
        queue_post(game, link, private_note(game, player[0], notice), player[1])


@dataclass(slots=True)
class PlayerPost:
    """Handles a seated player's post, new or edited."""

    game: LoadedGame
    link: Link
    seat: Seat
    member: Member
    post: Incoming
    record: ProcessedPost | None

    def run(self) -> dict[str, object] | None:
        """Return the new value of `ProcessedPost.undo`."""
        game, ask = self.game, self.post.ask
        earlier = self.record.undo if self.record else None
        given, at = parse_answer(self.post.message.text), self.post.message.at
        is_answer = given is not None and self.record is None and self.post.place != THREAD
        if is_answer and answer_question(
            game, self.link, self.seat, self.member, given or False, at
        ):
            return None
        if ask and self._is_chat(ask):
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
            self._reply(error.reason, may_be_public=True)
            return earlier
        if ask and self.post.place == THREAD:
            name = self.post.message.author.name
            queue_reply(game, self.link, public_answer(game, name, ask))
        try:
            return self._apply(ask or Ask(), sent_at)
        except Refused as error:
            self._reply(error.reason)
            return earlier

    def _is_chat(self, ask: Ask) -> bool:
        """In the game's own conversation with the player, every message gets a reply."""
        is_own = self.post.place == self.member.conversation
        return not is_own and is_chat(self.game, ask)

    def _is_for_this_game(self, ask: Ask) -> bool:
        """One bot may serve several games, and a forum may give them all one conversation."""
        place, game = self.post.place, self.game
        others = self._other_games() if place != THREAD else {}
        if not others or ask.game in (game.id, *others):
            return not others or ask.game == game.id
        is_ours, is_theirs = place == self.member.conversation, place in others.values()
        if is_ours == is_theirs:
            tag = f"{word(game, commands.ORDERS)} #{game.id}:"
            self._reply(
                msg("You play several games here. For this one, begin with “{marker}”.", marker=tag)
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
        """Return the time at which the post counts. A `Refused` for lateness reveals no secret."""
        game, message, record = self.game, self.post.message, self.record
        sent_at = message.edited_at or message.at
        if record and sent_at < record.read_at:
            # The forum did not say when it was edited.
            sent_at = self.post.read_at
        sent_at, deadline = min(sent_at, game.now), game.row.deadline
        is_old = message.at < self.link.opened_at.replace(microsecond=0)
        if game.has_started and (is_old or (deadline and message.at >= deadline)) and not record:
            raise Conflict(msg("Too late: that phase is over."))
        if game.has_started and (is_old or (deadline and sent_at >= deadline)):
            if record:
                raise Conflict(msg("An edit after the deadline has no effect."))
            raise Conflict(msg("Your post was edited after the deadline, so it cannot count."))
        require_in_time(game, sent_at=sent_at)
        return sent_at

    def _apply(self, ask: Ask, sent_at: datetime) -> dict[str, object] | None:
        game, seat, member, message = self.game, self.seat, self.member, self.post.message
        written_at = sent_at if self.record else message.at
        earlier, last_ordered = self.record and self.record.undo, member.ordered_at
        is_live = game.window and game.window.live
        if earlier:
            if snapshot(game, seat) != earlier.get("after"):
                raise Conflict(msg("That post can no longer be changed. Write a new one."))
            restore(game, seat, earlier["before"], sent_at)
        elif last_ordered and written_at < last_ordered and not (ask.adds or is_live):
            raise Conflict(msg("You have given newer orders since that post, and they stand."))
        number, before = game.row.window, snapshot(game, seat)
        heard, public = last_event(game, Viewer(seat.number)), last_event(game, PUBLIC)
        result = apply_orders(game, seat, ask, sent_at)
        member.ordered_at = last_ordered
        if result.has_saved:
            member.ordered_at = max(written_at, last_ordered or written_at)
        answer = private_answer(game, seat, result.played, result.refused, result.remarks, heard)
        queue_post(game, self.link, answer, member)
        if not result.played:
            return {"before": before, "after": snapshot(game, seat)} if result.has_saved else None
        if member.heard == heard:
            member.heard = last_event(game, Viewer(seat.number))
        member.prompted = game.row.window
        queue_update(game, self.link, member)
        if game.row.window != number:
            self.link.opened_at = message.at
        elif self.post.place == THREAD and (report := [*event_blocks(game, PUBLIC, public)]):
            queue_reply(game, self.link, report)
        return {"played": True}

    def _reply(self, notice: Message, *, may_be_public: bool = False) -> None:
        game, author = self.game, self.post.message.author
        if may_be_public and self.post.place == THREAD:
            queue_reply(game, self.link, [note(game, author.name, notice)])
        else:
            queue_post(game, self.link, private_note(game, self.seat, notice), self.member)
