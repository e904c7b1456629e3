"""The choice to defend without a leader, which is made ahead like a guard."""

from collections.abc import Sequence

from app.engine import Action, Effects, Offer
from app.games.risk_lotr.actions import DefendAlone
from app.games.risk_lotr.state import EVERYWHERE, LotrState
from app.kit.risk.choices import own
from app.kit.risk.forecast import Forecast
from app.kit.risk.state import Invasion, Stage, Turn, report
from app.kit.risk.steps import Offered, Step


class DefendingAlone(Step[LotrState]):
    """The order joins the standing orders, and holds until it is taken out of them."""

    orders = night_orders = (DefendAlone,)
    secret = True

    def span(self, state: LotrState, turn: Turn) -> tuple[Stage, Stage]:
        return Stage.WAITING, Stage.END

    def offer(self, state: LotrState, kind: type[Action]) -> Offered:
        return Offer(kind, place=own([None, *state.held(state.now.seat)]))

    def plan_offer(self, state: LotrState, kind: type[Action], forecast: Forecast) -> Offered:
        return Offer(kind, place=own([None, *sorted(forecast.armies)]))

    def night_offer(
        self, state: LotrState, seat: int, kind: type[Action], draft: Sequence[Action]
    ) -> Offered:
        return Offer(kind, place=own([None, *_in_reach(state, seat)]))

    def needs_night(self, state: LotrState) -> bool:
        """Only a card opens a Night. This order can always be given by Day."""
        return False

    def apply(self, state: LotrState, order: Action, fx: Effects) -> None:
        _note(state, state.now.seat, [order])

    def take_early(
        self, state: LotrState, seat: int, plan: list[Action], fx: Effects
    ) -> list[Action]:
        return _note(state, seat, plan)

    def arrange(self, state: LotrState, plan: list[Action], fx: Effects) -> list[Action]:
        return _note(state, state.now.seat, plan)

    def stand(self, state: LotrState, seat: int, orders: list[Action]) -> list[Action]:
        state.companies[seat].unled = []
        return _note(state, seat, orders)

    def standing(self, state: LotrState, seat: int) -> Sequence[Action]:
        places = state.companies[seat].unled
        return [DefendAlone(place=None if name == EVERYWHERE else name) for name in places]

    def invade(self, state: LotrState, invasion: Invasion, fx: Effects) -> None:
        target = invasion.target
        if state.has_leader(target) and not state.is_led(target):
            report(state, fx, "unled", seat=state.lands[target].owner, territory=target)

    def end_turn(self, state: LotrState, fx: Effects) -> None:
        """An order for a territory that is lost, or was never taken, lapses."""
        for seat, company in enumerate(state.companies):
            if company.unled:
                valid = [EVERYWHERE, *_in_reach(state, seat)]
                company.unled = [name for name in company.unled if name in valid]


def _in_reach(state: LotrState, seat: int) -> list[str]:
    return sorted({*state.held(seat), *(target for _, target in state.seats[seat].attacks)})


def _note(state: LotrState, seat: int, orders: Sequence[Action]) -> list[Action]:
    """Returns the other orders."""
    company = state.companies[seat]
    named = [order.place or EVERYWHERE for order in orders if isinstance(order, DefendAlone)]
    company.unled = list(dict.fromkeys([*company.unled, *named]))
    return [order for order in orders if not isinstance(order, DefendAlone)]
