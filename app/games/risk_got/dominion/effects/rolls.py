"""Effects that change dice after they fall. Each waits for a roll where it would help."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, product
from statistics import fmean
from typing import Literal

from app.games.risk_got.dominion.effects.base import Effect, Moment, Use
from app.i18n import Message, msg
from app.kit.risk.combat import Battle, Edge, Throw

ROLLS = frozenset({Moment.ATTACK_ROLL, Moment.DEFENCE_ROLL, Moment.ANY_ROLL})


def _throws(use: Use) -> tuple[Throw, Throw]:
    """The player's, then the opponent's."""
    assert use.battle is not None
    attack, defence = use.battle.attack, use.battle.defence
    return (attack, defence) if use.attacks else (defence, attack)


def _saved(use: Use, old: Throw, new: Throw) -> int:
    """How many fewer armies the player would lose with one throw changed."""
    assert use.battle is not None
    attack, defence = use.battle.attack, use.battle.defence
    changed = Battle(new, defence) if old is attack else Battle(attack, new)
    side = 0 if use.attacks else 1
    return use.battle.losses[side] - changed.losses[side]


def _showing(throw: Throw, dice: Sequence[int], faces: Sequence[int]) -> Throw:
    changed = dict(zip(dice, faces, strict=True))
    return replace(throw, faces=[changed.get(die, face) for die, face in enumerate(throw.faces)])


class TopFace(Effect):
    kind: Literal["top-face"]

    moments = ROLLS

    def text(self) -> Message:
        return msg("Turn one of your dice to its top face.")

    def _best(self, use: Use) -> Throw:
        ours = _throws(use)[0]
        options = [_showing(ours, [die], [sides]) for die, sides in enumerate(ours.sides)]
        return max(options, key=lambda throw: _saved(use, ours, throw))

    def ready(self, use: Use) -> bool:
        return _saved(use, _throws(use)[0], self._best(use)) > 0

    def fire(self, use: Use) -> None:
        _throws(use)[0].faces = self._best(use).faces


class Boost(Effect):
    kind: Literal["boost"]

    moments = ROLLS

    def text(self) -> Message:
        return msg("Each of your dice gets +1 in this roll.")

    def ready(self, use: Use) -> bool:
        ours = _throws(use)[0]
        return _saved(use, ours, replace(ours, edge=ours.edge + Edge(every=1))) > 0

    def fire(self, use: Use) -> None:
        _throws(use)[0].edge += Edge(every=1)


class Reroll(Effect):
    kind: Literal["reroll"]
    whose: Literal["own", "opponent"]

    moments = ROLLS

    def text(self) -> Message:
        if self.whose == "own":
            return msg("Roll any of your dice once more.")
        return msg("One of your opponent's dice is rolled again.")

    def _best(self, use: Use) -> tuple[Throw, Sequence[int], float]:
        """The throw, which of its dice to roll again, and the armies that should save."""
        throw = _throws(use)[self.whose == "opponent"]
        dice = range(len(throw.faces))
        counts = range(1, len(dice) + 1) if self.whose == "own" else [1]

        def hope(chosen: Sequence[int]) -> float:
            outcomes = product(*(range(1, throw.sides[die] + 1) for die in chosen))
            return fmean(_saved(use, throw, _showing(throw, chosen, faces)) for faces in outcomes)

        best = max((each for count in counts for each in combinations(dice, count)), key=hope)
        return throw, best, hope(best)

    def ready(self, use: Use) -> bool:
        return self._best(use)[2] > 0

    def fire(self, use: Use) -> None:
        throw, dice, _ = self._best(use)
        for die in dice:
            before = throw.faces[die]
            throw.reroll(die, use.fx)
            use.report("rerolled", before=before, value=throw.faces[die])
