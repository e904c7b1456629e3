"""Decides what a seated player's post or private message is: orders, an answer or talk."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from app.engine import Json, Refused
from app.features.forum import commands
from app.features.forum.commands import Ask, is_chat
from app.features.forum.incoming import readings, unmarked, which_game
from app.features.forum.incoming.history import key_of
from app.features.forum.incoming.member_orders import (
    GAVE,
    PLAYED,
    POST_GONE,
    QUESTION_GONE,
    MemberOrders,
)
from app.features.forum.incoming.orders import Submission
from app.features.forum.incoming.post import Incoming
from app.features.forum.incoming.question_handlers import answer_question
from app.features.forum.models import THREAD, Link, Member, ProcessedPost
from app.features.forum.outgoing.blocks import word
from app.features.forum.outgoing.updates import status_of
from app.features.forum.questions import how_to_answer, open_question, parse_answer
from app.features.forum.queue import queue_post
from app.i18n import Message, msg
from app.problems import Conflict
from app.server.play import OPEN, PAUSED, RUNNING, GameRow, LoadedGame, Seat
from app.server.play.player_orders import require_in_time

_ASKED = {"asked": True}


def withdraw(orders: MemberOrders, key: str, at: datetime, read_at: datetime) -> None:
    """After the deadline, a deleted post's orders stand, and the report will show them."""
    if unmarked.forget(orders, key) or which_game.forget(orders, key):
        return
    try:
        require_in_time(orders.game, sent_at=read_at)
    except Refused:
        return
    try:
        if orders.has_given(key, at):
            orders.submit(Submission(key, at, Ask()), read_at, POST_GONE)
        elif readings.forget(orders.game, orders.member, key):
            orders.tell(QUESTION_GONE)
    except Refused as error:
        orders.tell(error.reason)


@dataclass(slots=True)
class PlayerPost:
    """Handles a seated player's post, new or edited."""

    game: LoadedGame
    link: Link
    seat: Seat
    member: Member
    post: Incoming
    record: ProcessedPost | None
    is_for_bot: bool

    @property
    def orders(self) -> MemberOrders:
        return MemberOrders(self.game, self.link, self.seat, self.member)

    @property
    def key(self) -> str:
        return key_of(self.post.place, self.post.message.id)

    def run(self) -> Json | None:
        """Return the new value of `ProcessedPost.undo`."""
        game, ask = self.game, self.post.ask
        earlier = self.record.undo if self.record else None
        if self.record is None and self._is_an_answer():
            return None
        if ask is None and self.is_for_bot and self.record is None:
            # It holds only a marker, an emoji, a picture or a quote.
            if self._is_for_this_game(Ask(), None):
                self.orders.answer_talk(Ask())
            return None
        if which_game.forget(self.orders, self.key):
            earlier = None
        if (ask is None and not earlier) or (ask and not self._is_for_this_game(ask, earlier)):
            return _ASKED if which_game.holds(self.orders, self.key) else earlier
        if ask and ask.wants_status and not earlier:
            queue_post(game, self.link, status_of(game, self.seat), self.member)
            if ask == Ask(wants_status=True, game=ask.game, marked=ask.marked):
                return None
        try:
            return self._take(ask or Ask(), earlier)
        except Refused as error:
            self.orders.tell(error.reason)
            return earlier

    def _is_an_answer(self) -> bool:
        game, message = self.game, self.post.message
        if self.post.place == THREAD:
            return self._ask_again_in_private()
        if which_game.take_answer(self.orders, message):
            return True
        named = readings.choice_in(game, self.seat, self.member, message.text)
        said = unmarked.orders_said(self.orders, self.post.ask) if named and self.post.ask else []
        if any(each.action for each in said):
            return False  # It is a whole order, which needs no question.
        given = named or parse_answer(message.text)
        player = (self.seat, self.member)
        return given is not None and answer_question(game, self.link, *player, given, message.at)

    def _ask_again_in_private(self) -> bool:
        """A "yes" in the thread may be meant for anybody, so it does not count."""
        question = open_question(self.game, self.member)
        if question is None or parse_answer(self.post.message.text) is None:
            return False
        notice = msg(
            "An answer counts only here, in private. My question is: “{question}” {how}",
            question=Message(**question.text),
            how=how_to_answer(self.game, question),
        )
        self.orders.tell(notice)
        return True

    def _take(self, ask: Ask, earlier: Json | None) -> Json | None:
        game, orders, is_public = self.game, self.orders, self.post.place == THREAD
        post = Submission(self.key, self.post.message.at, ask)
        has_given = bool(earlier) and earlier != _ASKED
        if earlier == _ASKED:
            has_given = orders.has_given(self.key, post.at)
            unmarked.forget(orders, self.key, is_quiet=bool(ask.lines))
        said = unmarked.orders_said(orders, ask) if ask.is_unmarked and not has_given else None
        if said == [] and ask.ready is None:
            if is_public and self._is_in_time() and unmarked.ask_about_tails(orders, post):
                return _ASKED
            if self.is_for_bot and self.record is None:
                orders.answer_talk(ask)
            return None
        sent_at = self._time_sent()
        if earlier and earlier.get("played"):
            raise Conflict(msg("That post can no longer be changed. Write a new one."))
        if said and not self.link.is_pasted and unmarked.is_doubtful_pass(orders, said):
            unmarked.ask_about_pass(orders, post)
            return _ASKED
        if said is not None and is_public and not unmarked.is_taken_at_once(game, said):
            return _ASKED if unmarked.ask_author(orders, post, said) else None
        notice = msg("You have edited a message, and this is the result.") if has_given else None
        result = orders.submit(post, sent_at, notice)
        if result.played:
            return PLAYED
        return GAVE if result.is_kept or result.questions else None

    def _is_in_time(self) -> bool:
        try:
            self._time_sent()
        except Refused:
            return False
        return True

    def _is_for_this_game(self, ask: Ask, earlier: Json | None) -> bool:
        """One bot may serve several games, and a forum may give them all one conversation."""
        place, game = self.post.place, self.game
        others = self._other_games() if place != THREAD else {}
        if not others or ask.game in (game.id, *others):
            return not others or ask.game == game.id
        is_ours, is_theirs = place == self.member.conversation, place in others.values()
        if is_ours != is_theirs:
            return is_ours
        if earlier:
            # This is an edit, and the member has said which game the message is for.
            return earlier != _ASKED
        games = which_game.in_play(self.orders, self.post)
        if len(games) == 1:
            return games[0].game is game
        if not all(is_chat(each.game, ask) for each in games):
            which_game.ask(self.orders, games, Submission(self.key, self.post.message.at, ask))
            return False
        if self._is_talk(ask):
            # One of the games answers it.
            return game.id < min(others)
        tag = f"{word(game, commands.ADD)} #{game.id}:"
        self.orders.tell(
            msg("You play several games here. For this one, begin with “{marker}”.", marker=tag)
        )
        return False

    def _is_talk(self, ask: Ask) -> bool:
        is_plain = ask == Ask(ask.lines)
        return is_plain and not unmarked.orders_said(self.orders, ask)

    def _other_games(self) -> dict[int, str | None]:
        query = (
            select(Member.game_id, Member.conversation)
            .join(Link, Link.game_id == Member.game_id)
            .join(GameRow, GameRow.id == Member.game_id)
            .join(Seat, Seat.id == Member.seat_id)
            .where(Member.user_id == self.member.user_id, Member.game_id != self.game.id)
            .where(self.link.has_same_bot)
            .where(Seat.account_id.is_not_distinct_from(Member.account_id))
            .where(GameRow.status.in_((OPEN, RUNNING, PAUSED)))
        )
        return {game: place for game, place in self.game.session.execute(query)}  # noqa: C416

    def _time_sent(self) -> datetime:
        """Return the time at which the post counts."""
        game, message, record = self.game, self.post.message, self.record
        sent_at = message.edited_at or message.at
        if record and sent_at < record.read_at:
            # The forum did not say when it was edited.
            sent_at = self.post.read_at
        sent_at, deadline = min(sent_at, game.now), game.row.deadline
        # The forum's clock may be ahead of this server's.
        posted_at = min(message.at, game.now)
        is_old = message.at < self.link.opened_at.replace(microsecond=0)
        is_old |= bool(record and record.undo and record.window != game.row.window)
        if game.has_started and (is_old or (deadline and posted_at >= deadline)) and not record:
            raise Conflict(msg("Too late: that phase is over."))
        if game.has_started and (is_old or (deadline and sent_at >= deadline)):
            if record:
                raise Conflict(msg("An edit after the deadline has no effect."))
            raise Conflict(msg("Your post was edited after the deadline, so it cannot count."))
        require_in_time(game, sent_at=sent_at)
        return sent_at
