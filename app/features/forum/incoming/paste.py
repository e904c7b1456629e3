"""For a forum without a bot: applies the pasted posts that the moderator confirms."""

from datetime import timedelta

from app.engine import Refused
from app.engine.characters import storable
from app.features.forum.adapters import DIALECTS
from app.features.forum.adapters.base import User
from app.features.forum.commands import Ask, parse_ask
from app.features.forum.incoming.final_read import is_overdue
from app.features.forum.incoming.history import key_of
from app.features.forum.incoming.member_orders import MemberOrders
from app.features.forum.incoming.orders import Submission
from app.features.forum.members import attach, linked_members, member_of, require_link
from app.features.forum.models import Link, ProcessedPost
from app.features.forum.outgoing.answers import private_note
from app.features.forum.schemas import Answer, Confirmation
from app.features.posts.document import Post
from app.i18n import msg
from app.problems import Conflict, TooLarge
from app.server.play import LoadedGame, Seat
from app.server.play.deadlines import require_in_play, reschedule
from app.typed_text import find_named, name_key

LONGEST_ORDERS = 60_000
"""Of all the posts that one paste orders with."""
_PLACE = "paste"
TOO_MUCH = msg("That is too much at once. Paste it in parts.")


def require_pasted(game: LoadedGame) -> Link:
    link = require_link(game)
    if not link.is_pasted:
        raise Conflict(msg("This forum is read without pasting."))
    return link


def seats_by_name(game: LoadedGame) -> dict[str, Seat]:
    """By the `name_key` of its forum name. A seat that has none goes by its player's name."""
    require_pasted(game)
    require_in_play(game)
    linked = {member.user_id or "": seat for seat, member in linked_members(game)}
    others = [seat for seat in game.seats if not (seat.bot or seat in linked.values())]
    return {name_key(seat.name): seat for seat in others if not game.options.anonymous} | linked


def confirm(game: LoadedGame, given: Confirmation) -> list[Answer]:
    """Apply the chosen posts. They count as made before the deadline."""
    link = require_pasted(game)
    require_in_play(game)
    if given.phase != game.row.window:
        raise Conflict(msg("Too late: that phase is over."))
    if given.serial != link.pastes:
        raise Conflict(msg("Posts have been confirmed since this preview. Paste them again."))
    if sum(len(post.text) for post in given.posts) > 2 * LONGEST_ORDERS:
        raise TooLarge(TOO_MUCH)
    link.pastes += 1
    _link_by_name(game, link, given)
    players = {seat.number: (seat, member) for seat, member in linked_members(game)}
    results = []
    for number, post in enumerate(given.posts):
        if post.seat not in players:
            raise Refused(msg("That seat has no forum name."))
        seat, member = players[post.seat]
        answer = _apply(MemberOrders(game, link, seat, member), str(number), storable(post.text))
        text = DIALECTS[link.kind].render(answer) if seat.account_id is None else ""
        results.append(Answer(seat=seat.number, to=member.name, text=text))
        record = ProcessedPost(game_id=game.id, place=_PLACE, post_id=post.key, digest="")
        record.user_id, record.window = member.user_id or "", given.phase
        record.at = record.read_at = game.now
        game.session.merge(record)
    if given.last and is_overdue(game):
        link.closing_at, link.may_close = game.now, True
        reschedule(game)
    return results


def _link_by_name(game: LoadedGame, link: Link, given: Confirmation) -> None:
    seats = seats_by_name(game)
    for post in given.posts:
        name = find_named(post.author, seats) if post.author else None
        if name and seats[name].number == post.seat and member_of(game, seats[name]) is None:
            attach(game, link, seats[name], User(name, seats[name].name))


def _apply(orders: MemberOrders, key: str, text: str) -> Post:
    """Refusals also go to the seat's private log, which the moderator cannot read."""
    game, seat = orders.game, orders.seat
    deadline = game.row.deadline
    sent_at = min(game.now, deadline - timedelta(seconds=1)) if deadline else game.now
    game.log("forum", msg("The moderator has entered the orders that you posted."), to=seat.number)
    try:
        ask = parse_ask(text, game.rules.actions, private=True) or Ask()
        # Confirming a post again is sending it again, so each time has a key of its own.
        post = Submission(key_of(f"{_PLACE}{orders.link.pastes}", key), game.now, ask)
        result, answer = orders.apply(post, sent_at)
    except Refused as error:
        game.log("forum", error.reason, to=seat.number)
        return private_note(game, seat, error.reason)
    for entry in result.refused:
        notice = msg("“{text}” was refused: {reason}", text=entry.text[:120], reason=entry.reason)
        game.log("forum", notice, to=seat.number)
    return answer
