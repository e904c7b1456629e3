"""Leaders and strongholds: in battle, on the march, and coming back."""

from collections.abc import Callable, Sequence
from typing import Any

from app.engine import Action, Between, Choice, Effects, Offer, OneOf
from app.games.risk_lotr.actions import KeepLeaderOff, LedAttack, LedMove, LedRoll, PostLeader
from app.games.risk_lotr.board import LotrBoard
from app.games.risk_lotr.spells import frozen, in_force
from app.games.risk_lotr.state import LEADER, LEADERS, LotrState
from app.games.risk_lotr.wishes import Wishing
from app.i18n import Message, msg
from app.kit.risk.actions import Strike
from app.kit.risk.attacking import Attacking
from app.kit.risk.choices import Likely, Seldom, any_number, not_yours, own, too_few
from app.kit.risk.combat import Edge
from app.kit.risk.forecast import Forecast
from app.kit.risk.moving import Moving
from app.kit.risk.runs import fitted
from app.kit.risk.state import Conquest, Invasion, Stage, report
from app.kit.risk.steps import Offered, Step

SITE_TAKEN = "site"
NONE_LOST = msg("You have no lost leader.")


def crowded(territory: str) -> Message:
    return msg("{place:territory} already has a leader.", place=territory)


def leaderless(territory: str) -> Message:
    return msg("{place:territory} has no leader.", place=territory)


def fall(state: LotrState, seat: int, territory: str, fx: Effects) -> None:
    state.lands[territory].add(LEADER, -1)
    state.companies[seat].fallen += 1
    report(state, fx, "leader-fell", seat=seat, territory=territory)


def _foresee_leader(forecast: Forecast, source: str, target: str) -> None:
    if forecast.units.pop(source, None):
        forecast.units[target] = {LEADER: 1}


class Strongholds(Step[LotrState]):
    stage = Stage.START

    def __init__(self, board: LotrBoard) -> None:
        self.places = board.strongholds

    def begin(self, state: LotrState, fx: Effects) -> None:
        held = [name for name in state.held(state.now.seat) if name in self.places]
        for name in held:
            state.lands[name].armies += 1
        if held:
            report(state, fx, "strongholds", seat=state.now.seat, places=held)

    def expect(self, state: LotrState, forecast: Forecast) -> None:
        if forecast.turn.stage < self.stage:
            for name in self.places & forecast.armies.keys():
                forecast.armies[name] += 1

    def edges(self, state: LotrState, invasion: Invasion) -> tuple[Edge, Edge] | None:
        is_breached = state.turn and f"breach:{invasion.target}" in state.turn.marks
        return (
            (Edge(), Edge(best=1)) if invasion.target in self.places and not is_breached else None
        )


class Leaders(Wishing):
    orders = (PostLeader, KeepLeaderOff)
    retold = {NONE_LOST.template: msg("{seat:player} has no lost leader.")}

    def offer(self, state: LotrState, kind: type[Action]) -> Offered:
        seat = state.now.seat
        if kind is KeepLeaderOff:
            if self.wishes(state, seat, KeepLeaderOff):
                return msg("Noted for the end of your turn: {order}.", order=kind.title)
            return Offer(kind) if state.companies[seat].fallen else NONE_LOST
        if len(state.leaders(seat)) + len(self.wishes(state, seat, PostLeader)) >= LEADERS:
            return msg("You have no leader left to place.")
        return Offer(kind, territory=own(state.held(seat)))

    def plan_offer(self, state: LotrState, kind: type[Action], forecast: Forecast) -> Offered:
        if kind is KeepLeaderOff:
            may_be_lost = state.companies[forecast.seat].fallen or not forecast.certain
            return Offer(kind) if may_be_lost else NONE_LOST
        posted = sum(isinstance(order, PostLeader) for order in forecast.draft)
        if posted + len(state.leaders(forecast.seat)) * forecast.certain >= LEADERS:
            return msg("You have no leader left to place.")
        places = own(sorted(forecast.armies))
        places.labels = forecast.labels()
        return Offer(kind, territory=places)

    def lapsed(self, state: LotrState) -> Sequence[tuple[Action, Message]]:
        seat, found = state.now.seat, []
        for order in self.wishes(state, seat, PostLeader) if state.now.stage is Stage.END else ():
            if len(state.leaders(seat)) >= LEADERS:
                found.append((order, NONE_LOST))
            elif order.territory not in state.held(seat):
                found.append((order, not_yours(order.territory)))
            elif state.has_leader(order.territory):
                found.append((order, crowded(order.territory)))
        return found

    def post(self, state: LotrState, seat: int, wanted: Sequence[str], fx: Effects) -> None:
        """One leader, in the first of those territories that is free, or else the strongest."""
        free = [name for name in state.held(seat) if not state.has_leader(name)]
        if free and len(state.leaders(seat)) < LEADERS:
            name = next((each for each in wanted if each in free), None)
            name = name or self.rules.strongest(state, free)
            state.lands[name].add(LEADER, 1)
            state.companies[seat].fallen = max(0, state.companies[seat].fallen - 1)
            report(state, fx, "leader-placed", seat=seat, territory=name)

    def wanted(self, state: LotrState, seat: int) -> list[str]:
        return [order.territory for order in self.wishes(state, seat, PostLeader)]

    def bring_back(self, state: LotrState, seat: int, fx: Effects) -> None:
        """One leader. A player who has declined gets only one for whom they named a place."""
        wanted = self.wanted(state, seat)
        is_named = any(not state.has_leader(name) for name in wanted if name in state.held(seat))
        if is_named or not self.wishes(state, seat, KeepLeaderOff):
            self.post(state, seat, wanted, fx)

    def end_turn(self, state: LotrState, fx: Effects) -> None:
        seat = state.now.seat
        company = state.companies[seat]
        for _ in range(max(company.fallen, len(self.wanted(state, seat)))):
            self.bring_back(state, seat, fx)
        if company.fallen and self.wishes(state, seat, KeepLeaderOff):
            report(state, fx, "leader-declined", seat=seat)
        self.forget(state)

    def edges(self, state: LotrState, invasion: Invasion) -> tuple[Edge, Edge] | None:
        leads = invasion.escorted and state.has_leader(invasion.source)
        defends = state.is_led(invasion.target)
        if not (leads or defends):
            return None
        bonus = 1 + sum(card.amount for card in in_force(self.settings, state, "valour"))
        return Edge(best=bonus * leads), Edge(best=bonus * defends)

    def conquered(
        self, state: LotrState, invasion: Invasion, conquest: Conquest, fx: Effects
    ) -> None:
        source, target = conquest.source, conquest.target
        if conquest.loser is not None and state.has_leader(target):
            fall(state, conquest.loser, target, fx)
        if (invasion.helped or invasion.escorted) and state.has_leader(source):
            state.move_leader(source, target)
            report(state, fx, "leader-moved", seat=state.now.seat, territory=target)
            if self.board.realms[target].site_of_power:
                state.now.mark(SITE_TAKEN)


class AttackingWithLeaders(Attacking[LotrState]):
    def __init__(self, toll: Callable[[LotrState, str, str], int] = lambda *_: 0) -> None:
        """`toll` gives the armies still to be lost in starting an invasion."""
        super().__init__(LedAttack, LedRoll)
        self.toll = toll

    def offer(self, state: LotrState, kind: type[Action]) -> Offered:
        """A forgiving attack pays no toll, and meets no card, if it could then roll no die."""
        usual = super().offer(state, kind)
        if not (self.rules.forgiving and kind is LedAttack and isinstance(usual, Offer)):
            return usual

        def until(source: str, target: str) -> Choice | None:
            if not (toll := self.toll(state, source, target)):
                return usual.choice("until", {"source": source})
            left = state.lands[source].armies - toll
            why = msg(
                "Armies left in {place:territory} after the crossing: {n}.", place=source, n=left
            )
            return Seldom(1, left - 1, lambda _: why)

        fields: dict[str, Any] = {**usual.fields, "until": until}
        return Offer(kind, **fields)

    def more_fields(self, state: LotrState, kind: type[Action]) -> dict[str, Any]:
        return {"alone": Likely([False, True], likely=lambda alone: not alone)}

    def foresee(self, state: LotrState, forecast: Forecast, order: Action) -> None:
        assert isinstance(order, Strike)
        super().foresee(state, forecast, order)
        if order.escorted and forecast.hoped.get(order.target) == forecast.index:
            _foresee_leader(forecast, order.source, order.target)


class MovingWithLeaders(Moving[LotrState]):
    def __init__(self) -> None:
        super().__init__(LedMove)

    def can_leave(self, state: LotrState, source: str) -> bool:
        return super().can_leave(state, source) or state.has_leader(source)

    def offer(self, state: LotrState, kind: type[Action]) -> Offered:
        usual = super().offer(state, kind)
        if not isinstance(usual, Offer):
            return usual

        def leaders(source: str) -> OneOf:
            why = leaderless(source)
            return OneOf([False, True] if state.has_leader(source) else [False], lambda _: why)

        def targets(source: str, leader: bool) -> OneOf:
            reach = usual.choice("target", {"source": source})
            assert isinstance(reach, OneOf)

            def fault(name: str) -> Message | None:
                is_crowded = leader and name in reach.values and state.has_leader(name)
                return frozen(state, source, name) or (crowded(name) if is_crowded else None)

            return OneOf(
                [name for name in reach.values if not fault(name)],
                lambda name: fault(name) or reach.refusal(name, kind.title) or crowded(name),
            )

        def armies(source: str, leader: bool) -> Between:
            spare = self.spare(state, source)
            low, may_omit = int(not leader), leader or spare > 0
            return Between(low, spare, lambda _: too_few(source), may_omit, favour_high=True)

        return Offer(
            kind, source=usual.fields["source"], leader=leaders, target=targets, armies=armies
        )

    def more_fields(self, state: LotrState, forecast: Forecast | None) -> dict[str, Any]:
        if forecast is None:
            return {}
        # A leader may be anywhere by then. With one, no army need move.
        return {
            "armies": lambda source: any_number(forecast.armies[source] - 1, low=0),
            "leader": lambda source: Likely(
                [False, True], likely=lambda leader: not leader or source in forecast.units
            ),
        }

    def salvage(self, state: LotrState, order: Action, fx: Effects) -> Action:
        """The armies march even if their leader is gone, or cannot join the other."""
        assert isinstance(order, LedMove)
        is_gone = not state.has_leader(order.source)
        if not order.leader or order.armies == 0 or not (is_gone or state.has_leader(order.target)):
            return order
        unled, offer = order.model_copy(update={"leader": False}), self.offer(state, LedMove)
        if not isinstance(offer, Offer) or offer.refusal(fitted(offer, unled)):
            return order
        why = leaderless(order.source) if is_gone else crowded(order.target)
        report(state, fx, "unescorted", seat=state.now.seat, reason=why.to_data())
        return unled

    def apply(self, state: LotrState, order: Action, fx: Effects) -> None:
        assert isinstance(order, LedMove)
        super().apply(state, order, fx)
        if order.leader:
            state.move_leader(order.source, order.target)
            route = {"source": order.source, "territory": order.target}
            report(state, fx, "leader-moved", seat=state.now.seat, **route)

    def foresee(self, state: LotrState, forecast: Forecast, order: Action) -> None:
        assert isinstance(order, LedMove)
        super().foresee(state, forecast, order)
        if order.leader:
            _foresee_leader(forecast, order.source, order.target)
