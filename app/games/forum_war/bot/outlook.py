"""What the bot makes of the map: what it wants, and what it fears."""

from dataclasses import dataclass
from random import Random

from app.games.forum_war.armies import deploy_site, income
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.state import Secrets, View
from app.kit.objectives import Objective
from app.lazy import cached_property

CAPITAL_WORTH = 3
WANTED_WORTH = 3


@dataclass
class Outlook:
    rules: WarSettings
    view: View
    seat: int
    rng: Random

    @property
    def secrets(self) -> Secrets:
        return self.view.secrets[self.seat]

    @property
    def objective(self) -> Objective:
        return self.secrets.objective or self.rules.fallback

    @cached_property
    def lands(self) -> list[str]:
        return self.view.lands(self.seat)

    @cached_property
    def friends(self) -> list[int]:
        return [self.seat, *self.view.allies(self.seat)]

    def near(self, place: str) -> tuple[str, ...]:
        return self.rules.board.borders[place]

    def is_open(self, place: str) -> bool:
        """To an attack."""
        return self.view.owner[place] not in self.friends

    @cached_property
    def frontier(self) -> list[str]:
        return sorted({n for each in self.lands for n in self.near(each) if self.is_open(n)})

    @cached_property
    def wanted(self) -> list[str]:
        """The territories that the objective names and that others hold. A count names none."""
        goal, members = self.objective, self.rules.board.members
        if goal.target is not None:
            return self.view.lands(goal.target)
        away = self.rules.board.distances(self.lands)

        def cost(region: str) -> int:
            return sum(away[e] + self.view.armies[e] for e in members[region] if away[e])

        further = sorted((each for each in members if each not in goal.continents), key=cost)
        regions = [*goal.continents, *further[: goal.plus_any]]
        return [each for region in regions for each in members[region] if away[each]]

    @cached_property
    def way(self) -> dict[str, int]:
        """How far each territory is from something worth attacking."""
        goals = [each for each in self.wanted if self.is_open(each)]
        return self.rules.board.distances(goals) if goals else self.to_front

    @cached_property
    def to_front(self) -> dict[str, int]:
        return self.rules.board.distances(self.frontier or self.lands)

    def worth(self, place: str) -> float:
        """Of taking it, where any territory is worth 1."""
        on_the_way = WANTED_WORTH / (1 + self.way[place]) if self.wanted else 0
        return 1 + on_the_way + CAPITAL_WORTH * (place in self.view.capitals)

    @cached_property
    def garrisons(self) -> dict[str, int]:
        """The armies at dusk, if every rival deploys in the default place and stays."""
        armies = dict(self.view.armies)
        for rival in self.view.living():
            if rival != self.seat:
                armies[deploy_site(self.view, rival, ())] += income(self.rules, self.view, rival)
        return armies

    def menaces(self, place: str) -> list[str]:
        """The rival territories that could attack it."""
        return [n for n in self.near(place) if self.is_open(n) and self.view.owner[n] is not None]

    def threat(self, place: str) -> int:
        """The largest attack that it could meet tonight."""
        return max((self.garrisons[each] - 1 for each in self.menaces(place)), default=0)
