"""What this edition shows: its markers, its score, and odds that count its cards."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from app.engine import Action, Card, Column, Cue, Event, Goal, Holdings, Odds, Panel, Speaker
from app.engine.cues import shifted
from app.games.risk_lotr import faces, panels
from app.games.risk_lotr.adventures import Adventures
from app.games.risk_lotr.board import SYMBOLS
from app.games.risk_lotr.powers import Powers
from app.games.risk_lotr.report import LOTR_SENTENCES
from app.games.risk_lotr.ring import Ring
from app.games.risk_lotr.settings import LotrSettings
from app.games.risk_lotr.spells import frozen
from app.games.risk_lotr.state import LotrState
from app.i18n import Message, msg
from app.kit.drawing import Drawing, Marker
from app.kit.drawing.scene import MarkerKind
from app.kit.risk import outlook
from app.kit.risk.actions import Play, Strike
from app.kit.risk.combat import Edge
from app.kit.risk.presenter import RiskPresenter, score_goal
from app.kit.risk.setup import Placing
from app.kit.risk.state import View


class LotrPresenter(RiskPresenter[LotrState]):
    symbols = SYMBOLS
    sentences = LOTR_SENTENCES
    house_title = msg("Side")

    @property
    def settings(self) -> LotrSettings:
        settings: LotrSettings = self.game.settings
        return settings

    def map_of(self, state: LotrState) -> Drawing:
        return self.settings.board.picture()

    def own_cue(self, event: Event, cue: Cue, holdings: Holdings) -> Cue:
        match event.kind:
            case "strongholds":
                after = shifted(holdings, *((name, 1) for name in event.data["places"]))
                return replace(cue, holdings=after)
            case "leader-fell":
                return replace(cue, others=[cue.seat])
            case "ring-destroyed":
                return replace(cue, kind="news")
        return cue

    def markers(self, state: LotrState, territory: str, speaker: Speaker) -> Sequence[Marker]:
        board = self.settings.board
        realm, path = board.realms[territory], board.path
        has_die = territory in path and board.needs_roll(path.index(territory))
        kinds: list[tuple[MarkerKind, object, Message]] = [
            ("ring", path[state.ring] == territory, msg("The Ring")),
            ("leader", state.has_leader(territory), msg("Leader")),
            ("stronghold", realm.stronghold, msg("Stronghold")),
            ("site", realm.site_of_power, msg("Site of power")),
            ("blockade", frozen(state, territory), msg("Closed by an event")),
            ("die", has_die, msg("The Ring needs 4 or more.")),
        ]
        owner = state.lands[territory].owner
        return [
            Marker(kind, seat=owner if kind == "leader" else None, title=speaker.say(title))
            for kind, is_here, title in kinds
            if is_here
        ]

    def prompt(self, view: View[LotrState]) -> Message:
        state, seat = view.state, view.viewer.seat
        opening = self.game.rules(state).openings.get(state.phase)
        if seat is None or not isinstance(opening, Placing):
            return super().prompt(view)
        return msg(
            "Claim empty lands, best first. Place {n} spare armies and two leaders.",
            n=opening.to_place(state, seat),
        )

    def goal(self, view: View[LotrState], seat: int) -> Goal:
        totals = self.game.rules(view.state).step(Ring).totals(view.state)
        return score_goal(msg("Lead when the Ring's journey ends"), view.state, totals, seat)

    def standings(self, view: View[LotrState]) -> Sequence[Column]:
        state = view.state
        side, *others = super().standings(view)
        totals = self.game.rules(state).step(Ring).totals(state)
        hands = Column(msg("Adventure cards"), [len(each.hand) for each in state.companies])
        return [side, Column(msg("Score"), totals, charted=True), *others, hands]

    def panels(self, view: View[LotrState]) -> Sequence[Panel]:
        state, seat, settings = view.state, view.viewer.seat, self.settings
        rules = self.game.rules(state)
        wishes = [] if seat is None else rules.read(state.companies[seat].wishes)
        found = [
            None if seat is None else panels.hand(settings, state, seat, wishes),
            None if state.over else panels.journey(settings, state),
            panels.scores(rules.step(Ring), state),
            *super().panels(view),
            panels.on_the_table(settings, state),
        ]
        return [panel for panel in found if panel]

    def card(self, card: str) -> Card | None:
        return faces.face(self.settings, card) if card in self.settings.cards else None

    def reference(self) -> Sequence[Panel]:
        return panels.reference(self.settings)

    def odds(
        self, view: View[LotrState], orders: Sequence[Action], index: int, cards: Sequence[str] = ()
    ) -> Odds | None:
        state, seat, order = view.state, view.viewer.seat, orders[index]
        if seat is None or not isinstance(order, Strike) or not state.held(seat):
            return None
        rules, source, target = self.game.rules(state), order.source, order.target
        forecast = outlook.before(rules, state, seat, orders, index)
        if source not in forecast.armies:
            return None
        powers, invasion = rules.step(Powers), self.invasion(view, order, orders, cards)
        going = state.turn.invasion if state.turn else None
        useful: list[str] = []
        if not (going and (going.source, going.target) == (source, target)):
            useful = [c for c in powers.hand(state, seat) if self._helps(state, c, order)]
            toll = rules.step(Adventures).sea_toll(state, source, target)
            forecast.armies[source] = max(1, forecast.armies[source] - toll)
        armed = self._armed_for(view, orders, index)
        land, is_breached = state.lands[target].copy(), False
        for card in (card for card in dict.fromkeys(useful) if card in (*cards, *armed)):
            effect, amount = powers.effect(card), powers.amount(state, seat, card)
            if effect == "turncoats":
                amount = min(amount, land.armies)
                land.armies -= amount
            if effect in ("attackers", "turncoats"):
                forecast.armies[source] += amount
            invasion.attack += Edge(best=amount * (effect == "sea-bonus"))
            is_breached |= effect == "breach"
        invasion.defence += Edge(best=-is_breached)
        by_then = replace(state, lands={**state.lands, target: land})
        odds = outlook.odds_of(rules, by_then, forecast, order, invasion)
        offered = [card for card in dict.fromkeys(useful) if card not in armed]
        return odds and Odds(odds.chance if land.armies else Fraction(1), odds.summary, offered)

    def _helps(self, state: LotrState, card: str, order: Strike) -> bool:
        board, effect = self.settings.board, self.game.rules(state).step(Powers).effect(card)
        if effect == "breach":
            is_breached = state.turn and f"breach:{order.target}" in state.turn.marks
            return order.target in board.strongholds and not is_breached
        if effect == "sea-bonus":
            return (order.source, order.target) in board.lanes
        return effect in ("attackers", "turncoats")

    def _armed_for(self, view: View[LotrState], orders: Sequence[Action], index: int) -> list[str]:
        """The cards that name that attack, or name none and meet it first."""
        state, seat, order = view.state, view.viewer.seat, orders[index]
        assert isinstance(order, Strike) and seat is not None
        aims = [(e.card, e.source, e.place, 0) for e in state.seats[seat].armed if not e.guard]
        aims += [
            (e.card, e.source, e.target, at) for at, e in enumerate(orders) if isinstance(e, Play)
        ]
        strikes = [at for at, each in enumerate(orders) if isinstance(each, Strike)]
        return [
            card
            for card, source, target, since in aims
            if (source, target) == (order.source, order.target)
            or (not source and index == next((at for at in strikes if at >= since), strikes[0]))
        ]
