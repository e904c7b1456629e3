"""A conquest: the territory changes hands, and armies move in."""

from collections.abc import Callable

from app.engine import Action, Between, Effects, Json, Offer
from app.i18n import Message, msg
from app.kit.risk.actions import Occupy, Roll, check_delay
from app.kit.risk.choices import Most
from app.kit.risk.forecast import Forecast
from app.kit.risk.state import Conquest, Invasion, S, Stage, Turn, report
from app.kit.risk.steps import Offered, Step


def at_least_the_dice(dice: int, spare: int) -> tuple[int, int]:
    return min(dice, spare), spare


class Occupying(Step[S]):
    """List it before the other steps of the turn: nothing goes on until the armies are in."""

    stage = Stage.ATTACK
    orders = (Occupy,)

    def __init__(self, limits: Callable[[int, int], tuple[int, int]] = at_least_the_dice) -> None:
        """`limits` gives the fewest and most that move in, from the last dice and those spare."""
        self.limits = limits

    def conquer(self, state: S, invasion: Invasion, dice: int, fx: Effects) -> None:
        turn, source, target = state.now, state.lands[invasion.source], state.lands[invasion.target]
        least, most = self.limits(dice, source.armies - 1)
        conquest = Conquest(invasion.source, invasion.target, least, most, target.owner)
        source.armies -= least
        target.owner, target.armies = turn.seat, least
        turn.conquests.append(conquest)
        turn.invasion, turn.occupying = None, True
        for step in self.rules.overriding["conquered"]:
            step.conquered(state, invasion, conquest, fx)
        if conquest.loser is not None and not state.holds_any(conquest.loser):
            self._eliminate(state, conquest.loser, fx)

    def _eliminate(self, state: S, loser: int, fx: Effects) -> None:
        player = state.seats[loser]
        player.out, player.waiting, player.armed = True, [], []
        report(state, fx, "eliminated", seat=state.now.seat, loser=loser, cards=len(player.cards))
        for step in self.rules.steps:
            step.eliminated(state, loser, fx)

    def move_in(self, state: S, wanted: int | None, fx: Effects) -> None:
        """Brings the armies in the last conquest as near to that number as is allowed."""
        turn = state.now
        conquest = turn.conquests[-1]
        source = state.lands[conquest.source]
        armies = conquest.most if wanted is None else min(wanted, conquest.most)
        more = max(0, min(armies - conquest.moved, source.armies - 1))
        source.armies -= more
        state.lands[conquest.target].armies += more
        conquest.moved += more
        turn.occupying = False
        told: Json = {"armies": conquest.moved, "territory": conquest.target}
        if self.rules.forgiving and wanted not in (None, conquest.moved):
            told["wanted"] = wanted
        report(state, fx, "occupied", seat=turn.seat, **told)
        for step in self.rules.overriding["occupied"]:
            step.occupied(state, fx)

    def owed(self, state: S) -> Message | None:
        turn = state.now
        if turn.occupying and turn.conquests[-1].moved < turn.conquests[-1].most:
            return msg(
                "Say how many armies move into {place:territory}.", place=turn.conquests[-1].target
            )
        return None

    def settle(self, state: S, fx: Effects) -> None:
        if state.now.occupying:
            self.move_in(state, None, fx)

    def offer(self, state: S, kind: type[Action]) -> Offered:
        if not state.now.occupying:
            return msg("No conquest is waiting for its armies.")
        conquest = state.now.conquests[-1]
        return Offer(kind, armies=Between(conquest.moved, conquest.most, favour_high=True))

    def span(self, state: S, turn: Turn) -> tuple[Stage, Stage]:
        return Stage.WAITING, self.stage

    def plan_offer(self, state: S, kind: type[Action], forecast: Forecast) -> Offered:
        draft = [o for o in forecast.draft if not (self.rules.forgiving and check_delay(type(o)))]
        if draft and isinstance(draft[-1], Roll):
            most = sum(forecast.armies.values()) + forecast.slack
            usual = forecast.armies.get(draft[-1].target)
            return Offer(kind, armies=Most(1, most, usual=usual, is_open=self.rules.forgiving))
        if forecast.turn.occupying and not any(isinstance(o, Occupy) for o in forecast.draft):
            return self.offer(state, kind)
        return msg("No conquest is waiting for its armies.")

    def apply(self, state: S, order: Action, fx: Effects) -> None:
        assert isinstance(order, Occupy)
        self.move_in(state, order.armies, fx)

    def foresee(self, state: S, forecast: Forecast, order: Action) -> None:
        assert isinstance(order, Occupy)
        last = forecast.draft[forecast.index - 1]
        if isinstance(last, Roll) and {last.source, last.target} <= forecast.armies.keys():
            back = max(0, forecast.armies[last.target] - order.armies)
            forecast.armies[last.target] -= back
            forecast.armies[last.source] += back
