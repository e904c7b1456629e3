"""Effects that give their player something during a turn."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Annotated, Any, Literal

from pydantic import Field

from app.engine import Action, SomeOf
from app.games.risk_got.board import FORTIFICATION, UNITS, Unit, board_of
from app.games.risk_got.dominion.effects.base import EARLY, Effect, Gold, Moment, Small, Use
from app.games.risk_got.dominion.state import MAESTER, DominionState
from app.games.risk_got.dominion.units import foresee_unit, raise_unit
from app.i18n import Message, msg, nmsg
from app.kit.risk.actions import Move, Strike
from app.kit.risk.choices import not_yours
from app.kit.risk.forecast import Forecast
from app.kit.risk.rules import Rules
from app.kit.risk.state import TERRITORY, Stage

LEVY = 5


class FreeUnit(Effect):
    kind: Literal["unit"]
    unit: Unit

    moments = EARLY | {Moment.ANY_TIME}

    @property
    def takes(self) -> str:
        return "territory"

    def text(self) -> Message:
        return msg("A territory of yours gains a unit: {unit}.", unit=UNITS[self.unit])

    def targets(
        self, rules: Rules[DominionState], state: DominionState, seat: int, held: Sequence[str]
    ) -> SomeOf:
        return SomeOf(held, 1, 1, not_yours)

    def changes(self, use: Use) -> bool:
        return self.unit != FORTIFICATION or self.unit not in use.state.lands[use.targets[0]].units

    def fire(self, use: Use) -> None:
        raise_unit(use.state, use.seat, self.unit, use.targets[0], use.fx)

    def foresee(self, rules: Rules[DominionState], forecast: Forecast, targets: list[Any]) -> None:
        for territory in targets:
            foresee_unit(forecast, self.unit, territory)


class Garrison(Effect):
    kind: Literal["garrison"]
    territories: Small = 1
    castle: bool = False

    moments = EARLY | {Moment.ANY_TIME}

    @property
    def takes(self) -> str:
        return "territory"

    def text(self) -> Message:
        if self.castle:
            return nmsg(
                "{n} castle of yours gains an army.",
                "{n} castles of yours gain an army each.",
                self.territories,
            )
        return nmsg(
            "{n} territory of yours gains an army.",
            "{n} territories of yours gain an army each.",
            self.territories,
        )

    def targets(
        self, rules: Rules[DominionState], state: DominionState, seat: int, held: Sequence[str]
    ) -> SomeOf:
        def why(name: str) -> Message:
            return (
                msg("{place:territory} has no castle.", place=name)
                if name in held
                else not_yours(name)
            )

        places = [name for name in held if board_of(rules).realms[name].castle or not self.castle]
        count = max(1, min(self.territories, len(places)))
        return SomeOf(places, count, count, why)

    def fire(self, use: Use) -> None:
        for territory in use.targets:
            use.gain(territory, 1)

    def foresee(self, rules: Rules[DominionState], forecast: Forecast, targets: list[Any]) -> None:
        for territory in targets:
            if territory in forecast.armies:
                forecast.armies[territory] += 1


class Muster(Effect):
    kind: Literal["muster"]

    moments = frozenset({Moment.REINFORCING})

    def text(self) -> Message:
        return msg("Roll a die. You have that many more armies to place.")

    def fire(self, use: Use) -> None:
        use.state.now.reserve += use.roll()


class Levy(Effect):
    kind: Literal["levy"]

    moments = EARLY

    def text(self) -> Message:
        return msg(
            "Set aside a secret territory card. Once you hold its territory on your turn, it gains"
            " {armies} armies.",
            armies=LEVY,
        )

    def changes(self, use: Use) -> bool:
        pile = use.state.decks[TERRITORY]
        return bool(pile.cards or pile.discards)

    def fire(self, use: Use) -> None:
        if card := use.state.decks[TERRITORY].draw(use.fx):
            use.state.courts[use.seat].levies.append(card)
            use.report("drew-card", to=[use.seat], card=card)
            call_levies(use)


def call_levies(use: Use) -> None:
    levies = use.state.courts[use.seat].levies
    for card in [card for card in levies if use.state.lands[card].owner == use.seat]:
        levies.remove(card)
        use.state.decks[TERRITORY].discards.append(card)
        use.report("levied", territory=card)
        use.gain(card, LEVY)


class Raid(Effect):
    kind: Literal["raid"]

    moments = EARLY
    helps_steps = True

    def text(self) -> Message:
        return msg("This turn your ports can attack every coastal territory.")

    def helps(
        self, rules: Rules[DominionState], state: DominionState, steps: Sequence[Action]
    ) -> bool:
        board = board_of(rules)
        return any(
            board.realms[each.source].port and each.target not in rules.links[each.source]
            for each in steps
            if isinstance(each, Strike)
        )

    def fire(self, use: Use) -> None:
        use.state.now.mark("raid")

    def foresee(self, rules: Rules[DominionState], forecast: Forecast, targets: list[Any]) -> None:
        foresee_raid(rules, forecast)


def foresee_raid(rules: Rules[DominionState], forecast: Forecast) -> None:
    board = board_of(rules)
    forecast.far |= {each.id: board.coast for each in board.territories if each.port}


class Toll(Effect):
    kind: Literal["toll"]
    gold: Gold

    moments = EARLY
    helps_steps = True

    def text(self) -> Message:
        return msg(
            "This turn, your first conquest from each opponent takes {gold} of their gold.",
            gold=self.gold,
        )

    def helps(
        self, rules: Rules[DominionState], state: DominionState, steps: Sequence[Action]
    ) -> bool:
        owners = {state.lands[each.target].owner for each in steps if isinstance(each, Strike)}
        return any(owner is not None and state.courts[owner].gold for owner in owners)

    def fire(self, use: Use) -> None:
        use.state.now.mark("toll", self.gold)


class ExtraMove(Effect):
    kind: Literal["extra-move"]

    moments = EARLY | {Moment.MOVING}
    helps_steps = True

    def text(self) -> Message:
        return msg("Make a second move.")

    def helps(
        self, rules: Rules[DominionState], state: DominionState, steps: Sequence[Action]
    ) -> bool:
        return sum(isinstance(each, Move) for each in steps) > state.now.moves

    def fire(self, use: Use) -> None:
        use.state.now.moves += 1

    def foresee(self, rules: Rules[DominionState], forecast: Forecast, targets: list[Any]) -> None:
        forecast.turn.moves += 1


class FreeMove(Effect):
    kind: Literal["free-move"]

    moments = EARLY
    helps_steps = True

    def text(self) -> Message:
        return msg("This turn you may move before or between your attacks.")

    def helps(
        self, rules: Rules[DominionState], state: DominionState, steps: Sequence[Action]
    ) -> bool:
        return any(isinstance(a, Move) and isinstance(b, Strike) for a, b in pairwise(steps))

    def fire(self, use: Use) -> None:
        use.state.now.mark("free-move")

    def foresee(self, rules: Rules[DominionState], forecast: Forecast, targets: list[Any]) -> None:
        forecast.turn.mark("free-move")


class ExtraCard(Effect):
    kind: Literal["extra-card"]
    conquests: Annotated[int, Field(ge=0, le=20)]
    """How many it needs. 0 is for a turn with none."""
    castle_or_port: bool = False

    moments = frozenset({Moment.DRAWING})

    def text(self) -> Message:
        if not self.conquests:
            return msg("Draw a card although you conquered nothing.")
        if self.castle_or_port:
            return msg(
                "Draw a second card if you conquered {count} territories with a castle or port.",
                count=self.conquests,
            )
        return msg("Draw a second card if you conquered {count} territories.", count=self.conquests)

    def ready(self, use: Use) -> bool:
        taken = [board_of(use.rules).realms[each.target] for each in use.state.now.conquests]
        counted = [each for each in taken if each.castle or each.port or not self.castle_or_port]
        return len(counted) >= self.conquests if self.conquests else not taken

    def fire(self, use: Use) -> None:
        use.state.now.mark("extra-cards")


class Choose(Effect):
    kind: Literal["choose"]

    moments = frozenset({Moment.DRAWING, Moment.BUYING})

    def text(self) -> Message:
        return msg("See two cards and keep one.")

    def ready(self, use: Use) -> bool:
        turn = use.state.now
        if turn.stage is Stage.DRAW:
            return bool(turn.conquests)
        return len(use.state.decks[MAESTER].cards) > 1

    def fire(self, use: Use) -> None:
        use.state.now.mark("choose")
