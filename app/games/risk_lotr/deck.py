"""The 13 events and 25 powers. Their outlines are known; the names and details are ours."""

from typing import Any

from app.games.risk_lotr.cards import Card
from app.i18n import Message, msg

_DECK: list[tuple[str, Message, str, dict[str, Any]]] = [
    ("a-captain-rises", msg("A Captain Rises"), "leader", {"copies": 2}),
    ("council-of-war", msg("Council of War"), "halt", {"leader": True, "lasts": "turn"}),
    (
        "swords-reforged",
        msg("Swords Reforged"),
        "valour",
        {"amount": 1, "leader": True, "lasts": "next-event"},
    ),
    (
        "beacons-lit",
        msg("Beacons Lit"),
        "favour",
        {"amount": 10, "place": "minas-tirith", "side": "good"},
    ),
    (
        "the-trees-wake",
        msg("The Trees Wake"),
        "favour",
        {"amount": 2, "place": "fangorn", "side": "good"},
    ),
    (
        "hosts-at-the-gate",
        msg("Hosts at the Gate"),
        "favour",
        {"amount": 10, "place": "udun-vale", "side": "evil"},
    ),
    (
        "the-deep-stirs",
        msg("The Deep Stirs"),
        "favour",
        {"amount": 2, "place": "moria", "side": "evil"},
    ),
    ("general-muster", msg("General Muster"), "muster", {"amount": 3}),
    ("pestilence", msg("Pestilence"), "halve", {}),
    ("fell-winter", msg("Fell Winter"), "freeze", {}),
    ("hidden-friends", msg("Hidden Friends"), "quest", {"amount": 4}),
    ("rough-seas", msg("Rough Seas"), "sea-toll", {"amount": 3}),
    ("honeyed-words", msg("Honeyed Words"), "turncoats", {"amount": 2, "copies": 2}),
    ("broken-bridge", msg("Broken Bridge"), "close-bridge", {"copies": 2}),
    ("breached-wall", msg("Breached Wall"), "breach", {"copies": 2}),
    ("secret-pass", msg("Secret Pass"), "mountains", {"copies": 2}),
    ("war-horns", msg("War Horns"), "attackers", {"amount": 3}),
    ("help-at-dawn", msg("Help at Dawn"), "defenders", {"amount": 4}),
    ("forced-march", msg("Forced March"), "moves", {"amount": 3}),
    ("slip-away", msg("Slip Away"), "withdraw", {}),
    ("swift-wings", msg("Swift Wings"), "relocate", {}),
    ("fair-wind", msg("Fair Wind"), "sea-bonus", {"amount": 1}),
    ("shipwreck", msg("Shipwreck"), "wreck", {}),
    ("weary-bearer", msg("Weary Bearer"), "ring-hold", {}),
    ("lost-in-the-dark", msg("Lost in the Dark"), "ring-hold", {"place": "moria"}),
    ("watched-road", msg("Watched Road"), "ring-roll", {"copies": 3}),
    ("faithful-friend", msg("Faithful Friend"), "ring-change", {"amount": 2}),
    ("doubtful-guide", msg("Doubtful Guide"), "ring-either", {"amount": 2}),
    ("ash-and-thirst", msg("Ash and Thirst"), "ring-change", {"amount": -1, "place": "gorgoroth"}),
    (
        "webs-on-the-stair",
        msg("Webs on the Stair"),
        "ring-change",
        {"amount": -2, "place": "minas-morgul"},
    ),
    ("lure-of-the-ring", msg("Lure of the Ring"), "ring-gift", {"amount": 4}),
]
NAMES = {card: name for card, name, *_ in _DECK}


def own_deck() -> list[Card]:
    return [
        Card.model_validate({"id": card, "effect": effect, **more})
        for card, _, effect, more in _DECK
    ]


def former_deck() -> list[Card]:
    """Before events had three durations: the four that bring back leaders did nothing more."""
    return [
        card.model_copy(update={"copies": 4}) if card.effect == "leader" else card
        for card in own_deck()
        if not card.leader
    ]
