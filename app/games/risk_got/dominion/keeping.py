"""Drawing several cards to keep some. The first are kept until the player says otherwise."""

from collections.abc import Sequence

from app.engine import Action, Effects, Offer, SomeOf
from app.games.risk_got.dominion.actions import BuyMaester, BuyObjective, Keep, Score
from app.games.risk_got.dominion.state import OBJECTIVE, DominionState, Drawn
from app.i18n import Message, msg
from app.kit.risk.actions import Play
from app.kit.risk.forecast import Forecast
from app.kit.risk.moving import Drawing
from app.kit.risk.state import TERRITORY, TURN, Stage, Turn, report
from app.kit.risk.steps import Offered, Step


def draw_to_keep(
    state: DominionState, seat: int, deck: str, count: int, keep: int, fx: Effects
) -> None:
    cards = state.decks[deck].take(count, fx)
    state.hand(seat, deck).extend(cards[:keep])
    if cards[keep:]:
        state.courts[seat].drawn.append(Drawn(deck, cards[:keep], cards[keep:]))
    if cards:
        report(state, fx, "saw", to=[seat], seat=seat, cards=cards, keep=keep)


def on_offer(state: DominionState, seat: int) -> list[str]:
    """The cards of each choice whose kept cards have not been used meanwhile."""
    return [card for each in _open(state, seat) for card in each.kept + each.others]


def _open(state: DominionState, seat: int) -> list[Drawn]:
    drawn = state.courts[seat].drawn
    return [each for each in drawn if set(each.kept) <= set(state.hand(seat, each.deck))]


def keep_offer(cards: Sequence[str], most: int) -> Offer:
    def why(card: str) -> Message:
        return msg("{card:drawn} is not among the cards that you drew.", card=card)

    return Offer(Keep, cards=SomeOf(cards, 1, most, why))


def prefer(state: DominionState, seat: int, card: str) -> Drawn | None:
    """Puts the card among those kept, in place of the one that was preferred least."""
    for drawn in _open(state, seat):
        if card in (cards := drawn.kept + drawn.others):
            hand, count = state.hand(seat, drawn.deck), len(drawn.kept)
            for old in drawn.kept:
                hand.remove(old)
            cards.remove(card)
            drawn.kept, drawn.others = [card, *cards][:count], [card, *cards][count:]
            hand += drawn.kept
            return drawn
    return None


def conclude(state: DominionState, seat: int, choices: Sequence[Drawn]) -> None:
    """Objectives that were not kept are discarded, and other cards go under their deck."""
    for drawn in list(choices):
        state.courts[seat].drawn.remove(drawn)
        pile = state.decks[drawn.deck]
        (pile.discards if drawn.deck == OBJECTIVE else pile.cards).extend(drawn.others)


class Keeping(Step[DominionState]):
    orders = (Keep,)
    secret = True

    def __init__(self, objectives: Sequence[str], maester: Sequence[str]) -> None:
        self.objectives, self.maester = objectives, sorted(set(maester))

    def span(self, state: DominionState, turn: Turn) -> tuple[Stage, Stage]:
        return Stage.WAITING, Stage.END

    def waits(self, state: DominionState, order: Action) -> bool:
        return True

    def offer(self, state: DominionState, kind: type[Action]) -> Offered:
        return keep_offer(on_offer(state, state.now.seat), 1)

    def plan_offer(self, state: DominionState, kind: type[Action], forecast: Forecast) -> Offered:
        cards = on_offer(state, forecast.seat)
        # A classic plan may name a card that it has yet to draw. After a dawn, a Day follows.
        if state.phase == TURN:
            kinds = {type(order) for order in forecast.draft}
            cards += self.objectives if kinds & {Score, BuyObjective} else []
            cards += self.maester if {BuyMaester, Play} <= kinds else []
        return keep_offer(list(dict.fromkeys(cards)), 1)

    def apply(self, state: DominionState, order: Action, fx: Effects) -> None:
        self._keep(state, state.now.seat, [order])

    def _keep(self, state: DominionState, seat: int, plan: list[Action]) -> list[Action]:
        """Carries out each choice that can be made now. Returns the other orders."""
        rest = []
        for order in plan:
            if isinstance(order, Keep) and (drawn := prefer(state, seat, order.cards[0])):
                conclude(state, seat, [drawn])
            else:
                rest.append(order)
        return rest

    def take_early(
        self, state: DominionState, seat: int, plan: list[Action], fx: Effects
    ) -> list[Action]:
        rest = self._keep(state, seat, plan)
        conclude(state, seat, state.courts[seat].drawn)
        return rest

    def arrange(self, state: DominionState, plan: list[Action], fx: Effects) -> list[Action]:
        return self._keep(state, state.now.seat, plan)

    def reach(self, state: DominionState, stage: Stage, fx: Effects) -> None:
        if stage is Stage.START:
            conclude(state, state.now.seat, state.courts[state.now.seat].drawn)

    def end_turn(self, state: DominionState, fx: Effects) -> None:
        # A territory card is drawn as the turn ends, so its choice waits for the next one.
        if state.phase == TURN:
            drawn = state.courts[state.now.seat].drawn
            conclude(state, state.now.seat, [each for each in drawn if each.deck != TERRITORY])

    def eliminated(self, state: DominionState, loser: int, fx: Effects) -> None:
        conclude(state, loser, state.courts[loser].drawn)


class DrawingMore(Drawing[DominionState]):
    """The turn's territory card, and those that characters add."""

    def begin(self, state: DominionState, fx: Effects) -> None:
        turn = state.now
        for _ in range(bool(turn.conquests) + turn.marks.get("extra-cards", 0)):
            if turn.marks.pop("choose", 0):
                report(state, fx, "drew", seat=turn.seat)
                draw_to_keep(state, turn.seat, TERRITORY, 2, 1, fx)
            elif card := state.decks[TERRITORY].draw(fx):
                self.receive(state, turn.seat, card, fx)
