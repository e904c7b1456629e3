"""Gold from land and ports, and ransoms."""

from app.engine import Action, Effects, Offer, OneOf
from app.games.risk_got.board import board_of
from app.games.risk_got.dominion.actions import Ransom
from app.games.risk_got.dominion.report import RETOLD
from app.games.risk_got.dominion.state import GOLD_PIECE, DominionState
from app.i18n import Message, msg
from app.kit.risk.forecast import Forecast
from app.kit.risk.rules import Rules
from app.kit.risk.state import HANDICAP, Stage, Turn, report
from app.kit.risk.steps import Offered, Step


def earnings(rules: Rules[DominionState], state: DominionState, stage: Stage) -> int:
    """What the player whose turn it is gets on reaching that stage."""
    turn = state.now
    if stage is Stage.REINFORCE:
        return GOLD_PIECE * (turn.reserve - turn.marks.get(HANDICAP, 0))
    if stage is Stage.END:
        ports = board_of(rules).ports(state.held(turn.seat))
        return GOLD_PIECE * (ports // 2 if "halved" in turn.marks else ports)
    return 0


def gold_by(rules: Rules[DominionState], state: DominionState, stage: Stage) -> int:
    """That player's gold once the turn has come to the stage."""
    coming = map(Stage, range(state.now.stage + 1, stage + 1))
    return state.courts[state.now.seat].gold + sum(earnings(rules, state, each) for each in coming)


def too_poor(price: int, gold: int) -> Message | None:
    if price <= gold:
        return None
    return msg("That costs {price} gold, and you have {gold}.", price=price, gold=gold)


class Treasury(Step[DominionState]):
    """List it before whatever spends gold or adds to the turn's armies."""

    orders = (Ransom,)
    retold = RETOLD

    def waits(self, state: DominionState, order: Action) -> bool:
        return True

    def reach(self, state: DominionState, stage: Stage, fx: Effects) -> None:
        if gold := earnings(self.rules, state, stage):
            state.courts[state.now.seat].gold += gold
            kind = "taxed" if stage is Stage.REINFORCE else "harboured"
            report(state, fx, kind, seat=state.now.seat, gold=gold)

    def span(self, state: DominionState, turn: Turn) -> tuple[Stage, Stage]:
        return Stage.REINFORCE, Stage.END

    def offer(self, state: DominionState, kind: type[Action]) -> Offered:
        hostages = state.courts[state.now.seat].hostages
        gold = gold_by(self.rules, state, Stage.REINFORCE)

        def why(card: str) -> Message:
            return (card in hostages and too_poor(hostages[card][1], gold)) or _not_hostage(card)

        return Offer(kind, card=OneOf(sorted(c for c in hostages if hostages[c][1] <= gold), why))

    def plan_offer(self, state: DominionState, kind: type[Action], forecast: Forecast) -> Offered:
        paid = [order.card for order in forecast.draft if isinstance(order, Ransom)]
        held = sorted(state.courts[forecast.seat].hostages.keys() - paid)
        return Offer(kind, card=OneOf(held, _not_hostage))

    def apply(self, state: DominionState, order: Action, fx: Effects) -> None:
        assert isinstance(order, Ransom)
        seat = state.now.seat
        captor, gold = state.courts[seat].hostages.pop(order.card)
        state.courts[seat].gold -= gold
        state.courts[captor].gold += gold
        report(state, fx, "ransomed", seat=seat, captor=captor, gold=gold, card=order.card)


def _not_hostage(card: str) -> Message:
    return msg("{card:card} is no hostage of yours to ransom.", card=card)
