"""Dominion, composed from the shared steps and its own."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from app.engine import Action, Desk, Effects, Json, Lexicon, Name, Viewer, Vocabulary
from app.games.risk_got.board import UNITS, GotBoard
from app.games.risk_got.common import GotGame, deploying, trading
from app.games.risk_got.dominion import actions as own
from app.games.risk_got.dominion.bot import DominionBot
from app.games.risk_got.dominion.effects.boons import FreeMove
from app.games.risk_got.dominion.gold import Treasury
from app.games.risk_got.dominion.keeping import DrawingMore, Keeping
from app.games.risk_got.dominion.market import Market
from app.games.risk_got.dominion.playing import Playing
from app.games.risk_got.dominion.position import (
    DominionPosition,
    read_courts,
    read_decks,
    unit_keys,
    write_courts,
)
from app.games.risk_got.dominion.presenter import DominionPresenter
from app.games.risk_got.dominion.scoring import Scoring
from app.games.risk_got.dominion.settings import DominionSettings
from app.games.risk_got.dominion.setup import PlacingAndKeeping, found_houses, objectives_for
from app.games.risk_got.dominion.state import MAESTER, OBJECTIVE, Court, DominionState, Drawn
from app.games.risk_got.dominion.units import AttackingWithUnits, MovingWithUnits, Units
from app.games.risk_got.schemas import DOMINION_SCHEMAS
from app.i18n import msg
from app.kit.risk import actions
from app.kit.risk.occupying import Occupying
from app.kit.risk.position import Reader
from app.kit.risk.rules import Rules
from app.kit.risk.setup import ChoosingHouses
from app.kit.risk.state import DAY, HIDDEN, NIGHT, TURN, Pile, View, shown

HANDICAPS = {
    2: (0, 3),
    3: (0, 4, 6),
    4: (0, 4, 5, 7),
    5: (0, 3, 5, 6, 7),
    6: (0, 3, 5, 5, 6, 7),
    7: (0, 0, 6, 6, 7, 9, 8),
}


class Dominion(GotGame[DominionSettings, DominionState]):
    key = "risk-got-dominion"
    title = msg("Risk: Game of Thrones, Dominion")
    blurb = msg("Gold, characters and secret objectives: reach ten points and keep your seat.")
    settings_type = DominionSettings
    state_type = DominionState
    schemas = DOMINION_SCHEMAS
    position_type = DominionPosition
    actions = (
        actions.ChooseHouse,
        actions.Place,
        actions.Deploy,
        own.UnitAttack,
        own.UnitRoll,
        actions.Occupy,
        own.UnitMove,
        actions.DeployRest,
        own.Score,
        own.Keep,
        actions.TradeBest,
        actions.Trade,
        own.Recruit,
        actions.Play,
        actions.Guard,
        own.Ransom,
        own.BuyMaester,
        own.BuyObjective,
        actions.End,
        actions.Auto,
    )

    def __init__(self, settings: DominionSettings) -> None:
        super().__init__(settings)
        self._names: dict[str, Lexicon] = {}

    def compose(self, board: GotBoard) -> Rules[DominionState]:
        settings = self.settings
        return Rules(
            board,
            board.links,
            setup=[
                ChoosingHouses(list(board.house)),
                partial(found_houses, settings, board),
                PlacingAndKeeping(),
            ],
            steps=[
                Treasury(),
                Keeping(objectives_for(settings, board), settings.maester_deck),
                Playing(settings),
                Scoring(settings.objectives, settings.points),
                Occupying(),
                Units(),
                trading(board),
                deploying(board),
                AttackingWithUnits(),
                MovingWithUnits(settings.cards_with(FreeMove)),
                DrawingMore(),
                Market(),
            ],
            settings=settings,
            handicaps=HANDICAPS,
        )

    def names(self, board: str) -> Lexicon:
        if board not in self._names:
            shared = super().names(board)
            cards = [card.as_name() for card in self.settings.cards.values()]
            aims = [Name(each.id, each.wording) for each in self.settings.objectives]
            lands = shared[actions.TERRITORY_CARD].names.values()
            self._names[board] = {
                **shared,
                actions.CARD: Vocabulary(msg("card"), cards),
                OBJECTIVE: Vocabulary(msg("objective"), aims),
                "drawn": Vocabulary(msg("card"), [*aims, *cards, *lands]),
                "unit": Vocabulary(msg("unit"), (Name(*unit) for unit in UNITS.items())),
            }
        return self._names[board]

    def reveal(self, state: DominionState, seen: DominionState, viewer: Viewer) -> None:
        seen.spent = list(state.spent)
        for seat, court in enumerate(state.courts):
            is_open = viewer.sees(seat)
            seen.courts[seat] = Court(
                court.gold,
                court.points,
                list(court.characters),
                list(court.used),
                dict(court.hostages),
                court.doubles,
                shown(court.maester, is_open),
                shown(court.objectives, is_open),
                shown(court.levies, is_open),
                [
                    Drawn(each.deck, shown(each.kept, is_open), shown(each.others, is_open))
                    for each in court.drawn
                ],
            )

    def territory_deck(self, state: DominionState, reader: Reader[Any, Any]) -> Pile:
        """Left for `read`, which knows the cards that are set aside."""
        return Pile()

    def blank(self, board: str, seats: int) -> DominionState:
        state = super().blank(board, seats)
        state.decks = {MAESTER: Pile(), OBJECTIVE: Pile()}
        return state

    def read(self, state: DominionState, reader: Reader[Any, Any]) -> None:
        super().read(state, reader)
        read_courts(self.settings, state, reader)
        read_decks(self.settings, self.board(state.board), state, reader)

    def write(self, view: View[DominionState], players: Sequence[str], position: Json) -> None:
        write_courts(view.state, players, position)

    def deal_missing(
        self, position: Json, players: Sequence[str], living: Sequence[int], fx: Effects
    ) -> None:
        """The setup ends with its own deal. Later, reading a hidden card draws one."""
        if position["phase"] in (DAY, NIGHT, TURN):
            for seat in living:
                own = position["seats"].setdefault(players[seat], {})
                own.setdefault("objectives", [HIDDEN, HIDDEN])

    def summarise(self, view: View[DominionState], players: Sequence[str], result: Json) -> None:
        for name, land in view.state.lands.items():
            result["territories"][name] |= unit_keys(land)
        for seat, court in enumerate(view.state.courts):
            keys = result["seats"][players[seat]]
            keys |= {"gold": court.gold, "points": court.points}
            keys |= {"characters": sorted(court.characters), "used": sorted(court.used)}
            keys["hostages"] = sorted(court.hostages)
            if view.viewer.sees(seat):
                keys |= {"objectives": sorted(court.objectives), "maester": sorted(court.maester)}
                keys["drawn"] = [card for each in court.drawn for card in each.kept + each.others]

    def make_presenter(self) -> DominionPresenter:
        return DominionPresenter(self)

    def smart_orders(self, desk: Desk[View[DominionState]]) -> list[Action]:
        state = desk.look().state
        return DominionBot(self.rules(state), desk, state).orders()
