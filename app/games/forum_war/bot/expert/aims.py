"""What each territory, and an army in it, is worth to the expert's objective."""

from collections.abc import Collection
from heapq import heappop, heappush

from app.games.forum_war.armies import deploy_sites, income
from app.games.forum_war.bot.outlook import Outlook
from app.games.forum_war.combat import ATTACK_DICE

GOAL, ON_THE_WAY, ELSEWHERE, CAPITAL = 3.0, 2.6, 0.8, 5.0
"""The worth of a territory. It includes the army that must stay there."""
URGENCY = 12.0
"""Shared among the territories that the objective still lacks."""
ARMY, DECAY = 1.15, 0.9
"""An army's worth beside a wanted territory, and what each further border leaves of it."""
READY = 0.35
"""The part of a conquest's worth that is earned by being able to try it tomorrow."""
EXPOSED, OUTPACED = 0.4, 0.2
"""The part of a territory, and of its armies, that a rival's large army beside it puts at risk."""
FRONT = 2.5
"""The cost of each rival whose land it borders, unless they must be fought anyway."""
LAST_LAND = 24.0
"""Divided by the territories held: the fewer, the nearer the end."""


class Aims:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        view, goal, board = outlook.view, outlook.objective, outlook.rules.board
        lacking, self.wanted = self._route()
        urgent = GOAL + URGENCY / (1 + len(lacking))
        named = {each for region in goal.continents for each in board.members[region]}
        self.land = dict.fromkeys(board.borders, ELSEWHERE)
        self.land |= dict.fromkeys(self.wanted, ON_THE_WAY)
        for each in board.borders:
            if goal.kind == "territories" or each in lacking or each in named:
                self.land[each] = urgent
            self.land[each] += CAPITAL * (each in view.capitals)
        self.army = self._army_worths()
        self.lacking = len(lacking)
        self.blockers = {view.owner[each] for each in lacking}
        """Who holds land that the objective needs."""
        self._income = income(outlook.rules, view, outlook.seat)
        self.sites = sorted(deploy_sites(view, outlook.seat), key=lambda each: -self.army[each])
        self._near = {
            each: sorted(near, key=self.land.__getitem__, reverse=True)
            for each, near in board.borders.items()
        }
        self._earlier = set(view.order[: view.order.index(outlook.seat)])
        self._allies = set(view.allies(outlook.seat))
        self._arriving = {
            each: outlook.garrisons[each] - view.armies[each] for each in board.borders
        }

    def _route(self) -> tuple[list[str], list[str]]:
        """The territories that the objective lacks, and those with the cheapest ways to them."""
        outlook, goal = self.outlook, self.outlook.objective
        came_from = self._cheapest_ways(set(outlook.wanted))
        foreign = [each for each in came_from if outlook.view.owner[each] != outlook.seat]
        lacking = outlook.wanted
        ends = lacking or foreign[:3]
        if goal.kind == "territories":
            lacking = foreign[: max(0, goal.count - len(outlook.lands))]
            ends = foreign[: len(lacking) + 2]
        # A capital pays every Day, so one that is near is worth the detour.
        capitals = [each for each in outlook.view.capitals if outlook.is_open(each)]
        route: set[str] = set()
        for end in (*ends, *(each for each in capitals if outlook.to_front[each] <= 1)):
            step: str | None = end
            while step is not None and step not in route:
                route.add(step)
                step = came_from[step]
        return lacking, [each for each in foreign if each in route]

    def _cheapest_ways(self, goals: Collection[str]) -> dict[str, str | None]:
        """The step before each territory on the way from new armies, cheapest territory first."""
        outlook, view = self.outlook, self.outlook.view

        def toll(place: str) -> float:
            if view.owner[place] == outlook.seat:
                return 0.5
            if place in goals:
                return 0.6
            return 1 + 0.4 * outlook.garrisons[place] + 4 * (not outlook.is_open(place))

        came_from: dict[str, str | None] = {}
        queue = [(0.0, site, "") for site in deploy_sites(view, outlook.seat)]
        while queue:
            cost, here, before = heappop(queue)
            if here not in came_from:
                came_from[here] = before or None
                for near in outlook.near(here):
                    if near not in came_from:
                        heappush(queue, (cost + toll(near), near, here))
        return came_from

    def _army_worths(self) -> dict[str, float]:
        """Higher near a wanted territory, and near the bulk of them."""
        outlook, borders = self.outlook, self.outlook.rules.board.borders
        if not self.wanted:
            return dict.fromkeys(borders, ARMY)
        passable = {*outlook.lands, *self.wanted}
        away: dict[str, list[int]] = {each: [] for each in borders}
        for goal in self.wanted:
            steps, queue = {goal: 0}, [goal]
            for here in queue:
                for near in borders[here]:
                    if near not in steps:
                        steps[near] = steps[here] + 1
                        away[near].append(steps[near])
                        if near in passable:
                            queue.append(near)
        remoteness = {
            each: min(steps) + 0.6 * sum(steps) / len(steps)
            for each, steps in away.items()
            if steps
        }
        least, most = min(remoteness.values()), max(remoteness.values())
        return {each: ARMY * DECAY ** (remoteness.get(each, most) - least) for each in borders}

    def worth(
        self, lands: list[str], owner: dict[str, int | None], armies: dict[str, int]
    ) -> float:
        """Of the expert's position at dawn, with what it threatens and risks on the next Day."""
        seat, goal, land = self.outlook.seat, self.outlook.objective, self.land
        total = -LAST_LAND / len(lands)
        claimed: list[str] = []
        fronts: set[int | None] = set()
        for place in lands:
            held = armies[place]
            total += land[place] + (held - 1) * self.army[place]
            if place == self.sites[0]:
                held += self._income
            spare = held - 1
            for near in self._near[place]:
                other = owner[near]
                if other == seat or other in self._allies:
                    continue
                fronts.add(other)
                garrison = armies[near] + self._arriving[near]
                needed = garrison if garrison > ATTACK_DICE else ATTACK_DICE if garrison else 1
                if spare >= needed and near not in claimed and land[near] > ELSEWHERE:
                    total += READY * land[near] * (0.7 if garrison > 1 else 1)
                    spare -= needed
                    claimed.append(near)
                if other is not None and garrison > ATTACK_DICE:
                    if garrison > held:
                        total -= EXPOSED * land[place]
                    if other in self._earlier:
                        total -= OUTPACED * (min(held, garrison) - 1)
        total -= FRONT * len(fronts - self.blockers - {None})
        return total + (self._garrisoned(lands, armies) if goal.min_armies > 1 else 0)

    def _garrisoned(self, lands: list[str], armies: dict[str, int]) -> float:
        """For an objective that asks for garrisons. They count for more as its land comes in."""
        goal = self.outlook.objective
        standing = sum(min(armies[each], goal.min_armies) - 1 for each in lands)
        surplus = max(0, len(lands) - goal.count)
        return standing * 3 / (1 + self.lacking) - surplus * (GOAL + URGENCY) * 0.8
