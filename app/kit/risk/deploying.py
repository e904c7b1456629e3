"""The turn's armies, and where they go."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from app.engine import Action, Effects, Offer
from app.i18n import Message
from app.kit.risk.actions import Deploy, DeployRest
from app.kit.risk.choices import Most, left_to_place, not_yours, own
from app.kit.risk.forecast import Forecast
from app.kit.risk.state import HANDICAP, S, Stage, Turn, report
from app.kit.risk.steps import Offered, Step
from app.kit.risk.trading import Trading

LEAST_INCOME = 3


class Deploying(Step[S]):
    """Region bonuses go anywhere. A subclass binds them by filling `turn.bound` in `open_turn`."""

    stage = Stage.REINFORCE
    orders = (Deploy, DeployRest)

    def __init__(self, from_land: Callable[[Sequence[str]], int]) -> None:
        """`from_land` gives the armies for a list of territories, before the minimum."""
        self.from_land = from_land

    def base(self, state: S, seat: int) -> int:
        return max(LEAST_INCOME, self.from_land(state.held(seat)))

    def bonuses(self, state: S, seat: int) -> dict[str, int]:
        whole = self.rules.regions(state, seat)
        return {each.id: each.bonus for each in self.rules.board.regions if each.id in whole}

    def income(self, state: S, seat: int) -> int:
        return self.base(state, seat) + sum(self.bonuses(state, seat).values())

    def open_turn(self, state: S, turn: Turn) -> None:
        turn.reserve = max(0, self.income(state, turn.seat))

    def begin(self, state: S, fx: Effects) -> None:
        report(state, fx, "income", seat=state.now.seat, armies=state.now.unplaced)
        if armies := state.now.marks.get(HANDICAP):
            report(state, fx, "handicap", seat=state.now.seat, armies=armies)

    def owed(self, state: S) -> Message | None:
        return left_to_place(left) if (left := state.now.unplaced) else None

    def room(self, turn: Turn, territory: str) -> int:
        return turn.reserve + turn.bound.get(self.rules.board.region_of[territory], 0)

    def _spend(self, turn: Turn, territory: str, armies: int) -> None:
        region = self.rules.board.region_of[territory]
        if bound := min(armies, turn.bound.get(region, 0)):
            turn.bound[region] -= bound
        turn.reserve = max(0, turn.reserve - (armies - bound))

    def offer(self, state: S, kind: type[Action]) -> Offered:
        if not state.now.unplaced:
            return left_to_place(0)
        return self._offer(state, kind, state.now, 0, is_open=False)

    def plan_offer(self, state: S, kind: type[Action], forecast: Forecast) -> Offered:
        self.rules.step(Trading).foresee_forced(state, forecast)
        return self._offer(state, kind, forecast.turn, forecast.slack, self.rules.forgiving)

    def _offer(self, state: S, kind: type[Action], turn: Turn, slack: int, is_open: bool) -> Offer:
        places = own(state.held(turn.seat), lambda name: self.rules.is_front(state, name))
        if kind is DeployRest:
            return Offer(kind, territory=places)

        def up_to(most: int) -> Most:
            return Most(
                1,
                most + slack,
                lambda _: left_to_place(most),
                favour_high=not slack,
                usual=most,
                is_open=is_open,
            )

        if any(turn.bound.values()):
            return Offer(
                kind, territory=places, armies=lambda territory: up_to(self.room(turn, territory))
            )
        return Offer(kind, territory=places, armies=up_to(turn.reserve))

    def arrange(self, state: S, plan: list[Action], fx: Effects) -> list[Action]:
        for order in plan:
            if isinstance(order, DeployRest):
                state.now.rest = order.territory
        return [order for order in plan if not isinstance(order, DeployRest)]

    def lapsed(self, state: S) -> Sequence[tuple[Action, Message]]:
        turn = state.now
        if turn.stage is self.stage and turn.rest and state.lands[turn.rest].owner != turn.seat:
            return [(DeployRest(territory=turn.rest), not_yours(turn.rest))]
        return ()

    def apply(self, state: S, order: Action, fx: Effects) -> None:
        assert isinstance(order, Deploy | DeployRest)
        if isinstance(order, Deploy):
            self._put(state, order.territory, order.armies, fx)
        else:
            state.now.rest = order.territory
            self.settle(state, fx)

    def settle(self, state: S, fx: Effects) -> None:
        turn = state.now
        if turn.unplaced:
            for territory, armies in self._by_default(state, turn):
                self._put(state, territory, armies, fx)
            turn.reserve, turn.bound = 0, {}

    def _by_default(self, state: S, turn: Turn) -> list[tuple[str, int]]:
        held, members = state.held(turn.seat), self.rules.board.members
        shares = [
            ([name for name in held if name in members[region]], armies)
            for region, armies in sorted(turn.bound.items())
        ]
        return [
            (turn.rest if turn.rest in places else self.rules.strongest(state, places), armies)
            for places, armies in [*shares, (held, turn.reserve)]
            if places and armies
        ]

    def _put(self, state: S, territory: str, armies: int, fx: Effects) -> None:
        self._spend(state.now, territory, armies)
        state.lands[territory].armies += armies
        report(state, fx, "deployed", seat=state.now.seat, armies=armies, territory=territory)

    def foresee(self, state: S, forecast: Forecast, order: Action) -> None:
        assert isinstance(order, Deploy | DeployRest)
        turn = forecast.turn
        self.rules.step(Trading).foresee_forced(state, forecast)
        if isinstance(order, DeployRest):
            turn.rest = order.territory
        elif order.territory in forecast.armies:
            room = self.room(turn, order.territory)
            most = room + forecast.slack if self.rules.forgiving else order.armies
            armies = min(order.armies, most)
            forecast.slack -= max(0, armies - room)
            self._spend(turn, order.territory, armies)
            forecast.armies[order.territory] += armies

    def foresee_rest(self, state: S, forecast: Forecast) -> None:
        """Adds the armies that the plan leaves unplaced."""
        turn = forecast.turn
        self.rules.step(Trading).foresee_forced(state, forecast)
        if not (turn.reserve or turn.bound):
            return
        if not turn.bound and turn.rest and state.lands[turn.rest].owner == turn.seat:
            forecast.armies[turn.rest] += turn.reserve
            turn.reserve = 0
            return
        deployed = replace(state, lands=dict(state.lands))
        for name, armies in forecast.armies.items():
            if armies != state.lands[name].armies:
                deployed.lands[name] = replace(state.lands[name], armies=armies)
        for territory, armies in self._by_default(deployed, turn):
            forecast.armies[territory] += armies
        turn.reserve, turn.bound = 0, {}
