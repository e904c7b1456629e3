"""The cards of a hand as the page shows them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from app.engine import Card, CardOrder
from app.engine.cards import Colour, Emblem
from app.games.fellowship.actions import Hazard, Place
from app.games.fellowship.cards import face, has, is_hazard
from app.games.fellowship.names import Names
from app.games.fellowship.table_actions import Discard, Play
from app.i18n import Message, msg

# The first tag that a card has decides.
_KINDS: dict[str, tuple[Emblem, Colour, Message]] = {
    "agent": ("eye", "purple", msg("Agent")),
    "character": ("helm", "blue", msg("Character")),
    "creature": ("skull", "red", msg("Creature")),
    "hazard": ("bolt", "red", msg("Hazard")),
    "item": ("sword", "gold", msg("Item")),
    "ally": ("horse", "green", msg("Ally")),
    "faction": ("banner", "green", msg("Faction")),
    "resource": ("star", "green", msg("Resource")),
}


def card_face(names: Names, card: str) -> Card:
    """Without its text, which only the players may read."""
    kind = next((each for tag, each in _KINDS.items() if has(card, tag)), None)
    emblem, colour, label = kind or ("scroll", "grey", None)
    return Card(names.label(card), emblem, colour, moment=label)


def held(names: Names, cards: Sequence[str], *, is_player: bool, is_drawn: bool) -> list[Card]:
    return [
        replace(
            card_face(names, card),
            effect=names.text(card) if is_player else None,
            copies=count,
            orders=[CardOrder(Place, "cards", face(card).id, msg("Choose"))]
            if is_drawn
            else _orders(card),
        )
        for card, count in sorted(Counter(cards).items())
    ]


def _orders(card: str) -> list[CardOrder]:
    key = face(card).id
    play = CardOrder(Hazard if is_hazard(card) else Play, "card", key, msg("Play it"))
    others = [CardOrder(Play if is_hazard(card) else Hazard, "card", key)] * has(card, "dual")
    return [play, *others, CardOrder(Discard, "cards", key, msg("Discard"))]
