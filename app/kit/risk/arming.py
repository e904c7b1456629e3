"""Cards that are played or armed ahead of their moment. An edition says what they do."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from app.engine import Action, Choice, Effects, Offer, OneOf
from app.i18n import Message, Text, msg
from app.kit.risk.actions import Guard, Move, Play, Strike
from app.kit.risk.choices import Likely, not_yours, own
from app.kit.risk.forecast import Forecast
from app.kit.risk.runs import fitted
from app.kit.risk.state import NIGHT, Armed, Invasion, S, Stage, Turn, report
from app.kit.risk.steps import Offered, Step

MOST_GUARDS = 40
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


class Arming(Step[S], ABC):
    """`play` and `guard` only arm a card. A subclass fires what is `due` from its hooks.

    List it before the steps that can be owed something, so that they do not hold it up.
    """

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

    def played(self, state: S, card: str, fx: Effects) -> None:
        """A card has been armed in mid-turn, and its moment may be now."""

    # For the subclass's hooks

    def due(self, state: S, seat: int, invasion: Invasion | None = None) -> Iterator[Armed]:
        """The seat's armed cards that are meant for this turn, and for this invasion if any."""
        playing, armed = state.now.seat, state.seats[seat].armed
        for each in list(armed):
            is_meant = each.guard == (seat != playing) and each.against in (None, playing)
            if invasion and each.source:
                is_meant &= (each.source, each.place) == (invasion.source, invasion.target)
            elif invasion and each.place:
                is_meant &= each.place in (invasion.source, invasion.target)
            if is_meant and each in armed and each.card in self.hand(state, seat):
                yield each

    def disarm(self, state: S, seat: int, fired: Armed) -> None:
        """Call it once the card has left the hand, if it does. Its other guards go with it."""
        armed = state.seats[seat].armed
        armed.remove(fired)
        if fired.guard and self.hand(state, seat).count(fired.card) < 2:
            armed[:] = [each for each in armed if not (each.guard and each.card == fired.card)]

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

    # Arming

    def apply(self, state: S, order: Action, fx: Effects) -> None:
        assert isinstance(order, Play | Guard)
        self._arm(state, state.now.seat, order)
        if isinstance(order, Play):
            self.played(state, order.card, fx)

    def _arm(self, state: S, seat: int, order: Play | Guard) -> None:
        armed = state.seats[seat].armed
        if isinstance(order, Play):
            armed.append(Armed(order.card, False, list(order.targets), order.source, order.target))
            return
        refuge: list[str | int] = [order.refuge] if order.refuge else []
        guard = Armed(order.card, True, refuge, place=order.place, against=order.against)
        if guard not in armed:
            armed.append(guard)
        del armed[:-MOST_GUARDS]

    def take_early(self, state: S, seat: int, plan: list[Action], fx: Effects) -> list[Action]:
        rest = []
        for order in plan:
            if (
                isinstance(order, Play)
                and state.phase == NIGHT
                and self._defends(state, seat, order)
            ):
                order = Guard(card=order.card, place=order.target)
            if isinstance(order, Guard) and order.card in self.hand(state, seat):
                self._arm(state, seat, order)
            else:
                rest.append(order)
        return rest

    def _defends(self, state: S, seat: int, order: Play) -> bool:
        is_ours = not order.source or (order.source, order.target) in state.seats[seat].attacks
        return self.timing(order.card).last is None or not is_ours

    def arrange(self, state: S, plan: list[Action], fx: Effects) -> list[Action]:
        """Arms every card now, but one that is written between attacks or is yet to be bought."""
        seat, rest = state.now.seat, []
        for index, order in enumerate(plan):
            if self.rules.forgiving and self.waits(state, order):
                rest.append(order)
                continue
            if isinstance(order, Play | Guard) and order.card in self.hand(state, seat):
                is_loose = isinstance(order, Play) and not order.source
                is_between = _has_strike(plan[:index]) and _has_strike(plan[index:])
                if not (is_loose and is_between and self.timing(order.card).attacks):
                    self._arm(state, seat, order)
                    continue
            rest.append(order)
        return rest

    def moment(self, state: S, plan: Sequence[Action]) -> Stage:
        return Stage.ATTACK

    def waits(self, state: S, order: Action) -> bool:
        if not isinstance(order, Play | Guard):
            return False
        is_held = order.card in self.hand(state, state.now.seat)
        return not is_held or (isinstance(order, Play) and self.timing(order.card).adds_move)

    def is_needed(self, state: S, order: Action, coming: Sequence[Action]) -> bool:
        """A card that adds a move waits for a move that lacks nothing else."""
        if not (isinstance(order, Play) and self.timing(order.card).adds_move):
            return True
        turn = state.now
        if turn.moves or turn.stage > Stage.MOVE or not (coming and isinstance(coming[0], Move)):
            return False
        turn.moves = 1
        offer = self.rules.offer(state, type(coming[0]))
        turn.moves = 0
        return isinstance(offer, Offer) and not offer.refusal(fitted(offer, coming[0]))

    def lapsed(self, state: S) -> Sequence[tuple[Action, Message]]:
        armed, found = state.seats[state.now.seat].armed, []
        for each in list(armed):
            is_last = not each.guard and self.timing(each.card).last is state.now.stage
            if is_last and (reason := self.hindrance(state, each.card)):
                armed.remove(each)
                found.append((Play(card=each.card), reason))
        return found

    def stand(self, state: S, seat: int, orders: list[Action]) -> list[Action]:
        player = state.seats[seat]
        player.armed = [each for each in player.armed if not each.guard]
        guards = [o for o in orders if isinstance(o, Guard) and o.card in self.hand(state, seat)]
        for guard in guards:
            self._arm(state, seat, guard)
        return [order for order in orders if order not in guards]

    def standing(self, state: S, seat: int) -> Sequence[Action]:
        return [
            Guard(
                card=each.card,
                place=each.place,
                refuge=str(each.targets[0]) if each.targets else None,
                against=each.against,
            )
            for each in state.seats[seat].armed
            if each.guard
        ]

    def end_turn(self, state: S, fx: Effects) -> None:
        playing = state.now.seat
        unused = [each.card for each in state.seats[playing].armed if not each.guard]
        kind = "kept" if self.rules.forgiving else "unused"
        report(state, fx, kind, to=[playing], seat=playing, cards=unused)
        # After the first pass of a dawn, the other turns are under way too.
        is_split = state.phase == NIGHT and self.rules.settings.dawn == "reinforce-first"
        for seat, player in enumerate(state.seats):
            player.armed = [
                each
                for each in player.armed
                if self._stays(state, seat, each)
                or (is_split and seat != playing and not each.guard)
            ]

    def _stays(self, state: S, seat: int, armed: Armed) -> bool:
        """A guard stays while its card, its rival and the land that it names are there."""
        hoped = [target for _, target in state.seats[seat].attacks]
        places = [str(name) for name in (armed.place, *armed.targets) if name]
        return (
            armed.guard
            and armed.card in self.hand(state, seat)
            and armed.against in (None, *state.rivals(seat))
            and all(name in hoped or name in state.held(seat) for name in places)
        )


def _has_strike(orders: Sequence[Action]) -> bool:
    return any(isinstance(order, Strike) for order in orders)


def _not_held(card: str) -> Message:
    return msg("You do not hold {card:card}.", card=card)
