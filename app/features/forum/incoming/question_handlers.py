"""Gives a member's "yes", "no" or choice to the handler of their open question."""

from collections.abc import Callable
from datetime import datetime

from sqlalchemy import select

from app.engine import Refused
from app.features.forum import account_question
from app.features.forum.incoming import member_orders, readings, unmarked
from app.features.forum.models import Link, Member
from app.features.forum.outgoing.answers import private_note
from app.features.forum.questions import Answer, Question, close_question, question_again
from app.features.forum.queue import queue_post
from app.features.forum.requests.actions import CONFIRM, answer_confirmation
from app.i18n import Message, msg
from app.server.play import GameRow, LoadedGame, Seat

HANDLERS: dict[str, Callable[[Answer], None]] = {
    CONFIRM: answer_confirmation,
    account_question.JOIN_ACCOUNT: account_question.answer_join,
    unmarked.KIND: unmarked.take_answer,
    readings.KIND: member_orders.take_choice,
}
"""By the question's kind. A handler answers the member, or raises `Refused` with the answer."""


def answer_question(
    game: LoadedGame, link: Link, seat: Seat, member: Member, given: bool | int, at: datetime
) -> bool:
    """Return False if the member has no question to which this could be the answer."""
    question = Question.of(member)
    if question is None or question.closed_at:
        return False
    if _is_for_another_game(game, link, member, question, at):
        return True
    try:
        _require_answerable(game, member, question, given, at)
        close_question(member, at)
        choice = None if isinstance(given, bool) else given - 1
        answer = Answer(game, link, seat, member, question.data, bool(given), choice, at)
        HANDLERS[question.kind](answer)
    except Refused as error:
        queue_post(game, link, private_note(game, seat, error.reason), member)
    return True


def _require_answerable(
    game: LoadedGame, member: Member, question: Question, given: bool | int, at: datetime
) -> None:
    text = Message(**question.text)
    if question.has_expired(game.row.window, at):
        close_question(member, at)
        raise Refused(msg("Too late: this question has ended. “{question}”", question=text))
    # An answer that was written before the question was meant for an earlier one.
    if not question.accepts(given) or at < question.asked_at.replace(microsecond=0):
        raise Refused(question_again(game, question))


def _is_for_another_game(
    game: LoadedGame, link: Link, member: Member, question: Question, at: datetime
) -> bool:
    """Where games share a conversation, only the question that was asked last is answered."""
    query = (
        select(Member, GameRow.window)
        .join(Link, Link.game_id == Member.game_id)
        .join(GameRow, GameRow.id == Member.game_id)
        .where(Member.user_id == member.user_id, Member.game_id != game.id)
        .where(Member.conversation == member.conversation)
        .where(link.has_same_bot)
    )
    for other, window in game.session.execute(query):
        theirs = Question.of(other)
        if theirs and not theirs.has_expired(window, at) and (theirs.closed_at or at) >= at:
            is_later = (theirs.asked_at, other.game_id) > (question.asked_at, game.id)
            if is_later or question.has_expired(game.row.window, at):
                return True
    return False
