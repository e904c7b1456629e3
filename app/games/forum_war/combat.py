"""One battle's dice and losses. Dawn rolls them, and the odds enumerate them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import starmap, zip_longest
from operator import ge, gt

from app.games.forum_war.cards import CombatEffect
from app.games.forum_war.settings import WarSettings

ATTACK_DICE, DEFENCE_DICE = 3, 2
MOST_DICE = 5
"""However many of a moderator's cards add to them."""

Pair = tuple[int, int]
"""The attacker's, then the defender's."""


@dataclass(frozen=True, slots=True)
class Clash:
    """How two sides roll against each other, given the card effects that work for each."""

    attack: tuple[CombatEffect, ...] = ()
    defence: tuple[CombatEffect, ...] = ()
    in_pairs: bool = False
    """The board game's way: each pair costs an army, and rolls repeat."""

    @classmethod
    def of(cls, rules: WarSettings, attack: Sequence[str], defence: Sequence[str]) -> "Clash":
        if not attack and not defence:
            return _PLAIN[rules.combat]
        ours = tuple(rules.combat_card[card].effect for card in sorted(attack))
        theirs = tuple(rules.combat_card[card].effect for card in sorted(defence))
        return cls(
            () if "sabotage" in theirs else ours,
            () if "sabotage" in ours else theirs,
            rules.combat == "pairs",
        )

    def dice(self, attackers: int, defenders: int) -> Pair:
        return (
            _dice(min(attackers, ATTACK_DICE), self.attack, self.defence),
            _dice(min(defenders, DEFENCE_DICE), self.defence, self.attack),
        )

    def pairs(self, attack: Sequence[int], defence: Sequence[int]) -> list[Pair]:
        ours, theirs = _scores(attack, self.attack), _scores(defence, self.defence)
        if self.in_pairs:
            return list(zip(ours, theirs, strict=False))
        return list(zip_longest(ours, theirs, fillvalue=0))

    def pairs_won(self, attack: Sequence[int], defence: Sequence[int]) -> Pair:
        takes_ties = "win-ties" in self.attack and "win-ties" not in self.defence
        pairs = self.pairs(attack, defence)
        won = sum(starmap(ge if takes_ties else gt, pairs))
        return won, len(pairs) - won


_PLAIN = {"majority": Clash(), "pairs": Clash(in_pairs=True)}


@dataclass(slots=True)
class Outcome:
    won: bool
    """By the attacker."""
    attackers_lost: int
    defenders_lost: int
    rolls: list[list[list[int]]]
    """For each roll, the attacker's dice and the defender's, as they fell."""
    broken_off: bool = False


def fight(
    clash: Clash,
    attackers: int,
    defenders: int,
    die: Callable[[], int],
    may_roll: Callable[[int], bool] = lambda _rolls: True,
) -> Outcome:
    rolls: list[list[list[int]]] = []

    def roll(ours: int, theirs: int) -> Pair:
        attack, defence = clash.dice(ours, theirs)
        dice = [die() for _ in range(attack + defence)]
        rolls.append([dice[:attack], dice[attack:]])
        return clash.pairs_won(*rolls[-1])

    if clash.in_pairs:
        ours, theirs = attackers, defenders
        while ours and theirs and may_roll(len(rolls)):
            ours, theirs = after_roll(ours, theirs, roll(ours, theirs))
        won, broken_off = not theirs and ours > 0, bool(ours and theirs)
        attackers_lost, defenders_lost = attackers - ours, defenders - theirs
    else:
        won, broken_off = wins_outright(roll(attackers, defenders)), False
        stake = min(attackers, defenders)
        attackers_lost, defenders_lost = (0, stake) if won else (stake, 0)

    if not won:
        attackers_lost = max(0, attackers_lost - clash.attack.count("spare-army"))
    elif defenders_lost < defenders:
        defenders_lost = max(0, defenders_lost - clash.defence.count("spare-army"))
    return Outcome(won, attackers_lost, defenders_lost, rolls, broken_off)


def wins_outright(pairs_won: Pair) -> bool:
    return pairs_won[0] > pairs_won[1]


def after_roll(attackers: int, defenders: int, pairs_won: Pair) -> Pair:
    return max(0, attackers - pairs_won[1]), max(0, defenders - pairs_won[0])


def _dice(limit: int, own: Sequence[CombatEffect], other: Sequence[CombatEffect]) -> int:
    if not own and not other:
        return max(1, limit)
    return max(1, min(MOST_DICE, limit + own.count("extra-die") - other.count("fewer-dice")))


def _scores(dice: Sequence[int], effects: Sequence[CombatEffect]) -> list[int]:
    if not effects:
        return sorted(dice, reverse=True)
    bonus = effects.count("every-die")
    scores = sorted([die + bonus for die in dice], reverse=True)
    scores[0] += effects.count("highest-die")
    return scores
