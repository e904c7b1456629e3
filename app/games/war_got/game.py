"""War: Game of Thrones, composed from the Risk steps and its own."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

from app.engine import Action, Desk, Effects, Event, Json, Lexicon, Mode, Viewer, Vocabulary
from app.games.war_got import position as positions
from app.games.war_got.actions import Flag, FlagAttack, March
from app.games.war_got.board import HOUSES
from app.games.war_got.bot import ObjectiveBot, TrackBot
from app.games.war_got.events import Events
from app.games.war_got.objectives import Objectives
from app.games.war_got.presenter import WarPresenter
from app.games.war_got.schemas import SCHEMAS
from app.games.war_got.settings import WarSettings
from app.games.war_got.state import EVENT, WarState
from app.games.war_got.track import AttackingForFlags, Flagging
from app.games.war_got.turn import (
    DEFENCE_DICE,
    HANDICAPS,
    ONLY_REINFORCE,
    DeployingByRegion,
    FirstRound,
    Marching,
    set_value,
    up_to_the_dice,
)
from app.i18n import Text, msg
from app.kit.objectives import deal_missing, objective_text
from app.kit.risk import actions
from app.kit.risk.attacking import Attacking
from app.kit.risk.game import RiskGame
from app.kit.risk.moving import Drawing
from app.kit.risk.occupying import Occupying
from app.kit.risk.position import Position, Reader, fill_houses
from app.kit.risk.rules import Rules
from app.kit.risk.setup import ChoosingHouses, announce_deal, deal
from app.kit.risk.state import DAY, TURN, Pile, View
from app.kit.risk.steps import Offered, Step
from app.kit.risk.trading import Trading


class WarGot(RiskGame[WarSettings, WarState]):
    key = "war-got"
    title = msg("War: Game of Thrones")
    blurb = msg("Plant nine flags to reach the Iron Throne, or meet a secret objective.")
    min_players = 2
    max_players = 4
    settings_type = WarSettings
    state_type = WarState
    schemas = SCHEMAS
    position_type = positions.WarPosition
    actions = (
        actions.ChooseHouse,
        actions.TradeBest,
        actions.Trade,
        actions.Deploy,
        actions.DeployRest,
        FlagAttack,
        actions.Roll,
        actions.Occupy,
        Flag,
        March,
        actions.End,
        actions.Auto,
    )

    @cached_property
    def _rules(self) -> Rules[WarState]:
        board, events = self.settings.board, Events(self.settings)
        goal: Step[WarState]
        if self.settings.has_track:
            goal = flagging = Flagging(events)
            attacking: Attacking[WarState] = AttackingForFlags(flagging)
        else:
            goal, attacking = Objectives(board), Attacking(FlagAttack, defence_dice=DEFENCE_DICE)
        return Rules(
            board,
            board.borders,
            setup=[ChoosingHouses(HOUSES), self._deal],
            steps=[
                Occupying(up_to_the_dice),
                goal,
                Trading(board.symbols, lambda _, n: set_value(n), bonus_cards=999),
                DeployingByRegion(events),
                FirstRound(self.settings.even_start),
                attacking,
                Marching(),
                Drawing(),
                events,
            ],
            settings=self.settings,
            handicaps=HANDICAPS,
        )

    def _deal(self, state: WarState, fx: Effects) -> None:
        deal(state, fx.shuffle(state.lands), state.order[::-1], 1)
        announce_deal(state, fx)
        if not self.settings.has_track:
            self._rules.step(Objectives).deal(state, fx)

    def setup(self, seats: int, fx: Effects) -> WarState:
        state = super().setup(seats, fx)
        state.decks[EVENT] = Pile(fx.shuffle(self.settings.event if self.settings.events else ()))
        return state

    def rules(self, state: WarState) -> Rules[WarState]:
        return self._rules

    @cached_property
    def _names(self) -> Lexicon:
        events = Vocabulary(msg("event"), (card.as_name() for card in self.settings.event_deck))
        return {**self.settings.board.names, EVENT: events}

    def names(self, board: str) -> Lexicon:
        return self._names

    def board_for(self, seats: int, position: Position[Any, Any] | None = None) -> str:
        return self.settings.board.id

    def offer(
        self, state: WarState, seat: int, kind: type[Action], mode: Mode, draft: Sequence[Action]
    ) -> Offered:
        # A standing plan may be meant for the second round.
        is_first = state.round == 1 and state.phase in (DAY, TURN) and mode is not Mode.STANDING
        if is_first and issubclass(kind, actions.Strike | actions.Move):
            return ONLY_REINFORCE
        return super().offer(state, seat, kind, mode, draft)

    def reveal(self, state: WarState, seen: WarState, viewer: Viewer) -> None:
        seen.flags, seen.track = dict(state.flags), dict(state.track)
        seen.event, seen.touched = state.event, list(state.touched)
        seen.decks[EVENT].discards = list(state.decks[EVENT].discards)
        for seat, objective in state.objectives.items():
            if viewer.sees(seat) or state.over:
                seen.objectives[seat] = objective

    def read(self, state: WarState, reader: Reader[Any, Any]) -> None:
        if state.phase != ChoosingHouses.name:
            fill_houses(state, HOUSES)
        positions.read(self.settings, state, reader)

    def write(self, view: View[WarState], players: Sequence[str], position: Json) -> None:
        positions.write(view.state, players, position)

    def summarise(self, view: View[WarState], players: Sequence[str], result: Json) -> None:
        for territory in result["territories"].values():
            territory["flag"] = None
        result |= {"event": None, "sets": view.state.sets}
        positions.write(view.state, players, result)

    def deal_missing(
        self, position: Json, players: Sequence[str], living: Sequence[int], fx: Effects
    ) -> None:
        if not self.settings.has_track:
            deck = self._rules.step(Objectives).deck(len(players))
            deal_missing(deck, position, players, living, fx)

    def amend(self, event: Event, orders: list[Action]) -> None:
        if event.kind == "flag":
            orders.append(Flag())

    def traits(self, view: View[WarState], seat: int) -> Mapping[str, Text]:
        traits = dict(super().traits(view, seat))
        if objective := view.state.objectives.get(seat):
            traits["objective"] = objective_text(replace(objective, target=None))
        return traits

    def make_presenter(self) -> WarPresenter:
        return WarPresenter(self)

    def smart_orders(self, desk: Desk[View[WarState]]) -> list[Action]:
        if desk.mode is Mode.STANDING:
            return []
        bot = TrackBot if self.settings.has_track else ObjectiveBot
        return bot(self._rules, desk, desk.look().state).orders()


GAMES = (WarGot,)
