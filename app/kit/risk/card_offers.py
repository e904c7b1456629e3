"""Which cards may be played or armed: now, in a plan, or by Night."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from app.engine import Action, Choice, Offer, OneOf
from app.i18n import Message, Text, msg
from app.kit.risk.actions import Guard, Play
from app.kit.risk.choices import Likely, not_yours, own
from app.kit.risk.forecast import Forecast
from app.kit.risk.state import S, Stage, Turn
from app.kit.risk.steps import Offered, Step

Fault = Callable[[str], Message | None]
Routes = Callable[[str], list[tuple[str, str]]]


@dataclass(frozen=True, slots=True)
class Timing:
    last: Stage | None = None
    """The last stage of its owner's turn in which it can be played, if any."""
    attacks: bool = False
    """Whether it is for one of its owner's invasions."""
    defends: bool = False
    """Whether it can answer an invasion of its owner."""
    watches: bool = False
    """Whether it can answer anything else that another player does."""
    retreats: bool = False
    """Whether a guard may name a refuge."""
    adds_move: bool = False
    """Whether all that it does is to allow more moves, at the stage for moving."""

    @property
    def guards(self) -> bool:
        return self.defends or self.watches


class CardOffers(Step[S], ABC):
    orders = (Play, Guard)
    night_orders = (Play, Guard)
    secret = True

    @abstractmethod
    def hand(self, state: S, seat: int) -> Sequence[str]: ...

    @abstractmethod
    def timing(self, card: str) -> Timing: ...

    def may_come(self, state: S, seat: int, draft: Sequence[Action]) -> Sequence[str]:
        """The cards that a draft could add to the hand."""
        return ()

    def may_arm(self, state: S, seat: int) -> bool:
        """Whether public facts allow that the seat holds a card to arm."""
        return True

    def targets(self, state: S, seat: int, card: str, held: Sequence[str]) -> Choice | None:
        """For a seat that holds, or hopes to hold, those territories."""
        return None

    def hindrance(self, state: S, card: str) -> Message | None:
        """Why the player whose turn it is cannot play it now."""
        return None

    def label(self, state: S, seat: int, card: str) -> Text:
        return msg("{card:card}", card=card)

    def needs_night(self, state: S) -> bool:
        return any(self.may_arm(state, seat) for seat in state.living())

    # Offers

    def span(self, state: S, turn: Turn) -> tuple[Stage, Stage]:
        return Stage.WAITING, Stage.END

    def offer(self, state: S, kind: type[Action]) -> Offered:
        turn = state.now
        hand = self.hand(state, turn.seat)
        held = state.held(turn.seat)
        if kind is Guard:
            return self._guard_offer(state, turn.seat, hand, held)
        armed = [each.card for each in state.seats[turn.seat].armed if not each.guard]

        def fault(card: str) -> Message | None:
            return self._fault(card, hand, armed, turn.stage) or self.hindrance(state, card)

        return self._play_offer(state, turn.seat, hand, held, fault, self._routes(held, {}))

    def plan_offer(self, state: S, kind: type[Action], forecast: Forecast) -> Offered:
        seat, held = forecast.seat, sorted(forecast.armies)
        hand = [*self.hand(state, seat), *self.may_come(state, seat, forecast.draft)]
        if kind is Guard:
            return self._guard_offer(state, seat, hand, held)
        played = [order.card for order in forecast.draft if isinstance(order, Play)]
        stage = state.now.stage if forecast.certain and state.turn else Stage.WAITING

        def fault(card: str) -> Message | None:
            return self._fault(card, hand, played, stage)

        return self._play_offer(state, seat, hand, held, fault, self._routes(held, forecast.far))

    def night_offer(
        self, state: S, seat: int, kind: type[Action], draft: Sequence[Action]
    ) -> Offered:
        hand, ours = self.hand(state, seat), state.seats[seat].attacks
        held = sorted({*state.held(seat), *(target for _, target in ours)})
        if kind is Guard:
            return self._guard_offer(state, seat, hand, held)
        planned = [*self.rules.read(state.seats[seat].plan), *draft]
        played = [order.card for order in planned if isinstance(order, Play)]
        theirs = [
            route for rival in state.rivals(seat) for route in state.seats[rival].attacks
            if route[1] in held
        ]  # fmt: skip

        def fault(card: str) -> Message | None:
            if card in hand and self.timing(card).last is None:
                return None
            return self._fault(card, hand, played, Stage.WAITING)

        def routes(card: str) -> list[tuple[str, str]]:
            timing = self.timing(card)
            return ours * timing.attacks + theirs * timing.defends

        return self._play_offer(state, seat, hand, held, fault, routes)

    def _routes(self, held: Sequence[str], far: Mapping[str, Sequence[str]]) -> Routes:
        @cache
        def every() -> list[tuple[str, str]]:
            return [(a, b) for a in held for b in (*self.rules.links[a], *far.get(a, ()))]

        return lambda card: every() if self.timing(card).attacks else []

    def _fault(
        self, card: str, hand: Sequence[str], played: Sequence[str], stage: Stage
    ) -> Message | None:
        if card not in hand:
            return _not_held(card)
        if played.count(card) >= hand.count(card):
            return msg("You have already played {card:card}.", card=card)
        last = self.timing(card).last
        if last is None:
            return msg("{card:card} is for another player's turn: guard with it.", card=card)
        if stage > last:
            return msg("The moment for {card:card} has passed.", card=card)
        return None

    def _cards(self, state: S, seat: int, cards: Sequence[str], why: Fault) -> OneOf:
        listed, hand = list(dict.fromkeys(cards)), self.hand(state, seat)
        labels = {card: self.label(state, seat, card) for card in listed}
        return Likely(
            listed,
            lambda card: why(card) or _not_held(card),
            labels,
            likely=lambda card: card in hand,
        )

    def _play_offer(
        self,
        state: S,
        seat: int,
        hand: Sequence[str],
        held: Sequence[str],
        fault: Fault,
        routes: Routes,
    ) -> Offer:
        def no_battle(_: str) -> Message:
            return msg("That is not a battle for this card.")

        def sources(card: str) -> OneOf | None:
            if not (found := sorted({source for source, _ in routes(card)})):
                return None
            return Likely([None, *found], no_battle, likely=lambda source: source is None)

        def ends(card: str, source: str | None) -> OneOf | None:
            found = sorted({b for a, b in routes(card) if a == source})
            return OneOf(found, no_battle) if source else None

        return Offer(
            Play,
            card=self._cards(state, seat, [card for card in hand if not fault(card)], fault),
            targets=lambda card: self.targets(state, seat, card, held),
            source=sources,
            target=ends,
        )

    def _guard_offer(self, state: S, seat: int, hand: Sequence[str], held: Sequence[str]) -> Offer:
        def why(card: str) -> Message:
            if card not in hand:
                return _not_held(card)
            return msg("{card:card} is for your own turn: play it.", card=card)

        def place(card: str) -> OneOf | None:
            return OneOf([None, *held], not_yours) if self.timing(card).defends else None

        return Offer(
            Guard,
            card=self._cards(state, seat, [c for c in hand if self.timing(c).guards], why),
            place=place,
            refuge=lambda card: own([None, *held]) if self.timing(card).retreats else None,
            against=Likely([None, *state.rivals(seat)], likely=lambda rival: rival is None),
        )


def _not_held(card: str) -> Message:
    return msg("You do not hold {card:card}.", card=card)
