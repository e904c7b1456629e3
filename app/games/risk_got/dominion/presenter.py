"""Dominion's columns, panels, markers and odds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from app.engine import (
    Action,
    CardOrder,
    Column,
    Cue,
    Event,
    Funds,
    Goal,
    Holdings,
    Line,
    Mode,
    Odds,
    Panel,
    Speaker,
    Table,
)
from app.engine import Card as Face
from app.games.risk_got.board import FORTIFICATION, KNIGHT, SIEGE, UNITS
from app.games.risk_got.dominion import faces
from app.games.risk_got.dominion.actions import (
    BuyMaester,
    BuyObjective,
    Keep,
    Ransom,
    Recruit,
    Score,
)
from app.games.risk_got.dominion.cards import Card
from app.games.risk_got.dominion.effects.base import Moment
from app.games.risk_got.dominion.effects.boons import Raid
from app.games.risk_got.dominion.effects.invasions import Dice
from app.games.risk_got.dominion.gold import gold_by
from app.games.risk_got.dominion.keeping import on_offer
from app.games.risk_got.dominion.playing import Playing
from app.games.risk_got.dominion.report import SENTENCES
from app.games.risk_got.dominion.scoring import Scoring
from app.games.risk_got.dominion.settings import DominionSettings
from app.games.risk_got.dominion.spending import gold_left, guard_obstacle
from app.games.risk_got.dominion.state import DominionState
from app.games.risk_got.presenter import GotPresenter
from app.i18n import DEFAULT_LANGUAGE, Message, Text, msg
from app.kit.board import Place
from app.kit.drawing import Marker
from app.kit.drawing.scene import MarkerKind
from app.kit.risk.actions import Guard, Play, Strike
from app.kit.risk.faces import card_orders
from app.kit.risk.game import RiskGame
from app.kit.risk.panels import PLAN_TITLE
from app.kit.risk.state import Invasion, Stage, View

Seen = View[DominionState]
Row = list[Text | int]
_MARKERS: dict[str, MarkerKind] = {KNIGHT: "knight", SIEGE: "siege", FORTIFICATION: "fortification"}


def _named(place: Place) -> Message:
    return Message("{name:by_language}", {"name": {DEFAULT_LANGUAGE: place.name, **place.names}})


def _listed(texts: Sequence[Text]) -> Message:
    return Message("{texts}", {"texts": list(texts)})


class DominionPresenter(GotPresenter[DominionState]):
    sentences = SENTENCES

    def __init__(self, game: RiskGame[DominionSettings, DominionState]) -> None:
        super().__init__(game)
        self.settings = game.settings

    def own_cue(self, event: Event, cue: Cue, holdings: Holdings) -> Cue:
        if event.kind in ("paid", "stole"):
            return replace(cue, others=[event.data["giver"]])
        if event.kind in ("unseated", "disgraced"):
            return replace(cue, others=[cue.seat])
        return replace(cue, kind="news") if event.kind == "scored" else cue

    def describe(self, event: Event) -> Sequence[Line]:
        if event.kind == "played":
            effect = self.settings.cards[event.data["card"]].wording
            event = replace(event, data={**event.data, "effect": effect})
        return super().describe(event)

    def prompt(self, view: Seen) -> Message:
        state, seat = view.state, view.viewer.seat
        usual = super().prompt(view)
        is_waiting = state.turn is not None and state.turn.seat != seat
        if seat is None or state.over or is_waiting or not on_offer(state, seat):
            return usual
        return msg("{prompt} Choose which of your drawn cards to keep.", prompt=usual)

    def remark(self, view: Seen, orders: Sequence[Action], index: int) -> Message | None:
        order, links = orders[index], self.game.rules(view.state).links
        if isinstance(order, Strike) and order.target not in links[order.source]:
            raids = self.settings.cards_with(Raid)
            if not any(isinstance(each, Play) and each.card in raids for each in orders):
                return msg("Only a card opens this way. Add the order that plays it.")
        state, seat = view.state, view.viewer.seat
        if isinstance(order, BuyMaester | BuyObjective | Play | Ransom) and seat is not None:
            stage = Stage.REINFORCE if isinstance(order, Play | Ransom) else Stage.END
            rules, so_far = self.game.rules(state), orders[: index + 1]
            if (left := gold_left(rules, state, seat, so_far, stage)) < 0:
                return msg("You must earn {gold} more gold for this.", gold=-left)
            if gold_left(rules, state, seat, so_far) < 0:
                return msg("Your ports pay the rest as the turn ends.")
        return super().remark(view, orders, index)

    def goal(self, view: Seen, seat: int) -> Goal:
        state, points = view.state, self.settings.points
        text = msg("Score {n} points and hold your seat of power", n=points)
        if house := state.seats[seat].house:
            place = self.board(state).house[house].seat
            text = msg("Score {n} points and hold {place:territory}", n=points, place=place)
        return Goal.counted(text, state.courts[seat].points, points)

    def purse(self, view: Seen, orders: Sequence[Action], mode: Mode) -> Sequence[Funds]:
        state, seat = view.state, view.viewer.seat
        if seat is None or not state.held(seat):
            return super().purse(view, orders, mode)
        rules, turn = self.game.rules(state), state.turn
        is_paid = turn is not None and turn.seat == seat and turn.stage >= Stage.REINFORCE
        title = msg("Gold") if is_paid else msg("Gold with income")
        gold = Funds(title, gold_left(rules, state, seat, orders))
        return [*super().purse(view, orders, mode), gold]

    def price(self, view: Seen, orders: Sequence[Action], index: int) -> Message | None:
        state, seat, order = view.state, view.viewer.seat, orders[index]
        if seat is None or not isinstance(order, Guard):
            return None
        gold = self.game.rules(state).step(Playing).price(state, seat, order.card)
        return msg("It costs {gold} gold if it fires.", gold=gold)

    def obstacle(
        self, view: Seen, order: Action, mode: Mode, sealed: Sequence[Action]
    ) -> Message | None:
        state, seat = view.state, view.viewer.seat
        if seat is None or not isinstance(order, Guard):
            return None
        return guard_obstacle(self.game.rules(state), state, seat, order)

    def standings(self, view: Seen) -> Sequence[Column]:
        courts = view.state.courts
        house, *others = super().standings(view)
        return [
            house,
            Column(msg("Points"), [court.points for court in courts], charted=True),
            Column(msg("Gold"), [court.gold for court in courts], charted=True),
            *others,
            Column(msg("Maester cards"), [len(court.maester) for court in courts]),
            Column(msg("Objectives"), [len(court.objectives) for court in courts]),
        ]

    def panels(self, view: Seen) -> Sequence[Panel]:
        state, seat = view.state, view.viewer.seat
        if not state.seats[0].house:
            return super().panels(view)
        own: list[Panel | None] = []
        if seat is not None and not state.seats[seat].out:
            own = [self._choice(state, seat), self._aims(state, seat), self._cards(state, seat)]
        panels = [*filter(None, own), *super().panels(view), self._houses(state)]
        return sorted(panels, key=lambda panel: panel.title != PLAN_TITLE)

    def shops(self, view: Seen) -> Sequence[Panel]:
        state, seat = view.state, view.viewer.seat
        if seat is None or state.over or state.seats[seat].out or not state.seats[seat].house:
            return []
        return [faces.market()]

    def card(self, card: str) -> Face | None:
        return faces.card_face(self.settings.cards[card]) if card in self.settings.cards else None

    def territory_card(self, state: DominionState, card: str) -> Face:
        recruit = CardOrder(Recruit, "card", card, msg("Recruit"))
        return replace(super().territory_card(state, card), orders=[recruit])

    def _choice(self, state: DominionState, seat: int) -> Panel | None:
        cards = [
            replace(
                self._drawn(state, card),
                status=msg("Kept unless you choose") if card in each.kept else None,
                orders=[CardOrder(Keep, "cards", card, msg("Keep it"))],
            )
            for each in state.courts[seat].drawn
            for card in each.kept + each.others
        ]
        return Panel(msg("Cards to choose from"), private=True, cards=cards) if cards else None

    def _drawn(self, state: DominionState, card: str) -> Face:
        if card in state.lands:
            return self.territory_card(state, card)
        objectives = self.game.rules(state).step(Scoring).objectives
        return self.card(card) or faces.objective_face(objectives[card])

    def _aims(self, state: DominionState, seat: int) -> Panel:
        scoring = self.game.rules(state).step(Scoring)
        cards = [
            replace(
                faces.objective_face(scoring.objectives[card]),
                progress=scoring.progress(state, seat, card),
                orders=[CardOrder(Score, "objective", card, msg("Score it"))],
            )
            for card in state.courts[seat].objectives
        ]
        goal = msg(
            "You win with {points} points while you hold {place:territory}."
            " An objective counts only once you score it.",
            points=self.settings.points,
            place=self.board(state).house[state.seats[seat].house or ""].seat,
        )
        return Panel(msg("Your objectives"), [goal], private=True, cards=cards)

    def _cards(self, state: DominionState, seat: int) -> Panel:
        rules, court = self.game.rules(state), state.courts[seat]
        playing = rules.step(Playing)
        lines = [msg("You have {gold} gold.", gold=court.gold)]
        if state.turn and state.turn.seat == seat and state.turn.stage < Stage.REINFORCE:
            gold = gold_by(rules, state, Stage.REINFORCE)
            lines = [msg("You have {gold} gold with this turn's income.", gold=gold)]
        if court.levies:
            lines.append(msg("Your hidden levies: {cards:territory}.", cards=court.levies))
        cards = []
        for card, copies in Counter(playing.hand(state, seat)).items():
            shown = faces.card_face(self.settings.cards[card], playing.price(state, seat, card))
            orders = card_orders(card, playing.timing(card))
            if card in court.hostages:
                orders = [CardOrder(Ransom, "card", card)]
            status = self._status(state, seat, card)
            if status:
                shown = replace(shown, stance="tapped")
            elif any(armed.card == card for armed in state.seats[seat].armed):
                status = msg("armed")
            cards.append(replace(shown, copies=copies, status=status, orders=orders))
        return Panel(msg("Your characters and maester cards"), lines, private=True, cards=cards)

    def _status(self, state: DominionState, seat: int, card: str) -> Message | None:
        """Why a character is out of play, which is public."""
        court, turn = state.courts[seat], state.turn
        is_refreshed = turn is not None and (turn.seat, turn.stage) == (seat, Stage.WAITING)
        if card in court.hostages:
            return msg("hostage")
        return msg("ready next turn") if card in court.used and not is_refreshed else None

    def _character(self, state: DominionState, seat: int, card: str) -> Message:
        if status := self._status(state, seat, card):
            return Message("{card:card} ({status})", {"card": card, "status": status})
        return msg("{card:card}", card=card)

    def _houses(self, state: DominionState) -> Panel:
        rows: list[Row] = []
        for seat in state.living():
            place = self.board(state).house[state.seats[seat].house or ""].seat
            where = msg("{place:territory}", place=place)
            if state.lands[place].owner != seat:
                where = msg("{place:territory} (lost)", place=place)
            names = [self._character(state, seat, card) for card in state.courts[seat].characters]
            rows.append([msg("{seat:player}", seat=seat), where, _listed(names)])
        lines = [
            msg("The opponents of {seat:player} pay double to play cards.", seat=seat)
            for seat in state.living()
            if state.courts[seat].doubles
        ]
        headings = [msg("Player"), msg("Seat of power"), msg("Characters")]
        return Panel(msg("Houses"), lines, Table(headings, rows))

    def markers(self, state: DominionState, territory: str, speaker: Speaker) -> Sequence[Marker]:
        houses = self.board(state).house
        seats = [
            Marker("capital", seat=seat, title=speaker.say(msg("Seat of power")))
            for seat, player in enumerate(state.seats)
            if player.house and houses[player.house].seat == territory
        ]
        units = [
            Marker(_MARKERS[kind], count, title=speaker.say(UNITS[kind]))
            for kind, count in sorted(state.lands[territory].units.items())
        ]
        return [*seats, *super().markers(state, territory, speaker), *units]

    def reference(self) -> Sequence[Panel]:
        settings = self.settings
        boards = [settings.westeros, settings.essos]
        houses = {house.id: house.name for board in boards for house in board.houses}
        headings = [msg("House"), msg("Seat of power"), msg("Gold")]
        seats: list[Row] = [
            [house.name, _named(board.realms[house.seat]), house.gold]
            for board in boards
            for house in board.house.values()
        ]
        characters = [
            replace(faces.card_face(each), numbers=[(msg("House"), houses[each.house])])
            for each in settings.characters
        ]
        maester = [replace(faces.card_face(each), copies=each.copies) for each in settings.maester]
        aims: list[Row] = [[each.wording, each.points, each.id] for each in settings.objectives]
        return [
            *super().reference(),
            Panel(msg("Houses"), table=Table(headings, seats)),
            Panel(msg("Characters"), cards=characters),
            Panel(msg("Maester cards"), cards=maester),
            Panel(
                msg("Objectives"),
                table=Table([msg("Objective"), msg("Points"), msg("In orders")], aims),
            ),
        ]

    # Odds

    def _dice_cards(self, state: DominionState, seat: int, order: Strike) -> dict[str, Card]:
        """The seat's cards that change its dice for a whole invasion, if it is yet to start."""
        going, target = state.turn.invasion if state.turn else None, order.target
        if going and (going.source, going.target) == (order.source, target):
            return {}
        realm, land, court = (
            self.board(state).realms[target],
            state.lands[target],
            state.courts[seat],
        )
        is_under_way = state.turn and state.turn.seat == seat and state.turn.stage > Stage.WAITING
        spent = [*court.hostages, *(court.used if is_under_way else ())]
        cards = [self.settings.cards[name] for name in court.characters + court.maester]
        return {
            card.id: card
            for card in cards
            if card.when in (Moment.INVADING, Moment.ANY_INVASION)
            and card.id not in spent
            and card.suits(realm, land.armies)
            and any(isinstance(effect, Dice) for effect in card.effects)
        }

    def invasion(
        self, view: Seen, order: Strike, plan: Sequence[Action], cards: Sequence[str]
    ) -> Invasion:
        state, seat = view.state, view.viewer.seat
        assert seat is not None
        invasion = super().invasion(view, order, plan, cards)
        armed = [
            Play(card=each.card, source=each.source, target=each.place)
            for each in state.seats[seat].armed
            if not each.guard
        ]
        steps = [*armed, *plan]
        planned = [
            play.card
            for index, play in enumerate(steps)
            if isinstance(play, Play) and self._first_fit(state, seat, steps, index) is order
        ]
        for name, card in self._dice_cards(state, seat, order).items():
            for effect in card.effects:
                if isinstance(effect, Dice) and name in (*cards, *planned):
                    invasion.attack += effect.edge
        return invasion

    def _first_fit(
        self, state: DominionState, seat: int, plan: Sequence[Action], index: int
    ) -> Strike | None:
        """The attack that the card played at `plan[index]` would join."""
        play = plan[index]
        assert isinstance(play, Play)
        is_followed = not play.source and any(isinstance(each, Strike) for each in plan[index:])
        for each in plan[index:] if is_followed else plan:
            if (
                isinstance(each, Strike)
                and (play.source, play.target) in ((None, None), (each.source, each.target))
                and play.card in self._dice_cards(state, seat, each)
            ):
                return each
        return None

    def odds(
        self, view: Seen, orders: Sequence[Action], index: int, cards: Sequence[str] = ()
    ) -> Odds | None:
        odds, order, seat = (
            super().odds(view, orders, index, cards),
            orders[index],
            view.viewer.seat,
        )
        if odds is None or seat is None or not isinstance(order, Strike):
            return None
        return replace(odds, cards=list(self._dice_cards(view.state, seat, order)))
