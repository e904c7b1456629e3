"""What the editions' cards share on the page: territory cards, and the battles to play for."""

from app.engine import Card, CardOrder, Fight
from app.engine.cards import Colour, Emblem
from app.i18n import Message, msg
from app.kit.risk.actions import Guard, Play
from app.kit.risk.card_offers import Timing
from app.kit.risk.state import State
from app.kit.risk.trading import WILD

_SYMBOLS: dict[str, tuple[Emblem, Colour]] = {
    "knight": ("horse", "red"),
    "siege": ("siege", "green"),
    "fortification": ("tower", "blue"),
    "elf": ("bow", "green"),
    "rider": ("horse", "red"),
    "eagle": ("wing", "blue"),
    "circle": ("circle", "red"),
    "square": ("square", "blue"),
    "triangle": ("triangle", "green"),
    WILD: ("star", "gold"),
}


def territory_face(card: str, symbol: str, label: Message) -> Card:
    emblem, colour = _SYMBOLS.get(symbol, ("banner", "grey"))
    return Card(msg("{card:territory-card}", card=card), emblem, colour, moment=label)


def card_orders(card: str, timing: Timing) -> list[CardOrder]:
    """A card for the defence is played only by Night, so guarding with it comes first."""
    play = CardOrder(Play, "card", card, msg("Play it"))
    guard = CardOrder(Guard, "card", card, msg("Guard"))
    if timing.last is None:
        return [guard, play]
    return [play, guard] if timing.guards else [play]


def fights(state: State, seat: int) -> list[Fight]:
    return [
        Fight(source, target, {Play: {"source": source, "target": target}})
        for attacker in state.order
        for source, target in state.seats[attacker].attacks
        if seat in (attacker, state.lands[target].owner)
    ]
