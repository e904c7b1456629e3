"""The smart bot: a race for flags, or a march on its objective."""

from app.engine import Action, Desk
from app.games.war_got.actions import FlagAttack, March
from app.games.war_got.state import VICTORY, WarState
from app.games.war_got.track import PLANTED, Flagging
from app.kit.risk.actions import Deploy
from app.kit.risk.bot import Tactician, Thrust
from app.kit.risk.rules import Rules
from app.kit.risk.state import View

MOST_MOVED = 3
RAIDERS = 4


class WarBot(Tactician[WarState]):
    def regroup(self) -> list[Action]:
        """Every idle army steps towards the front."""
        state, held = self.state, self.state.held(self.seat)
        distance = dict.fromkeys(self.front(), 0)
        for name in (edge := list(distance)):
            for other in self.rules.links[name]:
                if other in held and other not in distance:
                    distance[other] = distance[name] + 1
                    edge.append(other)
        moves: list[Action] = []
        for source in edge:
            idle = min(self.moving.spare(state, source), self._idle(source))
            if distance[source] and idle > 0:
                near = [name for name in self.rules.links[source] if name in distance]
                target = min(near, key=lambda name: (distance[name], -self.threat(name)))
                armies = idle if self.garrison(source) > 1 else None
                moves.append(March(source=source, target=target, armies=armies))
        return moves

    def _idle(self, territory: str) -> int:
        return self.state.lands[territory].armies - self.garrison(territory)


class ObjectiveBot(WarBot):
    def __init__(self, rules: Rules[WarState], desk: Desk[View[WarState]], state: WarState) -> None:
        super().__init__(rules, desk, state)
        self.objective = state.objectives.get(self.seat)
        self.is_close = bool(self.objective and len(state.held(self.seat)) >= self.objective.count)

    def prize(self, territory: str) -> float:
        if not (objective := self.objective):
            return 1
        if objective.target is not None:
            return 3 if self.state.lands[territory].owner == objective.target else 1
        board, lands = self.rules.board, self.state.lands
        region, owner = board.region_of[territory], lands[territory].owner
        # Two players have only region objectives, so a region nearly held is a danger.
        missing = sum(lands[name].owner != owner for name in board.members[region])
        is_threat = len(self.state.seats) == 2 and owner not in (None, self.seat) and missing <= 1
        return (3 if region in objective.continents else 1) + 3 * is_threat

    def garrison(self, territory: str) -> int:
        return self.objective.min_armies if self.objective and self.is_close else 1

    def opening_orders(self) -> list[Action]:
        """With enough land for an objective that wants garrisons, it fills them first."""
        wanting = [name for name in self.state.held(self.seat) if self._idle(name) < 0]
        fills = [Deploy(armies=-self._idle(name), territory=name) for name in wanting]
        return [*super().opening_orders(), *fills, *self._second_front()]

    def _second_front(self) -> list[Action]:
        """Only three armies follow a conquest, so two stacks reach further than one."""
        lands, turn = self.state.lands, self.playing or self.rules.new_turn(self.state, self.seat)
        small = [name for name in self.front() if lands[name].armies < MOST_MOVED]
        if not (small and turn.reserve >= 2 * RAIDERS):
            return []

        def prospect(name: str) -> float:
            near = [each for each in self.rules.links[name] if lands[each].owner != self.seat]
            return sum(self.worth(each) / lands[each].armies ** 2 for each in near)

        # A live turn thinks again after each order. A plan names all its raids at once.
        raids = 1 if self.playing else turn.reserve // RAIDERS - 1
        bases = sorted(small, key=prospect, reverse=True)[:raids]
        return [Deploy(armies=RAIDERS, territory=name) for name in bases]


class TrackBot(WarBot):
    def __init__(self, rules: Rules[WarState], desk: Desk[View[WarState]], state: WarState) -> None:
        super().__init__(rules, desk, state)
        self.flagging = rules.step(Flagging)
        self.planted = self.playing.marks.get(PLANTED, 0) if self.playing else 0

    def prize(self, territory: str) -> float:
        flag = self.state.flags.get(territory)
        return 1 if flag == self.seat else 2 if flag is not None else 3

    def thrusts(self, source: str) -> list[Thrust]:
        """Those that can pay for a flag come first."""
        return [
            Thrust(source, each.target, each.chance, each.left, each.gain * 3)
            if self._flag_price(each)
            else each
            for each in super().thrusts(source)
        ]

    def _flag_price(self, thrust: Thrust) -> tuple[int, int] | None:
        if self.state.flags.get(thrust.target) == self.seat:
            return None
        cost, toll = self.flagging.price(self.state, self.seat, self.planted, thrust.target)
        return (cost, toll) if thrust.left >= cost + toll + 2 else None

    def take(self, thrust: Thrust) -> list[Action]:
        """Asks for a flag every time, since one that cannot be paid for costs nothing."""
        state, route = self.state, {"source": thrust.source, "target": thrust.target}
        cost, toll = self._flag_price(thrust) or (0, 0)
        is_last = state.space(self.seat) + 1 >= VICTORY
        source, target = state.lands[thrust.source], state.lands[thrust.target]
        target.owner = self.seat
        moved = cost + 1
        if not (toll or is_last or self.rules.is_front(state, thrust.source)):
            moved = MOST_MOVED
        source.armies, target.armies = max(1, thrust.left - moved - toll), moved - cost
        self.planted += cost > 0
        self.taken.append(thrust)
        if state.flags.get(thrust.target) == self.seat:
            return [FlagAttack(**route, occupy=moved)]
        needed = 3 if thrust.target in state.flags else 2
        return [FlagAttack(**route, occupy=max(moved, needed), flag=True)]
