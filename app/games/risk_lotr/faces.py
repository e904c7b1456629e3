"""Adventure cards as the page shows them."""

from dataclasses import replace

from app.engine import Card, CardOrder
from app.engine.cards import Colour, Emblem
from app.games.risk_lotr.actions import KeepMission, Reveal
from app.games.risk_lotr.cards import TIMINGS, reward
from app.games.risk_lotr.settings import LotrSettings
from app.i18n import Message, msg
from app.kit.risk.actions import Play
from app.kit.risk.card_offers import Timing
from app.kit.risk.faces import card_orders

_EMBLEMS: dict[str, Emblem] = {
    "leader": "helm",
    "favour": "flame",
    "muster": "banner",
    "halve": "skull",
    "quest": "eye",
    "freeze": "snow",
    "sea-toll": "ship",
    "halt": "ring",
    "valour": "sword",
    "turncoats": "dagger",
    "close-bridge": "barrier",
    "breach": "siege",
    "mountains": "mountain",
    "attackers": "swords",
    "defenders": "shield",
    "moves": "march",
    "withdraw": "horse",
    "relocate": "wing",
    "sea-bonus": "ship",
    "wreck": "bolt",
}


def _moment(timing: Timing | None) -> tuple[Colour, Message]:
    if timing is None:
        return "grey", msg("Event")
    if timing.attacks:
        return "red", msg("As you invade")
    if timing.defends:
        return "blue", msg("As you are invaded")
    if timing.watches:
        return "purple", msg("In anyone's turn")
    return "green", msg("As you move") if timing.adds_move else msg("In your turn")


def face(settings: LotrSettings, card: str, side: str | None = None) -> Card:
    name, worth = msg("{card:card}", card=card), settings.points(card, side)
    points = [(msg("Points"), worth)] if worth else []
    if mission := settings.missions.get(card):
        moment = msg("Mission: end a turn with a leader here")
        return Card(name, "target", "gold", reward(mission, side), moment, numbers=points)
    effect = settings.cards[card].effect
    colour, moment = _moment(TIMINGS.get(effect))
    emblem = _EMBLEMS.get(effect, "ring" if effect.startswith("ring") else "scroll")
    return Card(name, emblem, colour, settings.cards[card].wording, moment, numbers=points)


def in_hand(settings: LotrSettings, card: str, side: str | None) -> Card:
    if card in settings.missions:
        orders = [
            CardOrder(Reveal, "card", card, msg("Reveal it")),
            CardOrder(KeepMission, "card", card, msg("Hold back")),
        ]
    else:
        timing = TIMINGS.get(settings.cards[card].effect)
        orders = card_orders(card, timing) if timing else []
    return replace(face(settings, card, side), orders=orders)


def reserve(settings: LotrSettings, card: str, side: str | None) -> Card:
    """A mission that is done, whose armies wait for an attack."""
    orders = [CardOrder(Play, "card", card, msg("Play it"))]
    shown = face(settings, card, side)
    return replace(shown, moment=msg("As you invade"), numbers=(), orders=orders)
