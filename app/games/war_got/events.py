"""Events: drawn on the Throne Track, they act at once or last until the next."""

from app.engine import Effects
from app.games.war_got.cards import EventCard, Lasting
from app.games.war_got.settings import WarSettings
from app.games.war_got.state import EVENT, WarState
from app.i18n import Message, msg
from app.kit.risk.combat import Edge
from app.kit.risk.moving import Drawing
from app.kit.risk.state import TERRITORY, Invasion, gain, lose, report
from app.kit.risk.steps import Step


class Events(Step[WarState]):
    def __init__(self, settings: WarSettings) -> None:
        self.cards, self.lanes = settings.event, settings.board.lanes

    def amount(self, state: WarState, seat: int | None, effect: Lasting) -> int:
        """Of the event in force, if it has that effect on the seat."""
        if state.event is None or seat not in state.touched:
            return 0
        card = self.cards[state.event]
        return card.amount if card.effect == effect else 0

    def draw(self, state: WarState, fx: Effects) -> None:
        pile, drawer = state.decks[EVENT], state.now.seat
        if not pile.cards:
            return
        card = self.cards[pile.cards.pop(0)]
        pile.discards.append(card.id)
        seats = [drawer] if card.reach == "drawer" else sorted(state.living())
        if card.reach == "house":
            seats = [fx.pick(seats)]
        if state.event:
            report(state, fx, "event-over", card=state.event)
        state.event, state.touched = (card.id, seats) if card.lasts else (None, [])
        effect = msg("{text}", text=card.wording).to_data()
        told = {"card": card.id, "seats": seats, "effect": effect, "lasts": card.lasts}
        report(state, fx, "event", seat=drawer, **told)
        for seat in seats:
            self._strike(state, seat, card, fx)

    def _strike(self, state: WarState, seat: int, card: EventCard, fx: Effects) -> None:
        held, hand, pile = state.held(seat), state.seats[seat].cards, state.decks[TERRITORY]
        match card.effect:
            case "gain":
                gain(state, self.rules.strongest(state, held), card.amount, fx)
            case "lose":
                lose(state, max(held, key=lambda name: state.lands[name].armies), card.amount, fx)
            case "rally":
                for name in state.flagged(seat):
                    if name in held:
                        gain(state, name, card.amount, fx)
            case "draw":
                for drawn in pile.take(card.amount, fx):
                    self.rules.step(Drawing).receive(state, seat, drawn, fx)
            case "discard" if hand:
                report(state, fx, "discarded", seat=seat, cards=hand[: card.amount])
                pile.discards += hand[: card.amount]
                del hand[: card.amount]

    def barred(self, state: WarState, source: str, target: str) -> Message | None:
        if self.amount(state, state.now.seat, "no-sea") and (source, target) in self.lanes:
            return msg("{card:event} stops attacks by sea.", card=state.event)
        return None

    def edges(self, state: WarState, invasion: Invasion) -> tuple[Edge, Edge] | None:
        if state.event is None:
            return None
        attack = self.amount(state, state.lands[invasion.source].owner, "attack")
        defence = self.amount(state, state.lands[invasion.target].owner, "defence")
        return Edge(best=attack), Edge(best=defence)
