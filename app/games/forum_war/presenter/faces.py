"""The cards as the page shows them: in a hand, in the shop and in the rules."""

from collections import Counter
from dataclasses import replace

from app.engine import Card, CardOrder, Fight, Panel
from app.engine.cards import Colour, Emblem
from app.games.forum_war import actions
from app.games.forum_war.cards import EVENT, CombatCard, CombatEffect, EventCard, EventEffect, Side
from app.games.forum_war.presenter.forecast import battle_odds
from app.games.forum_war.presenter.wording import EFFECTS
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.state import View
from app.i18n import Message, msg, nmsg

_EMBLEMS: dict[CombatEffect | EventEffect, Emblem] = {
    "highest-die": "wing",
    "every-die": "cannon",
    "spare-army": "cross",
    "win-ties": "bolt",
    "extra-die": "tower",
    "fewer-dice": "bow",
    "sabotage": "dagger",
    "destroy": "bomb",
    "halve": "flame",
    "blockade": "barrier",
    "embargo": "ship",
    "spy": "eye",
    "recruit": "banner",
}
_SIDES: dict[Side, tuple[Colour, Message]] = {
    "attack": ("red", msg("By Night, in attack")),
    "defence": ("blue", msg("By Night, in defence")),
    "either": ("green", msg("By Night, in any battle")),
}


def _price(points: int) -> Message:
    return nmsg("{n} War Point", "{n} War Points", points)


def combat_face(card: CombatCard) -> Card:
    colour, moment = _SIDES[card.side]
    digs_in = (card.effect, card.side) == ("highest-die", "defence")
    emblem: Emblem = "shield" if digs_in else _EMBLEMS[card.effect]
    return Card(card.label, emblem, colour, EFFECTS[card.effect], moment, _price(card.price))


def event_face(card: EventCard) -> Card:
    counter = [(msg("Counter side"), card.counter_label)]
    emblem, effect = _EMBLEMS[card.effect], EFFECTS[card.effect]
    return Card(card.label, emblem, "purple", effect, msg("By Day"), numbers=counter)


def face(rules: WarSettings, card: str) -> Card | None:
    if card in rules.combat_card:
        return combat_face(rules.combat_card[card])
    return event_face(rules.event_card[card]) if card in rules.event_card else None


def hand(rules: WarSettings, cards: list[str]) -> list[Card]:
    return [
        replace(shown, price=None, copies=count, orders=_orders(rules, card))
        for card, count in Counter(cards).items()
        if (shown := face(rules, card))
    ]


def _orders(rules: WarSettings, card: str) -> list[CardOrder]:
    if card in rules.event_card:
        return [
            CardOrder(actions.Play, "card", card, msg("Play it")),
            CardOrder(actions.Counter, "card", card, msg("Counter")),
            CardOrder(actions.Hold, "card", card, msg("Hold back")),
        ]
    return [
        CardOrder(actions.Use, "card", card, msg("Play it")),
        CardOrder(actions.IfAttacked, "card", card, msg("If attacked")),
        CardOrder(actions.IfAttacking, "card", card, msg("If I attack")),
    ]


def shop(rules: WarSettings) -> Panel:
    wares = {card.id: combat_face(card) for card in rules.combat_cards}
    if rules.event_cards:
        names = [card.label for card in rules.event_cards]
        wares[EVENT] = Card(
            msg("{card:card}", card=EVENT),
            "die",
            "purple",
            msg("Drawn from {cards}.", cards=names),
            msg("By Day, from tomorrow"),
            _price(rules.prices[EVENT]),
        )
    cards = [
        replace(card, orders=[CardOrder(actions.Buy, "card", key, msg("Buy"))])
        for key, card in wares.items()
    ]
    return Panel(msg("Cards for sale"), cards=cards)


def fights(rules: WarSettings, view: View) -> list[Fight]:
    found = []
    for number, battle in enumerate(view.battles, 1):
        if view.seat is not None and (side := battle.side_of(view.seat)):
            odds = battle_odds(rules, view, side, battle.armies, battle.target, (), ())
            naming = {"battle": number}
            chance = odds.chance if odds else None
            found.append(Fight(battle.source, battle.target, {actions.Use: naming}, chance))
    return found
