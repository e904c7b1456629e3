"""What a player may buy as the turn ends."""

from app.engine import Action, Effects, Offer
from app.games.risk_got.dominion.actions import BuyMaester, BuyObjective
from app.games.risk_got.dominion.effects.base import Moment, Use
from app.games.risk_got.dominion.gold import gold_by, too_poor
from app.games.risk_got.dominion.keeping import draw_to_keep
from app.games.risk_got.dominion.playing import Playing
from app.games.risk_got.dominion.state import MAESTER, OBJECTIVE, DominionState
from app.i18n import Message, msg, nmsg
from app.kit.risk.choices import Seldom
from app.kit.risk.forecast import Forecast
from app.kit.risk.state import Stage, report
from app.kit.risk.steps import Offered, Step

CARD_PRICE = 200


def cards_bought(order: Action) -> int:
    return (order.count if isinstance(order, BuyMaester) else None) or 1


class Market(Step[DominionState]):
    stage = Stage.END
    orders = (BuyMaester, BuyObjective)

    def offer(self, state: DominionState, kind: type[Action]) -> Offered:
        gold = gold_by(self.rules, state, self.stage)
        return too_poor(CARD_PRICE, gold) or _offer(state, kind, state.now.marks, gold)

    def plan_offer(self, state: DominionState, kind: type[Action], forecast: Forecast) -> Offered:
        return _offer(state, kind, forecast.turn.marks, None, self.rules.forgiving)

    def foresee(self, state: DominionState, forecast: Forecast, order: Action) -> None:
        if isinstance(order, BuyObjective):
            forecast.turn.mark("bought-objective")

    def apply(self, state: DominionState, order: Action, fx: Effects) -> None:
        turn = state.now
        count = cards_bought(order)
        state.courts[turn.seat].gold -= count * CARD_PRICE
        if isinstance(order, BuyObjective):
            turn.mark("bought-objective")
            report(state, fx, "bought-objective", seat=turn.seat)
            draw_to_keep(state, turn.seat, OBJECTIVE, 2, 1, fx)
            return
        report(state, fx, "bought-maester", seat=turn.seat, count=count)
        if count > 1:
            draw_to_keep(state, turn.seat, MAESTER, count - 1, count - 1, fx)
        self.rules.step(Playing).trigger(Use(self.rules, state, fx, turn.seat), [Moment.BUYING])
        draw_to_keep(state, turn.seat, MAESTER, 2 if turn.marks.pop("choose", 0) else 1, 1, fx)


def _offer(
    state: DominionState,
    kind: type[Action],
    marks: dict[str, int],
    gold: int | None,
    is_open: bool = False,
) -> Offered:
    pile = state.decks[MAESTER if kind is BuyMaester else OBJECTIVE]
    left = len(pile.cards) + len(pile.discards)

    def why(count: int) -> Message:
        in_deck = nmsg("The deck has {n} card left.", "The deck has {n} cards left.", left)
        if count < 1:
            return msg("Buy at least one card.")
        return (gold is not None and too_poor(count * CARD_PRICE, gold)) or in_deck

    if not left:
        return why(1)
    if kind is BuyMaester:
        most = left if gold is None else min(left, gold // CARD_PRICE)
        return Offer(kind, count=Seldom(1, most, why, is_open=is_open))
    return msg("You may buy one objective a turn.") if "bought-objective" in marks else Offer(kind)
