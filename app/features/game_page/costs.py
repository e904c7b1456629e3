"""What orders cost, which of them cannot fire, and what ending the phase would waste."""

from collections.abc import Sequence
from typing import Any

from app.engine import Action, Funds, Json, Mode, Speaker
from app.i18n import Message, msg
from app.orders import check, entries_of
from app.server.play import LoadedGame, Seat
from app.server.play.player_orders import orders_in


def purse_of(
    game: LoadedGame, view: Any, orders: Sequence[Action], mode: Mode, speaker: Speaker
) -> list[Json]:
    purse = game.rules.presenter.purse(view, orders, mode)
    return [{"title": speaker.say(each.title), "left": each.left} for each in purse]


def price_of(
    game: LoadedGame, view: Any, orders: Sequence[Action], index: int, mode: Mode, speaker: Speaker
) -> str | None:
    """How `orders[index]` changes the purse, with the running balance, and any other price."""
    presenter = game.rules.presenter
    # The balance runs in the order of play: "the rest" is what later lines leave, too.
    turns = sorted(range(len(orders)), key=lambda at: game.rules.rank(type(orders[at])))
    earlier = set(turns[: turns.index(index)])
    before, after = (
        presenter.purse(view, [each for at, each in enumerate(orders) if at in paid], mode)
        for paid in (earlier, {*earlier, index})
    )
    pairs = zip(before, after, strict=False)
    parts = [_change(new, new.left - old.left) for old, new in pairs if new.left != old.left]
    other = presenter.price(view, orders, index)
    return " ".join(speaker.say(part) for part in [*parts, other] if part) or None


def _change(funds: Funds, by: int) -> Message:
    values = {"funds": funds.title, "change": _printed(by, plus="+"), "left": _printed(funds.left)}
    if by > 0:
        return msg("{funds}: {change}, making {left}.", **values)
    return msg("{funds}: {change}, leaving {left}.", **values)


def _printed(number: int, plus: str = "") -> str:
    return ("\N{MINUS SIGN}" if number < 0 else plus) + str(abs(number))


def obstacles_of(
    game: LoadedGame, seat: Seat, view: Any, orders: Sequence[Action], mode: Mode, speaker: Speaker
) -> list[str | None]:
    """For each order, why it would do nothing as things stand."""
    sealed = orders if mode is Mode.SEALED else orders_in(game, seat, Mode.SEALED)
    refused: dict[int, Message | None] = {}
    if mode is Mode.STANDING:
        # They were legal when they were saved, but the game has gone on.
        checked = check(game.rules, game.match.state, seat.number, mode, entries_of(orders))
        refused = {id(entry.action): entry.reason for entry in checked.refused}
    reasons = (
        refused.get(id(order)) or game.rules.presenter.obstacle(view, order, mode, sealed)
        for order in orders
    )
    return [
        speaker.say(msg("This cannot fire now. {reason}", reason=reason)) if reason else None
        for reason in reasons
    ]


def waste_of(game: LoadedGame, seat: Seat, view: Any, speaker: Speaker) -> list[str]:
    """What the seat should be asked about before it ends its part in the phase."""
    if game.window is None or seat.out or not seat.awaited:
        return []
    sealed = orders_in(game, seat, Mode.SEALED)
    found = list(game.rules.presenter.waste(view, sealed))
    if game.window.live:
        # Where the rules refuse the order that ends a step, being ready takes their defaults.
        endings = (kind for kind in game.rules.actions if kind.ends)
        state = game.match.state
        offers = (game.rules.offer(state, seat.number, kind, Mode.LIVE, ()) for kind in endings)
        found += [offer for offer in offers if isinstance(offer, Message)]
    return [speaker.say(each) for each in found]
