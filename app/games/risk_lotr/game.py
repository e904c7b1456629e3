"""Risk: The Lord of the Rings, composed from the Risk steps and its own."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import partial
from typing import Any

from app.engine import Action, Desk, Event, Json, Lexicon, Refused, Viewer
from app.games.risk_lotr import position as positions
from app.games.risk_lotr.actions import (
    ChooseSide,
    DefendAlone,
    Discard,
    KeepLeaderOff,
    KeepMission,
    LedAttack,
    LedMove,
    LedRoll,
    PostLeader,
    Reveal,
)
from app.games.risk_lotr.adventures import Adventures
from app.games.risk_lotr.board import SIDES
from app.games.risk_lotr.bot import LotrBot
from app.games.risk_lotr.defending import DefendingAlone
from app.games.risk_lotr.leaders import (
    AttackingWithLeaders,
    Leaders,
    MovingWithLeaders,
    Strongholds,
)
from app.games.risk_lotr.missions import Missions
from app.games.risk_lotr.panels import SETS
from app.games.risk_lotr.powers import Powers
from app.games.risk_lotr.presenter import LotrPresenter
from app.games.risk_lotr.ring import Ring
from app.games.risk_lotr.schemas import SCHEMAS
from app.games.risk_lotr.settings import LotrSettings
from app.games.risk_lotr.setup import (
    HANDICAPS,
    SIDES_FOR,
    PlacingLeaders,
    deal_cards,
    deal_lands,
    even_out,
)
from app.games.risk_lotr.spells import Spells
from app.games.risk_lotr.state import ADVENTURE, Company, LotrState
from app.i18n import Text, msg
from app.kit.risk import actions
from app.kit.risk.deploying import Deploying
from app.kit.risk.game import RiskGame
from app.kit.risk.moving import Drawing
from app.kit.risk.occupying import Occupying
from app.kit.risk.position import Position, Reader
from app.kit.risk.rules import Rules
from app.kit.risk.setup import ChoosingHouses
from app.kit.risk.state import Pile, View, shown
from app.kit.risk.trading import Trading


class RiskLotr(RiskGame[LotrSettings, LotrState]):
    key = "risk-lotr"
    title = msg("Risk: The Lord of the Rings")
    blurb = msg("Win land and strongholds with your leaders before the Ring is destroyed.")
    min_players = 2
    max_players = 4
    settings_type = LotrSettings
    state_type = LotrState
    schemas = SCHEMAS
    upgrades = (lambda saved: saved,)  # Version 2 adds `Company.unled`, which has a default.
    position_type = positions.LotrPosition
    actions = (
        ChooseSide,
        actions.Claim,
        actions.Place,
        actions.TradeBest,
        actions.Trade,
        actions.Deploy,
        actions.DeployRest,
        LedAttack,
        LedRoll,
        actions.Occupy,
        LedMove,
        actions.Play,
        actions.Guard,
        PostLeader,
        Reveal,
        Discard,
        KeepMission,
        KeepLeaderOff,
        DefendAlone,
        actions.End,
        actions.Auto,
    )

    def __init__(self, settings: LotrSettings) -> None:
        super().__init__(settings)
        self._rules: dict[int, Rules[LotrState]] = {}

    def _compose(self, seats: int) -> Rules[LotrState]:
        if fault := self.seats_fault(seats):
            raise Refused(fault)
        settings, board, powers = self.settings, self.settings.board, Powers(self.settings)
        adventures = Adventures(settings)
        return Rules(
            board,
            board.borders,
            setup=[
                ChoosingHouses(SIDES_FOR[seats], ChooseSide),
                partial(deal_lands, board),
                partial(even_out, settings),
                PlacingLeaders(),
                partial(deal_cards, settings),
            ],
            # A turn ends in this order. The Ring's cards must still be armed when it moves.
            steps=[
                Missions(settings),
                adventures,
                Leaders(settings),
                Ring(settings, powers),
                Spells(settings),
                powers,
                DefendingAlone(),
                Occupying(),
                Strongholds(board),
                Trading(board.symbols, lambda kind, _: SETS[kind]),
                Deploying(lambda held: len(held) // 3),
                AttackingWithLeaders(adventures.toll_due),
                MovingWithLeaders(),
                Drawing(),
            ],
            settings=settings,
            handicaps=HANDICAPS,
        )

    def rules(self, state: LotrState) -> Rules[LotrState]:
        if (seats := len(state.seats)) not in self._rules:
            self._rules[seats] = self._compose(seats)
        return self._rules[seats]

    def blank(self, board: str, seats: int) -> LotrState:
        state = super().blank(board, seats)
        state.decks[ADVENTURE] = Pile()
        return state

    def names(self, board: str) -> Lexicon:
        return self.settings.names

    def board_for(self, seats: int, position: Position[Any, Any] | None = None) -> str:
        return self.settings.board.id

    def reveal(self, state: LotrState, seen: LotrState, viewer: Viewer) -> None:
        seen.ring, seen.spells = state.ring, deepcopy(state.spells)
        for seat, own in enumerate(state.companies):
            hand = shown(own.hand, viewer.sees(seat))
            seen.companies[seat] = Company(hand, list(own.played), list(own.reserves), own.fallen)
            if viewer.sees(seat):
                seen.companies[seat].quests = dict(own.quests)
                seen.companies[seat].wishes = deepcopy(own.wishes)
                seen.companies[seat].unled = list(own.unled)

    def read(self, state: LotrState, reader: Reader[Any, Any]) -> None:
        positions.read(self.settings, self.rules(state), state, reader)

    def write(self, view: View[LotrState], players: Sequence[str], position: Json) -> None:
        positions.write(self.settings, view.state, players, position)

    def summarise(self, view: View[LotrState], players: Sequence[str], result: Json) -> None:
        state = view.state
        result["ring"] = self.settings.board.path[state.ring]
        result["events"] = [spell.to_data() for spell in state.spells]
        for name, keys in result["territories"].items():
            keys["leader"] = state.has_leader(name)
        for seat, score in enumerate(self.rules(state).step(Ring).totals(state)):
            keys, company = result["seats"][players[seat]], state.companies[seat]
            keys |= {"side": keys.pop("house"), "adventure_count": len(company.hand)}
            keys |= {"played": sorted(company.played), "reserves": sorted(company.reserves)}
            keys["fallen"] = company.fallen
            if view.viewer.sees(seat):
                keys |= {"adventure": sorted(company.hand), "quests": dict(company.quests)}
            if state.over:
                keys["score"] = score

    def reenact(
        self, position: Json, events: Sequence[Event], players: Sequence[str], seats: Sequence[int]
    ) -> dict[int, list[Action]]:
        for data in (event.data for event in events if event.kind == "unled"):
            position["seats"][players[data["seat"]]].setdefault("unled", []).append(
                data["territory"]
            )
        return super().reenact(position, events, players, seats)

    def amend(self, event: Event, orders: list[Action]) -> None:
        data = event.data
        if event.kind == "house":
            orders.append(ChooseSide(house=data["house"]))
        elif event.kind == "leader-placed":
            orders.append(PostLeader(territory=data["territory"]))
        elif event.kind == "leader-declined":
            orders.append(KeepLeaderOff())
        elif event.kind == "assault" and data["rolls"] and not data["edges"][0]:
            rolls = slice(-len(data["rolls"]), None)
            orders[rolls] = [roll.model_copy(update={"alone": True}) for roll in orders[rolls]]
        elif event.kind == "leader-moved" and "source" in data:
            route = {"source": data["source"], "target": data["territory"]}
            armies = 0
            if orders and isinstance(last := orders[-1], LedMove) and last.source == data["source"]:
                armies = last.armies or 0
                orders.pop()
            orders.append(LedMove(**route, armies=armies, leader=True))

    def traits(self, view: View[LotrState], seat: int) -> Mapping[str, Text]:
        side = view.state.seats[seat].house
        return {"side": SIDES[side]} if side else {}

    def make_presenter(self) -> LotrPresenter:
        return LotrPresenter(self)

    def smart_orders(self, desk: Desk[View[LotrState]]) -> list[Action]:
        state = desk.look().state
        return LotrBot(self.rules(state), desk, state).orders()


GAMES = (RiskLotr,)
