"""Knights, siege engines and fortifications: recruiting them, fighting and moving with them."""

from collections.abc import Sequence
from typing import Any

from app.engine import Action, Effects, Offer, OneOf, Spread
from app.games.risk_got.board import FORTIFICATION, KNIGHT, SIEGE, board_of
from app.games.risk_got.dominion.actions import Recruit, UnitAttack, UnitMove, UnitRoll
from app.games.risk_got.dominion.state import DominionState
from app.i18n import Message, msg
from app.kit.risk.actions import Play, Strike
from app.kit.risk.attacking import Attacking
from app.kit.risk.choices import Likely, MostOfEach, not_yours, own
from app.kit.risk.combat import MOST_DICE, Edge
from app.kit.risk.forecast import Forecast
from app.kit.risk.moving import Moving
from app.kit.risk.state import TERRITORY, Conquest, Invasion, Land, Stage, Turn, report
from app.kit.risk.steps import Offered, Step
from app.kit.risk.trading import Trading, not_in_hand

MOBILE = (KNIGHT, SIEGE)


def mobile(units: dict[str, int]) -> dict[str, int]:
    return {kind: units[kind] for kind in MOBILE if units.get(kind)}


def _add(land: Land, unit: str) -> None:
    if unit != FORTIFICATION or unit not in land.units:
        land.add(unit, 1)


def _shift(source: Land, target: Land, units: dict[str, int]) -> None:
    for kind, count in units.items():
        count = min(count, source.units.get(kind, 0))
        source.add(kind, -count)
        target.add(kind, count)


def _foreseen(forecast: Forecast, territory: str) -> Land:
    return Land(units=forecast.units.setdefault(territory, {}))


def raise_unit(state: DominionState, seat: int, unit: str, territory: str, fx: Effects) -> None:
    _add(state.lands[territory], unit)
    report(state, fx, "raised", seat=seat, unit=unit, territory=territory)


def foresee_unit(forecast: Forecast, unit: str, territory: str) -> None:
    _add(_foreseen(forecast, territory), unit)


class Units(Step[DominionState]):
    """List it before `Trading`: recruiting is one way to bring a full hand down."""

    stage = Stage.REINFORCE
    orders = (Recruit,)
    secret = True

    def span(self, state: DominionState, turn: Turn) -> tuple[Stage, Stage]:
        is_trading = turn is state.turn and self.rules.step(Trading).owed(state)
        return self.stage, Stage.ATTACK if is_trading else self.stage

    def offer(self, state: DominionState, kind: type[Action]) -> Offered:
        return self._offer(state, state.now.seat, state.seats[state.now.seat].cards)

    def plan_offer(self, state: DominionState, kind: type[Action], forecast: Forecast) -> Offered:
        return self._offer(state, forecast.seat, forecast.cards)

    def _offer(self, state: DominionState, seat: int, hand: list[str]) -> Offer:
        realms = board_of(self.rules).realms
        labels = {
            card: msg("{card:territory-card} ({unit:unit})", card=card, unit=realms[card].card)
            for card in hand
        }
        held = state.held(seat)

        def why(name: str) -> Message:
            is_built = msg("{place:territory} is already fortified.", place=name)
            return is_built if name in held else not_yours(name)

        def places(card: str) -> OneOf:
            if not (self.rules.forgiving and realms[card].card == FORTIFICATION):
                return own(held)
            return OneOf([n for n in held if FORTIFICATION not in state.lands[n].units], why)

        cards = OneOf(hand, not_in_hand, labels)
        return Offer(Recruit, card=cards, territory=places if self.rules.forgiving else own(held))

    def apply(self, state: DominionState, order: Action, fx: Effects) -> None:
        assert isinstance(order, Recruit)
        seat = state.now.seat
        state.seats[seat].cards.remove(order.card)
        state.decks[TERRITORY].discards.append(order.card)
        if self.rules.forgiving:
            report(state, fx, "recruited", seat=seat, card=order.card)
        raise_unit(state, seat, board_of(self.rules).realms[order.card].card, order.territory, fx)

    def foresee(self, state: DominionState, forecast: Forecast, order: Action) -> None:
        assert isinstance(order, Recruit)
        if order.card in forecast.cards:
            forecast.cards.remove(order.card)
            foresee_unit(forecast, board_of(self.rules).realms[order.card].card, order.territory)

    def edges(self, state: DominionState, invasion: Invasion) -> tuple[Edge, Edge] | None:
        ours = state.lands[invasion.source].units if invasion.escorted else {}
        theirs = state.lands[invasion.target].units
        if not (ours or theirs):
            return None
        eights = MOST_DICE if FORTIFICATION in theirs else theirs.get(SIEGE, 0)
        return Edge(ours.get(SIEGE, 0), ours.get(KNIGHT, 0)), Edge(eights, theirs.get(KNIGHT, 0))

    def conquered(
        self, state: DominionState, invasion: Invasion, conquest: Conquest, fx: Effects
    ) -> None:
        source, target = state.lands[conquest.source], state.lands[conquest.target]
        _shift(target, Land(), mobile(target.units))
        if invasion.helped:
            _shift(source, target, mobile(source.units))


class AttackingWithUnits(Attacking[DominionState]):
    def __init__(self) -> None:
        super().__init__(UnitAttack, UnitRoll)

    def more_fields(self, state: DominionState, kind: type[Action]) -> dict[str, Any]:
        return {"alone": Likely([False, True], likely=lambda alone: not alone)}

    def foresee(self, state: DominionState, forecast: Forecast, order: Action) -> None:
        assert isinstance(order, Strike)
        super().foresee(state, forecast, order)
        is_first = forecast.hoped.get(order.target) == forecast.index
        if order.escorted and is_first and forecast.units.get(order.source):
            source = _foreseen(forecast, order.source)
            _shift(source, _foreseen(forecast, order.target), mobile(source.units))


class MovingWithUnits(Moving[DominionState]):
    def __init__(self, freeing: Sequence[str] = ()) -> None:
        """`freeing` are the cards that let a move come before an attack."""
        super().__init__(UnitMove)
        self.freeing = freeing

    def moment(self, state: DominionState, plan: Sequence[Action]) -> Stage:
        is_free = state.turn is not None and "free-move" in state.turn.marks
        if is_free or any(isinstance(each, Play) and each.card in self.freeing for each in plan):
            return Stage.ATTACK
        return self.stage

    def span(self, state: DominionState, turn: Turn) -> tuple[Stage, Stage]:
        return (Stage.PREPARE, Stage.END) if "free-move" in turn.marks else (self.stage, self.stage)

    def more_fields(self, state: DominionState, forecast: Forecast | None) -> dict[str, Any]:
        def units(source: str) -> Spread:
            limits = mobile(state.lands[source].units)
            for kind, count in mobile(forecast.units.get(source, {}) if forecast else {}).items():
                limits[kind] = max(count, limits.get(kind, 0))
            why = msg("{place:territory} has no such units to move.", place=source)
            spread = MostOfEach if forecast and self.rules.forgiving else Spread
            return spread(limits, optional=True, why=lambda _: why)

        return {"units": units}

    def apply(self, state: DominionState, order: Action, fx: Effects) -> None:
        assert isinstance(order, UnitMove)
        super().apply(state, order, fx)
        _shift(state.lands[order.source], state.lands[order.target], order.units)
        if units := [kind for kind in MOBILE for _ in range(order.units.get(kind, 0))]:
            report(state, fx, "escorted", seat=state.now.seat, units=units)

    def foresee(self, state: DominionState, forecast: Forecast, order: Action) -> None:
        assert isinstance(order, UnitMove)
        super().foresee(state, forecast, order)
        _shift(_foreseen(forecast, order.source), _foreseen(forecast, order.target), order.units)
