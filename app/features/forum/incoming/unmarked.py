"""Asks the author of a thread post that reads as orders, but has no marker, whether it is."""

from collections.abc import Sequence

from app.engine import Json, Mode, Offer, Refused
from app.features.forum import commands
from app.features.forum.commands import Ask
from app.features.forum.incoming.member_orders import (
    NOTHING_CHANGED,
    QUESTION_GONE,
    MemberOrders,
    other_phase,
)
from app.features.forum.incoming.orders import Submission, is_meant
from app.features.forum.outgoing.answers import entry_lines, order_blocks
from app.features.forum.outgoing.blocks import heading_of, speaker_for, word
from app.features.forum.questions import Answer, close_question, open_question, pose_question
from app.features.posts.document import Items, Post
from app.i18n import msg
from app.orders import Entry, Said, Status, sentence
from app.orders.entries import has_route
from app.problems import Conflict
from app.server.play import LoadedGame

KIND = "unmarked"
_MOST_POSTS = 20


def orders_said(orders: MemberOrders, ask: Ask) -> list[Said]:
    """Return the sentences that were meant as orders, good or not."""
    try:
        return [
            each for each in orders.read(ask) if is_meant(each) and not _is_a_name(orders, each)
        ]
    except Refused as error:
        # It is too long to read.
        is_orders = commands.has_orders(ask.lines, orders.game.rules.actions)
        return [Said(1, ask.lines[0], Status.REFUSED, reason=error.reason)] * is_orders


def _is_a_name(orders: MemberOrders, said: Said) -> bool:
    """ "Go Brazil!" picks a territory only while territories are picked."""
    game = orders.game
    if said.action is None or commands.has_orders([said.text], game.rules.actions):
        return False
    if game.window is None:
        return True
    state, seat, kind = game.match.state, orders.seat.number, type(said.action)
    is_closed = not any(isinstance(game.rules.offer(state, seat, kind, m, ()), Offer) for m in Mode)
    return is_closed and not has_route(said.action)


def is_taken_at_once(game: LoadedGame, said: Sequence[Said]) -> bool:
    return game.options.marker == "optional" and (not said or _has_order(said))


def _has_order(said: Sequence[Said]) -> bool:
    return any(each.status is not Status.REFUSED for each in said)


def ask_author(orders: MemberOrders, post: Submission, said: Sequence[Said]) -> bool:
    """Posts that await an answer share one question. Return False if there is nothing to ask."""
    game, speaker = orders.game, speaker_for(orders.game, orders.seat)
    if orders.seat.out:
        return False
    for_now, wrong_phase = other_phase(game, post.ask)
    if wrong_phase and not for_now.lines:
        raise Conflict(wrong_phase)
    if said and not _has_order(said):
        notice = msg("If your post in the thread was an order, I could not read it:")
        refused = entry_lines(game, [Entry(e.line, e.text, reason=e.reason) for e in said], speaker)
        blocks = [*orders.paragraphs(notice), Items(refused[:5]), *order_blocks(game, orders.seat)]
        orders.send(Post(heading_of(game), blocks))
        return False
    lines = [
        sentence(each.action, speaker, game.rules)
        if each.action and each.status is Status.ORDER
        else f"“{each.text[:120]}”"
        for each in said
    ]
    if post.ask.ready is not None:
        lines.append(word(game, commands.READY if post.ask.ready else commands.NOT_READY))
    waiting = _waiting(orders)
    if len(waiting) >= _MOST_POSTS:
        raise Conflict(msg("Too many of your posts await an answer. Answer my question first."))
    _ask(orders, [*waiting, {"post": post.to_data(), "lines": lines}])
    return True


def forget(orders: MemberOrders, key: str, *, is_quiet: bool = False) -> bool:
    """Take an edited or deleted post out of the question. Return whether it was in it."""
    waiting = _waiting(orders)
    others = [each for each in waiting if each["post"]["key"] != key]
    if len(others) == len(waiting):
        return False
    close_question(orders.member, orders.game.now)
    if others:
        _ask(orders, others, is_quiet=is_quiet)
    elif not is_quiet:
        orders.tell(QUESTION_GONE)
    return True


def take_answer(answer: Answer) -> None:
    game, orders = answer.game, MemberOrders(answer.game, answer.link, answer.seat, answer.member)
    if not answer.is_yes:
        orders.tell(NOTHING_CHANGED)
        return
    number = game.row.window
    posts = [Submission.of(game.rules, each["post"]) for each in answer.data["posts"]]
    for post in sorted(posts, key=lambda each: (each.at, len(each.key), each.key)):
        if game.row.window != number:
            raise Conflict(msg("Too late: that phase is over."))
        orders.submit(post, min(answer.at, game.now))


def _waiting(orders: MemberOrders) -> list[Json]:
    question = open_question(orders.game, orders.member)
    return question.data["posts"] if question and question.kind == KIND else []


def _ask(orders: MemberOrders, posts: list[Json], *, is_quiet: bool = False) -> None:
    game = orders.game
    text = msg("What you wrote in the thread is not saved yet. Shall I take it as your orders?")
    details = [Items([line for each in posts for line in each["lines"]])]
    question = pose_question(
        game, orders.member, KIND, {"posts": posts}, text, details=details, for_this_phase=True
    )
    if not is_quiet:
        hint = msg(
            "A post that begins with “{add}:” needs no answer.", add=word(game, commands.ADD)
        )
        blocks = [*question, *orders.paragraphs(hint), *order_blocks(game, orders.seat)]
        orders.send(Post(heading_of(game), blocks))
