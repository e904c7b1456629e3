"""Missions, revealed at the end of a turn by a leader on their site."""

from collections import Counter
from collections.abc import Sequence

from app.engine import Action, Effects, Offer, OneOf, SomeOf
from app.games.risk_lotr.actions import KeepMission, Reveal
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
    """A mission needs no order. One says where its armies go, or keeps it for a later turn."""

    orders = (Reveal, KeepMission)

    def offer(self, state: LotrState, kind: type[Action]) -> Offered:
        seat = state.now.seat
        # In a live turn, an order of the other kind is a change of mind.
        given = [order for order in self._chosen(state, seat).values() if isinstance(order, kind)]
        return self._offer(state, kind, seat, state.held(seat), given)

    def plan_offer(self, state: LotrState, kind: type[Action], forecast: Forecast) -> Offered:
        return self._offer(state, kind, forecast.seat, sorted(forecast.armies), forecast.draft)

    def _chosen(self, state: LotrState, seat: int) -> dict[str, Reveal | KeepMission]:
        """The last order for each card."""
        orders = self.wishes(state, seat, Action)
        return {order.card: order for order in orders if isinstance(order, Reveal | KeepMission)}

    def _offer(
        self,
        state: LotrState,
        kind: type[Action],
        seat: int,
        held: Sequence[str],
        given: Sequence[Action],
    ) -> Offer:
        missions = self.settings.missions
        done = [order.card for order in given if isinstance(order, Reveal | KeepMission)]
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
            lambda card: (
                msg("You have already given an order for the mission {card:card}.", card=card)
                if card in done
                else msg("You have no mission {card:card} left to reveal.", card=card)
            ),
        )
        if kind is KeepMission:
            return Offer(kind, card=choice)
        return Offer(kind, card=choice, places=places)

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
        chosen = self._chosen(state, seat)
        named = {card: order.places for card, order in chosen.items() if isinstance(order, Reveal)}
        due = [card for card in hand if card in leaders and card in self.settings.missions]
        kept = [card for card in due if isinstance(chosen.get(card), KeepMission)]
        missed = [card for card in named if card in hand and card not in leaders]
        # Sent even when empty, since its existence would tell of a secret order.
        told = {"cards": missed} | ({"kept": kept} if kept else {})
        report(state, fx, "missions-missed", to=[seat], seat=seat, **told)
        for card in due:
            if card not in kept:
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
