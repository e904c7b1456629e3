"""Invasions, roll by roll."""

from collections.abc import Collection, Sequence
from typing import Any

from app.engine import Action, Effects, Json, Offer, OneOf
from app.i18n import Message, msg
from app.kit.dice_limit import may_roll
from app.kit.risk.actions import Attack, Roll, Strike
from app.kit.risk.choices import Likely, Seldom, any_number, no_border, not_yours, own, too_few
from app.kit.risk.combat import MOST_DICE, NO_EDGE, Battle, Edge, attack_dice, losses
from app.kit.risk.deploying import Deploying
from app.kit.risk.forecast import Forecast
from app.kit.risk.occupying import Occupying
from app.kit.risk.odds import Matchup
from app.kit.risk.state import Invasion, S, Stage, report
from app.kit.risk.steps import Offered, Step


class Attacking(Step[S]):
    stage = Stage.ATTACK

    def __init__(
        self, attack: type[Attack] = Attack, roll: type[Roll] = Roll, defence_dice: int = 2
    ) -> None:
        self.orders = (attack, roll)
        self.attack, self.defence_dice = attack, defence_dice

    def more_fields(self, state: S, kind: type[Action]) -> dict[str, Any]:
        """The choices for fields that an edition's actions add."""
        return {}

    def reachable(self, state: S, source: str) -> Sequence[str]:
        far = [
            name
            for step in self.rules.overriding["far_targets"]
            for name in step.far_targets(state, source)
        ]
        near = self.rules.links[source]
        return sorted({*near, *far} - {source}) if far else near

    def obstacle(self, state: S, source: str, target: str) -> Message | None:
        for step in self.rules.overriding["barred"]:
            if reason := step.barred(state, source, target):
                return reason
        return None

    def matchup(self, state: S, invasion: Invasion) -> Matchup:
        attack, defence = invasion.attack, invasion.defence
        for step in self.rules.overriding["edges"]:
            if edges := step.edges(state, invasion):
                attack, defence = attack + edges[0], defence + edges[1]
        return Matchup(attack, defence, self.defence_dice)

    # Offers

    def offer(self, state: S, kind: type[Action]) -> Offered:
        seat, lands = state.now.seat, state.lands

        def targets(source: str) -> OneOf:
            near = self.reachable(state, source)
            foreign = [name for name in near if lands[name].owner != seat]
            return OneOf(
                [name for name in foreign if not self.obstacle(state, source, name)],
                lambda target: (
                    (self.obstacle(state, source, target) if target in foreign else None)
                    or _no_target(source, target, near)
                ),
            )

        sources = OneOf(
            sorted(
                [name for name, land in lands.items() if land.owner == seat and land.armies > 1]
            ),
            lambda name: too_few(name) if name in state.held(seat) else not_yours(name),
        )
        fields: dict[str, Any]
        if issubclass(kind, Roll):
            fields = {"dice": lambda source: _dice_up_to(min(MOST_DICE, lands[source].armies - 1))}
        else:
            fields = {
                "until": lambda source: Seldom(
                    1, lands[source].armies - 1, lambda n: too_few(source) if n else _at_least_one()
                ),
                "occupy": lambda source: self._moving_in(lands[source].armies),
            }
        return Offer(
            kind, source=sources, target=targets, **fields, **self.more_fields(state, kind)
        )

    def plan_offer(self, state: S, kind: type[Action], forecast: Forecast) -> Offered:
        self.rules.step(Deploying).foresee_rest(state, forecast)
        armies = forecast.armies

        def foreign(source: str) -> list[str]:
            return [name for name in self.rules.links[source] if name not in armies]

        def targets(source: str) -> OneOf:
            near = sorted({*self.rules.links[source], *forecast.far.get(source, ())} - {source})
            ours = [name for name in near if name in armies and name not in forecast.hoped]
            # Somebody who plays first may take a territory, which can then be won back.
            lost = [] if forecast.certain else ours
            return Likely(
                [name for name in near if name not in ours] + lost,
                lambda target: _no_target(source, target, near),
                {name: msg("{place:territory} (if lost by then)", place=name) for name in lost},
                likely=lambda name: name not in armies,
            )

        sources = own(sorted(armies), lambda name: armies[name] > 1 and bool(foreign(name)))
        sources.labels = forecast.labels()
        fields = (
            {"dice": _dice_up_to(MOST_DICE)}
            if issubclass(kind, Roll)
            else {"until": any_number(1), "occupy": lambda source: self._moving_in(armies[source])}
        )
        return Offer(
            kind, source=sources, target=targets, **fields, **self.more_fields(state, kind)
        )

    def _moving_in(self, armies: int) -> Seldom:
        return any_number(self.rules.step(Occupying).limits(MOST_DICE, armies - 1)[1])

    def foresee(self, state: S, forecast: Forecast, order: Action) -> None:
        assert isinstance(order, Strike)
        self.rules.step(Deploying).foresee_rest(state, forecast)
        armies = forecast.armies
        if order.source not in armies or order.target not in state.lands:
            return
        if order.target not in armies:
            forecast.hoped[order.target] = forecast.index
            spare = armies[order.source] - 1
            most = self.rules.step(Occupying).limits(MOST_DICE, spare)[1]
            wanted = order.occupy if isinstance(order, Attack) else None
            moved = min(wanted or most, most)
            armies[order.source] -= moved
            armies[order.target] = max(1, moved)

    # Fighting

    def apply(self, state: S, order: Action, fx: Effects) -> None:
        assert isinstance(order, Attack | Roll)
        source, target = state.lands[order.source], state.lands[order.target]
        invasion = self._declare(state, order, fx)
        matchup = self.matchup(state, invasion)
        rolls: list[Json] = []
        ending: Json = {}
        while target.armies and not self.obstacle(state, order.source, order.target):
            dice = self._dice(order, source.armies, min(self.defence_dice, target.armies))
            if dice < 1:
                break
            if not may_roll(self.rules.settings.dice_limit, fx, len(rolls)):
                ending = {"broken_off": True}
                break
            rolls += self._fight(state, invasion, dice, fx)
            if isinstance(order, Roll):
                break
        report(
            state,
            fx,
            "assault",
            seat=state.now.seat,
            defender=target.owner,
            source=order.source,
            target=order.target,
            rolls=rolls,
            edges=[_plain(matchup.attack), _plain(matchup.defence)],
            taken=not target.armies,
            **ending,
        )
        if not target.armies:
            occupying = self.rules.step(Occupying)
            occupying.conquer(state, invasion, len(rolls[-1]["attack"]) if rolls else 1, fx)
            if isinstance(order, Attack):
                occupying.move_in(state, order.occupy, fx)

    def _declare(self, state: S, order: Strike, fx: Effects) -> Invasion:
        invasion = state.now.invasion
        if invasion and (invasion.source, invasion.target) == (order.source, order.target):
            invasion.escorted = order.escorted
            return invasion
        invasion = state.now.invasion = Invasion(
            order.source, order.target, escorted=order.escorted
        )
        for step in self.rules.overriding["invade"]:
            step.invade(state, invasion, fx)
        return invasion

    @staticmethod
    def _dice(order: Attack | Roll, armies: int, defence_dice: int) -> int:
        if isinstance(order, Attack):
            return attack_dice(armies, order.until or 1, defence_dice)
        return min(order.dice or MOST_DICE, armies - 1)

    def _fight(self, state: S, invasion: Invasion, dice: int, fx: Effects) -> list[Json]:
        """One roll as it is reported, or none if a card has stopped it."""
        source, target = state.lands[invasion.source], state.lands[invasion.target]
        for step in self.rules.overriding["commit"]:
            dice = min(step.commit(state, invasion, dice, fx), source.armies - 1)
            if dice < 1 or not target.armies:
                return []
        matchup = self.matchup(state, invasion)
        counts = dice, min(self.defence_dice, target.armies)
        battle = Battle.roll(counts, (matchup.attack, matchup.defence), fx)
        for step in self.rules.overriding["rolled"]:
            step.rolled(state, invasion, battle, fx)
        attack, defence = battle.attack.scores, battle.defence.scores
        lost, killed = losses(attack, defence, battle.attack.edge.wins_ties)
        source.armies -= lost
        target.armies -= killed
        state.now.kills += killed
        invasion.helped |= invasion.escorted
        return [{"attack": attack, "defence": defence, "lost": lost, "killed": killed}]


def _dice_up_to(most: int) -> Seldom:
    return Seldom(1, most, usual=most)


def _plain(edge: Edge) -> Json:
    return {} if edge == NO_EDGE else {name: getattr(edge, name) for name in edge.__slots__}


def _at_least_one() -> Message:
    return msg("At least one army must stay at home.")


def _no_target(source: str, target: str, near: Collection[str]) -> Message:
    if target in near or target == source:
        return msg("You already hold {place:territory}.", place=target)
    return no_border(source, target)
