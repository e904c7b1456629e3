"""Cards that are played or armed ahead of their moment. An edition says what they do."""

from collections.abc import Iterator, Sequence

from app.engine import Action, Effects, Offer
from app.i18n import Message
from app.kit.risk.actions import Guard, Move, Play, Strike
from app.kit.risk.card_offers import CardOffers, Fault, Routes, Timing
from app.kit.risk.runs import fitted
from app.kit.risk.state import NIGHT, Armed, Invasion, S, Stage, report

# The public interface has `Fault`, `Routes` and `Timing` in this module too.
__all__ = ["MOST_GUARDS", "Arming", "Fault", "Routes", "Timing"]

MOST_GUARDS = 40


class Arming(CardOffers[S]):
    """`play` and `guard` only arm a card. A subclass fires what is `due` from its hooks.

    List it before the steps that can be owed something, so that they do not hold it up.
    """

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
            if is_last and (
                reason := self._misaimed(state, each) or self.hindrance(state, each.card)
            ):
                armed.remove(each)
                found.append((Play(card=each.card), reason))
        return found

    def _misaimed(self, state: S, armed: Armed) -> Message | None:
        seat = state.now.seat
        choice = self.targets(state, seat, armed.card, state.held(seat))
        return choice.refusal(armed.targets, Play.title) if choice and armed.targets else None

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
