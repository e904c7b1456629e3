"""Seats of power, the deal, and the choice of the first objectives."""

from collections.abc import Sequence

from app.engine import Action, Effects, Orders
from app.games.risk_got.board import GotBoard
from app.games.risk_got.common import deal_the_rest
from app.games.risk_got.dominion.actions import Keep
from app.games.risk_got.dominion.keeping import draw_to_keep, keep_offer, on_offer, prefer
from app.games.risk_got.dominion.settings import DominionSettings
from app.games.risk_got.dominion.state import MAESTER, OBJECTIVE, DominionState
from app.kit.risk.setup import Placing
from app.kit.risk.state import Land, Pile
from app.kit.risk.steps import Offered

ON_THE_SEAT = 3
DRAWN, KEPT = 3, 2


def objectives_for(settings: DominionSettings, board: GotBoard) -> list[str]:
    return [each.id for each in settings.objectives if each.is_possible(board)]


def found_houses(
    settings: DominionSettings, board: GotBoard, state: DominionState, fx: Effects
) -> None:
    houses = [board.house[player.house or ""] for player in state.seats]
    state.order.sort(key=lambda seat: houses[seat].order)
    fx.emit("order", seats=list(state.order))
    for seat, house in enumerate(houses):
        state.lands[house.seat] = Land(seat, ON_THE_SEAT)
        state.courts[seat].gold = house.gold
        state.courts[seat].characters = settings.characters_of(house.id)
    deal_the_rest(state, 1, fx)
    # Westeros has no published number for two players, who take that for three.
    armies = board.starting_armies
    starting = armies.get(str(len(houses))) or max(armies.values(), default=0)
    state.decks[MAESTER] = Pile(fx.shuffle(settings.maester_deck))
    state.decks[OBJECTIVE] = Pile(fx.shuffle(objectives_for(settings, board)))
    is_evened = settings.even_start and settings.pace == "day-night"
    for seat in state.order:
        state.seats[seat].spare = max(0, starting - state.armies(seat))
        if is_evened and (extra := houses[seat].extra_armies.get(str(len(houses)))):
            state.seats[seat].spare += extra
            fx.emit("evened", seat=seat, armies=extra)
        draw_to_keep(state, seat, OBJECTIVE, DRAWN, KEPT, fx)


class PlacingAndKeeping(Placing[DominionState]):
    def offer(
        self, state: DominionState, seat: int, kind: type[Action], draft: Sequence[Action]
    ) -> Offered:
        if kind is not Keep:
            return super().offer(state, seat, kind, draft)
        named = _named(draft)
        cards = [card for card in on_offer(state, seat) if card not in named]
        return keep_offer(cards, KEPT - len(named))

    def close(self, state: DominionState, orders: Orders, fx: Effects) -> None:
        super().close(state, orders, fx)
        pile = state.decks[OBJECTIVE]
        for seat, court in enumerate(state.courts):
            for card in _named(orders.get(seat, ())):
                prefer(state, seat, card)
            for drawn in court.drawn:
                state.decks[drawn.deck].cards += drawn.others
            court.drawn = []
        pile.cards = fx.shuffle(pile.cards)


def _named(orders: Sequence[Action]) -> list[str]:
    return [card for order in orders if isinstance(order, Keep) for card in order.cards]
