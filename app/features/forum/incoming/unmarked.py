"""Asks before taking a text without a marker: a thread post, or a pass that would cost orders."""

from collections.abc import Sequence
from dataclasses import replace

from app.engine import Json, Mode, Offer, Refused
from app.features.forum import commands
from app.features.forum.commands import Ask, Section
from app.features.forum.incoming.member_orders import (
    NOTHING_CHANGED,
    QUESTION_GONE,
    MemberOrders,
    other_phase,
)
from app.features.forum.incoming.orders import Submission, is_meant
from app.features.forum.outgoing import hints
from app.features.forum.outgoing.answers import entry_lines, order_blocks
from app.features.forum.outgoing.blocks import heading_of, speaker_for, word
from app.features.forum.questions import Answer, close_question, open_question, pose_question
from app.features.posts.document import Items, Post
from app.i18n import fold, msg
from app.orders import Entry, Said, Status, sentence
from app.orders.entries import has_route
from app.orders.prose.scope import REASONS
from app.orders.prose.wording import fixed_sentences
from app.problems import Conflict
from app.server.play import LoadedGame

KIND = "unmarked"
_MOST_POSTS = 20
_NOT_MEANT = [REASONS[each] for each in ("ask", "if", "report", "not")]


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
    waiting = [each for each in _waiting(orders) if not each.get("passes")]
    if len(waiting) >= _MOST_POSTS:
        raise Conflict(msg("Too many of your posts await an answer. Answer my question first."))
    _ask(orders, [*waiting, {"post": post.to_data(), "lines": lines}])
    return True


def ask_about_tails(orders: MemberOrders, post: Submission) -> bool:
    """ "The time has come: I attack Peru" reads as talk, so ask about what follows the colon."""
    try:
        remarks = [each.text for each in orders.read(post.ask) if each.reason not in _NOT_MEANT]
    except Refused:
        return False
    tails = [tail for text in remarks if (tail := text.partition(": ")[2].strip())]
    if not tails:
        return False
    heading = next(iter(post.ask.headings), "")
    ask = post.ask.with_sections([Section(heading=heading, lines=tails)])
    said = orders_said(orders, ask)
    return _has_order(said) and ask_author(orders, replace(post, ask=ask), said)


def is_doubtful_pass(orders: MemberOrders, said: Sequence[Said]) -> bool:
    """ "You can skip ahead" reads as a pass, but may mean that the saved orders are all."""
    game, plain = orders.game, {fold(each) for each in fixed_sentences("pass").values()}
    if not said or game.window is None or game.window.live or not game.orders_of(orders.seat):
        return False
    return all(each.status is Status.PASS and fold(each.text) not in plain for each in said)


def ask_about_pass(orders: MemberOrders, post: Submission) -> None:
    _ask(orders, [{"post": post.to_data(), "lines": [], "passes": True}])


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
    if posts[0].get("passes"):
        text, details = msg("Do you want to pass, and withdraw all your orders?"), []
        ready = hints.ready(game)
        hint = msg("If you only mean that you have finished, write “{ready}”.", ready=ready)
    else:
        text = msg("What you wrote in the thread is not saved yet. Shall I take it as your orders?")
        details = [Items([line for each in posts for line in each["lines"]])]
        add = word(game, commands.ADD)
        hint = msg("A post that begins with “{add}:” needs no answer.", add=add)
    question = pose_question(
        game, orders.member, KIND, {"posts": posts}, text, details=details, for_this_phase=True
    )
    if not is_quiet:
        blocks = [*question, *orders.paragraphs(hint), *order_blocks(game, orders.seat)]
        orders.send(Post(heading_of(game), blocks))
