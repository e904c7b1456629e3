"""Power cards: arming them, and firing each at its moment. The Ring's are fired in `ring`."""

from collections.abc import Iterator, Sequence
from itertools import chain

from app.engine import Action, Choice, Effects, SomeOf
from app.games.risk_lotr.cards import TIMINGS, reward
from app.games.risk_lotr.leaders import fall
from app.games.risk_lotr.settings import DELAY, HURRY, LotrSettings
from app.games.risk_lotr.spells import frozen
from app.games.risk_lotr.state import LotrState
from app.i18n import Message, Text, msg
from app.kit.risk.actions import Play
from app.kit.risk.arming import Arming, Timing
from app.kit.risk.choices import not_yours
from app.kit.risk.combat import Edge
from app.kit.risk.forecast import Forecast
from app.kit.risk.state import Armed, Invasion, Stage, gain, lose, report

SEA_BONUS = "sea-bonus"


class Powers(Arming[LotrState]):
    def __init__(self, settings: LotrSettings) -> None:
        self.settings, self.board = settings, settings.board

    # What may be armed

    def hand(self, state: LotrState, seat: int) -> Sequence[str]:
        company = state.companies[seat]
        return [card for card in company.hand if card in self.settings.cards] + company.reserves

    def may_arm(self, state: LotrState, seat: int) -> bool:
        """Any card in a hand could be a power, until every power has been played."""
        company, settings = state.companies[seat], self.settings
        powers = sum(card.copies for card in settings.adventure_deck if not card.is_event)
        played = sum(card in settings.cards for each in state.companies for card in each.played)
        return bool(
            (company.hand and played < powers) or (company.reserves and state.seats[seat].attacks)
        )

    def effect(self, card: str) -> str:
        """A mission's reserve serves as attackers."""
        return self.settings.effect(card) or "attackers"

    def amount(self, state: LotrState, seat: int, card: str) -> int:
        if card in self.settings.missions:
            return self.settings.missions[card].armies.of(state.seats[seat].house)
        return self.settings.cards[card].amount

    def timing(self, card: str) -> Timing:
        return TIMINGS[self.effect(card)]

    def wording(self, state: LotrState, seat: int, card: str) -> Text:
        if card in self.settings.missions:
            return reward(self.settings.missions[card], state.seats[seat].house)
        return self.settings.cards[card].wording

    def label(self, state: LotrState, seat: int, card: str) -> Text:
        return msg("{card:card}: {effect}", card=card, effect=self.wording(state, seat, card))

    def targets(self, state: LotrState, seat: int, card: str, held: Sequence[str]) -> Choice | None:
        if self.effect(card) == "relocate":
            return SomeOf(held, 2, 2, not_yours)
        return SomeOf([HURRY, DELAY], 0, 1) if self.effect(card) == "ring-either" else None

    def expect(self, state: LotrState, forecast: Forecast) -> None:
        if self._passes(state, forecast.seat):
            forecast.far = {name: far for name, far in self.board.beyond_mountains.items() if far}

    def foresee(self, state: LotrState, forecast: Forecast, order: Action) -> None:
        if isinstance(order, Play) and self.settings.effect(order.card) == "moves":
            forecast.turn.moves += self.settings.cards[order.card].amount

    # Firing

    def ready(
        self, state: LotrState, seat: int, effect: str, invasion: Invasion | None = None
    ) -> Iterator[Armed]:
        return (
            each for each in self.due(state, seat, invasion) if self.effect(each.card) == effect
        )

    def spend(self, state: LotrState, seat: int, armed: Armed, fx: Effects) -> int:
        """Plays the card, and gives its amount."""
        company, card = state.companies[seat], armed.card
        if card in company.reserves:
            company.reserves.remove(card)
        else:
            company.hand.remove(card)
            company.played.append(card)
        if armed in state.seats[seat].armed:
            self.disarm(state, seat, armed)
        effect = self.label(state, seat, card)
        report(
            state, fx, "played", seat=seat, card=card, effect=msg("{text}", text=effect).to_data()
        )
        return self.amount(state, seat, card)

    def played(self, state: LotrState, card: str, fx: Effects) -> None:
        self._use_at_once(state, fx)

    def reach(self, state: LotrState, stage: Stage, fx: Effects) -> None:
        self._use_at_once(state, fx)

    def _use_at_once(self, state: LotrState, fx: Effects) -> None:
        turn, seat = state.now, state.now.seat
        for armed in self.due(state, seat):
            match self.effect(armed.card):
                case "text":
                    self.spend(state, seat, armed, fx)
                case "moves" if turn.stage is Stage.MOVE:
                    turn.moves += self.spend(state, seat, armed, fx)
                case "relocate" if len(armed.targets) == 2:
                    source, target = map(str, armed.targets)
                    leaders = state.leaders(seat)
                    if source in leaders and target in state.held(seat) and target not in leaders:
                        self.spend(state, seat, armed, fx)
                        state.move_leader(source, target)
                        report(state, fx, "leader-moved", seat=seat, territory=target)
                case "ring-gift":
                    self._give(state, armed, fx)

    def _give(self, state: LotrState, armed: Armed, fx: Effects) -> None:
        seat, path = state.now.seat, self.board.path
        if state.lands[path[state.ring]].owner == seat:
            gain(state, path[state.ring], self.spend(state, seat, armed, fx), fx)
        elif state.ring + 1 < len(path):
            self.spend(state, seat, armed, fx)
            state.ring += 1
            report(state, fx, "ring-moved", territory=path[state.ring])

    # Invasions

    def _passes(self, state: LotrState, seat: int) -> list[str]:
        return [card for card in self.hand(state, seat) if self.effect(card) == "mountains"]

    def _pass_card(self, state: LotrState, source: str, target: str) -> str | None:
        """The card for that crossing. A forgiving plan keeps those meant for another."""
        seat = state.now.seat
        cards = self._passes(state, seat)
        for armed in state.seats[seat].armed if self.rules.forgiving else ():
            if armed.card in cards and armed.source and armed.place:
                if (armed.source, armed.place) == (source, target):
                    return armed.card
                if armed.place in self.board.beyond_mountains[armed.source]:
                    cards.remove(armed.card)
        return next(iter(cards), None)

    def far_targets(self, state: LotrState, source: str) -> Sequence[str]:
        return [
            name
            for name in self.board.beyond_mountains[source]
            if f"pass:{source}:{name}" in state.now.marks or self._pass_card(state, source, name)
        ]

    def barred(self, state: LotrState, source: str, target: str) -> Message | None:
        if state.now.marks and _bridge(source, target) in state.now.marks:
            return msg("The bridge to {place:territory} is closed this turn.", place=target)
        return None

    def invade(self, state: LotrState, invasion: Invasion, fx: Effects) -> None:
        turn, source, target = state.now, invasion.source, invasion.target
        crossing, card = f"pass:{source}:{target}", self._pass_card(state, source, target)
        if card and target in self.board.beyond_mountains[source] and crossing not in turn.marks:
            armed = next(self.ready(state, turn.seat, "mountains", invasion), Armed(card))
            self.spend(state, turn.seat, armed, fx)
            turn.mark(crossing)
        if (defender := state.lands[target].owner) is not None:
            self._defend(state, defender, invasion, fx)
        if not self.barred(state, source, target):
            self._assail(state, invasion, fx)

    def _defend(self, state: LotrState, seat: int, invasion: Invasion, fx: Effects) -> None:
        route = (invasion.source, invasion.target)
        for armed in self.ready(state, seat, "close-bridge", invasion):
            if route in self.board.bridged:
                self.spend(state, seat, armed, fx)
                state.now.mark(_bridge(*route))
                return
        for armed in self.ready(state, seat, "withdraw", invasion):
            held = state.held(seat)
            near = [n for n in self.rules.links[route[1]] if n in held and not frozen(state, n)]
            if refuges := [name for name in near if name in armed.targets or not armed.targets]:
                self.spend(state, seat, armed, fx)
                _withdraw(state, seat, route[1], self.rules.strongest(state, refuges), fx)
                return
        for armed in self.ready(state, seat, "defenders", invasion):
            gain(state, invasion.target, self.spend(state, seat, armed, fx), fx)

    def _assail(self, state: LotrState, invasion: Invasion, fx: Effects) -> None:
        turn, seat, source, target = state.now, state.now.seat, invasion.source, invasion.target
        land, breach = state.lands[target], f"breach:{target}"
        due = self.due(state, seat, invasion)
        if self.rules.forgiving:
            # Turncoats may leave nobody to fight, and the other cards are then kept.
            due = chain(self.ready(state, seat, "turncoats", invasion), due)
        for armed in due:
            match land.armies and self.effect(armed.card):
                case "attackers":
                    gain(state, source, self.spend(state, seat, armed, fx), fx)
                case "turncoats":
                    armies = min(land.armies, self.spend(state, seat, armed, fx))
                    land.armies -= armies
                    report(state, fx, "lost", seat=land.owner, armies=armies, territory=target)
                    gain(state, source, armies, fx)
                case "breach" if target in self.board.strongholds and breach not in turn.marks:
                    self.spend(state, seat, armed, fx)
                    turn.mark(breach)
                case "sea-bonus" if (source, target) in self.board.lanes:
                    turn.mark(SEA_BONUS, self.spend(state, seat, armed, fx))

    def edges(self, state: LotrState, invasion: Invasion) -> tuple[Edge, Edge] | None:
        turn = state.turn
        is_by_sea = (invasion.source, invasion.target) in self.board.lanes
        if turn and is_by_sea and state.lands[invasion.source].owner == turn.seat:
            return Edge(best=turn.marks.get(SEA_BONUS, 0)), Edge()
        return None

    def commit(self, state: LotrState, invasion: Invasion, dice: int, fx: Effects) -> int:
        source, seat = invasion.source, state.lands[invasion.target].owner
        if seat is not None and (source, invasion.target) in self.board.lanes:
            for armed in self.ready(state, seat, "wreck", invasion):
                self.spend(state, seat, armed, fx)
                lose(state, source, dice, fx)
                return 0
        return dice


def _bridge(one: str, other: str) -> str:
    return ":".join(["closed", *sorted((one, other))])


def _withdraw(state: LotrState, seat: int, source: str, refuge: str, fx: Effects) -> None:
    armies, state.lands[source].armies = state.lands[source].armies, 0
    state.lands[refuge].armies += armies
    report(state, fx, "moved", seat=seat, armies=armies, source=source, target=refuge)
    if state.has_leader(source) and state.has_leader(refuge):
        fall(state, seat, source, fx)
    elif state.has_leader(source):
        state.move_leader(source, refuge)
        report(state, fx, "leader-moved", seat=seat, territory=refuge)
