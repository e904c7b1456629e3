"""Examples of the orders that a seat could type now."""

from collections.abc import Sequence
from threading import Lock

from cachetools import LRUCache, cached

from app.engine import Action, Mode, Offer, Speaker
from app.orders import phrase, sentence
from app.orders.hints import examples_now
from app.server.play import LoadedGame, Seat
from app.server.play.player_orders import orders_in


def example_orders(
    game: LoadedGame, seat: Seat, mode: Mode, offers: Sequence[Offer] | None = None
) -> list[Action]:
    if game.window is None or seat.out:
        return []
    orders = orders_in(game, seat, mode)
    return examples_now(game.rules, game.match.state, seat.number, mode, orders, offers)


def _wording_key(game: LoadedGame, order: Action, speaker: Speaker) -> tuple[int, str, str, str]:
    return game.id, speaker.language, repr(order), phrase(order, speaker)


@cached(LRUCache(4096), key=_wording_key, lock=Lock())
def worded(game: LoadedGame, order: Action, speaker: Speaker) -> str:
    """Slow, because a sentence is checked by reading it back."""
    return sentence(order, speaker, game.rules)
