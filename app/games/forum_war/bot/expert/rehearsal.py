"""Plays a plan through several imagined Nights, and scores how they end.

It is a quick model of dusk and dawn, in which one draw settles a battle at its exact odds.
"""

from app.games.forum_war.armies import income
from app.games.forum_war.bot.cards import rough_chance
from app.games.forum_war.bot.expert import rivals
from app.games.forum_war.bot.expert.aims import CAPITAL, Aims
from app.games.forum_war.bot.expert.plan import Plan, Plays
from app.games.forum_war.bot.expert.rivals import Route
from app.games.forum_war.combat import Clash
from app.games.forum_war.plays import RECRUITS

NIGHTS = 14
"""Fourteenths are close to the usual odds: 71%, 58%, 42% and 23%."""
VICTORY = 60.0
LEAVING, BETRAYAL = 3.0, 14.0
"""The cost of attacking an ally who holds land that the objective needs, and any other ally."""
ELIMINATION = 12.0
"""A rival who is out gets no more armies, and whoever hunted them has a harder objective."""
GUARD = 2.5
"""The cost of spending the defence card."""
CARD_EDGE = 0.06
"""What a rival who holds any card is assumed to gain in a battle's odds."""
COUNTER_CHANCE = 0.08
"""That any one card in a rival's hand cancels a given play."""

Dusk = tuple[dict[str, int], list[Route], list[Route]]
"""The armies after the rivals' moves, and the attacks before and after the expert's."""


class Rehearsal:
    def __init__(self, aims: Aims, guard: str | None = None) -> None:
        """`guard` is a combat card that it would use against one dangerous attack."""
        self.aims, self.guard = aims, guard
        self.outlook = outlook = aims.outlook
        rules, view = outlook.rules, outlook.view
        self.neighbours = rivals.neighbours(outlook)
        others = [seat for seat in view.living() if seat != outlook.seat]
        believed = {seat: rivals.beliefs(outlook, seat) for seat in others}
        if view.phase == "day":
            near = {seat: believed[seat] for seat in self.neighbours}
            self.guesses = [rivals.guess_day(outlook, near) for _ in range(NIGHTS)]
        else:
            self.guesses = [rivals.known_night(outlook)] * NIGHTS
        self.work = 0
        """The territories and battles gone through so far."""
        self.harm = self._harm(others)
        self._alarms = {seat: rivals.alarms(outlook, seat, believed[seat]) for seat in others}
        self._allies = {seat: view.allies(seat) for seat in view.living()}
        self._edge: dict[int | None, float] = dict.fromkeys([None, *view.order], 0)
        self._edge |= {seat: CARD_EDGE for seat in others if view.hand_sizes[seat]}
        is_blocked = aims.blockers.intersection(view.allies(outlook.seat))
        self._leaving = LEAVING if is_blocked else BETRAYAL
        self._sizes: dict[int | None, int] = {seat: len(view.lands(seat)) for seat in others}
        self._income = income(rules, view, outlook.seat)
        self._plain = Clash.of(rules, (), ())
        self._guarded = Clash.of(rules, (), [guard] if guard else ())
        self._odds: dict[tuple[bool, int, int], float] = {}
        self._luck: dict[tuple[str, str], list[float]] = {}
        self._dusks: dict[Plays, list[Dusk]] = {}

    def _harm(self, others: list[int]) -> dict[int | None, float]:
        """The worth of each seat's losing an army in battle. Most for a rival who is in the way."""
        outlook = self.outlook
        in_the_way = {outlook.view.owner[each] for each in self.aims.wanted}
        harm: dict[int | None, float] = {None: 0.15, outlook.seat: -0.2}
        for seat in others:
            harm[seat] = max(1 / len(others), 0.85 if seat in in_the_way else 0.4)
            if seat == outlook.objective.target:
                harm[seat] = 1.3
        return harm

    def score(self, plan: Plan) -> float:
        view, seat = self.outlook.view, self.outlook.seat
        changes = {plan.site: self._income} if plan.site else {}
        attacks = []
        for source, target, sent in plan.steps():
            if view.owner[target] == seat:
                changes[source] = changes.get(source, 0) - sent
                changes[target] = changes.get(target, 0) + sent
            else:
                attacks.append((seat, source, target, sent))
        leaves = any(view.owner[route[2]] in self._allies[seat] for route in attacks)
        if plan.plays not in self._dusks:
            self._dusks[plan.plays] = [self._dusk(night, plan.plays) for night in range(NIGHTS)]
        total = 0.0
        for night, (garrisons, before, after) in enumerate(self._dusks[plan.plays]):
            armies = garrisons.copy()
            for place, change in changes.items():
                armies[place] += change
            total += self._dawn(night, armies, before + attacks + after)
        return total / NIGHTS + self._struck(plan.plays) - self._leaving * leaves

    def swing(self, plan: Plan, source: str, target: str) -> float:
        """What the attacker's winning this battle, and not losing it, is worth to the expert."""
        usual, scores = self._draws(source, target), []
        for draw in (-1.0, 2.0):
            self._luck[source, target] = [draw] * NIGHTS
            scores.append(self.score(plan))
        self._luck[source, target] = usual
        return scores[0] - scores[1]

    def _draws(self, one: str, other: str) -> list[float]:
        """One for each Night, spread evenly, and the same for every plan."""
        if (one, other) not in self._luck:
            even = [(night + 0.5) / NIGHTS for night in range(NIGHTS)]
            self._luck[one, other] = self.outlook.rng.sample(even, NIGHTS)
        return self._luck[one, other]

    def _gets_through(self, place: str) -> float:
        view = self.outlook.view
        victim = view.owner[place]
        if victim is None or victim == self.outlook.seat:
            return 1
        return (1 - COUNTER_CHANCE) ** view.hand_sizes[victim]

    def _struck(self, plays: Plays) -> float:
        """The worth of the armies that these plays destroy."""
        outlook, total = self.outlook, 0.0
        for card, place in plays:
            if part := {"destroy": 1, "halve": 2}.get(outlook.rules.event_card[card].effect):
                harm = self.harm[outlook.view.owner[place]] * self._gets_through(place)
                total += outlook.garrisons[place] // part * harm
        return total

    def _dusk(self, night: int, plays: Plays) -> Dusk:
        guess, view = self.guesses[night], self.outlook.view
        armies, blockaded, recruited = dict(guess.armies), [], []
        for card, place in plays:
            if self._draws(card, place)[night] < self._gets_through(place):
                match self.outlook.rules.event_card[card].effect:
                    case "destroy":
                        armies[place] = 0
                    case "halve":
                        armies[place] -= armies[place] // 2
                    case "blockade":
                        blockaded.append(place)
                    case "recruit":
                        recruited.append(place)
        left = armies | dict.fromkeys(blockaded, 0)

        def leaving(routes: list[Route]) -> list[Route]:
            gone = []
            for seat, source, target, asked in routes:
                if (sent := min(asked, left[source] - 1)) > 0:
                    left[source] -= sent
                    gone.append((seat, source, target, sent))
            return gone

        for _, source, target, sent in leaving(guess.moves):
            armies[source] -= sent
            armies[target] += sent
        for place in recruited:
            armies[place] += RECRUITS
        earlier = view.order[: view.order.index(self.outlook.seat)]
        attacks = leaving(guess.attacks)
        before = [route for route in attacks if route[0] in earlier]
        return armies, before, [route for route in attacks if route[0] not in earlier]

    def _dawn(self, night: int, armies: dict[str, int], battles: list[Route]) -> float:
        me, aims = self.outlook.seat, self.aims
        owner, lands = self.outlook.view.owner.copy(), self.outlook.lands.copy()
        total, has_guard, conquests = 0.0, self.guard is not None, 0
        fallen = []
        self.work += len(battles) + len(lands) * 2
        for seat, source, target, asked in battles:
            sent, other, held = min(asked, armies[source] - 1), owner[target], armies[target]
            if sent < 1 or source in fallen or (seat != me and other in self._allies[seat]):
                continue
            if held and other != seat:
                guarded = has_guard and other == me and self._is_dangerous(target, sent, held)
                if guarded:
                    has_guard, total = False, total - GUARD
                chance = self._chance(guarded, sent, held) + self._edge[seat] - self._edge[other]
                lost, killed = self._losses(self._draws(source, target)[night] < chance, sent, held)
                armies[source] -= lost
                armies[target] -= killed
                sent -= lost
                if me in (seat, other):
                    total += killed * self.harm[other] + lost * self.harm[seat]
                if killed < held:
                    continue
            armies[source] -= sent
            armies[target] += sent
            if other == seat:
                continue
            owner[target] = seat
            fallen.append(target)
            total += self._denied(other, target) - self._denied(seat, target)
            if seat == me:
                lands.append(target)
                conquests += 1
                total += self._cornered(other, owner)
                if conquests >= aims.lacking and self._has_won(lands, owner, armies):
                    break
            elif other == me:
                lands.remove(target)
        if not lands:
            return -VICTORY
        has_won = conquests >= aims.lacking and self._has_won(lands, owner, armies)
        return total + aims.worth(lands, owner, armies) + VICTORY * has_won

    def _cornered(self, rival: int | None, owner: dict[str, int | None]) -> float:
        """What taking a territory from this rival is worth as a step to their elimination."""
        if rival is None:
            return 0
        step = self.harm[rival] * ELIMINATION / 2 / self._sizes[rival]
        return step + ELIMINATION * (rival not in owner.values())

    def _denied(self, seat: int | None, place: str) -> float:
        """The worth of a rival's not holding a territory."""
        if seat is None or seat == self.outlook.seat:
            return 0
        capital = CAPITAL * (place in self.outlook.view.capitals)
        return self._alarms[seat][place] + capital * self.harm[seat]

    def _is_dangerous(self, place: str, attackers: int, defenders: int) -> bool:
        at_stake = 2 * min(attackers, defenders) + self.aims.land[place] * (attackers >= defenders)
        shift = self._chance(False, attackers, defenders) - self._chance(True, attackers, defenders)
        return shift * at_stake > GUARD

    def _chance(self, guarded: bool, attackers: int, defenders: int) -> float:
        key = (guarded, attackers, defenders)
        if key not in self._odds:
            clash = self._guarded if guarded else self._plain
            self._odds[key] = rough_chance(clash, attackers, defenders)
        return self._odds[key]

    def _losses(self, won: bool, attackers: int, defenders: int) -> tuple[int, int]:
        """The attacker's, then the defender's. In pairs, the winner's are a typical share."""
        if not self._plain.in_pairs:
            stake = min(attackers, defenders)
            return (0, stake) if won else (stake, 0)
        if won:
            return min(attackers - 1, defenders * 2 // 3), defenders
        return attackers, min(defenders - 1, attackers * 2 // 3)

    def _has_won(
        self, lands: list[str], owner: dict[str, int | None], armies: dict[str, int]
    ) -> bool:
        goal = self.outlook.objective
        if goal.target is not None:
            return goal.target not in owner.values()
        return goal.is_held(self.outlook.rules.board, lands, armies)
