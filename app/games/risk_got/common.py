"""What Skirmish and Dominion share: the boards, the income and the sets."""

from abc import abstractmethod
from functools import cached_property, partial
from typing import Annotated, Any, ClassVar, Literal, Self, TypeVar

from pydantic import Field, model_validator

from app.engine import Effects, Lexicon, setting
from app.games.risk_got.board import (
    BOTH,
    ESSOS,
    FORTIFICATION,
    KNIGHT,
    SIEGE,
    WESTEROS,
    GotBoard,
    joined,
    published,
)
from app.games.risk_got.maps import keep_drawn
from app.i18n import N_, Message, fold, msg
from app.kit.drawing import Drawing
from app.kit.risk.deploying import Deploying
from app.kit.risk.game import RiskGame
from app.kit.risk.position import Position, Reader, fill_houses
from app.kit.risk.rules import Rules
from app.kit.risk.settings import PaceSettings
from app.kit.risk.setup import NEUTRAL_ARMIES, ChoosingHouses, announce_deal, deal
from app.kit.risk.state import S, State
from app.kit.risk.trading import MIXED, Trading

SETS = {KNIGHT: 4, SIEGE: 5, FORTIFICATION: 6, MIXED: 7}
PLAYERS = {ESSOS: (2, 2), WESTEROS: (2, 5), BOTH: (6, 7)}
TWO_PLAYER_SHARE = {ESSOS: 12, WESTEROS: 16, BOTH: 28}


class GotSettings(PaceSettings):
    has_cards_to_arm: ClassVar[bool] = False

    board: Literal["auto", "essos", "westeros", "both"] = setting(
        "auto",
        N_("Board"),
        N_("By default: Essos for 2 players, Westeros for 3 to 5, and both for 6 or 7."),
        {
            "auto": N_("By the number of players"),
            ESSOS: N_("Essos"),
            WESTEROS: N_("Westeros"),
            BOTH: N_("Both boards"),
        },
    )
    westeros: GotBoard = Field(default_factory=partial(published, WESTEROS), title=N_("Westeros"))
    essos: GotBoard = Field(default_factory=partial(published, ESSOS), title=N_("Essos"))
    drawings: Annotated[dict[str, Drawing], Field(max_length=3)] = Field(default_factory=dict)
    """Of a moderator's own boards, kept because making one takes seconds."""

    @model_validator(mode="after")
    def _boards_can_be_joined_and_drawn(self) -> Self:
        if self.model_fields_set & {WESTEROS, ESSOS}:
            both = joined(self.westeros, self.essos)
            for key, board in ((WESTEROS, self.westeros), (ESSOS, self.essos), (BOTH, both)):
                if self.board in ("auto", key):
                    keep_drawn(self.drawings, key, board)
        return self

    def ignored(self, seats: int) -> dict[str, Message]:
        usual = ESSOS if seats == 2 else WESTEROS if seats <= PLAYERS[WESTEROS][1] else BOTH
        used = usual if self.board == "auto" else self.board
        unused = [key for key in (WESTEROS, ESSOS) if used not in (key, BOTH)]
        nightless = {} if self.has_cards_to_arm else self.only_with("nights", "always", "night")
        boards = dict.fromkeys(unused, msg("That board is not in play."))
        return nightless | super().ignored(seats) | boards


T = TypeVar("T", bound=GotSettings)


def trading(board: GotBoard) -> Trading[Any]:
    return Trading({each.id: each.card for each in board.territories}, lambda kind, _: SETS[kind])


def deploying(board: GotBoard) -> Deploying[Any]:
    return Deploying(lambda held: (len(held) + board.castles(held)) // 3)


def deal_the_rest(state: State, armies: int, fx: Effects, *, by_lot: bool = False) -> None:
    """Deals the empty territories, the odd ones to the last players or by lot.

    Two players leave some neutral.
    """
    empty = fx.shuffle(state.held(None))
    dealt = len(empty)
    if len(state.seats) == 2:
        share = TWO_PLAYER_SHARE.get(state.board, max(2, len(state.lands) // 3))
        dealt = 2 * share - (len(state.lands) - len(empty))
    seats = fx.shuffle(state.order) if by_lot and dealt % len(state.order) else state.order[::-1]
    deal(state, empty[:dealt], seats, armies)
    deal(state, empty[dealt:], [None], NEUTRAL_ARMIES)
    announce_deal(state, fx)


class GotGame(RiskGame[T, S]):
    min_players = 2
    max_players = 7

    def __init__(self, settings: T) -> None:
        super().__init__(settings)
        self._rules: dict[str, Rules[S]] = {}

    @abstractmethod
    def compose(self, board: GotBoard) -> Rules[S]: ...

    @cached_property
    def _both(self) -> GotBoard:
        return joined(self.settings.westeros, self.settings.essos)

    def board(self, key: str) -> GotBoard:
        if key == BOTH:
            return self._both
        return self.settings.westeros if key == WESTEROS else self.settings.essos

    def rules(self, state: S) -> Rules[S]:
        if state.board not in self._rules:
            self._rules[state.board] = self.compose(self.board(state.board))
        return self._rules[state.board]

    def names(self, board: str) -> Lexicon:
        return self.board(board).names

    def board_for(self, seats: int, position: Position[Any, Any] | None = None) -> str:
        if self.settings.board != "auto":
            return self.settings.board
        usual = next((key for key, (_, most) in PLAYERS.items() if seats <= most), BOTH)
        named = [fold(name) for name in position.territories] if position else []
        # A position may be set on a board that its number of players would not be dealt.
        for key in (usual, WESTEROS, ESSOS, BOTH):
            board = self.board(key)
            if all(map(board.lexicon["territory"].exact, named)) and seats <= len(board.houses):
                return key
        return usual

    def players_on(self, key: str) -> tuple[int, int]:
        """The fewest and the most."""
        return PLAYERS[key][0], min(PLAYERS[key][1], len(self.board(key).houses))

    def seats_fault(self, seats: int) -> Message | None:
        if fault := super().seats_fault(seats):
            return fault
        key = self.board_for(seats)
        low, high = self.players_on(key)
        if low <= seats <= high:
            return None
        if low == high:
            return msg("This board takes {count} players, not {n}.", count=low, n=seats)
        return msg(
            "This board takes {low} to {high} players, not {n}.", low=low, high=high, n=seats
        )

    def read(self, state: S, reader: Reader[Any, Any]) -> None:
        if state.phase != ChoosingHouses.name:
            fill_houses(state, list(self.board(state.board).house))
