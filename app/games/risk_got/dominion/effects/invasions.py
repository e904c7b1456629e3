"""Effects for an invasion as it is declared, or as attackers are committed to a roll."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from app.engine import SomeOf
from app.games.risk_got.dominion.effects.base import Effect, Gold, Moment, Small, Use
from app.games.risk_got.dominion.state import DominionState
from app.i18n import Message, msg, nmsg
from app.kit.risk.actions import CARD
from app.kit.risk.attacking import Attacking
from app.kit.risk.combat import MOST_DICE, Edge
from app.kit.risk.rules import Rules

INVADED = frozenset({Moment.INVADED})
INVADING = frozenset({Moment.INVADING})
COMMITTED = frozenset({Moment.COMMITTED})


class Dice(Effect):
    kind: Literal["dice"]
    bonus: Literal["best", "every", "one-eight", "all-eights", "ties", "reroll-ones"]

    moments = INVADED | INVADING | {Moment.ANY_INVASION}

    @property
    def edge(self) -> Edge:
        return _BONUSES[self.bonus][0]

    def text(self) -> Message:
        return _BONUSES[self.bonus][1]

    def changes(self, use: Use) -> bool:
        matchup = use.rules.step(Attacking).matchup(use.state, use.fight)
        lands = use.state.lands
        if use.attacks:
            edge, dice = matchup.attack, min(MOST_DICE, lands[use.fight.source].armies - 1)
        else:
            edge = matchup.defence + Edge(wins_ties=True)
            dice = min(matchup.defence_dice, lands[use.fight.target].armies)
        better = edge + self.edge
        return better.sides(dice) != edge.sides(dice) or replace(better, eights=edge.eights) != edge

    def fire(self, use: Use) -> None:
        if use.attacks:
            use.fight.attack += self.edge
        else:
            use.fight.defence += self.edge


_BONUSES = {
    "best": (Edge(best=1), msg("Your highest die gets +1 for the whole invasion.")),
    "every": (Edge(every=1), msg("Each of your dice gets +1 for the whole invasion.")),
    "one-eight": (Edge(eights=1), msg("One of your dice is eight-sided for the whole invasion.")),
    "all-eights": (Edge(MOST_DICE), msg("All your dice are eight-sided for the whole invasion.")),
    "ties": (Edge(wins_ties=True), msg("You win ties for the whole invasion.")),
    "reroll-ones": (Edge(rerolls_ones=True), msg("Roll each 1 once more, for the whole invasion.")),
}


class Rally(Effect):
    kind: Literal["rally"]

    moments = INVADED

    def text(self) -> Message:
        return msg("Each of your dice gets +1 this turn, until that territory falls.")

    def fire(self, use: Use) -> None:
        use.state.now.mark(f"rally:{use.fight.target}")


class BuyOff(Effect):
    kind: Literal["buy-off"]
    gold: Gold

    moments = INVADED

    def text(self) -> Message:
        return msg("Give the invader {gold} gold. The territory is safe this turn.", gold=self.gold)

    def ready(self, use: Use) -> bool:
        return use.state.courts[use.seat].gold >= use.price + self.gold

    def fire(self, use: Use) -> None:
        use.take_gold(use.seat, use.state.now.seat, self.gold)
        use.state.now.mark(f"safe:{use.fight.target}")


class Truce(Effect):
    kind: Literal["truce"]

    moments = INVADED

    def text(self) -> Message:
        return msg("The territory is safe this turn until the invader conquers from someone else.")

    def fire(self, use: Use) -> None:
        turn = use.state.now
        turn.marks[f"truce:{use.fight.target}"] = len(turn.conquests)


class Peace(Effect):
    kind: Literal["peace"]

    moments = INVADED

    def text(self) -> Message:
        return msg("The invasion is void, and all your land is safe this turn.")

    def fire(self, use: Use) -> None:
        use.state.now.mark(f"peace:{use.seat}")


def shelter(state: DominionState, target: str) -> Message | None:
    """Why a card keeps this territory from attack."""
    turn, owner = state.now, state.lands[target].owner
    is_safe = f"safe:{target}" in turn.marks or f"peace:{owner}" in turn.marks
    if (since := turn.marks.get(f"truce:{target}")) is not None:
        is_safe |= all(each.loser == owner for each in turn.conquests[since:])
    return msg("A card keeps {place:territory} safe for now.", place=target) if is_safe else None


class Withdraw(Effect):
    kind: Literal["withdraw"]

    moments = INVADED

    def text(self) -> Message:
        return msg("All defenders but one go to another territory of yours.")

    def ready(self, use: Use) -> bool:
        return use.state.lands[use.fight.target].armies > 1 and len(use.state.held(use.seat)) > 1

    def fire(self, use: Use) -> None:
        state, source = use.state, use.fight.target
        others = [name for name in state.held(use.seat) if name != source]
        refuge = use.rules.strongest(
            state, [name for name in use.targets if name in others] or others
        )
        armies, state.lands[source].armies = state.lands[source].armies - 1, 1
        state.lands[refuge].armies += armies
        use.report("moved", armies=armies, source=source, target=refuge)


class Relief(Effect):
    kind: Literal["relief"]
    armies: Small | None = None
    """By default, the roll of a die."""

    moments = INVADED

    def text(self) -> Message:
        if self.armies is None:
            return msg("Roll a die. The territory gains that many armies.")
        return nmsg("The territory gains {n} army.", "The territory gains {n} armies.", self.armies)

    def fire(self, use: Use) -> None:
        use.gain(use.fight.target, self.armies or use.roll())


class Plunder(Effect):
    kind: Literal["plunder"]
    gold: Gold

    moments = INVADING

    def text(self) -> Message:
        return msg("If you conquer, take up to {gold} gold from the defender.", gold=self.gold)

    def ready(self, use: Use) -> bool:
        return use.state.lands[use.fight.target].owner is not None

    def changes(self, use: Use) -> bool:
        owner = use.state.lands[use.fight.target].owner
        return owner is not None and use.state.courts[owner].gold > 0

    def fire(self, use: Use) -> None:
        use.fight.marks["plunder"] = use.fight.marks.get("plunder", 0) + self.gold


class Hostage(Effect):
    kind: Literal["hostage"]
    ransom: Gold

    moments = INVADING

    @property
    def takes(self) -> str:
        return CARD

    def text(self) -> Message:
        return msg(
            "Name a character of the defender's. If you conquer, it is out of use until they pay"
            " you {gold} gold.",
            gold=self.ransom,
        )

    def targets(
        self, rules: Rules[DominionState], state: DominionState, seat: int, held: Sequence[str]
    ) -> SomeOf:
        return characters_of(state, state.rivals(seat))

    def ready(self, use: Use) -> bool:
        owner = use.state.lands[use.fight.target].owner
        return owner is not None and use.targets[0] in use.state.courts[owner].characters

    def changes(self, use: Use) -> bool:
        return not any(use.targets[0] in court.hostages for court in use.state.courts)

    def fire(self, use: Use) -> None:
        use.fight.marks[f"hostage:{use.targets[0]}"] = self.ransom


def characters_of(state: DominionState, seats: Sequence[int]) -> SomeOf:
    names = [name for seat in seats for name in state.courts[seat].characters]
    return SomeOf(names, 1, 1, lambda name: msg("{card:card} is not a target here.", card=name))


class Bleed(Effect):
    kind: Literal["bleed"]
    armies: Small

    moments = frozenset({Moment.OTHERS_FIGHT})

    def text(self) -> Message:
        return msg("Both territories lose up to {armies} armies.", armies=self.armies)

    def fire(self, use: Use) -> None:
        use.kill(use.fight.source, self.armies)
        use.kill(use.fight.target, self.armies)


class Ambush(Effect):
    kind: Literal["ambush"]

    moments = COMMITTED

    def text(self) -> Message:
        return msg("Roll a die. Half that many attackers die, rounded up.")

    def fire(self, use: Use) -> None:
        use.kill(use.fight.source, (use.roll() + 1) // 2)


class Trap(Effect):
    kind: Literal["trap"]
    most: Small = MOST_DICE
    join: Annotated[int, Field(ge=0, le=20)] = 0

    moments = COMMITTED

    def text(self) -> Message:
        if self.join:
            return msg(
                "Up to {most} of the attackers in this roll die, and you gain {join} armies there.",
                most=self.most,
                join=self.join,
            )
        return msg("Up to {most} of the attackers in this roll die.", most=self.most)

    def fire(self, use: Use) -> None:
        use.dice -= use.kill(use.fight.source, min(self.most, use.dice))
        if self.join:
            use.gain(use.fight.target, self.join)
