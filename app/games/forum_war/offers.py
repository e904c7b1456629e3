"""What a player may order, and why not. The Day's offers are in `day_offers`."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from typing import Any

from app.engine import Action, Offer, OneOf, SomeOf
from app.games.forum_war.actions import Counter, IfAttacked, IfAttacking, Pick, Play, Use
from app.games.forum_war.cards import Side
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.setup import free_neighbours
from app.games.forum_war.state import Battle, State
from app.i18n import Message, msg

MOST_STANDING = 30
BY_DAY = msg("This order is given by Day.")
_STANDING = msg("Save this among your standing orders.")
WRONG_TIME: dict[type[Action], Message] = {
    Pick: msg("Territories are picked only during Setup."),
    Use: msg("Combat cards are named by Night, or ahead in a standing order."),
    IfAttacked: _STANDING,
    IfAttacking: _STANDING,
}
"""For the orders that are not given by Day."""


@dataclass(slots=True)
class Shortlist(OneOf):
    """Lists the useful values, but lets others through: harmless ones, or ones that a later
    field refuses with a better reason."""

    also: Container[Any] = ()

    def refusal(self, value: Any, label: Message) -> Message | None:
        return None if value in self.also else OneOf.refusal(self, value, label)


def cards_left(state: State, seat: int, draft: Sequence[Action]) -> list[str]:
    """The hand, less a copy for each order that needs one."""
    hand = list(state.seats[seat].cards)
    for order in draft if hand else ():
        if (
            type(order) is Play or type(order) is Counter or type(order) is Use
        ) and order.card in hand:
            hand.remove(order.card)
    return hand


def no_copy(state: State, seat: int, card: str) -> Message:
    if card in state.seats[seat].cards:
        return msg("Your other orders need every copy of {card:card} that you hold.", card=card)
    return msg("You do not hold {card:card}.", card=card)


def offer_pick(rules: WarSettings, state: State, seat: int, draft: Sequence[Action]) -> Offer:
    named = [each for order in draft if isinstance(order, Pick) for each in order.territories]
    capital = state.first_capitals[seat]

    def why(place: str) -> Message:
        if place in named:
            return msg("You have already picked {place:territory}.", place=place)
        return msg(
            "{place:territory} is not a free neighbour of your capital, {capital:territory}.",
            place=place,
            capital=capital,
        )

    free = [each for each in free_neighbours(rules, state, seat) if each not in named]
    return Offer(Pick, territories=SomeOf(free, why=why))


def offer_use(rules: WarSettings, state: State, seat: int, draft: Sequence[Action]) -> Offer:
    def battle(card: str) -> OneOf:
        battles = state.battles
        sides: dict[int, Side] = {
            number: "attack" if seat == each.attacker else "defence"
            for number, each in enumerate(battles, 1)
            if seat == each.attacker or seat == each.defender
        }
        taken = [o.battle for o in draft if type(o) is Use and o.card == card]
        serves = rules.combat_card[card].serves
        numbers = [n for n, side in sides.items() if serves(side) and n not in taken]

        def why(number: int) -> Message:
            if not 1 <= number <= len(battles):
                return msg("There is no battle {n} tonight.", n=number)
            if number not in sides:
                return msg("You are not in battle {n}.", n=number)
            if number in taken:
                return msg("You already use {card:card} in battle {n}.", card=card, n=number)
            return _wrong_side(card, sides[number])

        return OneOf(numbers, why, {n: _battle_label(n, battles[n - 1]) for n in numbers})

    def why_not(card: str) -> Message:
        return no_copy(state, seat, card) if card in rules.combat_card else _not_combat(card)

    held = [c for c in dict.fromkeys(cards_left(state, seat, draft)) if c in rules.combat_card]
    return Offer(Use, card=OneOf(held, why_not), battle=battle)


def offer_standing(
    rules: WarSettings, kind: type[Action], draft: Sequence[Action]
) -> Offer | Message | None:
    """Any territory and any card of the right side: either may be the player's by then."""
    if kind not in (IfAttacked, IfAttacking):
        return None
    if len(draft) >= MOST_STANDING:
        return msg("The limit is {n} standing orders.", n=MOST_STANDING)
    side: Side = "defence" if kind is IfAttacked else "attack"

    def why(card: str) -> Message:
        return _wrong_side(card, side) if card in rules.combat_card else _not_combat(card)

    cards = [card.id for card in rules.combat_cards if card.serves(side)]
    return Offer(kind, territory=OneOf([None, *rules.board.borders]), card=OneOf(cards, why))


def _battle_label(number: int, battle: Battle) -> Message:
    return msg(
        "{n}: {source:territory} → {target:territory}",
        n=number,
        source=battle.source,
        target=battle.target,
    )


def _wrong_side(card: str, side: Side) -> Message:
    if side == "attack":
        return msg("{card:card} serves the defender, and you are attacking.", card=card)
    return msg("{card:card} serves the attacker, and you are defending.", card=card)


def _not_combat(card: str) -> Message:
    return msg("{card:card} is not a combat card.", card=card)
