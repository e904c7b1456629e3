"""The game protocol, answered from an edition's `Rules`."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from typing import Any, ClassVar, TypeVar

from app.engine import (
    Action,
    Effects,
    Event,
    Game,
    Json,
    Lexicon,
    Mode,
    Offer,
    Offers,
    Orders,
    Status,
    Viewer,
    Vocabulary,
    validated,
    with_players,
)
from app.i18n import Text, msg
from app.kit.risk import paces
from app.kit.risk.actions import TERRITORY_CARD, Auto, check_delay
from app.kit.risk.plans import Draft, Foresight, plan_offer
from app.kit.risk.position import Position, Reader, read_common, read_turn, unknown, write_common
from app.kit.risk.reenacting import reenact
from app.kit.risk.rules import Rules
from app.kit.risk.settings import PaceSettings
from app.kit.risk.state import DAY, NIGHT, TERRITORY, TURN, Land, Pile, S, Seat, View, shown
from app.kit.risk.steps import Offered
from app.kit.risk.trading import Trading

T = TypeVar("T", bound=PaceSettings)


class RiskGame(Game[T, S, View[S]]):
    position_type: ClassVar[type[Position[Any, Any]]]
    # Not an attack, since a card in the hand can open more targets.
    example_verbs = ("house", "side", "claim", "place", "deploy", "deploy-rest", "end")

    # What an edition gives

    @abstractmethod
    def rules(self, state: S) -> Rules[S]:
        """Asked often, so keep them. They may depend on `state.board` and the seat count."""

    @abstractmethod
    def names(self, board: str) -> Lexicon:
        """With the kinds "territory", "region", "house" and "territory-card"."""

    @abstractmethod
    def board_for(self, seats: int, position: Position[Any, Any] | None = None) -> str: ...

    def reveal(self, state: S, seen: S, viewer: Viewer) -> None:
        """Adds to `seen` what the viewer may know of the edition's own data."""

    def read(self, state: S, reader: Reader[Any, Any]) -> None:
        """Reads the edition's own keys of a position, and builds its decks."""

    def write(self, view: View[S], players: Sequence[str], position: Json) -> None:
        """Adds the edition's own keys to a position."""

    def summarise(self, view: View[S], players: Sequence[str], result: Json) -> None:
        """Adds the edition's own keys to a result."""

    def amend(self, event: Event, orders: list[Action]) -> None:
        """Adds what an event shows of the edition's own orders to those rebuilt so far."""

    def territory_deck(self, state: S, reader: Reader[Any, Any]) -> Pile:
        box = list(self.rules(state).step(Trading).symbols)
        return reader.pile(TERRITORY, TERRITORY_CARD, box, [each.cards for each in state.seats])

    # Play

    def blank(self, board: str, seats: int) -> S:
        state: S = self.state_type(board, [Seat() for _ in range(seats)], order=list(range(seats)))
        state.lands = {name: Land() for name in self.rules(state).links}
        return state

    def setup(self, seats: int, fx: Effects) -> S:
        state = self.blank(self.board_for(seats), seats)
        rules = self.rules(state)
        state.decks[TERRITORY] = Pile(fx.shuffle(rules.step(Trading).symbols))
        paces.set_up(rules, state, 0, self.settings.pace, fx)
        return state

    def status(self, state: S) -> Status:
        out = tuple(seat for seat, player in enumerate(state.seats) if player.out)
        return Status(
            paces.window(self.rules(state), state), state.round, tuple(state.winners), out
        )

    def offer(
        self, state: S, seat: int, kind: type[Action], mode: Mode, draft: Sequence[Action]
    ) -> Offered:
        if state.over or state.seats[seat].out:
            return None
        rules = self.rules(state)
        if mode is Mode.STANDING:
            return self._standing_offer(state, seat, kind, draft)
        if state.phase == TURN and state.now.seat != seat:
            return msg("It is not your turn. You can leave a plan among your standing orders.")
        if mode is Mode.LIVE:
            return rules.offer(state, kind) if state.phase == TURN else None
        if state.phase in (DAY, TURN):
            return plan_offer(rules, state, seat, kind, draft, later=False)
        if state.phase == NIGHT:
            step = rules.step_of.get(kind)
            is_open = step and kind in step.night_orders
            return step.night_offer(state, seat, kind, draft) if step and is_open else None
        return rules.openings[state.phase].offer(state, seat, kind, draft)

    def draft_offers(self, state: S, seat: int, mode: Mode) -> Offers:
        foresight = Foresight()
        return lambda kind, draft: self.offer(state, seat, kind, mode, Draft(draft, foresight))

    def rank(self, kind: type[Action]) -> int:
        return kind.rank + (check_delay(kind) if self.settings.plans == "forgiving" else 0)

    def _standing_offer(
        self, state: S, seat: int, kind: type[Action], draft: Sequence[Action]
    ) -> Offered:
        if not state.holds_any(seat):
            return None
        if kind is Auto:
            is_classic = state.phase == TURN or self.settings.pace == "classic"
            return Offer(Auto) if is_classic else None
        return plan_offer(self.rules(state), state, seat, kind, draft, later=True)

    def close(self, state: S, orders: Orders, fx: Effects) -> None:
        paces.close(self.rules(state), state, orders, self.settings.pace, fx)

    def apply(self, state: S, seat: int, action: Action, fx: Effects) -> None:
        paces.act(self.rules(state), state, action, fx)

    def stand(self, state: S, seat: int, orders: Sequence[Action], fx: Effects) -> None:
        plan = list(orders)
        for step in self.rules(state).steps:
            plan = step.stand(state, seat, plan)
        state.seats[seat].waiting = [order.to_data() for order in plan]

    def standing(self, state: S, seat: int) -> Sequence[Action]:
        rules = self.rules(state)
        kept = [order for step in rules.steps for order in step.standing(state, seat)]
        return kept + rules.read(state.seats[seat].waiting)

    def reshuffle(self, state: S, fx: Effects) -> None:
        for _, pile in sorted(state.decks.items()):
            pile.cards = fx.shuffle(pile.cards)

    # Views, positions and results

    def view(self, state: S, viewer: Viewer) -> View[S]:
        seats = []
        for seat, player in enumerate(state.seats):
            cards = shown(player.cards, viewer.sees(seat))
            seats.append(Seat(player.house, player.out, player.spare, cards, list(player.attacks)))
            if viewer.sees(seat):
                secrets = deepcopy((player.plan, player.waiting, player.armed))
                seats[seat].plan, seats[seat].waiting, seats[seat].armed = secrets
        seen: S = self.state_type(state.board, seats, phase=state.phase, round=state.round)
        seen.lands = {name: land.copy() for name, land in state.lands.items()}
        seen.order, seen.winners, seen.sets = list(state.order), list(state.winners), state.sets
        seen.turn = deepcopy(state.turn)
        for deck, pile in state.decks.items():
            is_open = deck == TERRITORY or viewer.sees_all
            seen.decks[deck] = Pile(shown(pile.cards, False), shown(pile.discards, is_open))
        self.reveal(state, seen, viewer)
        return View(seen, viewer)

    def lexicon(self, view: Callable[[], View[S]]) -> Lexicon:
        return self.names(view().state.board)

    def from_position(self, position: Json, players: Sequence[str], fx: Effects) -> S:
        keys = validated(self.position_type, position)
        state = self.blank(self.board_for(len(players), keys), len(players))
        rules = self.rules(state)
        reader = Reader(keys, with_players(self.names(state.board), players), fx)
        # A case is played at the classic pace unless it asks for the other.
        asks_for_days = "pace" in self.settings.model_fields_set and self.settings.pace != "classic"
        read_common(rules, state, reader, DAY if asks_for_days else TURN)
        state.decks[TERRITORY] = self.territory_deck(state, reader)
        self.read(state, reader)
        for deck in (*keys.decks, *keys.discards):
            if deck not in state.decks:
                raise unknown(deck, Vocabulary(msg("deck"), ()))
        read_turn(rules, state, reader)
        return state

    def to_position(self, view: View[S], players: Sequence[str]) -> Json:
        position = write_common(view.state, players)
        self.write(view, players, position)
        return position

    def reenact(
        self, position: Json, events: Sequence[Event], players: Sequence[str], seats: Sequence[int]
    ) -> dict[int, list[Action]]:
        return reenact(self.actions, position, events, players, seats, self.amend)

    def stack_decks(self, state: S, position: Json) -> None:
        position["decks"] = {name: list(pile.cards) for name, pile in state.decks.items()}

    def result(self, view: View[S], players: Sequence[str]) -> Json:
        state = view.state
        seats: Json = {}
        for seat, player in enumerate(state.seats):
            keys: Json = {"out": player.out, "house": player.house}
            seats[players[seat]] = keys
            keys["card_count"] = len(player.cards)
            if view.viewer.sees(seat):
                keys["cards"] = sorted(player.cards)
            if state.phase == NIGHT:
                keys["attacks"] = [{"source": a, "target": b} for a, b in player.attacks]
                if view.viewer.sees(seat) and self.settings.nights == "when-needed":
                    keys["plan"] = player.plan
        result: Json = {
            "territories": {
                name: {
                    "owner": None if land.owner is None else players[land.owner],
                    "armies": land.armies,
                }
                for name, land in sorted(state.lands.items())
            },
            "seats": seats,
            "order": [players[seat] for seat in state.living()],
        }
        if turn := state.turn:
            result["playing"] = {"player": players[turn.seat], "unplaced": turn.unplaced}
            if turn.occupying:
                result["playing"]["occupying"] = turn.conquests[-1].target
        self.summarise(view, players, result)
        return result

    def traits(self, view: View[S], seat: int) -> Mapping[str, Text]:
        house = view.state.seats[seat].house
        return {"house": self.names(view.state.board)["house"].names[house].label} if house else {}
