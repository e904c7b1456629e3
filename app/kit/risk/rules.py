"""An edition's steps, put together: they move one turn through its stages."""

from collections.abc import Callable, Collection, Mapping, Sequence
from inspect import isfunction
from typing import Any, Generic, TypeVar

from app.engine import Action, Effects, Json, Offer, Refused, validated
from app.engine.actions import verb_of
from app.i18n import Message, msg
from app.kit.board import Board
from app.kit.risk.actions import Auto, End
from app.kit.risk.settings import PaceSettings
from app.kit.risk.setup import Opening
from app.kit.risk.state import HANDICAP, OVER, TURN, S, Stage, Turn, report
from app.kit.risk.steps import Offered, Step

T = TypeVar("T")


def too_late(kind: type[Action]) -> Message:
    return msg("{order}: this belongs earlier in the turn.", order=kind.title)


class Rules(Generic[S]):
    def __init__(
        self,
        board: Board,
        links: Mapping[str, Sequence[str]],
        setup: Sequence[Opening[S] | Callable[[S, Effects], None]],
        steps: Sequence[Step[S]],
        settings: PaceSettings | None = None,
        handicaps: Mapping[int, Sequence[int]] | None = None,
    ) -> None:
        """`links` are the borders that count for attacks and moves. Without `settings`, the
        former rulings hold. `handicaps` has, for each number of players, the extra armies of each
        place in the order of play; by default, one for each player who goes before.
        """
        self.settings = settings or PaceSettings(**PaceSettings.former_defaults({}))
        self.forgiving = self.settings.plans == "forgiving"
        self.handicaps = handicaps or {}
        self.retold = {old: new for step in steps for old, new in step.retold.items()}
        self.board, self.links, self.setup, self.steps = board, links, setup, steps
        self.openings = {each.name: each for each in setup if isinstance(each, Opening)}
        self.step_of = {kind: step for step in steps for kind in step.orders}
        self.overriding = {
            name: [step for step in steps if getattr(type(step), name) is not method]
            for name, method in vars(Step).items()
            if isfunction(method)
        }
        """By the name of a method, the only steps in which it does anything."""
        self._owing, self._settling = self._before("owed"), self._before("settle")
        kinds: list[type[Action]] = [*self.step_of, End, Auto]
        self._kinds = {verb_of(kind): kind for kind in kinds}
        self._by_type: dict[type, Any] = {}
        for step in steps:
            step.rules = self
        for opening in self.openings.values():
            opening.rules = self

    def _before(self, method: str) -> dict[Step[S] | None, list[Step[S]]]:
        """For each step, those before it that override the method; for None, all that do."""
        return {
            step: [each for each in self.steps[:index] if each in self.overriding[method]]
            for index, step in enumerate([*self.steps, None])
        }

    def step(self, kind: type[T]) -> T:
        if kind not in self._by_type:
            self._by_type[kind] = next(step for step in self.steps if isinstance(step, kind))
        found: T = self._by_type[kind]
        return found

    def read(self, plan: Sequence[Json]) -> list[Action]:
        """A plan that was kept in the state."""
        for data in plan:
            if str(data.get("verb")) not in self._kinds:
                raise Refused(msg("“{text}” is not an order of this game.", text=data.get("verb")))
        return [validated(self._kinds[data["verb"]], data) for data in plan]

    # The map

    def regions(self, state: S, seat: int) -> list[str]:
        """Those that the seat holds whole."""
        lands = state.lands
        return [
            region
            for region, members in self.board.members.items()
            if members
            and lands[members[0]].owner == seat
            and all(lands[each].owner == seat for each in members)
        ]

    def is_front(self, state: S, territory: str) -> bool:
        owner = state.lands[territory].owner
        return any(state.lands[other].owner != owner for other in self.links[territory])

    def strongest(self, state: S, territories: Sequence[str]) -> str:
        """The one with most armies, among those that border an enemy if any does."""
        front = [each for each in territories if self.is_front(state, each)]
        return max(front or territories, key=lambda each: state.lands[each].armies)

    def joined(self, source: str, within: Collection[str]) -> list[str]:
        """Where a chain of those territories leads from the source."""
        found, edge = {source}, [source]
        while edge:
            for other in self.links[edge.pop()]:
                if other in within and other not in found:
                    found.add(other)
                    edge.append(other)
        return sorted(found - {source})

    # A turn

    def new_turn(self, state: S, seat: int) -> Turn:
        turn = Turn(seat)
        for step in self.steps:
            step.open_turn(state, turn)
        if armies := self.handicap(state, seat):
            turn.reserve += armies
            turn.mark(HANDICAP, armies)
        return turn

    def handicap(self, state: S, seat: int) -> int:
        if not (self.settings.handicap and state.round == 1 and state.phase == TURN):
            return 0
        seats = len(state.seats)
        return self.handicaps.get(seats, range(seats))[state.order.index(seat)]

    def moment(self, state: S, kind: type[Action], plan: Sequence[Action]) -> Stage:
        """The stage at which a forgiving plan plays an order of that kind."""
        step = self.step_of.get(kind)
        return step.moment(state, plan) if step else Stage.END

    def owed(self, state: S, before: Step[S] | None = None) -> Message | None:
        for step in self._owing[before]:
            if debt := step.owed(state):
                return debt
        return None

    def offer(self, state: S, kind: type[Action]) -> Offered:
        """What the player whose turn it is may do now."""
        if kind is End:
            return Offer(End)
        step = self.step_of.get(kind)
        if step is None:
            return None
        if state.now.stage > step.span(state, state.now)[1] and not step.owed(state):
            return too_late(kind)
        return self.owed(state, step) or step.offer(state, kind)

    def perform(self, state: S, order: Action, fx: Effects) -> Message | None:
        """Takes the turn as far as the order and carries it out, or says why it cannot."""
        step = self.step_of[type(order)]
        while not state.over and state.now.stage < step.span(state, state.now)[0]:
            self.advance(state, Stage(state.now.stage + 1), fx)
        self.settle(state, fx, before=step)
        if state.over:
            return None
        offer = self.offer(state, type(order)) or too_late(type(order))
        if reason := offer.refusal(order) if isinstance(offer, Offer) else offer:
            return reason
        step.apply(state, order, fx)
        self.judge(state, fx)
        return None

    def advance(
        self, state: S, stage: Stage, fx: Effects, watch: Callable[[], None] | None = None
    ) -> None:
        """Goes on to that stage, settling by default whatever is left behind.

        `watch` is called whenever a step has done something on the way.
        """
        while not state.over and state.now.stage < stage:
            self.settle(state, fx)
            if state.over:
                return
            reached = state.now.stage = Stage(state.now.stage + 1)
            for step in self.steps:
                if (step.stage is reached or step in self.overriding["reach"]) and not state.over:
                    told = len(fx.events)
                    step.reach(state, reached, fx)
                    if watch and len(fx.events) > told:
                        watch()
            self.judge(state, fx)

    def finish_turn(self, state: S, fx: Effects) -> None:
        self.advance(state, Stage.END, fx)
        self.settle(state, fx)
        for step in self.steps:
            if not state.over:
                step.end_turn(state, fx)
        self.judge(state, fx)
        state.turn = None

    def settle(self, state: S, fx: Effects, before: Step[S] | None = None) -> None:
        for step in self._settling[before]:
            if not state.over and step.stage <= state.now.stage:
                step.settle(state, fx)

    # The end

    def judge(self, state: S, fx: Effects) -> None:
        if state.over:
            return
        living = state.living()
        claims = (step.winners(state) for step in self.overriding["winners"])
        if winners := living if len(living) == 1 else next(filter(None, claims), ()):
            self.end_game(state, winners, fx)

    def end_game(self, state: S, winners: Sequence[int], fx: Effects) -> None:
        state.phase, state.winners = OVER, sorted(winners)
        fx.emit("won", seats=state.winners)

    def end_on_score(self, state: S, scores: Sequence[int], fx: Effects) -> None:
        """The highest score wins. A tie goes to most armies, then is shared."""
        ranks = {seat: (scores[seat], state.armies(seat)) for seat in state.living()}
        for seat in sorted(ranks, key=ranks.__getitem__, reverse=True):
            report(state, fx, "final-score", seat=seat, score=scores[seat])
        best = max(ranks.values())
        self.end_game(state, [seat for seat, rank in ranks.items() if rank == best], fx)
