"""Skirmish: the plain turn, played until the end card is drawn."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator, model_validator

from app.engine import Action, Column, Desk, Effects, Goal, Json, Mode, Panel, Viewer, setting
from app.games.risk_got.board import END_CARD, ESSOS, WESTEROS, GotBoard, board_of
from app.games.risk_got.common import GotGame, GotSettings, deal_the_rest, deploying, trading
from app.games.risk_got.own_map import OWN, SkirmishMap, board_for_play
from app.games.risk_got.presenter import GotPresenter
from app.games.risk_got.schemas import SKIRMISH_SCHEMAS
from app.i18n import N_, Message, msg, nmsg
from app.kit.drawing import Drawing as Picture
from app.kit.risk import actions
from app.kit.risk.attacking import Attacking
from app.kit.risk.bot import Tactician
from app.kit.risk.moving import Drawing, Moving
from app.kit.risk.occupying import Occupying
from app.kit.risk.position import Amount, LandKeys, Position, Reader, SeatKeys
from app.kit.risk.presenter import score_goal
from app.kit.risk.report import SENTENCES
from app.kit.risk.rules import Rules
from app.kit.risk.setup import ChoosingHouses
from app.kit.risk.state import TERRITORY, Pile, State, View, report

STARTING_ARMIES = 2
HANDICAPS = {
    2: (0, 3),
    3: (0, 2, 3),
    4: (0, 1, 3, 4),
    5: (0, 1, 2, 3, 4),
    6: (0, 1, 2, 2, 3, 4),
    7: (0, 0, 0, 0, 1, 1, 2),
}
Nought = Annotated[int, Field(ge=0, le=0)]


class SkirmishSettings(GotSettings):
    map_setting = "map"

    even_start: bool = setting(
        True,
        N_("Even start"),
        N_("Territories left over in the deal go to random players instead of the last ones."),
    )
    map: SkirmishMap | None = Field(None, title=N_("Own map"))
    """It is played instead of Westeros and Essos."""

    @model_validator(mode="before")
    @classmethod
    def _board_may_be_a_map(cls, data: Any) -> Any:
        """So that one setting gives the same map to this game and to Forum War."""
        if isinstance(data, dict) and isinstance(data.get("board"), dict):
            return {**data, "board": "auto", "map": data["board"]}
        return data

    @field_validator("map")
    @classmethod
    def _map_is_drawn(cls, board: SkirmishMap | None) -> SkirmishMap | None:
        return board and board.with_drawing()

    @classmethod
    def former_defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        return super().former_defaults(given) | {"even_start": False}

    def ignored(self, seats: int) -> dict[str, Message]:
        boards = ("board", WESTEROS, ESSOS) if self.map else ()
        replaced = dict.fromkeys(boards, msg("The game has its own map."))
        return super().ignored(seats) | self.only_with("pace", "day-night", "even_start") | replaced


@dataclass
class SkirmishState(State):
    end_card: int = 0
    """The end card lies among this many at the bottom of the deck. 0 if it is not in the deck."""


class PlainLand(LandKeys):
    """Both modes have the same keys, but here those of Dominion are always empty."""

    knights: Nought = 0
    siege: Nought = 0
    fortified: Literal[False] = False


class PlainSeat(SeatKeys):
    gold: Nought = 0
    points: Nought = 0
    objectives: Annotated[list[str], Field(max_length=0)] = []


class SkirmishPosition(Position[PlainLand, PlainSeat]):
    end_card: Amount = 0


def scores(board: GotBoard, state: State) -> list[int]:
    lands = [state.held(seat) for seat in range(len(state.seats))]
    return [len(held) + board.castles(held) + board.ports(held) for held in lands]


def _deal(settings: SkirmishSettings, state: SkirmishState, fx: Effects) -> None:
    # Only in classic turns are the last players weaker, and owed the odd territories.
    by_lot = settings.even_start and settings.pace == "day-night"
    deal_the_rest(state, STARTING_ARMIES, fx, by_lot=by_lot)
    state.end_card = len(state.decks[TERRITORY].cards) // 2 + 1
    _bury_end_card(state, fx)


def _bury_end_card(state: SkirmishState, fx: Effects) -> None:
    pile = state.decks[TERRITORY]
    if state.end_card:
        pile.cards = [card for card in pile.cards if card != END_CARD]
        beneath = fx.pick(range(min(state.end_card, len(pile.cards) + 1)))
        pile.cards.insert(len(pile.cards) - beneath, END_CARD)


class DrawingToTheEnd(Drawing[SkirmishState]):
    def receive(self, state: SkirmishState, seat: int, card: str, fx: Effects) -> None:
        if card != END_CARD:
            super().receive(state, seat, card, fx)
            return
        state.end_card = 0
        report(state, fx, "end-card", seat=seat)
        self.rules.end_on_score(state, scores(board_of(self.rules), state), fx)


class SkirmishBot(Tactician[SkirmishState]):
    def prize(self, territory: str) -> float:
        realm = board_of(self.rules).realms[territory]
        return 1 + realm.castle + 0.7 * bool(realm.port)


class SkirmishPresenter(GotPresenter[SkirmishState]):
    sentences = {
        **SENTENCES,
        "end-card": lambda e: msg("{seat:player} draws Valar Morghulis, which ends the game.", **e),
    }

    def map_of(self, state: SkirmishState) -> Picture:
        own = self.game.settings.map
        return own.drawing if own else super().map_of(state)

    def reference(self) -> Sequence[Panel]:
        own = self.game.settings.map
        return [*super().reference(), *(own.credit() if own else ())]

    def goal(self, view: View[SkirmishState], seat: int) -> Goal:
        text = msg("Lead when the end card is drawn")
        return score_goal(text, view.state, scores(self.board(view.state), view.state), seat)

    def standings(self, view: View[SkirmishState]) -> Sequence[Column]:
        score = Column(msg("Score"), scores(self.board(view.state), view.state), charted=True)
        house, *others = super().standings(view)
        return [house, score, *others]

    def panels(self, view: View[SkirmishState]) -> Sequence[Panel]:
        state = view.state
        if state.over or not state.end_card:
            return super().panels(view)
        left = len(state.decks[TERRITORY].cards)
        line = msg("Valar Morghulis is one of the {n} cards left in the deck.", n=left)
        if (safe := left - state.end_card) > 0:
            line = nmsg(
                "{n} more card can be drawn before Valar Morghulis may end the game.",
                "{n} more cards can be drawn before Valar Morghulis may end the game.",
                safe,
            )
        return [Panel(msg("The end card"), [line]), *super().panels(view)]


class Skirmish(GotGame[SkirmishSettings, SkirmishState]):
    key = "risk-got-skirmish"
    title = msg("Risk: Game of Thrones, Skirmish")
    blurb = msg("Seize land, castles and ports before the end card is drawn.")
    settings_type = SkirmishSettings
    state_type = SkirmishState
    schemas = SKIRMISH_SCHEMAS
    position_type = SkirmishPosition
    actions = (
        actions.ChooseHouse,
        actions.Deploy,
        actions.Attack,
        actions.Roll,
        actions.Occupy,
        actions.Move,
        actions.DeployRest,
        actions.TradeBest,
        actions.Trade,
        actions.End,
        actions.Auto,
    )

    @cached_property
    def _own(self) -> GotBoard | None:
        return board_for_play(self.settings.map) if self.settings.map else None

    def board(self, key: str) -> GotBoard:
        return self._own or super().board(key)

    def board_for(self, seats: int, position: Position[Any, Any] | None = None) -> str:
        return OWN if self.settings.map else super().board_for(seats, position)

    def players_on(self, key: str) -> tuple[int, int]:
        own = self.settings.map
        return (self.min_players, own.most_players) if own else super().players_on(key)

    def compose(self, board: GotBoard) -> Rules[SkirmishState]:
        return Rules(
            board,
            board.links,
            setup=[ChoosingHouses(list(board.house)), partial(_deal, self.settings)],
            steps=[
                Occupying(),
                trading(board),
                deploying(board),
                Attacking(),
                Moving(),
                DrawingToTheEnd(),
            ],
            settings=self.settings,
            handicaps=HANDICAPS,
        )

    def reveal(self, state: SkirmishState, seen: SkirmishState, viewer: Viewer) -> None:
        seen.end_card = state.end_card

    def reshuffle(self, state: SkirmishState, fx: Effects) -> None:
        super().reshuffle(state, fx)
        _bury_end_card(state, fx)

    def territory_deck(self, state: SkirmishState, reader: Reader[Any, Any]) -> Pile:
        top = reader.cards(actions.TERRITORY_CARD, reader.position.decks.get(TERRITORY, ()))
        box = list(self.board(state.board).realms) + [END_CARD] * (END_CARD in top)
        hands = [player.cards for player in state.seats]
        return reader.pile(TERRITORY, actions.TERRITORY_CARD, box, hands)

    def read(self, state: SkirmishState, reader: Reader[Any, Any]) -> None:
        super().read(state, reader)
        assert isinstance(reader.position, SkirmishPosition)
        if END_CARD not in state.decks[TERRITORY].cards:
            state.end_card = reader.position.end_card
            _bury_end_card(state, reader.fx)

    def write(self, view: View[SkirmishState], players: Sequence[str], position: Json) -> None:
        position["end_card"] = view.state.end_card

    def summarise(self, view: View[SkirmishState], players: Sequence[str], result: Json) -> None:
        state = view.state
        for keys in result["territories"].values():
            keys |= {"knights": 0, "siege": 0, "fortified": False}
        for seat, score in enumerate(scores(self.board(state.board), state)):
            keys = result["seats"][players[seat]]
            keys |= {"gold": 0, "points": 0}
            if view.viewer.sees(seat):
                keys["objectives"] = []
            if state.over:
                keys["score"] = score

    def make_presenter(self) -> SkirmishPresenter:
        return SkirmishPresenter(self)

    def smart_orders(self, desk: Desk[View[SkirmishState]]) -> list[Action]:
        if desk.mode is Mode.STANDING:
            return []
        state = desk.look().state
        return SkirmishBot(self.rules(state), desk, state).orders()
