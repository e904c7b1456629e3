"""The gold that a player's orders would take."""

from collections.abc import Sequence
from dataclasses import replace

from app.engine import Action
from app.games.risk_got.dominion.actions import BuyMaester, BuyObjective, Ransom
from app.games.risk_got.dominion.gold import gold_by, too_poor
from app.games.risk_got.dominion.market import CARD_PRICE, cards_bought
from app.games.risk_got.dominion.playing import Playing
from app.games.risk_got.dominion.state import DominionState
from app.i18n import Message, msg
from app.kit.risk.actions import Guard, Play
from app.kit.risk.rules import Rules
from app.kit.risk.state import Stage


def price_of(rules: Rules[DominionState], state: DominionState, seat: int, order: Action) -> int:
    """A guard is not counted, since it is paid only if it fires."""
    if isinstance(order, BuyMaester | BuyObjective):
        return CARD_PRICE * cards_bought(order)
    if isinstance(order, Play):
        return rules.step(Playing).price(state, seat, order.card)
    if isinstance(order, Ransom) and order.card in state.courts[seat].hostages:
        return state.courts[seat].hostages[order.card][1]
    return 0


def gold_left(
    rules: Rules[DominionState],
    state: DominionState,
    seat: int,
    orders: Sequence[Action],
    stage: Stage = Stage.REINFORCE,
) -> int:
    """With the income of the seat's turn, or of its next one, as far as that stage."""
    player = state.seats[seat]
    if state.turn is None or state.turn.seat != seat:
        state = replace(state, turn=rules.new_turn(state, seat))
    armed = [Play(card=each.card) for each in player.armed if not each.guard]
    owed = [*armed, *rules.read(player.plan), *orders]
    return gold_by(rules, state, stage) - sum(price_of(rules, state, seat, each) for each in owed)


def guard_obstacle(
    rules: Rules[DominionState], state: DominionState, seat: int, guard: Guard
) -> Message | None:
    court = state.courts[seat]
    if guard.card in court.hostages:
        return msg("{card:card} is held hostage.", card=guard.card)
    if guard.card in court.used:
        return msg("You have already played {card:card}.", card=guard.card)
    return too_poor(rules.step(Playing).price(state, seat, guard.card), court.gold)
