"""Improves a plan one choice at a time, keeping each change that rehearses better."""

from dataclasses import replace

from app.games.forum_war.armies import income
from app.games.forum_war.bot.expert.plan import Marches, Plan
from app.games.forum_war.bot.expert.rehearsal import Rehearsal
from app.games.forum_war.cards import EventCard
from app.games.forum_war.combat import ATTACK_DICE
from app.games.forum_war.plays import target_fault

MOST_WORK = 100_000
"""Territories and battles gone through in one decision. After that, no more plans are tried."""
CHOICES = 3
"""The places tried for the income, and for each event card."""
KEEPING = {"destroy": 3.0, "halve": 1.5, "blockade": 1.0, "recruit": 0.0}
"""What a play must gain, since the card could serve later or as a counter."""

Scored = tuple[float, Plan]


class Search:
    def __init__(self, rehearsal: Rehearsal) -> None:
        self.rehearsal, self.aims = rehearsal, rehearsal.aims
        self.outlook = outlook = rehearsal.outlook
        self.income = income(outlook.rules, outlook.view, outlook.seat)

    def best_plan(self) -> Plan:
        first, *others = self.aims.sites[:CHOICES]
        plan, lands = Plan(first), self.outlook.lands
        best = self._revised((self.rehearsal.score(plan), plan), lands)
        for site in others:
            old = best[1].site or first
            moved = replace(best[1], site=site).sending(old, ())
            best = _better(best, self._revised(self._scored(moved), [site, old]))
        for card in dict.fromkeys(self.outlook.secrets.cards):
            kind = self.outlook.rules.event_card.get(card)
            if kind and kind.effect in KEEPING:
                best = self._with_play(best, kind)
        return self._revised(best, lands)[1]

    def _scored(self, plan: Plan) -> Scored:
        is_spent = self.rehearsal.work > MOST_WORK
        return float("-inf") if is_spent else self.rehearsal.score(plan), plan

    def _spare(self, plan: Plan, place: str) -> int:
        return self.outlook.view.armies[place] - 1 + self.income * (place == plan.site)

    def _revised(self, best: Scored, sources: list[str]) -> Scored:
        """Chooses again what each of these territories sends, the strongest first."""
        plan = best[1]
        for source in sorted(sources, key=lambda each: -self._spare(plan, each)):
            if self._spare(plan, source) > 0:
                best = _better(best, self._sent_from(best[1], source))
        return best

    def _sent_from(self, plan: Plan, source: str) -> Scored:
        """Finds the best place for all spare armies, and then splits detachments off them."""
        spare, steps = self._spare(plan, source), [source, *self.outlook.near(source)]

        def tried(shares: dict[str, int]) -> Scored:
            marches: Marches = tuple((to, n) for to, n in shares.items() if n and to != source)
            return self._scored(plan.sending(source, marches))

        whole = {step: tried({step: spare}) for step in steps}
        steps.sort(key=lambda step: -whole[step][0])
        best, main, shares = whole[steps[0]], steps[0], {steps[0]: spare}
        for step in steps[1:]:
            chosen = shares
            for size in self._detachments(source, step, shares[main]):
                split = shares | {main: shares[main] - size, step: size}
                if (scored := tried(split))[0] > best[0]:
                    best, chosen = scored, split
            shares = chosen
        return best

    def _detachments(self, source: str, step: str, main: int) -> list[int]:
        """The sizes worth trying for a force that leaves the main one."""
        outlook = self.outlook
        if outlook.view.owner[step] != outlook.seat:
            garrison = outlook.garrisons[step]
            sizes = [max(ATTACK_DICE, garrison), main - ATTACK_DICE]
            if garrison <= 1 or outlook.view.owner[step] is not None:
                sizes.append(1)
        elif step == source or outlook.objective.min_armies > 1:
            sizes = [1, main - ATTACK_DICE]
        else:
            sizes = [main - ATTACK_DICE]
        return [size for size in dict.fromkeys(sizes) if 0 < size < main]

    def _with_play(self, best: Scored, card: EventCard) -> Scored:
        score, plan = best
        found = (score + KEEPING[card.effect], plan)
        for target in self._targets(card, plan)[:CHOICES]:
            played = self._scored(replace(plan, plays=(*plan.plays, (card.id, target))))
            if card.effect != "recruit":
                beside = [each for each in self.outlook.near(target) if each in self.outlook.lands]
                played = self._revised(played, beside)
            found = _better(found, played)
        return best if found[1] is plan else found

    def _targets(self, card: EventCard, plan: Plan) -> list[str]:
        """The likeliest first."""
        outlook, view = self.outlook, self.outlook.view
        struck = [place for _, place in plan.plays]
        legal = [
            each
            for each in outlook.rules.board.borders
            if each not in struck
            and not target_fault(outlook.rules, view, outlook.seat, card, each, outlook.friends)
        ]
        if card.effect == "recruit":
            return sorted(legal, key=lambda each: -self.aims.army[each] - outlook.threat(each) / 20)

        def promise(place: str) -> float:
            harm = outlook.garrisons[place] * self.rehearsal.harm[view.owner[place]]
            return 2 * harm + self.aims.land[place] / 4 if place in outlook.frontier else harm

        if card.effect == "blockade":
            legal = [each for each in legal if view.owner[each] is not None]
        return sorted(legal, key=promise, reverse=True)


def _better(old: Scored, new: Scored) -> Scored:
    return new if new[0] > old[0] else old
