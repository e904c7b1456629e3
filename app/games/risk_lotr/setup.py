"""The deal for two, three and four players, and the placing of leaders."""

from collections.abc import Sequence

from app.engine import Action, Effects, Offer, Orders
from app.games.risk_lotr.actions import PostLeader
from app.games.risk_lotr.board import EVIL, GOOD, SIDES, LotrBoard
from app.games.risk_lotr.leaders import Leaders, crowded
from app.games.risk_lotr.settings import LotrSettings
from app.games.risk_lotr.state import ADVENTURE, FULL_HAND, LEADERS, LotrState
from app.i18n import msg
from app.kit.risk.actions import Claim
from app.kit.risk.choices import Likely, not_yours
from app.kit.risk.setup import NEUTRAL_ARMIES, Placing, announce_deal, deal
from app.kit.risk.state import TERRITORY, Pile
from app.kit.risk.steps import Offered

SIDES_FOR = {2: (GOOD, EVIL), 3: (GOOD, EVIL, EVIL), 4: (GOOD, GOOD, EVIL, EVIL)}
NEUTRAL_LANDS = 21
EVIL_SHARE_OF_NEUTRAL = 16
# These armies are ours, tuned on games between bots. Each table is by the number of players.
FOR_SIDE = {2: {GOOD: 15}, 3: {EVIL: 11}}
FOR_PLACE = {2: (6, 0)}
"""By Day and Night, in the first round's order of play."""
HANDICAPS = {2: (0, 20), 3: (0, 8, 8), 4: (0, 4, 10, 11)}


def deal_lands(board: LotrBoard, state: LotrState, fx: Effects) -> None:
    seats = {side: [s for s in state.order if state.seats[s].house == side] for side in SIDES}
    for side in SIDES:
        deal(state, fx.shuffle(board.lands(side)), seats[side], 1)
    neutral = fx.shuffle(board.lands("neutral"))
    if len(state.seats) == 2:
        deal(state, neutral[:NEUTRAL_LANDS], [None], NEUTRAL_ARMIES)
    elif len(state.seats) == 3:
        deal(state, neutral[:EVIL_SHARE_OF_NEUTRAL], seats[EVIL], 1)
    armies = board.starting_armies[str(len(state.seats))]
    for seat, player in enumerate(state.seats):
        player.spare = max(0, armies - len(state.held(seat)))
    announce_deal(state, fx)


def even_out(settings: LotrSettings, state: LotrState, fx: Effects) -> None:
    seats = len(state.seats)
    for place, seat in enumerate(state.order if settings.even_start else ()):
        armies = FOR_SIDE.get(seats, {}).get(state.seats[seat].house or "", 0)
        if settings.pace == "day-night" and seats in FOR_PLACE:
            armies += FOR_PLACE[seats][place]
        if armies:
            state.seats[seat].spare += armies
            fx.emit("evened", seat=seat, n=armies)


class PlacingLeaders(Placing[LotrState]):
    def offer(
        self, state: LotrState, seat: int, kind: type[Action], draft: Sequence[Action]
    ) -> Offered:
        if kind is not PostLeader:
            return super().offer(state, seat, kind, draft)
        posts = _posts(draft)
        if len(posts) >= LEADERS:
            return msg("You have no leader left to place.")
        claimed = [name for each in draft if isinstance(each, Claim) for name in each.territories]
        free = [name for name in sorted(state.held(seat) + claimed) if name not in posts]
        return Offer(
            kind, territory=Likely(free, lambda at: crowded(at) if at in posts else not_yours(at))
        )

    def close(self, state: LotrState, orders: Orders, fx: Effects) -> None:
        super().close(state, orders, fx)
        for seat in state.living() * LEADERS:
            self.rules.step(Leaders).post(state, seat, _posts(orders.get(seat, ())), fx)


def _posts(orders: Sequence[Action]) -> list[str]:
    return [order.territory for order in orders if isinstance(order, PostLeader)]


def deal_cards(settings: LotrSettings, state: LotrState, fx: Effects) -> None:
    events = [card for card in settings.box if settings.is_event(card)]
    pile = Pile(fx.shuffle(card for card in settings.box if card not in events))
    for seat in state.order:
        cards = state.seats[seat].cards = state.decks[TERRITORY].take(1, fx)
        hand = state.companies[seat].hand = pile.take(FULL_HAND, fx)
        fx.emit("first-cards", to=[seat], seat=seat, cards=list(cards), hand=list(hand))
    state.decks[ADVENTURE] = Pile(fx.shuffle(pile.cards + events))
