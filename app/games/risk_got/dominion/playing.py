"""Fires armed characters and maester cards at their moments, and keeps what they leave behind."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from app.engine import Action, Choice, Effects, SomeOf
from app.games.risk_got.board import board_of
from app.games.risk_got.dominion.actions import BuyMaester
from app.games.risk_got.dominion.cards import Card, Maester
from app.games.risk_got.dominion.effects.base import EARLY, Moment, Use
from app.games.risk_got.dominion.effects.boons import Muster, Raid, call_levies, foresee_raid
from app.games.risk_got.dominion.effects.invasions import BuyOff, Peace, Truce, shelter
from app.games.risk_got.dominion.gold import gold_by, too_poor
from app.games.risk_got.dominion.settings import DominionSettings
from app.games.risk_got.dominion.state import MAESTER, DominionState
from app.i18n import Message, Text, msg
from app.kit.risk.actions import Move, Play, Strike
from app.kit.risk.arming import Arming, Timing
from app.kit.risk.combat import Battle, Edge
from app.kit.risk.forecast import Forecast
from app.kit.risk.state import TERRITORY, Armed, Conquest, Invasion, Stage

AT_STAGE = {
    Stage.START: Moment.TURN_START,
    Stage.REINFORCE: Moment.REINFORCING,
    Stage.PREPARE: Moment.BEFORE_INVASIONS,
    Stage.MOVE: Moment.MOVING,
    Stage.DRAW: Moment.DRAWING,
}


class Playing(Arming[DominionState]):
    def __init__(self, settings: DominionSettings) -> None:
        self.cards, self.deck = settings.cards, settings.maester_deck

    # What may be armed

    def hand(self, state: DominionState, seat: int) -> Sequence[str]:
        return state.courts[seat].characters + state.courts[seat].maester

    def timing(self, card: str) -> Timing:
        return self.cards[card].timing

    def may_arm(self, state: DominionState, seat: int) -> bool:
        """Characters are public, and so is the number of maester cards."""
        return bool(self.hand(state, seat))

    def may_come(self, state: DominionState, seat: int, draft: Sequence[Action]) -> Sequence[str]:
        drawn = [each for each in state.courts[seat].drawn if each.deck == MAESTER]
        cards = [card for each in drawn for card in each.others]
        if any(isinstance(order, BuyMaester) for order in draft):
            cards += [card for card in self.deck if self.timing(card).guards]
        return cards

    def targets(
        self, state: DominionState, seat: int, card: str, held: Sequence[str]
    ) -> Choice | None:
        choices = (each.targets(self.rules, state, seat, held) for each in self.cards[card].effects)
        return next(filter(None, choices), None)

    def price(self, state: DominionState, seat: int, card: str) -> int:
        is_doubled = any(state.courts[rival].doubles for rival in state.rivals(seat))
        return self.cards[card].price * (2 if is_doubled else 1)

    def label(self, state: DominionState, seat: int, card: str) -> Text:
        return msg(
            "{card:card} ({gold} gold): {effect}",
            card=card,
            gold=self.price(state, seat, card),
            effect=self.cards[card].wording,
        )

    def hindrance(self, state: DominionState, card: str) -> Message | None:
        turn, when = state.now, self.cards[card].when
        court = state.courts[turn.seat]
        if card in court.hostages:
            return msg("{card:card} is held hostage.", card=card)
        if card in court.used and turn.stage is not Stage.WAITING:
            return msg("You have already played {card:card}.", card=card)
        if when is Moment.BEFORE_INVASIONS and (debt := self.rules.owed(state)):
            return debt
        stage = Stage.REINFORCE if when is Moment.ANY_TIME else self.timing(card).last
        price = self.price(state, turn.seat, card)
        return too_poor(price, gold_by(self.rules, state, stage or Stage.START))

    def expect(self, state: DominionState, forecast: Forecast) -> None:
        for card in self.hand(state, forecast.seat):
            if self.cards[card].has(Muster):
                forecast.slack += 6
            # The order that plays it may be written after the attack, or given by Night.
            if self.rules.forgiving and self.cards[card].has(Raid):
                foresee_raid(self.rules, forecast)

    def foresee(self, state: DominionState, forecast: Forecast, order: Action) -> None:
        if isinstance(order, Play) and order.card in self.cards:
            for effect in self.cards[order.card].effects:
                effect.foresee(self.rules, forecast, order.targets)

    def waits(self, state: DominionState, order: Action) -> bool:
        is_helper = isinstance(order, Play) and self.cards[order.card].serves_steps
        return is_helper or super().waits(state, order)

    def is_needed(self, state: DominionState, order: Action, coming: Sequence[Action]) -> bool:
        if not (isinstance(order, Play) and (card := self.cards[order.card]).serves_steps):
            return super().is_needed(state, order, coming)
        if state.now.stage is not card.timing.last:
            return False
        steps = _possible(state, coming)
        return any(effect.helps(self.rules, state, steps) for effect in card.effects)

    # Moments

    def played(self, state: DominionState, card: str, fx: Effects) -> None:
        when = self.cards[card].when
        if when in EARLY or when is Moment.ANY_TIME:
            stage = Stage.REINFORCE if when is Moment.ANY_TIME else self.timing(card).last
            self.rules.advance(state, stage or Stage.START, fx)
        if not state.over and when in (Moment.ANY_TIME, AT_STAGE.get(state.now.stage)):
            self.trigger(self._use(state, fx), [when])

    def reach(self, state: DominionState, stage: Stage, fx: Effects) -> None:
        use = self._use(state, fx)
        if stage is Stage.START:
            state.courts[use.seat].used, state.courts[use.seat].doubles = [], False
            self._answer(use, state.rivals(use.seat), Moment.RIVAL_TURN)
        if stage is Stage.REINFORCE:
            call_levies(use)
        if stage in AT_STAGE:
            self.trigger(use, [AT_STAGE[stage]])
        if stage >= Stage.REINFORCE:
            self.trigger(use, [Moment.ANY_TIME])

    def invade(self, state: DominionState, invasion: Invasion, fx: Effects) -> None:
        use, defender = self._use(state, fx, invasion), state.lands[invasion.target].owner
        if defender is not None:
            self._answer(use, [defender], Moment.INVADED, Moment.ANY_INVASION, Moment.ANY_TIME)
            others = [seat for seat in state.rivals(use.seat) if seat != defender]
            self._answer(use, others, Moment.OTHERS_FIGHT)
        self.trigger(use, [Moment.INVADING, Moment.ANY_INVASION])

    def commit(self, state: DominionState, invasion: Invasion, dice: int, fx: Effects) -> int:
        if (defender := state.lands[invasion.target].owner) is None:
            return dice
        use = Use(self.rules, state, fx, defender, invasion, dice=dice)
        self.trigger(use, [Moment.COMMITTED])
        return use.dice

    def rolled(self, state: DominionState, invasion: Invasion, battle: Battle, fx: Effects) -> None:
        use = Use(self.rules, state, fx, state.now.seat, invasion, battle)
        self.trigger(use, [Moment.ATTACK_ROLL, Moment.ANY_ROLL])
        if (defender := state.lands[invasion.target].owner) is not None:
            use.seat = defender
            self.trigger(use, [Moment.DEFENCE_ROLL, Moment.ANY_ROLL])

    # Firing

    def _use(self, state: DominionState, fx: Effects, invasion: Invasion | None = None) -> Use:
        return Use(self.rules, state, fx, state.now.seat, invasion)

    def _answer(self, use: Use, seats: Sequence[int], *moments: Moment) -> None:
        for seat in seats:
            if use.state.seats[seat].armed:
                self.trigger(replace(use, seat=seat), moments)

    def trigger(self, use: Use, moments: Collection[Moment]) -> None:
        """Plays each of the seat's cards that is armed for one of those moments and would work."""
        if not use.state.seats[use.seat].armed:
            return
        # No other card is spent on an invasion that one of them calls off.
        rounds = (True, False) if self.rules.forgiving and Moment.INVADED in moments else (None,)
        for shelters in rounds:
            for armed in self.due(use.state, use.seat, use.invasion):
                card = self.cards[armed.card]
                is_now = shelters is None or shelters == any(map(card.has, (BuyOff, Peace, Truce)))
                if card.when in moments and is_now and self._can_fire(use, card, armed):
                    self._fire(use, card, armed)

    def _can_fire(self, use: Use, card: Card, armed: Armed) -> bool:
        state, court = use.state, use.state.courts[use.seat]
        use.price = self.price(state, use.seat, card.id)
        if use.price > court.gold or card.id in court.used or card.id in court.hostages:
            return False
        if card.when is Moment.RIVAL_CARD and "cancelled" in state.now.marks:
            return False
        if card.when is Moment.COMMITTED and min(use.dice, self._spare(use)) < 1:
            return False
        if use.invasion and card.when is not Moment.RIVAL_CARD:
            target = use.invasion.target
            realm = board_of(self.rules).realms[target]
            if shelter(state, target) or not card.suits(realm, state.lands[target].armies):
                return False
        if not (self._aim(use, card, armed) and all(each.ready(use) for each in card.effects)):
            return False
        is_exempt = bool(card.text) or not self.rules.forgiving
        return is_exempt or any(effect.changes(use) for effect in card.effects)

    @staticmethod
    def _spare(use: Use) -> int:
        return use.state.lands[use.fight.source].armies - 1

    def _aim(self, use: Use, card: Card, armed: Armed) -> bool:
        use.targets = armed.targets
        choice = self.targets(use.state, use.seat, card.id, use.state.held(use.seat))
        if not isinstance(choice, SomeOf):
            return True
        if armed.guard:
            # A guard helps the invaded territory first, and then the weakest.
            lands, invaded = use.state.lands, use.fight.target
            ranked = sorted(choice.values, key=lambda name: (name != invaded, lands[name].armies))
            use.targets = ranked[: choice.least]
        return choice.refusal(use.targets, Play.title) is None

    def _fire(self, use: Use, card: Card, armed: Armed) -> None:
        state, court = use.state, use.state.courts[use.seat]
        self.disarm(state, use.seat, armed)
        court.gold -= use.price
        use.report("played", card=card.id, gold=use.price)
        if isinstance(card, Maester):
            court.maester.remove(card.id)
            state.spent.append(card.id)
            self._offer_to_cancel(use)
            if state.now.marks.pop("cancelled", 0):
                use.report("cancelled", card=card.id)
                return
        else:
            court.used.append(card.id)
        for effect in card.effects:
            effect.fire(use)

    def _offer_to_cancel(self, use: Use) -> None:
        for seat in use.state.rivals(use.seat):
            answer = Use(self.rules, use.state, use.fx, seat)
            hand = self.hand(use.state, seat)
            for armed in list(use.state.seats[seat].armed):
                card = self.cards[armed.card]
                is_meant = card.when is Moment.RIVAL_CARD and armed.against in (None, use.seat)
                is_held = armed.card in hand and armed in use.state.seats[seat].armed
                if is_meant and is_held and self._can_fire(answer, card, armed):
                    self._fire(answer, card, armed)

    # What cards leave behind

    def far_targets(self, state: DominionState, source: str) -> Sequence[str]:
        board = board_of(self.rules)
        return board.coast if "raid" in state.now.marks and board.realms[source].port else ()

    def barred(self, state: DominionState, source: str, target: str) -> Message | None:
        return shelter(state, target) if state.now.marks else None

    def edges(self, state: DominionState, invasion: Invasion) -> tuple[Edge, Edge] | None:
        if not (state.turn and any(mark.startswith("rally:") for mark in state.turn.marks)):
            return None
        held = state.held(state.lands[invasion.target].owner)
        return Edge(), Edge(every=sum(state.turn.marks.get(f"rally:{name}", 0) for name in held))

    def conquered(
        self, state: DominionState, invasion: Invasion, conquest: Conquest, fx: Effects
    ) -> None:
        use, turn, loser = self._use(state, fx), state.now, conquest.loser
        if loser is not None:
            is_first = [each.loser for each in turn.conquests].count(loser) == 1
            gold = invasion.marks.get("plunder", 0) + is_first * turn.marks.get("toll", 0)
            use.take_gold(loser, use.seat, gold)
            for name in state.courts[loser].characters:
                if (ransom := invasion.marks.get(f"hostage:{name}")) is not None:
                    state.courts[loser].hostages[name] = (use.seat, ransom)
                    use.report("captured", card=name)
        call_levies(use)
        if not self.rules.forgiving:
            self.trigger(use, [Moment.ANY_TIME])

    def occupied(self, state: DominionState, fx: Effects) -> None:
        # Any sooner, and a unit that a card adds would be lost with the defender's.
        if self.rules.forgiving and not state.over:
            self.trigger(self._use(state, fx), [Moment.ANY_TIME])

    def eliminated(self, state: DominionState, loser: int, fx: Effects) -> None:
        court = state.courts[loser]
        state.spent += court.maester
        state.decks[TERRITORY].discards += court.levies
        court.maester, court.levies, court.hostages, court.doubles = [], [], {}, False
        for other in state.courts:
            other.hostages = {
                name: held for name, held in other.hostages.items() if held[0] != loser
            }


def _possible(state: DominionState, steps: Sequence[Action]) -> list[Action]:
    """The attacks and moves that could still happen, if those before them went well."""
    held = set(state.held(state.now.seat))
    manned = {name for name in held if state.lands[name].armies > 1}
    found: list[Action] = []
    for each in steps:
        if not (isinstance(each, Strike | Move) and each.source in manned):
            continue
        if each.target in held | manned if isinstance(each, Move) else each.target not in held:
            found.append(each)
            manned.add(each.target)
    return found
