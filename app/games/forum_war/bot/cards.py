"""The bot's cards. It judges them by their effects, so a moderator's own serve as well."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from app.engine import Action
from app.games.forum_war.actions import Buy, Counter, Play, Use
from app.games.forum_war.bot.outlook import Outlook
from app.games.forum_war.cards import EVENT, EventCard, Side
from app.games.forum_war.combat import ATTACK_DICE, DEFENCE_DICE, Clash
from app.games.forum_war.odds import chance
from app.games.forum_war.plays import target_fault

LARGEST_HAND = 6
EVENT_SHARE = 0.3
"""How often it spends on an event card."""
LEAST_GAIN = 0.15
"""The armies that a combat card must be expected to save or destroy."""
WORTHY_TARGET = 4
"""The armies that an event card must strike."""
LARGE_ARMY = 12
"""Stands for any larger one, whose exact odds would take longer to find."""


def purchases(outlook: Outlook) -> list[Action]:
    rules, secrets, rng = outlook.rules, outlook.secrets, outlook.rng
    if len(secrets.cards) >= LARGEST_HAND:
        return []
    side: Side = "defence" if rng.random() < _exposure(outlook) else "attack"
    gains = {
        card.id: _gain(outlook, side, [], card.id, ATTACK_DICE, DEFENCE_DICE) / max(1, card.price)
        for card in rules.combat_cards
        if card.serves(side) and card.id not in secrets.cards
    }
    wishes = sorted((card for card in gains if gains[card] > 0), key=lambda card: -gains[card])
    if rules.event_cards and (not wishes or rng.random() < EVENT_SHARE):
        wishes.insert(0, EVENT)
    # The offers drop what it cannot afford.
    return [Buy(card=card) for card in wishes[:2]]


def _exposure(outlook: Outlook) -> float:
    exposed = sum(outlook.threat(each) >= ATTACK_DICE for each in outlook.lands)
    return min(0.5, exposed / len(outlook.lands))


def event_orders(outlook: Outlook) -> list[Action]:
    """Plays each event card that has a worthy target, and keeps the rest as counters."""
    held = [outlook.rules.event_card.get(card) for card in dict.fromkeys(outlook.secrets.cards)]
    orders: list[Action] = []
    for card in filter(None, held):
        if (target := _target(outlook, card)) is not None:
            orders.append(Play(card=card.id, target=target))
        elif outlook.rules.counters == "armed":
            orders.append(Counter(card=card.id))
    return orders


def _target(outlook: Outlook, card: EventCard) -> str | int | None:
    view = outlook.view
    if card.effect == "recruit":
        return min(outlook.lands, key=lambda each: (outlook.way[each], -view.armies[each]))
    if card.targets_player:
        rivals = [seat for seat in view.living() if seat not in outlook.friends]
        return max(rivals, key=lambda seat: len(view.lands(seat)), default=None)
    targets = [
        each
        for each in outlook.frontier
        if outlook.garrisons[each] >= WORTHY_TARGET
        and view.owner[each] is not None
        and not target_fault(outlook.rules, view, outlook.seat, card, each, ())
    ]
    return max(targets, key=outlook.garrisons.__getitem__, default=None)


def night_orders(outlook: Outlook) -> list[Action]:
    """Names each card for the battle in which it gains most, best first."""
    view, cards = outlook.view, outlook.rules.combat_card
    hand = [card for card in outlook.secrets.cards if card in cards]
    if not hand:
        return []
    named: dict[int, list[str]] = {number: [] for number in range(1, len(view.battles) + 1)}
    while True:
        options = [
            (
                _gain(outlook, side, named[n], card, battle.armies, view.armies[battle.target]),
                card,
                n,
            )
            for n, battle in enumerate(view.battles, 1)
            if (side := battle.side_of(outlook.seat))
            for card in hand
            if cards[card].serves(side) and card not in named[n]
        ]
        if not options or max(options)[0] < LEAST_GAIN:
            return [Use(card=card, battle=n) for n, used in named.items() for card in used]
        _, card, number = max(options)
        named[number].append(card)
        hand.remove(card)


def _gain(
    outlook: Outlook, side: Side, named: Sequence[str], card: str, attackers: int, defenders: int
) -> float:
    """The armies that one more card is expected to win, against an enemy without cards."""

    def wins(used: Sequence[str]) -> float:
        sides = (used, ()) if side == "attack" else ((), used)
        return rough_chance(Clash.of(outlook.rules, *sides), attackers, defenders)

    shift = wins([*named, card]) - wins(named)
    return 2 * min(attackers, defenders) * (shift if side == "attack" else -shift)


@lru_cache(maxsize=4096)
def rough_chance(clash: Clash, attackers: int, defenders: int) -> float:
    scale = min(1, LARGE_ARMY / max(attackers, defenders)) if clash.in_pairs else 1
    return float(chance(clash, ceil(attackers * scale), ceil(defenders * scale)) or 0)
