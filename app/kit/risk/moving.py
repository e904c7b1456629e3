"""The move that ends a turn's fighting, and the card drawn after it."""

from collections.abc import Collection, Sequence
from typing import Any

from app.engine import Action, Between, Effects, Offer, OneOf
from app.i18n import Message, msg
from app.kit.risk.actions import Move
from app.kit.risk.choices import any_number, not_yours, own, too_few
from app.kit.risk.deploying import Deploying
from app.kit.risk.forecast import Forecast
from app.kit.risk.state import TERRITORY, S, Stage, report
from app.kit.risk.steps import Offered, Step


class Moving(Step[S]):
    """Along a chain of own territories, as often as `turn.moves` allows."""

    stage = Stage.MOVE

    def __init__(self, kind: type[Move] = Move) -> None:
        self.orders = (kind,)
        self.kind = kind

    def destinations(self, state: S, source: str, held: Collection[str]) -> Sequence[str]:
        return self.rules.joined(source, held)

    def spare(self, state: S, source: str) -> int:
        """The armies that may leave."""
        return state.lands[source].armies - 1

    def can_leave(self, state: S, source: str) -> bool:
        return self.spare(state, source) > 0

    def too_few(self, state: S, source: str) -> Message:
        return too_few(source)

    def more_fields(self, state: S, forecast: Forecast | None) -> dict[str, Any]:
        """The choices for fields that an edition's action adds or widens, now or in a plan."""
        return {}

    def offer(self, state: S, kind: type[Action]) -> Offered:
        if not state.now.moves:
            return _no_move_left()
        held = state.held(state.now.seat)
        fields: dict[str, Any] = {
            "source": OneOf(
                [name for name in held if self.can_leave(state, name)],
                lambda name: self.too_few(state, name) if name in held else not_yours(name),
            ),
            "target": lambda source: self._targets(state, source, set(held)),
            "armies": lambda source: Between(
                1,
                self.spare(state, source),
                lambda _: self.too_few(state, source),
                optional=True,
                favour_high=True,
            ),
        }
        return Offer(kind, **(fields | self.more_fields(state, None)))

    def plan_offer(self, state: S, kind: type[Action], forecast: Forecast) -> Offered:
        if not forecast.turn.moves:
            return _no_move_left()
        self.rules.step(Deploying).foresee_rest(state, forecast)
        armies = forecast.armies
        sources = own(sorted(armies), lambda name: armies[name] > 1)
        sources.labels = labels = forecast.labels()

        def targets(source: str) -> OneOf:
            choice = self._targets(state, source, armies)
            choice.labels = labels
            return choice

        fields: dict[str, Any] = {
            "source": sources,
            "target": targets,
            "armies": lambda source: any_number(armies[source] - 1),
        }
        return Offer(kind, **(fields | self.more_fields(state, forecast)))

    def _targets(self, state: S, source: str, held: Collection[str]) -> OneOf:
        def why(target: str) -> Message:
            if target not in held:
                return not_yours(target)
            return msg(
                "Your armies have no way from {source:territory} to {target:territory}.",
                source=source,
                target=target,
            )

        return OneOf(self.destinations(state, source, held), why)

    def apply(self, state: S, order: Action, fx: Effects) -> None:
        assert isinstance(order, Move)
        armies = self.spare(state, order.source) if order.armies is None else order.armies
        state.now.moves -= 1
        state.lands[order.source].armies -= armies
        state.lands[order.target].armies += armies
        if armies:
            route = {"source": order.source, "target": order.target}
            report(state, fx, "moved", seat=state.now.seat, armies=armies, **route)

    def foresee(self, state: S, forecast: Forecast, order: Action) -> None:
        assert isinstance(order, Move)
        self.rules.step(Deploying).foresee_rest(state, forecast)
        armies = forecast.armies
        least = min(1, order.armies or 0) if self.rules.forgiving else order.armies or 0
        is_short = least >= armies.get(order.source, 0)
        # A move that hangs on a conquest or on more armies may be skipped, so another may follow.
        if not (forecast.hoped or is_short):
            forecast.turn.moves = max(0, forecast.turn.moves - 1)
        if order.source in armies and order.target in armies and not is_short:
            spare = armies[order.source] - 1
            moved = spare if order.armies is None else min(order.armies, spare)
            armies[order.source] -= moved
            armies[order.target] += moved


def _no_move_left() -> Message:
    return msg("You have no move left this turn.")


class Drawing(Step[S]):
    """One territory card for a turn with a conquest."""

    stage = Stage.DRAW

    def begin(self, state: S, fx: Effects) -> None:
        if state.now.conquests and (card := state.decks[TERRITORY].draw(fx)):
            self.receive(state, state.now.seat, card, fx)

    def receive(self, state: S, seat: int, card: str, fx: Effects) -> None:
        state.seats[seat].cards.append(card)
        report(state, fx, "drew", seat=seat)
        report(state, fx, "drew-card", to=[seat], seat=seat, card=card)
