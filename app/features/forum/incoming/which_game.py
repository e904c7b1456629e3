"""Asks which game a message's orders are for, where one conversation serves several.

Each game reads every message. So each holds the orders under the same question, only the first
sends it, and each then sees for itself whether the answer names it.
"""

from collections.abc import Sequence
from dataclasses import replace

from app.engine import Json, Refused
from app.features.forum.adapters.base import ForumMessage
from app.features.forum.incoming import unmarked
from app.features.forum.incoming.member_orders import GAVE, NOTHING_CHANGED, MemberOrders
from app.features.forum.incoming.orders import Submission
from app.features.forum.incoming.post import Incoming
from app.features.forum.questions import (
    Question,
    choice_named,
    close_question,
    open_question,
    parse_answer,
    pose_question,
)
from app.features.forum.requests.games import Sender, in_each_game, titles_of
from app.features.posts.document import Post
from app.i18n import msg

KIND = "orders for which game"
_MOST_POSTS = 20


def in_play(orders: MemberOrders, post: Incoming) -> list[Sender]:
    """The member's games that can take orders, by id."""
    own = Sender(orders.game, orders.link, post.message.author, post.place)
    seats = ((each, each.player) for each in in_each_game(own, post.message))
    return [each for each, player in seats if player and each.game.window and not player[0].out]


def ask(orders: MemberOrders, games: Sequence[Sender], post: Submission) -> None:
    game, ids, titles = orders.game, [each.game.id for each in games], titles_of(games)
    if game.id not in ids:
        return
    if len(held := _held(orders)) >= _MOST_POSTS:
        orders.tell(msg("Too many of your posts await an answer. Answer my question first."))
        return
    replaces_another = not held and open_question(game, orders.member) is not None
    data = {"games": ids, "titles": titles, "posts": [*held, post.to_data()]}
    text = msg("That is not saved yet. Which game is it for?")
    blocks = pose_question(
        game, orders.member, KIND, data, text, choices=titles, for_this_phase=True
    )
    if game.id == ids[0] or replaces_another:
        orders.send(Post("", blocks), may_repeat=True)


def holds(orders: MemberOrders, key: str) -> bool:
    return any(each["key"] == key for each in _held(orders))


def forget(orders: MemberOrders, key: str) -> bool:
    """Take an edited or deleted message out of the question. Return whether it was in it."""
    question = open_question(orders.game, orders.member)
    if question is None or not holds(orders, key):
        return False
    others = [each for each in _held(orders) if each["key"] != key]
    orders.member.question = replace(question, data={**question.data, "posts": others}).to_data()
    if not others:
        close_question(orders.member, orders.game.now)
    return True


def take_answer(orders: MemberOrders, message: ForumMessage) -> bool:
    """Return whether the message answers this question."""
    game, question = orders.game, Question.of(orders.member)
    if question is None or question.kind != KIND or question.closed_at:
        return False
    ids, given = question.data["games"], _given(message.text, question.data)
    if given is None:
        return False
    close_question(orders.member, message.at)
    posts = [Submission.of(game.rules, each) for each in question.data["posts"]]
    if not given:
        for post in posts:
            orders.mark(post.key, None)
        if game.id == ids[0]:
            orders.tell(NOTHING_CHANGED)
    elif ids[given - 1] == game.id:
        for post in sorted(posts, key=lambda each: each.at):
            _submit(orders, question, post, message)
    return True


def _given(text: str, data: Json) -> int | None:
    """Return the choice from 1, or 0 for none of the games."""
    if "#" in text:
        return choice_named(text, [str(id) for id in data["games"]])
    given = parse_answer(text)
    if given is None:
        return choice_named(text, data["titles"])
    return None if given is True or given > len(data["games"]) else int(given)


def _submit(
    orders: MemberOrders, question: Question, post: Submission, answer: ForumMessage
) -> None:
    try:
        if question.window != orders.game.row.window:
            raise Refused(msg("Too late: that phase is over."))
        orders.mark(post.key, GAVE)
        if post.ask.is_unmarked and unmarked.is_doubtful_pass(
            orders, unmarked.orders_said(orders, post.ask)
        ):
            unmarked.ask_about_pass(orders, post)
        else:
            orders.submit(post, min(answer.at, orders.game.now))
    except Refused as error:
        orders.tell(error.reason)


def _held(orders: MemberOrders) -> list[Json]:
    question = open_question(orders.game, orders.member)
    return question.data["posts"] if question and question.kind == KIND else []
