"""The game's names, and short phrases for its pieces."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from app.engine import Lexicon, Name, Vocabulary
from app.games.dogs_of_war.pieces import (
    HOUSES,
    MOST_BATTLES,
    SOLDIERS,
    SPACES,
    TARGETS,
    Reward,
    Space,
)
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import Battle
from app.i18n import Message, Text, msg, nmsg

_SOLDIERS = (
    Name("footman", msg("Footman"), aliases=[msg("footmen")]),
    Name("arquebusier", msg("Arquebusier"), aliases=[msg("arquebusiers")]),
    Name("knight", msg("Knight"), aliases=[msg("knights")]),
    Name("war-machine", msg("War machine"), aliases=[msg("war machines"), "machine", "machines"]),
)
DOG_NAMES = {
    "blackmane": msg("Sir Blackmane"),
    "macbeth": msg("Lady Ordalia Macbeth"),
    "omalley": msg("Captain O'Malley"),
    "conqueror": msg("The Nameless Conqueror"),
    "stormcrow": msg("Stormcrow"),
}
_DOG_ALIASES = {
    "macbeth": ["Ordalia Macbeth", "Lady Macbeth"],
    "conqueror": ["Nameless Conqueror", "The Conqueror"],
}
_TACTICS = {
    "charge": msg("Charge"),
    "last-stand": msg("Last Stand"),
    "ambush": msg("Ambush"),
    "second-wave": msg("Second Wave"),
    "diversion": msg("Diversion"),
    "betrayal": msg("Betrayal"),
    "plunder": msg("Plunder"),
    "envoy": msg("Envoy"),
    "war-chest": msg("War Chest"),
    "promotion": msg("Promotion"),
}


def lexicon(rules: DogsSettings) -> Lexicon:
    dogs = (Name(dog, name, aliases=_DOG_ALIASES.get(dog, ())) for dog, name in DOG_NAMES.items())
    cards = (
        Name(card, tactic_name(rules, card), takes=TARGETS.get(tactic.effect))
        for card, tactic in sorted(rules.tactics.items())
    )
    return {
        "house": Vocabulary(msg("House"), (Name(house, house.title()) for house in HOUSES)),
        "soldier": Vocabulary(msg("soldier"), _SOLDIERS),
        "dog": Vocabulary(msg("Dog of War"), dogs),
        "card": Vocabulary(msg("tactic"), cards),
        "space": Vocabulary(msg("space"), _numbered(SPACES)),
        "battlefield": Vocabulary(msg("battlefield"), _numbered(MOST_BATTLES)),
    }


def _numbered(count: int) -> list[Name]:
    return [Name(number, str(number)) for number in range(1, count + 1)]


def coins(n: int) -> Message:
    return nmsg("{n} coin", "{n} coins", n)


def points(n: int) -> Message:
    return nmsg("{n} point", "{n} points", n)


def captains(n: int) -> Message:
    return nmsg("{n} captain", "{n} captains", n)


def shields(n: int, house: str | None = None) -> Message:
    if house is None:
        return nmsg("{n} shield", "{n} shields", n)
    return nmsg("{n} {house:house} shield", "{n} {house:house} shields", n, house=house)


def soldiers(kind: str, n: int) -> Message:
    match kind:
        case "footman":
            return nmsg("{n} footman", "{n} footmen", n)
        case "arquebusier":
            return nmsg("{n} arquebusier", "{n} arquebusiers", n)
        case "knight":
            return nmsg("{n} knight", "{n} knights", n)
    return nmsg("{n} war machine", "{n} war machines", n)


def listed(items: Iterable[Text]) -> Message:
    parts = list(items)
    return msg("{items}", items=parts) if parts else msg("nothing")


def army(kinds: Iterable[str]) -> Message:
    counts = Counter(kinds)
    return listed(soldiers(kind, counts[kind]) for kind in SOLDIERS if counts[kind])


def gains(given: Reward | Mapping[str, Any], house: str | None = None) -> Message:
    amounts = given.__dict__ if isinstance(given, Reward) else given
    parts = []
    if n := amounts.get("points"):
        parts.append(points(n))
    if n := amounts.get("shields"):
        parts.append(shields(n, house))
    if n := amounts.get("coins"):
        parts.append(coins(n))
    if n := amounts.get("tactics"):
        parts.append(nmsg("{n} tactic", "{n} tactics", n))
    if n := amounts.get("captains"):
        parts.append(captains(n))
    if kind := amounts.get("soldier"):
        parts.append(soldiers(kind, 1))
    if kinds := amounts.get("soldiers"):
        parts.append(army(kinds))
    return listed(parts)


def labelled(name: Text | int, detail: Text) -> Message:
    return msg("{name}: {detail}", name=name, detail=detail)


def space_text(space: Space) -> Message:
    if space.needs is None:
        return gains(space)
    return msg("{gains} ({needs:soldier} only)", gains=gains(space), needs=space.needs)


def with_strength(rules: DogsSettings, kind: str) -> Message:
    return msg("{kind:soldier} ({strength})", kind=kind, strength=rules.strength(kind))


def soldier_label(rules: DogsSettings, kind: str) -> Message:
    soldier = rules.soldiers[kind]
    return msg(
        "{kind:soldier} (strength {strength}, {price})",
        kind=kind,
        strength=soldier.strength,
        price=coins(soldier.price),
    )


def versus(houses: Iterable[str]) -> Message:
    one, other = houses
    return msg("{one:house} against {other:house}", one=one, other=other)


def battle_label(number: int, battle: Battle) -> Message:
    return labelled(number, versus(side.house for side in battle.sides))


def standing(leader: str | None, lead: int) -> Message:
    if leader is None:
        return msg("The marker is at the centre.")
    return msg("{house:house} leads by {lead}.", house=leader, lead=lead)


def ability(rules: DogsSettings, dog: str) -> Message:
    numbers = rules.numbers
    if dog == "macbeth" and rules.macbeth == "always":
        return msg(
            "Counts {captains} more wherever she fights: toward the bonus, and among the beaten.",
            captains=captains(numbers.macbeth_captains),
        )
    return {
        "blackmane": msg("With each victory bonus, takes the losers' strongest soldier."),
        "macbeth": msg(
            "Counts {captains} more toward the bonus, wherever she fights.",
            captains=captains(numbers.macbeth_captains),
        ),
        "omalley": msg("Gains {coins} for each battle won.", coins=coins(numbers.omalley_coins)),
        "conqueror": msg(
            "Before the outcome, moves one marker {steps} his way.", steps=numbers.conqueror_push
        ),
        "stormcrow": msg("His beaten captains score nothing for the winners."),
    }[dog]


def dog_label(rules: DogsSettings, dog: str) -> Message:
    return labelled(DOG_NAMES[dog], ability(rules, dog))


def tactic_name(rules: DogsSettings, card: str) -> Text:
    return rules.tactics[card].name or _TACTICS.get(card, card)


def tactic_text(rules: DogsSettings, card: str) -> Message:
    effect, n = rules.tactics[card].effect, rules.tactics[card].amount
    match effect:
        case "strength":
            return msg("The marker moves {steps} further.", steps=n)
        case "defiance":
            return msg("The marker moves {steps} further for each opposing captain.", steps=n)
        case "ambush":
            return msg("Remove the weakest opposing soldier, and add its strength to yours.")
        case "wave":
            return msg("Name a second soldier of yours, who joins the same captain.")
        case "diversion":
            return msg("Name a House in another battle: its marker moves {steps} its way.", steps=n)
        case "betrayal":
            return msg("Your lone captain on the other side crosses to the House you now back.")
        case "plunder":
            return msg("Take the space's reward twice.")
        case "shields":
            return msg("Name any House, and take {shields} of it.", shields=shields(n))
    return msg("Gain {gains}.", gains=gains({effect: n}))


def tactic_label(rules: DogsSettings, card: str) -> Message:
    return labelled(tactic_name(rules, card), tactic_text(rules, card))
