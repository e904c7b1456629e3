"""What land and cards are worth to Dominion's smart bot, given its objectives."""

from functools import cached_property

from app.engine import Action, Desk
from app.games.risk_got.board import board_of
from app.games.risk_got.dominion.actions import (
    Keep,
)
from app.games.risk_got.dominion.keeping import on_offer, prefer
from app.games.risk_got.dominion.objectives import Objective
from app.games.risk_got.dominion.playing import Playing
from app.games.risk_got.dominion.scoring import Scoring
from app.games.risk_got.dominion.state import MAESTER, OBJECTIVE, DominionState
from app.kit.risk.bot import Tactician
from app.kit.risk.rules import Rules
from app.kit.risk.state import View

NEAR_VICTORY = 4
"""Points short of it, at which a seat of power becomes urgent."""


class AmbitiousBot(Tactician[DominionState]):
    def __init__(
        self, rules: Rules[DominionState], desk: Desk[View[DominionState]], state: DominionState
    ) -> None:
        super().__init__(rules, desk, state)
        self.board, self.court = board_of(rules), state.courts[self.seat]
        self.scoring, self.cards = rules.step(Scoring), rules.step(Playing)
        self.keeps = self._keep_the_best()
        self.aims = [self.scoring.objectives[card] for card in self.court.objectives]
        self.homes = {
            self.board.house[player.house].seat: seat
            for seat, player in enumerate(state.seats)
            if player.house and not player.out
        }
        self.held = state.held(self.seat)
        self._prizes: dict[str, float] = {}

    def _keep_the_best(self) -> list[Action]:
        orders: list[Action] = []
        for drawn in self.court.drawn:
            best = sorted(drawn.kept + drawn.others, key=self._appeal, reverse=True)
            if drawn.deck in (OBJECTIVE, MAESTER) and best[0] in on_offer(self.state, self.seat):
                orders.append(Keep(cards=best[: len(drawn.kept)]))
                prefer(self.state, self.seat, best[0])
        return orders

    def _is_near_victory(self, seat: int) -> bool:
        return self.state.courts[seat].points >= self.scoring.points - NEAR_VICTORY

    def prize(self, territory: str) -> float:
        if territory not in self._prizes:
            realm = self.board.realms[territory]
            prize = 1 + 0.6 * realm.castle + 0.4 * bool(realm.port)
            if (seat := self.homes.get(territory)) is not None:
                prize += (6 if self._is_near_victory(seat) else 1) * (2 if seat == self.seat else 1)
            aims = (aim for aim in self.aims if aim.id in self._land_aims)
            self._prizes[territory] = prize + sum(self._help(aim, territory) for aim in aims)
        return self._prizes[territory]

    def _help(self, aim: Objective, territory: str) -> float:
        lands = [] if aim.is_for_one_turn else self.held
        if territory in lands:
            lands = [name for name in lands if name != territory]
            before = aim.holding(self.board, lands)
        else:
            before = self._land_aims[aim.id][0]
        needed = self._land_aims[aim.id][1]
        helps = before < needed and aim.holding(self.board, [*lands, territory]) > before
        return aim.points / (needed - before) if helps else 0

    @cached_property
    def _land_aims(self) -> dict[str, tuple[int, int]]:
        """For each objective that conquests can meet: how much is held, out of how much."""
        return {
            aim.id: (
                aim.holding(self.board, [] if aim.is_for_one_turn else self.held),
                aim.needed(self.board),
            )
            for aim in self.aims
            if aim.kind not in ("gold", "kill-armies") and not aim.kind.startswith("unit")
        }

    def _appeal(self, card: str) -> float:
        """An objective's points, by how soon it might be met. A dearer card is a stronger one."""
        if card in self.cards.cards:
            return self.cards.cards[card].price
        if card not in self.scoring.objectives:
            return 0
        aim = self.scoring.objectives[card]
        reached, needed = self.scoring.progress(self.state, self.seat, card)
        if aim.kind == "gold":
            return aim.points * (0.9 if needed - reached <= 1000 else 0.6)
        if aim.is_for_one_turn:
            size = needed / 3 if aim.kind == "kill-armies" else needed
            return aim.points * 0.75 ** (
                size * (1.4 if aim.kind in ("conquer-castles", "conquer-ports") else 1)
            )
        return aim.points * 0.7 ** ((needed - reached) * (3 if aim.kind == "regions" else 1))

    def garrison(self, territory: str) -> int:
        if self.homes.get(territory) != self.seat or territory not in self.held:
            return 1
        most = 8 if self._is_near_victory(self.seat) else 3
        return max(1, min(most, self.threat(territory)))
