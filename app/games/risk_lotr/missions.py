"""Missions, revealed at the end of a turn by a leader on their site."""

from collections import Counter
from collections.abc import Sequence

from app.engine import Action, Effects, Offer, OneOf, SomeOf
from app.games.risk_lotr.actions import Reveal
from app.games.risk_lotr.board import Mission
from app.games.risk_lotr.state import LotrState
from app.games.risk_lotr.wishes import Wishing
from app.i18n import msg
from app.kit.risk.forecast import Forecast
from app.kit.risk.moving import Drawing
from app.kit.risk.state import TERRITORY, gain, report
from app.kit.risk.steps import Offered
from app.kit.risk.trading import FULL_HAND


class Missions(Wishing):
    """A mission costs nothing, so it needs no order. One only says where its armies go."""

    orders = (Reveal,)

    def offer(self, state: LotrState, kind: type[Action]) -> Offered:
        seat = state.now.seat
        return self._offer(state, seat, state.held(seat), self.wishes(state, seat, Reveal))

    def plan_offer(self, state: LotrState, kind: type[Action], forecast: Forecast) -> Offered:
        return self._offer(state, forecast.seat, sorted(forecast.armies), forecast.draft)

    def _offer(
        self, state: LotrState, seat: int, held: Sequence[str], given: Sequence[Action]
    ) -> Offer:
        missions = self.settings.missions
        done = [order.card for order in given if isinstance(order, Reveal)]
        cards = [card for card in state.companies[seat].hand if card in missions]

        def places(card: str) -> SomeOf:
            return SomeOf(
                self._places(missions[card], held),
                least=0,
                most=1 if missions[card].reward == "port" else None,
                why=lambda name: msg("These armies cannot go to {place:territory}.", place=name),
            )

        choice = OneOf(
            [card for card in cards if card not in done],
            lambda card: msg("You have no mission {card:card} left to reveal.", card=card),
        )
        return Offer(Reveal, card=choice, places=places)

    def _places(self, mission: Mission, held: Sequence[str]) -> list[str]:
        realms, site = self.board.realms, mission.territory
        match mission.reward:
            case "here":
                return [site]
            case "region":
                return [name for name in held if realms[name].region == realms[site].region]
            case "port":
                return [name for name in held if realms[name].sea]
            case "anywhere":
                return list(held)
        return []

    def end_turn(self, state: LotrState, fx: Effects) -> None:
        seat = state.now.seat
        hand, leaders = state.companies[seat].hand, state.leaders(seat)
        named = {order.card: order.places for order in self.wishes(state, seat, Reveal)}
        missed = [card for card in named if card in hand and card not in leaders]
        # Sent even when empty, since its existence would tell of a secret order.
        report(state, fx, "missions-missed", to=[seat], seat=seat, cards=missed)
        for card in [card for card in hand if card in leaders and card in self.settings.missions]:
            self._reveal(state, self.settings.missions[card], named.get(card, ()), fx)
        self.forget(state)

    def _reveal(
        self, state: LotrState, mission: Mission, named: Sequence[str], fx: Effects
    ) -> None:
        seat, card = state.now.seat, mission.territory
        player, company = state.seats[seat], state.companies[seat]
        company.hand.remove(card)
        company.played.append(card)
        report(state, fx, "mission", seat=seat, card=card, points=mission.points.of(player.house))
        if mission.reward == "reserve":
            company.reserves.append(card)
        elif mission.reward == "card" and len(player.cards) < FULL_HAND:
            for drawn in state.decks[TERRITORY].take(1, fx):
                self.rules.step(Drawing).receive(state, seat, drawn, fx)
        elif places := self._places(mission, state.held(seat)):
            rest = state.now.rest
            chosen = [name for name in named if name in places] or [
                rest if rest and rest in places else self.rules.strongest(state, places)
            ]
            shares = Counter(
                chosen[n % len(chosen)] for n in range(mission.armies.of(player.house))
            )
            for name, armies in shares.items():
                gain(state, name, armies, fx)
