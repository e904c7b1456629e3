"""Dominion's smart bot: the shared campaign, steered by its objectives and helped by its cards."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from app.engine import Action, Desk, Mode, SomeOf
from app.games.risk_got.board import FORTIFICATION, board_of
from app.games.risk_got.dominion.actions import (
    BuyMaester,
    BuyObjective,
    Keep,
    Ransom,
    Recruit,
    Score,
    UnitMove,
)
from app.games.risk_got.dominion.cards import Card
from app.games.risk_got.dominion.effects.base import EARLY, Moment
from app.games.risk_got.dominion.effects.boons import FreeMove, Raid
from app.games.risk_got.dominion.gold import gold_by
from app.games.risk_got.dominion.keeping import on_offer, prefer
from app.games.risk_got.dominion.market import CARD_PRICE
from app.games.risk_got.dominion.objectives import Objective
from app.games.risk_got.dominion.playing import Playing
from app.games.risk_got.dominion.scoring import Scoring
from app.games.risk_got.dominion.state import GOLD_PIECE, OBJECTIVE, DominionState
from app.games.risk_got.dominion.units import mobile
from app.kit.risk.actions import Guard, Play, TradeBest
from app.kit.risk.bot import Tactician, Thrust
from app.kit.risk.rules import Rules
from app.kit.risk.state import Stage, View

NEAR_VICTORY = 4
"""Points short of it, at which a seat of power becomes urgent."""
MOST_MAESTER, MOST_OBJECTIVES = 3, 5


class DominionBot(Tactician[DominionState]):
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
        self.played = [armed.card for armed in state.seats[self.seat].armed if not armed.guard]
        self.gold = self.court.gold + GOLD_PIECE * rules.new_turn(state, self.seat).reserve
        if self.playing:
            self.gold = gold_by(rules, state, Stage.REINFORCE)
        self.gold -= sum(self.cards.price(state, self.seat, card) for card in self.played)
        self._prizes: dict[str, float] = {}

    # What it is after

    def _is_near_victory(self, seat: int) -> bool:
        return self.state.courts[seat].points >= self.scoring.points - NEAR_VICTORY

    def prize(self, territory: str) -> float:
        if territory not in self._prizes:
            realm = self.board.realms[territory]
            prize = 1 + 0.6 * realm.castle + 0.4 * bool(realm.port)
            if (seat := self.homes.get(territory)) is not None:
                prize += (6 if self._is_near_victory(seat) else 1) * (2 if seat == self.seat else 1)
            self._prizes[territory] = prize + sum(self._help(aim, territory) for aim in self.aims)
        return self._prizes[territory]

    def _help(self, aim: Objective, territory: str) -> float:
        if aim.kind in ("gold", "kill-armies") or aim.kind.startswith("unit"):
            return 0
        lands = [] if aim.is_for_one_turn else [name for name in self.held if name != territory]
        before, needed = aim.holding(self.board, lands), aim.needed(self.board)
        helps = before < needed and aim.holding(self.board, [*lands, territory]) > before
        return aim.points / (needed - before) if helps else 0

    def _appeal(self, card: str) -> float:
        """An objective's points, by how soon it might be met."""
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

    @cached_property
    def savings(self) -> int:
        """The gold that an objective asks it to keep."""
        return max((aim.count for aim in self.aims if aim.kind == "gold"), default=0)

    def _afford(self, price: int) -> bool:
        if self.gold - price < self.savings:
            return False
        self.gold -= price
        return True

    # Cards

    def _usable(self) -> Iterator[Card]:
        is_fresh = not self.playing or self.playing.stage is Stage.WAITING
        spent = [*self.played, *self.court.hostages, *([] if is_fresh else self.court.used)]
        for name in dict.fromkeys(self.cards.hand(self.state, self.seat)):
            if name not in spent:
                yield self.cards.cards[name]

    def _play(self, card: Card, thrust: Thrust | None = None) -> list[Action]:
        choice = self.cards.targets(self.state, self.seat, card.id, self.held)
        targets = []
        if isinstance(choice, SomeOf):
            targets = sorted(choice.values, key=self._merit, reverse=True)[: choice.least]
        source, target = (thrust.source, thrust.target) if thrust else (None, None)
        order = Play(card=card.id, targets=targets, source=source, target=target)
        if self.desk.mode is Mode.LIVE and not self.allows(order):
            return []
        if not self._afford(self.cards.price(self.state, self.seat, card.id)):
            return []
        self.played.append(card.id)
        return [order]

    def _merit(self, target: str | int) -> float:
        """Of a territory, a player or a character as a card's target."""
        state = self.state
        if isinstance(target, int):
            return len(state.courts[target].maester)
        if target in state.lands:
            return state.lands[target].armies + 5 * self.rules.is_front(state, target)
        owner = next(seat for seat, each in enumerate(state.courts) if target in each.characters)
        return -1 if owner == self.seat else state.courts[owner].points

    def _plays(self, *moments: Moment) -> list[Action]:
        idle = (Raid, FreeMove)
        cards = [card for card in self._usable() if card.when in moments]
        cards = [card for card in cards if not any(isinstance(e, idle) for e in card.effects)]
        return [order for card in cards for order in self._play(card)]

    def _keep_the_best(self) -> list[Action]:
        orders: list[Action] = []
        for drawn in self.court.drawn:
            best = sorted(drawn.kept + drawn.others, key=self._appeal, reverse=True)
            if drawn.deck == OBJECTIVE and best[0] in on_offer(self.state, self.seat):
                orders.append(Keep(cards=best[: len(drawn.kept)]))
                prefer(self.state, self.seat, best[0])
        return orders

    def _recruits(self) -> list[Action]:
        hand, aims = self.state.seats[self.seat].cards, self.aims
        unmet = [a for a in aims if a.kind.startswith("unit") and self._appeal(a.id) < a.points]
        if not (hand and unmet):
            return []
        base = self.rules.strongest(self.state, self.held)

        def trial(card: str) -> tuple[int, Recruit]:
            unit = self.board.realms[card].card
            bare = [name for name in self.held if FORTIFICATION not in self.state.lands[name].units]
            place = max(bare, key=self.prize) if unit == FORTIFICATION and bare else base
            land = self.state.lands[place].copy()
            land.add(unit, 1)
            after = replace(self.state, lands={**self.state.lands, place: land})
            gain = sum(
                aim.reached(self.board, after, self.seat)
                - aim.reached(self.board, self.state, self.seat)
                for aim in unmet
            )
            return gain, Recruit(card=card, territory=place)

        gain, order = max(map(trial, hand), key=lambda pair: pair[0])
        return [order] if gain else []

    # The turn

    def setup_orders(self) -> list[Action]:
        return [*super().setup_orders(), *self.keeps]

    def opening_orders(self) -> list[Action]:
        hand = self.state.seats[self.seat].cards
        ransoms = [Ransom(card=card) for card in sorted(self.court.hostages) if self.gold > 1500]
        return [
            *self.keeps,
            *self._plays(*EARLY, Moment.ANY_TIME),
            *self._recruits(),
            *[TradeBest()] * (len(hand) // 3),
            *ransoms,
        ]

    def strike(self, thrust: Thrust, occupy: int | None) -> list[Action]:
        land, realm = self.state.lands[thrust.target], self.board.realms[thrust.target]
        cards = [c for c in self._usable() if c.timing.attacks and c.suits(realm, land.armies)]
        is_hard = thrust.chance < 0.85 or land.armies > 3
        plays = [order for card in cards[:2] if is_hard for order in self._play(card, thrust)]
        return [*plays, *super().strike(thrust, occupy)]

    def march(self, source: str, target: str, armies: int | None) -> list[Action]:
        units = mobile(self.state.lands[source].units) if not self.taken else {}
        return [UnitMove(source=source, target=target, armies=armies, units=units)]

    def closing_orders(self) -> list[Action]:
        best_first = sorted(self.aims, key=lambda aim: -aim.points)
        orders: list[Action] = [Score(objective=aim.id) for aim in best_first]
        orders += self._plays(Moment.DRAWING)
        if self.playing and self.playing.stage < Stage.END:
            self.gold += GOLD_PIECE * self.board.ports(self.held)
        promising = sum(self._appeal(aim.id) >= 1.5 for aim in self.aims)
        if promising < 2 and len(self.aims) < MOST_OBJECTIVES and self._afford(CARD_PRICE):
            orders.append(BuyObjective())
        if len(self.court.maester) < MOST_MAESTER and self.gold >= self.savings + 4 * CARD_PRICE:
            orders.append(BuyMaester())
        return orders

    def standing_orders(self) -> list[Action]:
        """Guards on the territory that it can least afford to lose."""
        state = self.state
        attacked = [to for player in state.seats for _, to in player.attacks if to in self.held]
        if self.savings or not (places := attacked or [n for n in self.held if self.threat(n)]):
            return []
        place = max(places, key=lambda name: self.worth(name) + 0.2 * state.lands[name].armies)
        cards = [
            self.cards.cards[name] for name in dict.fromkeys(self.cards.hand(state, self.seat))
        ]
        return [
            Guard(card=card.id, place=place if card.timing.defends else None)
            for card in cards
            if card.timing.guards and not card.timing.retreats
        ]
