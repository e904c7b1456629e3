"""The adventure card that a site of power earns, and the events met in drawing it."""

from app.engine import Action, Effects, Offer, OneOf
from app.games.risk_lotr.actions import Discard
from app.games.risk_lotr.cards import DISFAVOUR, STRUCK, Card
from app.games.risk_lotr.leaders import SITE_TAKEN, Leaders
from app.games.risk_lotr.spells import Spells, frozen, in_force
from app.games.risk_lotr.state import ADVENTURE, FULL_HAND, LotrState
from app.games.risk_lotr.wishes import Wishing
from app.i18n import Message, msg
from app.kit.risk.forecast import Forecast
from app.kit.risk.state import Conquest, Invasion, gain, lose, report
from app.kit.risk.steps import Offered


class Adventures(Wishing):
    orders = (Discard,)

    def offer(self, state: LotrState, kind: type[Action]) -> Offered:
        return self._offer(state, state.now.seat)

    def plan_offer(self, state: LotrState, kind: type[Action], forecast: Forecast) -> Offered:
        return self._offer(state, forecast.seat)

    def _offer(self, state: LotrState, seat: int) -> Offer:
        hand = list(dict.fromkeys(state.companies[seat].hand))
        return Offer(
            Discard, card=OneOf(hand, lambda card: msg("You do not hold {card:card}.", card=card))
        )

    def end_turn(self, state: LotrState, fx: Effects) -> None:
        self.rules.step(Spells).count_turn(state, fx)
        if SITE_TAKEN in state.now.marks:
            self._draw(state, fx)
        self.forget(state)

    def _draw(self, state: LotrState, fx: Effects) -> None:
        pile, seat = state.decks[ADVENTURE], state.now.seat
        while pile.cards and self.settings.is_event(pile.cards[0]):
            pile.discards.append(pile.cards.pop(0))
            self._happen(state, self.settings.cards[pile.discards[-1]], fx)
            if not self.settings.draw_after_event:
                return
        if not pile.cards:
            return
        hand = state.companies[seat].hand
        if len(hand) >= FULL_HAND:
            named = [order.card for order in self.wishes(state, seat, Discard)]
            dropped = next(card for card in [*reversed(named), *hand] if card in hand)
            hand.remove(dropped)
            pile.discards.append(dropped)
            report(state, fx, "discarded", to=[seat], seat=seat, card=dropped)
        hand.append(pile.cards.pop(0))
        report(state, fx, "adventure", seat=seat)
        report(state, fx, "adventure-card", to=[seat], seat=seat, card=hand[-1])

    def eliminated(self, state: LotrState, loser: int, fx: Effects) -> None:
        company = state.companies[loser]
        state.decks[ADVENTURE].discards += company.hand
        company.hand, company.reserves, company.quests, company.fallen = [], [], {}, 0
        company.wishes, company.unled = [], []

    # Events

    def _happen(self, state: LotrState, card: Card, fx: Effects) -> None:
        spells, effect = self.rules.step(Spells), msg("{text}", text=card.wording).to_data()
        spells.end_at_next_event(state, fx)
        report(state, fx, "event", seat=state.now.seat, card=card.id, effect=effect)
        if card.leader or card.effect == "leader":
            for seat in state.living():
                self.rules.step(Leaders).bring_back(state, seat, fx)
        if card.duration:
            spells.start(state, card, _struck(state, fx) if card.effect == "freeze" else [])
        match card.effect:
            case "favour" if card.place and (owner := state.lands[card.place].owner) is not None:
                if state.seats[owner].house == card.side:
                    gain(state, card.place, card.amount, fx)
                else:
                    lose(state, card.place, DISFAVOUR, fx)
            case "muster":
                for name in _struck(state, fx):
                    gain(state, name, card.amount, fx)
            case "halve":
                for name in _struck(state, fx):
                    lose(state, name, state.lands[name].armies // 2, fx)
            case "freeze":
                kind = "frozen" if card.duration == "round" else "closed"
                report(state, fx, kind, places=list(state.spells[-1].places))
            case "quest":
                seat = state.now.seat
                name = fx.pick(sorted(state.lands.keys() - state.held(seat)))
                state.companies[seat].quests[name] = card.amount
                report(state, fx, "quest", to=[seat], seat=seat, territory=name, n=card.amount)

    def sea_toll(self, state: LotrState, source: str, target: str) -> int:
        if (source, target) not in self.board.lanes:
            return 0
        return sum(card.amount for card in in_force(self.settings, state, "sea-toll"))

    def toll_due(self, state: LotrState, source: str, target: str) -> int:
        going = state.now.invasion
        is_paid = going and (going.source, going.target) == (source, target)
        return 0 if is_paid else self.sea_toll(state, source, target)

    def barred(self, state: LotrState, source: str, target: str) -> Message | None:
        if not state.spells:
            return None
        toll = self.toll_due(state, source, target)
        if toll and state.lands[source].armies < toll + 2:
            return msg("An invasion by sea now needs {n} armies in its port.", n=toll + 2)
        return frozen(state, source, target)

    def invade(self, state: LotrState, invasion: Invasion, fx: Effects) -> None:
        lose(state, invasion.source, self.sea_toll(state, invasion.source, invasion.target), fx)

    def conquered(
        self, state: LotrState, invasion: Invasion, conquest: Conquest, fx: Effects
    ) -> None:
        seat = state.now.seat
        if armies := state.companies[seat].quests.pop(conquest.target, 0):
            report(state, fx, "quest-done", seat=seat, territory=conquest.target)
            gain(state, conquest.target, armies, fx)


def _struck(state: LotrState, fx: Effects) -> list[str]:
    """The neutral army is left out, since it never gets armies."""
    held = [name for seat in state.living() for name in state.held(seat)]
    return sorted(fx.shuffle(sorted(held))[:STRUCK])
