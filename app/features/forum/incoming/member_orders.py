"""Applies a member's message to their orders, and answers it privately."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from app.engine import Json, Mode, Refused, Viewer
from app.features.attendance.absences import count_kept_live_turn, note_orders
from app.features.forum import commands
from app.features.forum.commands import Ask, parse_lines
from app.features.forum.headings import is_open_phase
from app.features.forum.incoming import readings
from app.features.forum.incoming.history import History
from app.features.forum.incoming.orders import Submission, apply_orders
from app.features.forum.models import Contact, Link, Member, ProcessedPost
from app.features.forum.order_result import OrderResult
from app.features.forum.outgoing import hints
from app.features.forum.outgoing.answers import order_blocks, private_note, result_blocks
from app.features.forum.outgoing.blocks import heading_of, speaker_for, word
from app.features.forum.questions import Answer, open_question, parse_answer, question_again
from app.features.forum.queue import queue_post, queue_update
from app.features.posts.document import Block, Paragraph, Post
from app.i18n import Message, msg
from app.orders import Entry, Said, write
from app.problems import Conflict
from app.server.play import LoadedGame, Seat
from app.server.play.history import last_event
from app.server.play.player_orders import read_typed, require_in_time

NOTHING_CHANGED = msg("Nothing has changed.")
POST_GONE = msg("Your post is gone, and its orders with it.")
QUESTION_GONE = msg("Your post is gone, and my question about it too.")
_NOT_NOW = msg("This order cannot be given in this phase.")
GAVE, PLAYED = {"gave": True}, {"played": True}


def other_phase(game: LoadedGame, ask: Ask) -> tuple[Ask, Message | None]:
    """Return the part of a post that is not headed with another phase, and why the rest is not."""
    wrong = [
        each
        for each in ask.sections
        if each.heading
        and not is_open_phase(game, each.heading, for_standing=each.marker == commands.STANDING)
    ]
    if not wrong:
        return ask, None
    notice = msg(
        "Orders headed “{heading}” are not saved, because the open phase is {phase}.",
        heading=wrong[0].heading,
        phase=game.phase_title(game.row.phase, game.row.turn),
    )
    kept = [each for each in ask.sections if each not in wrong]
    return replace(ask.with_sections(kept), ready=None), notice


@dataclass(frozen=True, slots=True)
class MemberOrders:
    game: LoadedGame
    link: Link
    seat: Seat
    member: Member

    def has_given(self, key: str, at: datetime) -> bool:
        if self.game.window is None:
            return False
        _, own, _ = History(self.game, self.seat, self.member).around(key, at)
        return bool(own)

    def read(self, ask: Ask) -> list[Said]:
        """Read the lines as if they were added now. Nothing is changed."""
        game, seat = self.game, self.seat
        mode = Mode.LIVE if game.window and game.window.live else Mode.SEALED
        saved = game.orders_of(seat) if game.window and mode is Mode.SEALED else []
        return parse_lines(
            ask.lines, lambda text: read_typed(game, seat, mode, text, adds=True, after=saved)
        ).said

    def submit(
        self, post: Submission, sent_at: datetime, notice: Message | None = None
    ) -> OrderResult:
        """Apply a message and send its answer. Raise `Refused` if the whole of it is rejected."""
        game, member, viewer = self.game, self.member, Viewer(self.seat.number)
        number, heard = game.row.window, last_event(game, viewer)
        readings.forget(game, member, post.key)
        result, answer = self.apply(post, sent_at, notice)
        self.send(answer, may_repeat=bool(result.played))
        if result.played:
            # A post that was played after a question must not be played again when it is edited.
            self.mark(post.key, PLAYED)
            member.heard = last_event(game, viewer) if member.heard == heard else member.heard
            member.prompted = game.row.window
            queue_update(game, self.link, member)
            if game.row.window != number:
                self.link.opened_at = sent_at
        return result

    def mark(self, key: str, undo: Json | None) -> None:
        """Record what became of an earlier message."""
        place, _, post_id = key.rpartition("/")
        if record := self.game.session.get(ProcessedPost, (self.game.id, place, post_id)):
            record.undo = undo

    def apply(
        self, post: Submission, sent_at: datetime, notice: Message | None = None
    ) -> tuple[OrderResult, Post]:
        game, seat, member = self.game, self.seat, self.member
        ask, wrong_phase = other_phase(game, post.ask)
        if wrong_phase and not (ask.lines or ask.standing or ask.clears or ask.clears_standing):
            self._note_attempt(sent_at)
            raise Conflict(wrong_phase)
        heard = last_event(game, Viewer(seat.number))
        result = apply_orders(game, seat, member, replace(post, ask=ask), sent_at)
        if (result.refused or result.questions) and not result.played:
            self._note_attempt(sent_at)
        readings.close_if_settled(game, seat, member)
        # A pasted forum's answers take too long to come back for a question.
        question = [] if self.link.is_pasted else readings.pose(game, seat, member, post, result)
        if notice is POST_GONE and not result.lost:
            notice = msg("You have deleted a message, and this is the result.")
        blocks = [
            *self.paragraphs(notice, wrong_phase, self._new_rule()),
            *result_blocks(game, seat, result, heard),
            *question,
            *order_blocks(game, seat),
        ]
        return result, Post(heading_of(game), blocks)

    def _note_attempt(self, sent_at: datetime) -> None:
        """Whoever sends orders in time has not missed the turn, even if none of them is saved."""
        with suppress(Refused):
            require_in_time(self.game, sent_at=sent_at)
            if not self.seat.out:
                count_kept_live_turn(self.game, self.seat)
                note_orders(self.game, self.seat)

    def answer_talk(self, ask: Ask) -> None:
        """Say why a sentence gave no order only if it spoke of one."""
        game, seat, result = self.game, self.seat, OrderResult()
        # The Spanish "sí" would be read as the "if" of an unfinished order.
        if parse_answer(" ".join(ask.lines)) is None:
            with suppress(Refused):
                result.remarks = [
                    Entry(each.line, each.text, reason=each.reason or _NOT_NOW)
                    for each in self.read(ask)
                    if each.speaks_of_orders or each.action
                ]
        blocks = [
            *self.paragraphs(msg("I found no order in that, so nothing has changed.")),
            *result_blocks(game, seat, result, 0),
        ]
        contact = game.session.get(Contact, (game.id, self.member.user_id))
        question = open_question(game, self.member) or (contact and open_question(game, contact))
        if question:
            blocks += self.paragraphs(question_again(game, question))
        else:
            blocks += self.paragraphs(hints.what_next(game, seat))
        self.send(Post(heading_of(game), [*blocks, *order_blocks(game, seat)]))

    def tell(self, notice: Message) -> None:
        self.send(private_note(self.game, self.seat, notice))

    def send(self, post: Post, *, may_repeat: bool = False) -> None:
        blocks = [*self.paragraphs(self._new_rule()), *post.blocks]
        queue_post(
            self.game, self.link, Post(post.title, blocks), self.member, may_repeat=may_repeat
        )

    def paragraphs(self, *notices: Message | None) -> list[Block]:
        say = speaker_for(self.game, self.seat).say
        return [Paragraph([say(each)]) for each in notices if each]

    def _new_rule(self) -> Message | None:
        if self.member.knows_messages_add:
            return None
        self.member.knows_messages_add = True
        return msg(
            "A rule has changed: a private message now adds to your orders."
            " To replace them all, begin with “{marker}:”.",
            marker=word(self.game, commands.ORDERS),
        )


def take_choice(answer: Answer) -> None:
    """Apply the message again, with the reading that the member has chosen."""
    game, orders = answer.game, MemberOrders(answer.game, answer.link, answer.seat, answer.member)
    if not answer.is_yes:
        orders.tell(NOTHING_CHANGED)
        return
    post, chosen = readings.with_choice(game, answer.data, answer.choice or 0)
    if game.window and game.window.live:
        # The lines before it have been played, and those after it were refused.
        text = write(chosen, game.lexicon(Viewer(answer.seat.number)))
        post = Submission(post.key, answer.at, Ask(text.split("\n")))
    orders.submit(post, min(answer.at, game.now))
