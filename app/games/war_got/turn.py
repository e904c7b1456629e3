"""Where War's turn differs from Risk's: its armies, its sets, its first round and its moves."""

from collections.abc import Collection, Sequence
from typing import Any

from app.engine import Action, Effects
from app.games.war_got.actions import March
from app.games.war_got.events import Events
from app.games.war_got.state import WarState
from app.i18n import Message, msg
from app.kit.risk.actions import Move
from app.kit.risk.choices import MOST_ARMIES, own
from app.kit.risk.deploying import Deploying
from app.kit.risk.forecast import Forecast
from app.kit.risk.moving import Moving
from app.kit.risk.state import DAY, HANDICAP, NIGHT, Turn
from app.kit.risk.steps import Offered, Step

DEFENCE_DICE = 3
FIRST_SETS = (4, 6, 8, 10, 12, 15)
HANDICAPS = {2: (0, 10), 3: (0, 4, 11), 4: (0, 3, 6, 9)}
"""By the number of players. Ours, tuned on games between bots."""
EVEN_START = {3: (0, 1, 2)}
"""The same by Day and Night, where only three players need any."""
ONLY_REINFORCE = msg("The first round is for reinforcements only.")


def set_value(earlier: int) -> int:
    if earlier < len(FIRST_SETS):
        return FIRST_SETS[earlier]
    return FIRST_SETS[-1] + 5 * (earlier - len(FIRST_SETS) + 1)


def up_to_the_dice(dice: int, spare: int) -> tuple[int, int]:
    return 1, min(dice, spare)


class DeployingByRegion(Deploying[WarState]):
    def __init__(self, events: Events) -> None:
        super().__init__(lambda held: len(held) // 2)
        self.events = events

    def base(self, state: WarState, seat: int) -> int:
        return max(0, super().base(state, seat) + self.events.amount(state, seat, "income"))

    def bonuses(self, state: WarState, seat: int) -> dict[str, int]:
        return {} if self.events.amount(state, seat, "no-regions") else super().bonuses(state, seat)

    def open_turn(self, state: WarState, turn: Turn) -> None:
        turn.reserve, turn.bound = self.base(state, turn.seat), self.bonuses(state, turn.seat)


class FirstRound(Step[WarState]):
    """List it after `DeployingByRegion`, to whose armies it adds."""

    def __init__(self, even_start: bool = False) -> None:
        self.extra = EVEN_START if even_start else {}

    def open_turn(self, state: WarState, turn: Turn) -> None:
        extra = self.extra.get(len(state.seats))
        is_due = state.round == 1 and state.phase in (DAY, NIGHT)
        if extra and is_due and (armies := extra[state.order.index(turn.seat)]):
            turn.reserve += armies
            turn.mark(HANDICAP, armies)

    def barred(self, state: WarState, source: str, target: str) -> Message | None:
        return ONLY_REINFORCE if state.round == 1 else None


class Marching(Moving[WarState]):
    """Any number of moves across one border. Each army moves once."""

    def __init__(self) -> None:
        super().__init__(March)

    def open_turn(self, state: WarState, turn: Turn) -> None:
        turn.moves = MOST_ARMIES

    def destinations(self, state: WarState, source: str, held: Collection[str]) -> Sequence[str]:
        return [name for name in self.rules.links[source] if name in held]

    def spare(self, state: WarState, source: str) -> int:
        arrived = state.turn.marks.get(f"arrived:{source}", 0) if state.turn else 0
        return state.lands[source].armies - max(1, arrived)

    def too_few(self, state: WarState, source: str) -> Message:
        if state.now.marks.get(f"arrived:{source}", 0) > 1:
            return msg("Armies that have moved into {place:territory} stay there.", place=source)
        return super().too_few(state, source)

    def more_fields(self, state: WarState, forecast: Forecast | None) -> dict[str, Any]:
        """Leads the random bot to the armies that conquests of three at a time leave behind."""
        if forecast is None:
            return {}
        armies, links = forecast.armies, self.rules.links
        sources = own(sorted(armies), lambda at: armies[at] > 1 and {*links[at]} <= armies.keys())
        sources.labels = forecast.labels()
        return {"source": sources}

    def offer(self, state: WarState, kind: type[Action]) -> Offered:
        return ONLY_REINFORCE if state.round == 1 else super().offer(state, kind)

    def apply(self, state: WarState, order: Action, fx: Effects) -> None:
        assert isinstance(order, Move)
        before = state.lands[order.target].armies
        super().apply(state, order, fx)
        state.now.mark(f"arrived:{order.target}", state.lands[order.target].armies - before)
