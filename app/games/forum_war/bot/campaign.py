"""The bot's deployment, attacks and moves."""

from math import sqrt

from app.engine import Action
from app.games.forum_war.actions import Attack, Deploy, Move
from app.games.forum_war.armies import Garrisons, deploy_sites
from app.games.forum_war.bot.outlook import Outlook
from app.games.forum_war.combat import ATTACK_DICE


class Campaign:
    """Spends each territory's spare armies: on defence, then on conquests, then on advancing."""

    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.view = view = outlook.view
        self.deploy = Deploy(territory=min(deploy_sites(view, outlook.seat), key=self._remoteness))
        self.spare = Garrisons(outlook.rules, view, outlook.seat).spare([self.deploy])
        self.attacks: dict[tuple[str, str], int] = {}
        self.moves: list[Move] = []

    def orders(self) -> list[Action]:
        self._garrison()
        for capital in self.view.capitals_of(self.outlook.seat):
            self._guard(capital)
        self._conquer()
        for place in self.outlook.lands:
            if self.spare[place] > 0:
                self._advance(place)
        attacks = [Attack(source=a, target=b, armies=n) for (a, b), n in self.attacks.items()]
        return [self.deploy, *self.moves, *attacks]

    def _remoteness(self, site: str) -> float:
        outlook = self.outlook
        in_danger = outlook.threat(site) >= self.view.armies[site]
        return outlook.way[site] + outlook.to_front[site] - 2 * in_danger + outlook.rng.random()

    def _garrison(self) -> None:
        """Once an objective's count is in sight, it stands the armies that it asks for."""
        goal = self.outlook.objective
        if goal.min_armies > 1 and len(self.spare) >= goal.count - 2:
            for place in self.spare:
                self.spare[place] -= goal.min_armies - 1
            for place in self.spare:
                for near in self.outlook.near(place):
                    if (n := min(self.spare[place], -self.spare.get(near, 0))) > 0:
                        self.moves.append(Move(source=place, target=near, armies=n))
                        self.spare[place] -= n
                        self.spare[near] += n

    def _conquer(self) -> None:
        outlook = self.outlook

        def promise(target: str) -> float:
            return outlook.worth(target) / sqrt(self._needed(target)) * outlook.rng.uniform(1, 1.3)

        struck = {target for _, target in self.attacks}
        targets = [each for each in outlook.frontier if each not in struck]
        for target in sorted(targets, key=promise, reverse=True):
            needed = self._needed(target)
            sources = [n for n in outlook.near(target) if self.spare.get(n, 0) >= needed]
            if sources:
                source = min(
                    sources, key=lambda each: (each in self.view.capitals, self.spare[each])
                )
                self._attack(source, target, needed)

    def _needed(self, target: str) -> int:
        defenders = self.outlook.garrisons[target]
        if self.outlook.rules.combat == "pairs":
            defenders += 1
        return max(ATTACK_DICE, defenders) if defenders else 1

    def _guard(self, capital: str) -> None:
        """Strikes first at the largest army beside a capital, or keeps enough to outlast it."""
        threat = self.outlook.threat(capital)
        if ATTACK_DICE <= threat <= self.spare[capital]:
            menace = max(self.outlook.menaces(capital), key=self.outlook.garrisons.__getitem__)
            if self._needed(menace) <= self.spare[capital]:
                self._attack(capital, menace, self._needed(menace))
            else:
                self.spare[capital] -= threat

    def _advance(self, place: str) -> None:
        outlook, armies = self.outlook, self.spare[place]
        joined = [target for source, target in self.attacks if source == place]

        def appeal(step: str) -> tuple[int, bool, float]:
            onward = sum(map(outlook.is_open, outlook.near(step)))
            return -outlook.way[step], step in joined, onward + outlook.rng.random()

        steps = [n for n in outlook.near(place) if outlook.is_open(n) or n in self.spare]
        if not steps:
            return
        step = max(steps, key=appeal)
        if step in self.spare:
            self.moves.append(Move(source=place, target=step, armies=armies))
        elif step in joined or self._pays_to_wear_down(step, armies):
            self._attack(place, step, armies)

    def _pays_to_wear_down(self, target: str, armies: int) -> bool:
        """Three dice usually win, and the stake is the same for both sides."""
        defenders = self.outlook.garrisons[target]
        if self.outlook.rules.combat == "pairs":
            return armies >= max(ATTACK_DICE, defenders)
        return armies >= ATTACK_DICE or (armies > 1 and defenders == 1)

    def _attack(self, source: str, target: str, armies: int) -> None:
        self.attacks[source, target] = self.attacks.get((source, target), 0) + armies
        self.spare[source] -= armies
