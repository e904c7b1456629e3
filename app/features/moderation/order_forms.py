"""The forms in which a moderator enters orders. Each starts from what its player has saved."""

from dataclasses import dataclass

from app.engine import Mode, Viewer
from app.orders import describe_offers, write
from app.server.play import LoadedGame, Seat
from app.server.play.player_orders import standing_of


@dataclass(frozen=True, slots=True)
class OrderForm:
    mode: Mode
    text: str


def order_forms(game: LoadedGame, language: str) -> dict[int, list[OrderForm]]:
    """These hold secrets. List them by seat, for the seats that can give orders."""
    return {seat.number: _forms(game, seat, language) for seat in game.seats if not seat.out}


def _forms(game: LoadedGame, seat: Seat, language: str) -> list[OrderForm]:
    if game.window is None:
        return []
    speaker, forms = game.speaker(language, Viewer(seat.number)), []
    saved = {
        Mode.LIVE: [],
        Mode.SEALED: game.orders_of(seat),
        Mode.STANDING: standing_of(game, seat),
    }
    for mode, orders in saved.items():
        if orders or describe_offers(game.rules, game.match.state, seat.number, mode, [], speaker):
            forms.append(OrderForm(mode, write(orders, speaker.lexicon, language)))
    return forms
