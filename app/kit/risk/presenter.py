"""How an edition is shown. Its own presenter adds sentences, columns, panels and markers."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, ClassVar

from app.engine import (
    Action,
    Card,
    Column,
    Cue,
    Event,
    Fight,
    Funds,
    Goal,
    Holdings,
    KeyEntry,
    Line,
    Luck,
    Mode,
    Odds,
    Panel,
    Presenter,
    Roll,
    Speaker,
)
from app.i18n import Message, Text, msg, nmsg
from app.kit import drawing
from app.kit.drawing.key import marker_entries, war_entries
from app.kit.risk import faces, outlook
from app.kit.risk.actions import Strike
from app.kit.risk.combat import Edge
from app.kit.risk.cues import Cues
from app.kit.risk.deploying import Deploying
from app.kit.risk.game import RiskGame
from app.kit.risk.occupying import Occupying
from app.kit.risk.odds import Matchup, roll_odds
from app.kit.risk.panels import hand, regions, sealed_plan, tonight
from app.kit.risk.picture import arrows
from app.kit.risk.report import SENTENCES, Sentences
from app.kit.risk.setup import Placing
from app.kit.risk.spending import armies_left
from app.kit.risk.state import DAY, NIGHT, TURN, Invasion, S, Stage, View
from app.kit.risk.trading import Trading

_SECTIONS = {"house": msg("Houses"), "declared": msg("Attacks"), "dealt": msg("The deal")}


def _distinct(markers: Iterable[drawing.Marker]) -> list[drawing.Marker]:
    """One of each, without its count, and without its colour unless its title names the seat."""
    found = {
        (each.kind, each.title): replace(
            each, count=1, seat=each.seat if each.kind == "flag" else None
        )
        for each in markers
    }
    return [found[key] for key in sorted(found)]


def score_goal(text: Message, state: S, scores: Sequence[int], seat: int) -> Goal:
    rivals = [scores[each] for each in state.rivals(seat)]
    return Goal.against(text, scores[seat], max(rivals, default=0))


class RiskPresenter(Presenter[View[S]]):
    luck_unit = msg("armies destroyed")
    sentences: ClassVar[Sentences] = SENTENCES
    symbols: ClassVar[Mapping[str, Message]]
    """The names of the symbols on territory cards."""
    house_title: ClassVar[Message] = msg("House")

    def __init__(self, game: RiskGame[Any, S]) -> None:
        self.game = game

    # What an edition gives

    @abstractmethod
    def map_of(self, state: S) -> drawing.Drawing: ...

    def markers(self, state: S, territory: str, speaker: Speaker) -> Sequence[drawing.Marker]:
        """Each with a title, which the poster's legend repeats."""
        return ()

    def seat_note(self, state: S, seat: int, speaker: Speaker) -> str:
        """Beside a player's name in the poster's legend."""
        house = state.seats[seat].house
        return speaker.name("house", house) if house else ""

    def invasion(
        self, view: View[S], order: Strike, plan: Sequence[Action], cards: Sequence[str]
    ) -> Invasion:
        """The invasion whose odds are asked for. An edition adds what its cards would give."""
        going = view.state.turn.invasion if view.state.turn else None
        fresh = Invasion(order.source, order.target, escorted=order.escorted)
        if going and (going.source, going.target) == (order.source, order.target):
            fresh.attack, fresh.defence = going.attack, going.defence
        return fresh

    def own_cue(self, event: Event, cue: Cue, holdings: Holdings) -> Cue:
        """Amends the shared cue, for the edition's own events."""
        return cue

    # Words

    def phase_title(self, name: str, turn: int) -> Message:
        return {
            DAY: msg("Day {n}", n=turn),
            NIGHT: msg("Night {n}", n=turn),
            TURN: msg("Round {n}", n=turn),
            Placing.name: msg("Placement"),
        }.get(name, msg("Set-up"))

    def prompt(self, view: View[S]) -> Message:
        state, seat = view.state, view.viewer.seat
        rules = self.game.rules(state)
        if state.over:
            return msg("The game is over.")
        if state.phase == TURN:
            return self._turn_prompt(view)
        if seat is None or state.seats[seat].out:
            return msg("The players are writing their orders.")
        if state.phase == DAY:
            return msg(
                "Plan your turn: deploy {armies} armies, attack, then move."
                " Plans are played at dawn in this order: {seats:player}.",
                armies=rules.new_turn(state, seat).unplaced,
                seats=state.living(),
            )
        if state.phase == NIGHT:
            if any(step.night_orders for step in rules.steps):
                return msg("The attacks are known. Arm cards for your attacks and your defence.")
            return msg("The attacks are known. Dawn comes when everyone is ready.")
        if isinstance(opening := rules.openings[state.phase], Placing):
            return msg("Place your {n} spare armies.", n=opening.to_place(state, seat))
        return msg("Choose whom to play. Earlier seats get their wish first.")

    def _turn_prompt(self, view: View[S]) -> Message:
        state = view.state
        if state.now.seat != view.viewer.seat:
            return msg("{seat:player} is playing.", seat=state.now.seat)
        if debt := self.game.rules(state).owed(state):
            return debt
        if state.now.stage <= Stage.ATTACK:
            return msg("Attack, move or end your turn.")
        return msg("End your turn when you are done.")

    def describe(self, event: Event) -> Sequence[Line]:
        data = event.data
        said = self.sentences[event.kind](data)
        section = _SECTIONS.get(event.kind)
        if data.get("turn") is not None and data.get("first_pass"):
            section = msg("Reinforcements of {seat:player}", seat=data["turn"])
        elif data.get("turn") is not None:
            section = msg("Turn of {seat:player}", seat=data["turn"])
        rolls = [Roll(each["seat"], each["values"]) for each in data.get("dice", ())]
        for roll in data.get("rolls", ()):
            rolls += [Roll(data["seat"], roll["attack"]), Roll(data["defender"], roll["defence"])]
        texts = said if isinstance(said, list) else [said]
        return [Line(text, section, data.get("seat"), rolls) for text in texts]

    def cues(self, view: View[S], events: Sequence[Event], holdings: Holdings) -> Iterable[Cue]:
        shared = Cues(holdings, self.game.rules(view.state).step(Occupying).limits)
        for event, guess in zip(events, super().cues(view, events, holdings), strict=True):
            yield self.own_cue(event, shared.of(event, guess), holdings)

    def standings(self, view: View[S]) -> Sequence[Column]:
        state = view.state
        seats = range(len(state.seats))
        deploying = self.game.rules(state).step(Deploying)
        houses = [msg("{house:house}", house=player.house) for player in state.seats]
        incomes = [deploying.income(state, seat) if state.held(seat) else 0 for seat in seats]
        return [
            Column(self.house_title, houses),
            Column(msg("Territories"), [len(state.held(seat)) for seat in seats], charted=True),
            Column(msg("Armies"), [state.armies(seat) for seat in seats], charted=True),
            Column(msg("Income"), incomes, charted=True),
            Column(msg("Cards"), [len(player.cards) for player in state.seats]),
        ]

    def panels(self, view: View[S]) -> Sequence[Panel]:
        state, rules = view.state, self.game.rules(view.state)
        own = [
            sealed_plan(rules, view, self.game.names(state.board)),
            hand(rules, view, self.territory_card),
        ]
        found = [*own, tonight(state), regions(rules.board, state)]
        return [panel for panel in found if panel]

    def territory_card(self, state: S, card: str) -> Card:
        symbol = self.game.rules(state).step(Trading).symbols[card]
        return faces.territory_face(card, symbol, self.symbols[symbol])

    def fights(self, view: View[S]) -> Sequence[Fight]:
        seat = view.viewer.seat
        return [] if seat is None else faces.fights(view.state, seat)

    # The map

    def draw(
        self,
        view: View[S],
        speaker: Speaker,
        *,
        events: Sequence[Event] = (),
        orders: Sequence[Action] = (),
        poster: Text | None = None,
    ) -> str:
        state, picture = view.state, self.map_of(view.state)
        board = self.game.rules(state).board
        territories = {name: self._territory(state, name, speaker) for name in state.lands}
        if view.viewer.seat is not None:
            orders = [*self.game.rules(state).read(state.seats[view.viewer.seat].plan), *orders]
        drawn = [
            arrow
            for arrow in arrows(state, view.viewer.seat, events, orders)
            if arrow.source in picture.territories and arrow.target in picture.territories
        ]
        names = {
            each.id: drawing.Region(speaker.name("region", each.id), each.bonus)
            for each in board.regions
        }
        title = speaker.say(poster or self.game.title)
        legend = None if poster is None else self._legend(state, title, territories, speaker)
        scene = drawing.Scene(territories, drawn, names, legend, title, language=speaker.language)
        return drawing.draw_map(picture, scene)

    def _territory(self, state: S, name: str, speaker: Speaker) -> drawing.Territory:
        land, markers = state.lands[name], self.markers(state, name, speaker)
        title = nmsg(
            "{place:territory}: {owner:player}, {n} army",
            "{place:territory}: {owner:player}, {n} armies",
            land.armies,
            place=name,
            owner=land.owner,
        )
        label = speaker.name("territory", name)
        return drawing.Territory(
            label,
            land.owner,
            land.armies or None,
            self.game.rules(state).board.region_of[name],
            markers,
            " · ".join([speaker.say(title) if land.armies else label, *(m.title for m in markers)]),
        )

    def _legend(
        self, state: S, title: str, territories: Mapping[str, drawing.Territory], speaker: Speaker
    ) -> drawing.Legend:
        players = [
            drawing.Player(seat, speaker.name("player", seat), self.seat_note(state, seat, speaker))
            for seat, player in enumerate(state.seats)
            if not player.out
        ]
        markers = _distinct(each for land in territories.values() for each in land.markers)
        return drawing.Legend(title, speaker.say(self.game.title), players, markers)

    def key(self, view: View[S], speaker: Speaker) -> Sequence[KeyEntry]:
        state = view.state
        markers = (each for name in state.lands for each in self.markers(state, name, speaker))
        return [*marker_entries(_distinct(markers)), *war_entries(self.map_of(state))]

    # Plans and dice

    def preview(self, view: View[S], orders: Sequence[Action]) -> Mapping[str, int]:
        state, seat = view.state, view.viewer.seat
        if seat is None or not state.held(seat):
            return {}
        return outlook.reinforced(self.game.rules(state), state, seat, orders)

    def remark(self, view: View[S], orders: Sequence[Action], index: int) -> Message | None:
        state, seat = view.state, view.viewer.seat
        if seat is None or not state.held(seat):
            return None
        rules = self.game.rules(state)
        return outlook.remark(rules, state, seat, orders, index)

    def purse(self, view: View[S], orders: Sequence[Action], mode: Mode) -> Sequence[Funds]:
        state, seat = view.state, view.viewer.seat
        if seat is None:
            return ()
        left = armies_left(self.game.rules(state), state, seat, orders, mode)
        return () if left is None else [Funds(msg("Armies to place"), left)]

    def waste(self, view: View[S], sealed: Sequence[Action]) -> Sequence[Message]:
        state, seat, rules = view.state, view.viewer.seat, self.game.rules(view.state)
        if seat is None:
            return ()
        is_untouched = state.phase == DAY or (state.turn and state.turn.stage is Stage.WAITING)
        plan = sealed or (rules.read(state.seats[seat].waiting) if is_untouched else ())
        left = armies_left(rules, state, seat, plan, Mode.SEALED) or 0
        unplaced = nmsg(
            "{n} army is not placed. The game will choose where it goes.",
            "{n} armies are not placed. The game will choose where they go.",
            left,
        )
        return [unplaced] if left > 0 else ()

    def odds(
        self, view: View[S], orders: Sequence[Action], index: int, cards: Sequence[str] = ()
    ) -> Odds | None:
        state, seat, order = view.state, view.viewer.seat, orders[index]
        if seat is None or not isinstance(order, Strike) or not state.held(seat):
            return None
        rules = self.game.rules(state)
        forecast = outlook.before(rules, state, seat, orders, index)
        invasion = self.invasion(view, order, orders, cards)
        return outlook.odds_of(rules, state, forecast, order, invasion)

    def luck(self, event: Event) -> Sequence[Luck]:
        if event.kind != "assault" or not event.data["rolls"]:
            return ()
        data = event.data
        matchup = Matchup(Edge(**data["edges"][0]), Edge(**data["edges"][1]))
        lost = killed = Fraction(0)
        sizes = Counter((len(roll["attack"]), len(roll["defence"])) for roll in data["rolls"])
        for dice, times in sizes.items():
            for losses, odds in roll_odds(*dice, matchup).items():
                lost, killed = lost + times * odds * losses[0], killed + times * odds * losses[1]
        sides = [(data["seat"], killed, "killed"), (data["defender"], lost, "lost")]
        return [
            Luck(seat, expected, Fraction(sum(roll[key] for roll in data["rolls"])))
            for seat, expected, key in sides
            if seat is not None
        ]

    def threatened(self, event: Event) -> int | None:
        defender: int | None = event.data["defender"] if event.kind == "declared" else None
        return None if defender == event.data.get("seat") else defender
