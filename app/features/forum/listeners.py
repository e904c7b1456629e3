"""Queues posts and updates members when the game changes."""

from contextlib import suppress

from sqlalchemy import delete
from sqlalchemy.orm import Session

from app.engine import PUBLIC, Speaker, Viewer
from app.features.forum import queue
from app.features.forum.incoming.final_read import stop_waiting
from app.features.forum.members import detach, link_of, linked_members
from app.features.forum.models import Member
from app.features.forum.outgoing.blocks import deadline_blocks, speaker_for
from app.features.forum.outgoing.notices import forward_notice
from app.features.forum.outgoing.open_orders import check_open_orders
from app.features.forum.questions import Question, open_question, question_again
from app.features.notifications.service import SeatNotice
from app.features.posts.document import Paragraph
from app.features.posts.phases import AMENDING
from app.features.posts.reports import map_picture
from app.i18n import Message, msg
from app.referee.match import Step
from app.server.auth.models import Account
from app.server.play import BrokenGame, LoadedGame, Seat
from app.server.play.models import LogEntry

_POSTED = ("vote_passed", "fault")
"""A fault is posted too, since a game that cannot be loaded can send no private message."""
_IN_THE_REPORT = ("start", "resolve", "end")


def unlink_member(game: LoadedGame, seat: Seat) -> None:
    if game.row.on_forum:
        detach(game, seat)


def delete_members(session: Session, account: Account) -> None:
    session.execute(delete(Member).filter_by(account_id=account.id))


def queue_phase_report(game: LoadedGame) -> None:
    if link := link_of(game):
        stop_waiting(link)
        link.opened_at = game.now
        if link.active_since and not link.is_pasted:
            link.read_due = link.read_due or game.now
            queue.queue_report_if_due(game, link)


def queue_private_updates(game: LoadedGame, step: Step) -> None:
    seats = {seat for event in step.events for seat in event.to or ()} if game.row.on_forum else ()
    if (step.turned or seats) and (link := link_of(game)):
        for seat, member in linked_members(game):
            if step.turned or seat.number in seats:
                queue.queue_update(game, link, member)


def tell_of_lapsed_questions(game: LoadedGame) -> None:
    """The member may believe that what they were asked about was saved."""
    for seat, member in linked_members(game) if game.row.on_forum else ():
        question = Question.of(member)
        if question and not question.closed_at and question.window == game.row.window - 1:
            text = msg(
                "The phase ended before you answered, so nothing came of this: “{question}”",
                question=Message(**question.text),
            )
            forward_notice(game, [seat], SeatNotice(text, "seat", "question", False))


def remind_of_questions(game: LoadedGame, seats: list[Seat], notice: SeatNotice) -> None:
    """With the reminder, since an unanswered question may be why no orders are saved."""
    for seat, member in (
        linked_members(game) if notice.kind == "deadline" and game.row.on_forum else ()
    ):
        if seat in seats and (question := open_question(game, member)):
            text = question_again(game, question)
            forward_notice(game, [seat], SeatNotice(text, "deadline", "question", False))


def record_saved_orders(game: LoadedGame, seat: Seat) -> None:
    link = link_of(game)
    if link is None:
        return
    check_open_orders(game, link)
    state, discloses = game.match.state, game.rules.discloses
    hidden = [o for o in game.orders_of(seat) if not discloses(state, seat.number, o, PUBLIC)]
    for other, member in linked_members(game):
        if other is seat:
            member.ordered_at = game.now if seat.orders else member.ordered_at
        elif any(discloses(state, seat.number, order, Viewer(other.number)) for order in hidden):
            queue.queue_update(game, link, member)


def forward_log_entry(game: LoadedGame, entry: LogEntry) -> None:
    """Post a moderator's or a vote's change. Players hear of other entries privately."""
    link = link_of(game)
    if link is None or link.is_pasted or entry.to is not None or entry.action in _IN_THE_REPORT:
        return
    notice = Message(**entry.message)
    if entry.by or entry.action in _POSTED:
        # A broken game may fail to give its names, or even its language.
        speaker = Speaker()
        with suppress(BrokenGame):
            speaker = Speaker(game.options.language)
            speaker = speaker_for(game)
        text = Paragraph([speaker.say(notice), f" “{entry.reason}”" if entry.reason else ""])
        enqueue = queue.queue_urgent if entry.action == "fault" else queue.queue_reply
        # A rollback is logged before it is played. Its report gives the new deadline.
        blocks = [text, *(() if entry.action == "rollback" else deadline_blocks(game))]
        if entry.action in AMENDING:
            blocks.append(map_picture(game, game.row.window, speaker))
        enqueue(game, link, blocks)
