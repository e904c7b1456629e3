"""Sets of territory cards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import Any

from app.engine import Action, Effects, Offer, SomeOf
from app.i18n import Message, msg
from app.kit.risk.actions import Trade, TradeBest
from app.kit.risk.forecast import Forecast
from app.kit.risk.state import TERRITORY, S, Stage, Turn, report
from app.kit.risk.steps import Offered, Step

WILD = "wild"
MIXED = "mixed"
FULL_HAND = 5
OWN_LAND_BONUS = 2


def not_in_hand(card: str) -> Message:
    return msg("You do not hold the card {card:territory-card}.", card=card)


@dataclass(slots=True)
class _Set(SomeOf):
    sets: Sequence[Sequence[str]] = ()

    def refusal(self, value: Any, label: Message) -> Message | None:
        if reason := SomeOf.refusal(self, value, label):
            return reason
        if any(sorted(value) == sorted(each) for each in self.sets):
            return None
        return msg("A set is three cards of one kind, or one of each.")

    def draw(self, rng: Random) -> list[Any]:
        return list(rng.choice(self.sets))


class Trading(Step[S]):
    stage = Stage.REINFORCE
    orders = (Trade, TradeBest)
    secret = True

    def __init__(
        self,
        symbols: Mapping[str, str],
        value: Callable[[str, int], int],
        bonus_cards: int = 1,
    ) -> None:
        """`symbols` gives each card's, or `WILD`. `value` prices a set from its symbol (or
        `MIXED`) and the number of sets traded before it. `bonus_cards` is how many cards a turn
        may put armies on the territory that they show.
        """
        self.symbols, self.value, self.bonus_cards = symbols, value, bonus_cards
        self._kinds = sorted(set(symbols.values()) - {WILD})

    def worth(self, cards: Sequence[str], earlier: int) -> int:
        """The armies for three cards, or 0 if they are no set."""
        shown = [self.symbols[card] for card in cards if self.symbols[card] != WILD]
        kinds = [kind for kind in self._kinds if all(each == kind for each in shown)]
        if len(set(shown)) == len(shown):
            kinds.append(MIXED)
        return max((self.value(kind, earlier) for kind in kinds), default=0)

    def sets(self, hand: Sequence[str]) -> list[tuple[str, ...]]:
        return [cards for cards in combinations(hand, 3) if self.worth(cards, 0)]

    def best(self, state: S, seat: int, hand: Sequence[str]) -> Sequence[str]:
        """The set with most armies, then one that shows own land, then one that saves wilds."""

        def merit(cards: Sequence[str]) -> tuple[int, bool, int]:
            wilds = sum(self.symbols[card] == WILD for card in cards)
            return self.worth(cards, state.sets), bool(_own(state, seat, cards)), -wilds

        return max(self.sets(hand), key=merit, default=())

    def open_turn(self, state: S, turn: Turn) -> None:
        turn.must_trade = len(state.seats[turn.seat].cards) >= FULL_HAND

    def eliminated(self, state: S, loser: int, fx: Effects) -> None:
        hand, taken = state.seats[state.now.seat].cards, state.seats[loser].cards
        hand += taken
        taken.clear()
        state.now.must_trade = len(hand) > FULL_HAND

    def owed(self, state: S) -> Message | None:
        if state.now.must_trade and len(state.seats[state.now.seat].cards) >= FULL_HAND:
            return msg("With five or more cards you must trade a set first.")
        return None

    def settle(self, state: S, fx: Effects) -> None:
        turn = state.now
        while self.owed(state) and (cards := self._chosen(state, turn.seat, TradeBest())):
            self._trade(state, cards, fx)
        turn.must_trade = False

    def offer(self, state: S, kind: type[Action]) -> Offered:
        return self._offer(kind, state.seats[state.now.seat].cards)

    def plan_offer(self, state: S, kind: type[Action], forecast: Forecast) -> Offered:
        return self._offer(kind, forecast.cards)

    def _offer(self, kind: type[Action], hand: Sequence[str]) -> Offered:
        sets = self.sets(hand)
        if not sets:
            return msg("You hold no set: three cards of one kind, or one of each.")
        if kind is TradeBest:
            return Offer(kind)
        return Offer(kind, cards=_Set(list(hand), 3, 3, not_in_hand, sets=sets))

    def apply(self, state: S, order: Action, fx: Effects) -> None:
        self._trade(state, self._chosen(state, state.now.seat, order), fx)

    def _chosen(self, state: S, seat: int, order: Action) -> Sequence[str]:
        if isinstance(order, Trade):
            return order.cards
        return self.best(state, seat, state.seats[seat].cards)

    def _trade(self, state: S, cards: Sequence[str], fx: Effects) -> None:
        turn = state.now
        armies = self.worth(cards, state.sets)
        for card in cards:
            state.seats[turn.seat].cards.remove(card)
        state.decks[TERRITORY].discards += cards
        state.sets += 1
        turn.reserve += armies
        report(state, fx, "traded", seat=turn.seat, cards=list(cards), armies=armies)
        for name in self._rewarded(state, turn, cards):
            state.lands[name].armies += OWN_LAND_BONUS
            report(state, fx, "gained", seat=turn.seat, armies=OWN_LAND_BONUS, territory=name)

    def _rewarded(self, state: S, turn: Turn, cards: Sequence[str]) -> list[str]:
        names = _own(state, turn.seat, cards)[: self.bonus_cards - turn.marks.get("own-cards", 0)]
        turn.mark("own-cards", len(names))
        return names

    def foresee(self, state: S, forecast: Forecast, order: Action) -> None:
        if isinstance(order, Trade):
            cards: Sequence[str] = order.cards
        else:
            cards = self.best(state, forecast.seat, forecast.cards)
        if not cards or not set(cards) <= set(forecast.cards):
            return
        earlier = state.sets + forecast.turn.marks.get("sets", 0)
        armies = self.worth(cards, earlier)
        forecast.turn.mark("sets")
        forecast.turn.reserve += armies
        if not forecast.certain:
            # Where sets rise, each other player may trade two first.
            forecast.slack += self.worth(cards, earlier + 2 * len(state.seats)) - armies
        forecast.cards = [card for card in forecast.cards if card not in cards]
        for name in self._rewarded(state, forecast.turn, cards):
            forecast.armies[name] += OWN_LAND_BONUS

    def foresee_forced(self, state: S, forecast: Forecast) -> None:
        """Adds the trades that a full hand will force."""
        for _ in range(len(forecast.cards) // 3):
            if forecast.turn.must_trade and len(forecast.cards) >= FULL_HAND:
                self.foresee(state, forecast, TradeBest())


def _own(state: S, seat: int, cards: Sequence[str]) -> list[str]:
    return [card for card in cards if card in state.lands and state.lands[card].owner == seat]
