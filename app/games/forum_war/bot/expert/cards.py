"""The expert's purchases, counters and combat cards. It judges each card by its effect."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from app.engine import Action
from app.games.forum_war.actions import Buy, Counter, Hold, Play, Use
from app.games.forum_war.bot.cards import rough_chance
from app.games.forum_war.bot.expert.aims import Aims
from app.games.forum_war.bot.expert.plan import Plan
from app.games.forum_war.bot.expert.rehearsal import Rehearsal
from app.games.forum_war.bot.expert.rivals import neighbours
from app.games.forum_war.bot.outlook import Outlook
from app.games.forum_war.cards import EVENT, Side
from app.games.forum_war.combat import ATTACK_DICE, DEFENCE_DICE, Clash
from app.games.forum_war.settings import WarSettings

POINT = 1.4
"""A War Point's worth in armies: about what a random event card brings."""
KEPT = 0.8
"""The part of its price that a combat card is worth while still in hand."""
LARGEST_HAND = 8
MOST_BATTLES = 12
"""The largest ones are weighed for cards."""


@dataclass(slots=True)
class Stake:
    """One of the expert's battles, and the worth of winning it."""

    side: Side
    attackers: int
    defenders: int
    swing: float
    cards: list[str] = field(default_factory=list)

    def gain(self, rules: WarSettings, card: str) -> float:
        if card in self.cards or not rules.combat_card[card].serves(self.side):
            return 0
        before = self._chance(rules, self.cards)
        if rules.combat_card[card].effect == "spare-army":
            return 1 - before
        return (self._chance(rules, [*self.cards, card]) - before) * self.swing

    def _chance(self, rules: WarSettings, cards: Sequence[str]) -> float:
        if self.side == "attack":
            return rough_chance(Clash.of(rules, cards, ()), self.attackers, self.defenders)
        return 1 - rough_chance(Clash.of(rules, (), cards), self.attackers, self.defenders)


def _best_guard(rules: WarSettings, cards: Sequence[str]) -> str | None:
    usual = Stake("defence", ATTACK_DICE, DEFENCE_DICE, swing=10)
    gains = {card: usual.gain(rules, card) - POINT * rules.prices[card] for card in cards}
    return max((card for card in gains if gains[card] > 0), key=gains.__getitem__, default=None)


def guard_card(outlook: Outlook) -> str | None:
    """The defence card that it holds, or will buy today because rivals are near."""
    rules, secrets = outlook.rules, outlook.secrets
    held = _best_guard(rules, [card for card in secrets.cards if card in rules.combat_card])
    wished = _wished_guard(outlook)
    return held or (wished if wished and rules.prices[wished] <= secrets.war_points else None)


def _wished_guard(outlook: Outlook) -> str | None:
    if set(neighbours(outlook)) <= set(outlook.friends):
        return None
    return _best_guard(outlook.rules, list(outlook.rules.combat_card))


def purchases(rehearsal: Rehearsal, plan: Plan) -> list[Action]:
    """A defence card, then cards that pay for themselves tonight, then event cards."""
    outlook = rehearsal.outlook
    rules, hand, points = outlook.rules, outlook.secrets.cards, outlook.secrets.war_points
    bought = []
    if rehearsal.guard and rehearsal.guard not in hand:
        bought.append(rehearsal.guard)
        points -= rules.prices[rehearsal.guard]
    attacks = [step for step in plan.steps() if outlook.view.owner[step[1]] != outlook.seat]
    stakes = [
        Stake("attack", sent, outlook.garrisons[target], rehearsal.swing(plan, source, target))
        for source, target, sent in sorted(attacks, key=lambda step: -step[2])[:MOST_BATTLES]
    ]
    _assign(rules, stakes, [card for card in hand if card in rules.combat_card])
    least = POINT if rules.event_cards else POINT / 4
    while len(hand) + len(bought) < LARGEST_HAND:
        offers = [
            (stake.gain(rules, card.id) - least * card.price, card.id, index)
            for card in rules.combat_cards
            if card.price <= points
            for index, stake in enumerate(stakes)
        ]
        if not offers or max(offers)[0] <= 0:
            break
        _, card, index = max(offers)
        stakes[index].cards.append(card)
        bought.append(card)
        points -= rules.prices[card]
    is_saving = not rehearsal.guard and _wished_guard(outlook)
    while EVENT in rules.prices and rules.prices[EVENT] <= points and not is_saving:
        if len(hand) + len(bought) >= LARGEST_HAND:
            break
        bought.append(EVENT)
        points -= rules.prices[EVENT]
    return [Buy(card=card) for card in bought]


def other_events(outlook: Outlook, plan: Plan) -> list[Action]:
    """Plays on players, and counters. It holds a card back if it has no army worth shielding."""
    rules, view = outlook.rules, outlook.view
    hand = list(outlook.secrets.cards)
    for played, _ in plan.plays:
        hand.remove(played)
    rivals = [seat for seat in view.living() if seat not in outlook.friends]
    rivals.sort(key=lambda seat: (seat != outlook.objective.target, -len(view.lands(seat))))
    unknown = [seat for seat in rivals if all(seat != each.seat for each in outlook.secrets.intel)]
    orders: list[Action] = []
    for card in filter(None, map(rules.event_card.get, dict.fromkeys(hand))):
        if card.targets_player:
            targets = [*unknown, *rivals] if card.effect == "spy" else rivals
            orders += [Play(card=card.id, target=seat) for seat in targets[:1]]
        elif card.effect != "recruit":
            is_needed = any(
                view.armies[each] >= ATTACK_DICE or each == plan.site
                for each in outlook.lands
                if card.effect != "destroy" or each not in view.capitals
            )
            if is_needed and rules.counters == "armed":
                orders.append(Counter(card=card.id))
            elif not is_needed and rules.counters == "automatic":
                orders.append(Hold(card=card.id))
    return orders


def night_orders(outlook: Outlook) -> list[Action]:
    rules, view, seat = outlook.rules, outlook.view, outlook.seat
    hand = [card for card in outlook.secrets.cards if card in rules.combat_card]
    sides = {
        number: (side, battle)
        for number, battle in enumerate(view.battles, 1)
        if (side := battle.side_of(seat)) and any(rules.combat_card[c].serves(side) for c in hand)
    }
    if not sides:
        return []
    plan = Plan()
    for battle in view.battles:
        if battle.attacker == seat:
            sent = (*plan.marches.get(battle.source, ()), (battle.target, battle.armies))
            plan = plan.sending(battle.source, sent)
    rehearsal, stakes = Rehearsal(Aims(outlook)), {}
    for number in sorted(sides, key=lambda each: -sides[each][1].armies)[:MOST_BATTLES]:
        side, battle = sides[number]
        swing = rehearsal.swing(plan, battle.source, battle.target)
        worth = swing if side == "attack" else -swing
        stakes[number] = Stake(side, battle.armies, view.armies[battle.target], worth)
    _assign(rules, list(stakes.values()), hand)
    return [Use(card=card, battle=n) for n, stake in stakes.items() for card in stake.cards]


def _assign(rules: WarSettings, stakes: list[Stake], hand: list[str]) -> None:
    """Gives each card to the battle in which it gains most, if that beats keeping it."""
    while hand and stakes:
        gain, card, index = max(
            (stake.gain(rules, card) - KEPT * POINT * rules.prices[card], card, index)
            for card in dict.fromkeys(hand)
            for index, stake in enumerate(stakes)
        )
        if gain <= 0:
            return
        stakes[index].cards.append(card)
        hand.remove(card)
