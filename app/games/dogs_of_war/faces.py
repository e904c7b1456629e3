"""Soldiers, tactics and the Dogs of War as the page shows them."""

from collections import Counter
from dataclasses import replace

from app.engine import Card, CardOrder, Panel
from app.engine.cards import Emblem
from app.games.dogs_of_war import words
from app.games.dogs_of_war.actions import Back, Buy, Choose
from app.games.dogs_of_war.muster import free_dogs
from app.games.dogs_of_war.pieces import SOLDIERS
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import Board, Screen
from app.i18n import msg

_EMBLEMS: dict[str, Emblem] = {
    "footman": "sword",
    "arquebusier": "target",
    "knight": "horse",
    "war-machine": "cannon",
    "blackmane": "helm",
    "macbeth": "dagger",
    "omalley": "ship",
    "conqueror": "crown",
    "stormcrow": "wing",
    "strength": "bolt",
    "defiance": "tower",
    "ambush": "bow",
    "wave": "march",
    "diversion": "flame",
    "betrayal": "dagger",
    "plunder": "skull",
    "shields": "shield",
    "coins": "coins",
    "captains": "banner",
}


def soldier(rules: DogsSettings, kind: str) -> Card:
    each, name = rules.soldiers[kind], msg("{kind:soldier}", kind=kind)
    numbers = [(msg("Strength"), each.strength)]
    return Card(name, _EMBLEMS[kind], "red", price=words.coins(each.price), numbers=numbers)


def tactic(rules: DogsSettings, card: str) -> Card:
    return Card(
        words.tactic_name(rules, card),
        _EMBLEMS[rules.tactics[card].effect],
        "blue",
        words.tactic_text(rules, card),
        msg("As you back a House"),
    )


def dog(rules: DogsSettings, key: str, owner: int | None = None) -> Card:
    return Card(words.DOG_NAMES[key], _EMBLEMS[key], "gold", words.ability(rules, key), owner=owner)


def hand(rules: DogsSettings, screen: Screen) -> list[Card]:
    soldiers = [
        replace(
            soldier(rules, kind),
            price=None,
            copies=count,
            orders=[CardOrder(Back, "soldier", kind, msg("Send to battle"))],
        )
        for kind in SOLDIERS
        if (count := screen.soldiers.count(kind))
    ]
    tactics = [
        replace(
            tactic(rules, card),
            copies=count,
            orders=[CardOrder(Back, "tactic", card, msg("Play it"))],
        )
        for card, count in Counter(screen.cards).items()
    ]
    return [*soldiers, *tactics]


def shops(rules: DogsSettings, board: Board, seat: int) -> list[Panel]:
    if board.stage != "muster":
        return []
    dogs = [
        replace(dog(rules, key), orders=[CardOrder(Choose, "dog", key, msg("Choose"))])
        for key in free_dogs(board)
    ]
    soldiers = [
        replace(soldier(rules, kind), orders=[CardOrder(Buy, "soldiers", kind, msg("Buy"))])
        for kind in SOLDIERS
    ]
    hire = Panel(msg("Soldiers for hire"), cards=soldiers)
    return [hire] if board.companies[seat].dog else [Panel(Choose.title, cards=dogs), hire]
