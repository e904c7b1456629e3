"""Shows the thread the orders that the rules disclose, and tells those at whom they are aimed."""

from collections import Counter
from collections.abc import Iterator

from app.engine import PUBLIC, Action, Json
from app.features.forum.models import Link
from app.features.forum.outgoing.blocks import deadline_blocks, speaker_for
from app.features.forum.queue import queue_reply, queue_task
from app.features.notifications import notify_seats
from app.features.posts.document import Block, Bold, Items, Paragraph
from app.i18n import LANGUAGES, Message, msg
from app.orders import action_from, sentence
from app.server.play import LoadedGame, Seat
from app.server.play.player_orders import disclosed

TASK = "open orders"


def check_open_orders(game: LoadedGame, link: Link) -> None:
    """The comparison is made again later, so that several saves of one message count as one."""
    if game.has_started and game.window and _open_now(game) != _announced(game, link):
        queue_task(game, link, TASK)


def announce_open_orders(game: LoadedGame, link: Link) -> None:
    before, now = _announced(game, link), _open_now(game) if game.window else {}
    link.announced = {"window": game.row.window, "orders": now}
    blocks: list[Block] = []
    for seat in game.seats:
        old, new = (
            Counter(action_from(game.rules, data) for data in each.get(str(seat.number), ()))
            for each in (before, now)
        )
        given, withdrawn = [*(new - old).elements()], [*(old - new).elements()]
        blocks += _listed(game, msg("{who:player} orders:", who=seat.number), given)
        blocks += _listed(game, msg("{who:player} withdraws:", who=seat.number), withdrawn)
        _tell_targets(game, seat, given, withdrawn)
    if blocks:
        queue_reply(game, link, blocks, closing=[*deadline_blocks(game)])


def _open_now(game: LoadedGame) -> dict[str, list[Json]]:
    orders: dict[str, list[Json]] = {}
    for seat, order in disclosed(game, PUBLIC):
        orders.setdefault(str(seat), []).append(order.to_data())
    return orders


def _announced(game: LoadedGame, link: Link) -> dict[str, list[Json]]:
    last = link.announced
    return last["orders"] if last and last["window"] == game.row.window else {}


def _listed(game: LoadedGame, heading: Message, orders: list[Action]) -> Iterator[Block]:
    speaker = speaker_for(game)
    if orders:
        yield Paragraph([Bold(speaker.say(heading))])
        yield Items([f"“{sentence(order, speaker, game.rules)}”" for order in orders])


def _tell_targets(
    game: LoadedGame, seat: Seat, given: list[Action], withdrawn: list[Action]
) -> None:
    view = game.view(PUBLIC)
    for order in (*withdrawn, *given):
        target = game.rules.presenter.target_of(view, order)
        if target is None or target == seat.number:
            continue
        words = {code: sentence(order, game.speaker(code), game.rules) for code in LANGUAGES}
        text = Message("“{order:by_language}”", {"order": words})
        notice = msg(
            "{who:player} has given an order against you: {order}", who=seat.number, order=text
        )
        if order in withdrawn:
            notice = msg(
                "{who:player} has withdrawn an order against you: {order}",
                who=seat.number,
                order=text,
            )
        notify_seats(
            game, [game.seats[target]], notice, kind="attack", topic=f"open:{game.row.version}"
        )
