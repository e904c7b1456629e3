"""The smart bot's campaign. An edition says what land is worth to it, and adds its own orders."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic

from app.engine import Action, Desk, Mode
from app.kit.risk.actions import Claim, Deploy, DeployRest, Occupy, Place, Strike, TradeBest
from app.kit.risk.attacking import Attacking
from app.kit.risk.moving import Moving
from app.kit.risk.occupying import Occupying
from app.kit.risk.odds import estimator
from app.kit.risk.plans import foresee, in_play_order
from app.kit.risk.rules import Rules
from app.kit.risk.setup import Placing
from app.kit.risk.state import DAY, NIGHT, TURN, Invasion, Land, S, Stage, View

BOLD_ENOUGH = 0.6
COST_OF_AN_ARMY = 0.2
LONGEST_CAMPAIGN = 24


@dataclass(slots=True)
class Thrust:
    source: str
    target: str
    chance: float
    left: int
    """The armies likely to be left after a conquest."""
    gain: float


class Tactician(Generic[S]):
    """Plans a whole turn on its own copy of the view, as if each likely attack went as expected.

    When live, it gives the first order of that plan and thinks again.
    """

    def __init__(self, rules: Rules[S], desk: Desk[View[S]], state: S) -> None:
        self.rules, self.desk, self.state, self.seat = rules, desk, state, desk.seat
        self.attacking, self.moving = rules.step(Attacking), rules.step(Moving)
        self.bonus = {region.id: region.bonus for region in rules.board.regions}
        self.playing = state.turn if state.turn and state.turn.seat == self.seat else None
        self.taken: list[Thrust] = []
        """The attacks planned so far."""
        self._worths: dict[tuple[str, int, int], float] = {}
        self._supposed = dict.fromkeys(self.bonus, 0)
        """By region, how many territories the column under trial has taken."""
        self._odds: dict[Any, Callable[[int, int], tuple[float, float]]] = {}

    # What an edition may change

    def prize(self, territory: str) -> float:
        """What a territory is worth to hold, before its region. A plain one is 1."""
        return 1

    def garrison(self, territory: str) -> int:
        """The armies that should not leave it."""
        return 1

    def opening_orders(self) -> list[Action]:
        """Before the reinforcements."""
        hand = self.state.seats[self.seat].cards
        return [TradeBest()] * (len(hand) // 3)

    def before_attacks(self) -> list[Action]:
        """Once the armies are placed."""
        return []

    def targets(self, source: str) -> Sequence[str]:
        return self.rules.links[source]

    def closing_orders(self) -> list[Action]:
        """After the move. `self.state` shows the board as the plan would leave it."""
        return []

    def strike(self, thrust: Thrust, occupy: int | None) -> list[Action]:
        keep = self.garrison(thrust.source)
        route = {"source": thrust.source, "target": thrust.target}
        return [self.attacking.attack(**route, until=keep if keep > 1 else None, occupy=occupy)]

    def march(self, source: str, target: str, armies: int | None) -> list[Action]:
        return [self.moving.kind(source=source, target=target, armies=armies)]

    def night_orders(self) -> list[Action]:
        return []

    def standing_orders(self) -> list[Action]:
        return []

    def setup_orders(self) -> list[Action]:
        state, held = self.state, self.state.held(self.seat)
        opening = self.rules.openings[state.phase]
        if not isinstance(opening, Placing) or not held:
            return []
        empty = [name for name in state.held(None) if not state.lands[name].armies]
        claims = [Claim(territories=sorted(empty, key=self.worth, reverse=True))] if empty else []
        bases = sorted(self.front() or held, key=self._promise, reverse=True)[:3]
        share = opening.to_place(state, self.seat) // len(bases)
        places = [Place(armies=share, territory=name) for name in bases[1:]]
        return [*claims, *places, DeployRest(territory=bases[0])]

    # Deciding

    def orders(self) -> list[Action]:
        if self.desk.mode is Mode.STANDING:
            return self.legal(self.standing_orders())
        if self.state.phase in self.rules.openings:
            return self.legal(self.setup_orders())
        if self.state.phase == NIGHT:
            return self.legal(self.night_orders())
        if self.state.phase != DAY and not (self.state.phase == TURN and self.playing):
            return []
        if self.desk.mode is Mode.LIVE:
            return self._next_order()
        orders = self.legal(self.opening_orders())
        return self.legal([*orders, *self._reinforce(orders), *self._campaign()])

    def allows(self, order: Action, draft: Sequence[Action] = ()) -> bool:
        offer = self.desk.offer(type(order), draft)
        return offer is not None and offer.refusal(order) is None

    def legal(self, orders: Sequence[Action]) -> list[Action]:
        draft: list[Action] = []
        # Each attack follows from those before it, so one check serves until something is refused.
        is_fighting, is_whole = False, True
        for order in in_play_order(orders):
            is_strike = isinstance(order, Strike)
            if (is_strike and is_fighting and is_whole) or self.allows(order, draft):
                draft.append(order)
                is_fighting |= is_strike
            else:
                is_whole = False
        return draft

    def _next_order(self) -> list[Action]:
        turn = self.state.now
        if self.rules.step(Occupying).owed(self.state):
            return [Occupy(armies=turn.conquests[-1].most)]
        for order in self.opening_orders():
            if self.allows(order):
                return [order]
        orders = self._reinforce([]) if turn.unplaced else self._campaign()
        return next(([order] for order in orders if self.allows(order)), [])

    # Judging the board

    def front(self) -> list[str]:
        return [
            name for name in self.state.held(self.seat) if self.rules.is_front(self.state, name)
        ]

    def threat(self, territory: str) -> int:
        """The largest force that another player could send against it."""
        lands = [self.state.lands[name] for name in self.rules.links[territory]]
        return max((e.armies - 1 for e in lands if e.owner not in (None, self.seat)), default=0)

    def worth(self, territory: str) -> float:
        """Its prize, and what taking it does for its region."""
        region = self.rules.board.region_of[territory]
        key = territory, len(self.taken), self._supposed[region]
        if (worth := self._worths.get(key)) is None:
            worth = self._worths[key] = self._worth(territory, region)
        return worth

    def _worth(self, territory: str, region: str) -> float:
        lands = self.state.lands
        owners = [lands[name].owner for name in self.rules.board.members[region]]
        owner, bonus = lands[territory].owner, self.bonus[region]
        share = (owners.count(self.seat) + (owner != self.seat)) / len(owners)
        worth = self.prize(territory) + bonus * share**3
        if owner is None:
            return worth * 0.8
        return worth + (bonus * 0.8 if owners.count(owner) == len(owners) else 0)

    def _promise(self, territory: str) -> float:
        near = [n for n in self.rules.links[territory] if self.state.lands[n].owner != self.seat]
        return self.worth(territory) + max(map(self.worth, near), default=0)

    def thrusts(self, source: str) -> list[Thrust]:
        state, found = self.state, []
        keep = self.garrison(source)
        armies = state.lands[source].armies - keep + 1
        if armies < 2:
            return []
        units = tuple(state.lands[source].units.items())
        for target in self.targets(source):
            land = state.lands[target]
            if land.owner == self.seat or (
                self.playing and self.attacking.obstacle(state, source, target)
            ):
                continue
            if (odds := self._odds.get(key := (source, target, units))) is None:
                matchup = self.attacking.matchup(state, Invasion(source, target))
                odds = self._odds[key] = estimator(matchup)
            chance, left = odds(armies, land.armies)
            if chance >= BOLD_ENOUGH:
                gain = chance * self.worth(target) - COST_OF_AN_ARMY * min(4, armies - left)
                found.append(Thrust(source, target, chance, round(left) + keep - 1, gain))
        return found

    # Planning

    def _reinforce(self, draft: Sequence[Action]) -> list[Action]:
        state = self.state
        forecast = foresee(self.rules, state, self.seat, draft)
        for name, armies in forecast.armies.items():
            state.lands[name].armies = armies
        turn, front, orders = forecast.turn, self.front() or state.held(self.seat), []
        for region, armies in sorted(turn.bound.items()):
            if armies:
                places = [n for n in self.rules.board.members[region] if n in forecast.armies]
                orders.append(self._deploy(armies, self.rules.strongest(state, places)))
        if not (reserve := turn.reserve):
            return orders
        for name in front:
            wanted = min(reserve // 2, self.garrison(name) - state.lands[name].armies)
            if wanted > 0:
                orders.append(self._deploy(wanted, name))
                reserve -= wanted
        base = max(front, key=lambda name: self._harvest(name, reserve))
        state.lands[base].armies += reserve
        return [*orders, DeployRest(territory=base)]

    def _deploy(self, armies: int, territory: str) -> Action:
        self.state.lands[territory].armies += armies
        return Deploy(armies=armies, territory=territory)

    def _harvest(self, base: str, reserve: int) -> float:
        """What a column would gain from there with the reserve, beyond what it gains without."""
        land = self.state.lands[base]
        return (
            self._column(base, land.armies + reserve)
            - 0.7 * self._column(base, land.armies)
            + 0.03 * min(land.armies, 20)
            + 0.05 * self._promise(base)
        )

    def _column(self, source: str, armies: int) -> float:
        lands = self.state.lands
        saved = {source: lands[source]}
        lands[source] = Land(self.seat, armies, lands[source].units)
        gain, reach = 0.0, 1.0
        while len(saved) < 8 and (thrusts := self.thrusts(source)):
            best = max(thrusts, key=lambda thrust: thrust.gain)
            gain, reach = gain + reach * best.gain, reach * best.chance
            saved[best.target] = lands[best.target]
            lands[best.target] = Land(self.seat, best.left - self.garrison(source))
            source = best.target
            self._supposed[self.rules.board.region_of[source]] += 1
        lands.update(saved)
        self._supposed = dict.fromkeys(self.bonus, 0)
        return gain

    def _campaign(self) -> list[Action]:
        can_attack = not self.playing or self.playing.stage <= Stage.ATTACK
        orders = self.before_attacks() if can_attack else []
        while can_attack and len(self.taken) < LONGEST_CAMPAIGN:
            held = self.state.held(self.seat)
            thrusts = [each for source in held for each in self.thrusts(source) if each.gain > 0]
            if not thrusts:
                break
            orders += self.take(max(thrusts, key=lambda thrust: thrust.gain))
            if self.desk.mode is Mode.LIVE and any(map(self.allows, orders)):
                return orders
        return [*orders, *self.regroup(), *self.closing_orders()]

    def take(self, thrust: Thrust) -> list[Action]:
        """The orders for an attack, which is then taken to have succeeded."""
        source, target = self.state.lands[thrust.source], self.state.lands[thrust.target]
        loser, target.owner = target.owner, self.seat
        least, most = self.rules.step(Occupying).limits(3, max(1, thrust.left - 1))
        keep = self.garrison(thrust.source)
        if not self.rules.is_front(self.state, thrust.source):
            moved = max(least, min(most, thrust.left - keep))
        elif not self.rules.is_front(self.state, thrust.target):
            moved = least
        else:
            keep = max(keep, min(self.threat(thrust.source), thrust.left // 4))
            moved = max(least, min(most, thrust.left - keep))
        target.owner = loser
        orders = self.strike(thrust, None if moved == most else moved)
        source.armies, target.owner, target.armies = max(1, thrust.left - moved), self.seat, moved
        self.taken.append(thrust)
        return orders

    def regroup(self) -> list[Action]:
        """Brings the largest idle force to where the danger is greatest."""
        state, front = self.state, self.front()
        held = state.held(self.seat)

        def idle(name: str) -> int:
            return self.moving.spare(state, name) - self.garrison(name) + 1

        def danger(name: str) -> float:
            return (self.threat(name) - state.lands[name].armies) * 0.2 + self._promise(name)

        for source in sorted(set(held) - set(front), key=lambda name: (-idle(name), name)):
            targets = [n for n in self.moving.destinations(state, source, held) if n in front]
            if targets and idle(source) > 0:
                armies = idle(source) if self.garrison(source) > 1 else None
                return self.march(source, max(targets, key=danger), armies)
        return []
