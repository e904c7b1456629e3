"""Dominion's smart bot: the shared campaign, steered by its objectives and helped by its cards."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from app.engine import Action, Desk, Mode, SomeOf
from app.games.risk_got.board import FORTIFICATION
from app.games.risk_got.dominion.actions import (
    BuyMaester,
    BuyObjective,
    Ransom,
    Recruit,
    Score,
    UnitMove,
)
from app.games.risk_got.dominion.ambition import AmbitiousBot
from app.games.risk_got.dominion.cards import Card
from app.games.risk_got.dominion.effects.base import EARLY, Moment
from app.games.risk_got.dominion.effects.boons import FreeMove, Raid
from app.games.risk_got.dominion.effects.invasions import Hostage
from app.games.risk_got.dominion.gold import gold_by
from app.games.risk_got.dominion.market import CARD_PRICE
from app.games.risk_got.dominion.state import GOLD_PIECE, DominionState
from app.games.risk_got.dominion.units import mobile
from app.kit.risk.actions import Guard, Move, Play, TradeBest
from app.kit.risk.bot import Thrust
from app.kit.risk.deploying import LEAST_INCOME
from app.kit.risk.rules import Rules
from app.kit.risk.state import Stage, View

MOST_MAESTER, MOST_OBJECTIVES = 3, 5


class DominionBot(AmbitiousBot):
    def __init__(
        self, rules: Rules[DominionState], desk: Desk[View[DominionState]], state: DominionState
    ) -> None:
        super().__init__(rules, desk, state)
        self.played = [armed.card for armed in state.seats[self.seat].armed if not armed.guard]
        self.gold = self.court.gold + GOLD_PIECE * rules.new_turn(state, self.seat).reserve
        if self.playing:
            self.gold = gold_by(rules, state, Stage.REINFORCE)
        self.gold -= sum(self.cards.price(state, self.seat, card) for card in self.played)
        self.raids = bool(self.playing and "raid" in self.playing.marks)
        self.has_moved = bool(self.playing and not self.playing.moves)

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
            names = choice.values
            if thrust and card.has(Hostage):
                owner = self.state.lands[thrust.target].owner
                names = [] if owner is None else self.state.courts[owner].characters
            targets = sorted(names, key=self._merit, reverse=True)[: choice.least]
            if len(targets) < choice.least:
                return []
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
        """Raids and free moves are left for `before_attacks`."""
        cards = [card for card in self._usable() if card.when in moments]
        cards = [card for card in cards if not (card.has(Raid) or card.has(FreeMove))]
        return [order for card in cards for order in self._play(card)]

    def _play_one(self, fits: Callable[[Card], bool]) -> list[Action]:
        return next(filter(None, map(self._play, filter(fits, self._usable()))), [])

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

    def targets(self, source: str) -> Sequence[str]:
        near = self.rules.links[source]
        is_raid = self.raids and self.board.realms[source].port
        return sorted({*near, *self.board.coast}) if is_raid else near

    def before_attacks(self) -> list[Action]:
        return [*self._early_move(), *self._raid()]

    def _early_move(self) -> list[Action]:
        """Brings an idle force to the front in time to fight."""
        is_free = self.playing and "free-move" in self.playing.marks
        if self.has_moved or not (is_free or any(card.has(FreeMove) for card in self._usable())):
            return []
        base = self.rules.strongest(self.state, self.held)
        idle = [name for name in self.rules.joined(base, self.held) if not self.thrusts(name)]
        move = self._transfer(idle, base)
        play = self._play_one(lambda card: card.has(FreeMove)) if move and not is_free else []
        return [*play, *self._carry_out(move)] if move and (play or is_free) else []

    def _raid(self) -> list[Action]:
        """Plays a raid if it opens a clearly better attack."""
        if self.raids or not any(card.has(Raid) for card in self._usable()):
            return []
        ports = [name for name in self.held if self.board.realms[name].port]
        best = []
        for raids in (False, True):
            self.raids = raids
            best.append(
                max((each.gain for name in ports for each in self.thrusts(name)), default=0)
            )
        play = self._play_one(lambda card: card.has(Raid)) if best[1] > best[0] + 0.5 else []
        self.raids = bool(play)
        return play

    def regroup(self) -> list[Action]:
        orders: list[Action] = []
        if not self.has_moved and (first := self._next_move()):
            orders += self._carry_out(first)
            if self.desk.mode is Mode.LIVE:
                return orders
        if not any(card.timing.adds_move for card in self._usable()):
            return orders
        second = self._next_move()
        play = self._play_one(lambda card: card.timing.adds_move) if second else []
        return [*orders, *play, second] if second and play else orders

    def _next_move(self) -> Move | None:
        """From the rear, or else from a quiet front to an outnumbered one."""
        for order in super().regroup():
            assert isinstance(order, Move)
            return order
        held, lands = self.state.held(self.seat), self.state.lands
        if not any(self._surplus(name) for name in held):
            return None
        for name in sorted(held, key=lambda name: lands[name].armies - self.threat(name)):
            if self._surplus(name) or self.threat(name) < lands[name].armies:
                break
            if move := self._transfer(self.rules.joined(name, held), name):
                return move
        return None

    def _surplus(self, territory: str) -> int:
        armies = self.state.lands[territory].armies
        if armies == 1:
            return 0
        return max(0, armies - max(self.garrison(territory), self.threat(territory)))

    def _transfer(self, sources: Sequence[str], target: str) -> Move | None:
        source = max(sources, key=self._surplus, default=None)
        if source is None or not (armies := self._surplus(source)):
            return None
        return UnitMove(source=source, target=target, armies=armies)

    def _size(self, move: Move) -> int:
        return move.armies or self.state.lands[move.source].armies - 1

    def _carry_out(self, move: Move) -> list[Action]:
        armies, self.has_moved = self._size(move), True
        self.state.lands[move.source].armies -= armies
        self.state.lands[move.target].armies += armies
        return [move]

    def strike(self, thrust: Thrust, occupy: int | None) -> list[Action]:
        land, realm = self.state.lands[thrust.target], self.board.realms[thrust.target]
        cards = [c for c in self._usable() if c.timing.attacks and c.suits(realm, land.armies)]
        is_hard = thrust.chance < 0.85 or land.armies > 3
        plays = [order for card in cards[:3] if is_hard for order in self._play(card, thrust)]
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
            orders += [*self._plays(Moment.BUYING), BuyMaester()]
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
        guards: list[Action] = [
            Guard(card=card.id, place=place if card.timing.defends else None)
            for card in cards
            if card.timing.guards and not card.timing.retreats
        ]
        doomed = [name for name in places if self._is_doomed(name)]
        if site := max(doomed, key=lambda name: state.lands[name].armies, default=None):
            guards += [Guard(card=card.id, place=site) for card in cards if card.timing.retreats]
        return guards

    def _is_doomed(self, territory: str) -> bool:
        """Whether its armies are worth saving, and too few to hold it."""
        armies = self.state.lands[territory].armies
        is_home = self.homes.get(territory) == self.seat
        return not is_home and 1 < armies < self.threat(territory) + LEAST_INCOME
