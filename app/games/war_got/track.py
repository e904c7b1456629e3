"""The Throne Track: flags, their tolls, and the ninth that wins."""

from collections.abc import Sequence
from typing import Any

from app.engine import Action, Effects, Offer, OneOf
from app.games.war_got.actions import Flag, FlagAttack
from app.games.war_got.events import Events
from app.games.war_got.state import EVENT_SPACES, VICTORY, WarState
from app.games.war_got.turn import DEFENCE_DICE
from app.i18n import Message, msg
from app.kit.risk.actions import Occupy, Strike
from app.kit.risk.attacking import Attacking
from app.kit.risk.forecast import Forecast
from app.kit.risk.state import Conquest, Stage, Turn, report
from app.kit.risk.steps import Offered, Step

PLANTED = "flags"
TOLL_STEP = 2
NO_CONQUEST = msg("A flag is planted straight after a conquest.")


class Flagging(Step[WarState]):
    """List it before `Trading`: the flag comes before a trade that an elimination forces."""

    stage = Stage.ATTACK
    orders = (Flag,)
    retold = {
        "Your flag already stands in {place:territory}.": msg(
            "The flag of {seat:player} already stands in {place:territory}."
        )
    }

    def __init__(self, events: Events) -> None:
        self.events = events

    def price(self, state: WarState, seat: int, planted: int, target: str) -> tuple[int, int]:
        """The armies that a flag takes from those moved in, and from the territory left."""
        toll = TOLL_STEP * planted + self.events.amount(state, seat, "toll") if planted else 0
        return 2 if target in state.flags else 1, max(0, toll)

    def fault(self, state: WarState, turn: Turn, conquest: Conquest, home: int) -> Message | None:
        """Why no flag can follow that conquest, which left `home` armies behind."""
        source, target = conquest.source, conquest.target
        if state.flags.get(target) == turn.seat:
            return msg("Your flag already stands in {place:territory}.", place=target)
        cost, toll = self.price(state, turn.seat, turn.marks.get(PLANTED, 0), target)
        if conquest.moved <= cost:
            return msg(
                "A flag in {place:territory} needs {n} armies to move in.", place=target, n=cost + 1
            )
        if home <= toll:
            return msg(
                "{place:territory} cannot pay a toll of {n} and keep an army.", place=source, n=toll
            )
        return None

    def span(self, state: WarState, turn: Turn) -> tuple[Stage, Stage]:
        return Stage.WAITING, self.stage

    def offer(self, state: WarState, kind: type[Action]) -> Offered:
        turn = state.now
        if not turn.conquests or turn.invasion:
            return NO_CONQUEST
        last = turn.conquests[-1]
        return self.fault(state, turn, last, state.lands[last.source].armies) or Offer(Flag)

    def plan_offer(self, state: WarState, kind: type[Action], forecast: Forecast) -> Offered:
        if forecast.draft:
            return Offer(Flag) if isinstance(forecast.draft[-1], Strike | Occupy) else NO_CONQUEST
        return self.offer(state, kind) if forecast.turn.conquests else NO_CONQUEST

    def arrange(self, state: WarState, plan: list[Action], fx: Effects) -> list[Action]:
        """Ties each flag to its attack, lest it fall on an earlier conquest."""
        orders: list[Action] = []
        for order in plan:
            if isinstance(order, Flag) and orders and isinstance(orders[-1], FlagAttack):
                orders[-1] = orders[-1].model_copy(update={"flag": True})
            else:
                orders.append(order)
        return orders

    def apply(self, state: WarState, order: Action, fx: Effects) -> None:
        turn, seat = state.now, state.now.seat
        source, target = turn.conquests[-1].source, turn.conquests[-1].target
        cost, toll = self.price(state, seat, turn.marks.get(PLANTED, 0), target)
        state.lands[target].armies = max(1, state.lands[target].armies - cost)
        state.lands[source].armies -= toll
        replaced, state.flags[target] = state.flags.get(target), seat
        state.track[seat] = space = state.space(seat) + 1
        turn.mark(PLANTED)
        where = {"source": source, "territory": target}
        report(state, fx, "flag", seat=seat, replaced=replaced, toll=toll, space=space, **where)
        if space in EVENT_SPACES:
            self.events.draw(state, fx)

    def foresee(self, state: WarState, forecast: Forecast, order: Action) -> None:
        strikes = [
            each for each in forecast.draft[: forecast.index + 1] if isinstance(each, Strike)
        ]
        if strikes and not self.foreseen_fault(state, forecast, strikes[-1]):
            last, turn = strikes[-1], forecast.turn
            cost, toll = self.price(state, turn.seat, turn.marks.get(PLANTED, 0), last.target)
            forecast.armies[last.target] -= cost
            forecast.armies[last.source] -= toll
            turn.mark(PLANTED)

    def foreseen_fault(self, state: WarState, forecast: Forecast, order: Strike) -> Message | None:
        """For an attack that the forecast already holds."""
        armies = forecast.armies
        if order.source not in armies or order.target not in forecast.hoped:
            return NO_CONQUEST
        moved = armies[order.target]
        conquest = Conquest(order.source, order.target, moved, moved)
        return self.fault(state, forecast.turn, conquest, armies[order.source])

    def winners(self, state: WarState) -> Sequence[int]:
        return [seat for seat in state.living() if state.space(seat) >= VICTORY]


class AttackingForFlags(Attacking[WarState]):
    def __init__(self, flagging: Flagging) -> None:
        super().__init__(FlagAttack, defence_dice=DEFENCE_DICE)
        self.flagging = flagging

    def more_fields(self, state: WarState, kind: type[Action]) -> dict[str, Any]:
        return {"flag": OneOf([False, True])} if kind is FlagAttack else {}

    def apply(self, state: WarState, order: Action, fx: Effects) -> None:
        earlier = len(state.now.conquests)
        super().apply(state, order, fx)
        if isinstance(order, FlagAttack) and order.flag and len(state.now.conquests) > earlier:
            offer = self.flagging.offer(state, Flag)
            if isinstance(offer, Message):
                report(state, fx, "no-flag", seat=state.now.seat, reason=offer.to_data())
            else:
                self.flagging.apply(state, order, fx)

    def foresee(self, state: WarState, forecast: Forecast, order: Action) -> None:
        super().foresee(state, forecast, order)
        is_flagged = isinstance(order, FlagAttack) and order.flag
        if is_flagged and forecast.index in forecast.hoped.values():
            self.flagging.foresee(state, forecast, order)
