"""What things are worth to one seat, in final points, judged from its own view."""

from functools import cache
from math import exp, sqrt

from app.games.dogs_of_war.pieces import Reward
from app.games.dogs_of_war.scoring import stake
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import Board, Screen

CLIMB = 0.6
"""How far a House climbs in an average Year."""
RIVALRY = 0.25
"""What a point for one rival costs us."""


class Appraisal:
    def __init__(self, rules: DogsSettings, board: Board, seat: int, screen: Screen) -> None:
        self.rules, self.board, self.seat, self.screen = rules, board, seat, screen
        self.years_left = rules.years - board.year
        self.dog = board.companies[seat].dog
        rivals = [each for at, each in enumerate(board.companies) if at != seat]
        self.to_come = sum(each.captains for each in rivals if not each.passed) / len(board.battles)
        self.coin = 0.7 if self.years_left else 1 / rules.numbers.coins_per_point
        self.card = rules.numbers.unused_points + (0.7 if self.years_left else 0)
        self.crow, self.macbeth = board.seat_of("stormcrow"), board.seat_of("macbeth")
        # The board stays as it is while it is judged, and most answers are wanted many times.
        self._expected, self._spoils = cache(self._expected_of), cache(self._spoils_of)

    def soldier(self, kind: str) -> float:
        """Kept in hand."""
        if self.years_left:
            return self.coin * self.rules.soldiers[kind].price
        return self.rules.numbers.unused_points

    def shield(self, house: str) -> float:
        """Before this Year's battle, which `battle` counts."""
        return self.board.houses[house] + CLIMB * self.years_left

    def reward(self, reward: Reward, house: str) -> float:
        """Shields are worth more than this if the House wins."""
        has_spare = len(self.screen.soldiers) > self.board.companies[self.seat].captains
        return (
            reward.points
            + reward.shields * self.shield(house)
            + reward.coins * self.coin
            + reward.tactics * self.card
            + reward.captains * (2.5 if has_spare else 0.2)
            + (self.soldier(reward.soldier) + 0.3 if reward.soldier else 0)
        )

    def battle(
        self, house: str, steps: int = 0, joining: int = 0, shields: int = 0, betrays: bool = False
    ) -> float:
        """The expected gain from this House's battle, after adding to its side."""
        return self._expected(house, steps, joining, shields, betrays)

    def _expected_of(
        self, house: str, steps: int, joining: int, shields: int, betrays: bool
    ) -> float:
        battle, reach = self.board.battle_of(house), self.rules.numbers.reach
        side, other = battle.facing(house)
        lead = min(reach, battle.lead(house) + steps)
        ours, theirs = side.captains() + [self.seat] * joining, other.captains()
        if betrays:
            ours, theirs = [*ours, self.seat], [seat for seat in theirs if seat != self.seat]
        if self.dog == "conqueror":
            lead += (self.seat in ours) - (self.seat in theirs)
        doubt = 0.2 + 2.2 * sqrt(self.to_come)
        total = 0.0
        for name, margin, winners, losers, extra in (
            (house, lead, ours, theirs, shields),
            (other.house, -lead, theirs, ours, 0),
        ):
            win, glory = _chance(margin - 0.5, doubt), _chance(margin - reach + 0.5, doubt)
            total += (win + glory) * (stake(self.rules, self.screen, name) + extra)
            total += win * self._spoils(name, battle.bonus, tuple(winners), tuple(losers))
        return total

    def _spoils_of(
        self, house: str, bonus: str, winners: tuple[int, ...], losers: tuple[int, ...]
    ) -> float:
        counts = {seat: winners.count(seat) for seat in winners}
        beaten = sum(seat != self.crow for seat in losers)
        beaten += self.rules.macbeth_beaten * (self.macbeth in losers)
        points = beaten * self.rules.numbers.captain_points
        if self.macbeth is not None and self.macbeth in counts:
            counts[self.macbeth] += self.rules.numbers.macbeth_captains
        mine = counts.pop(self.seat, 0)
        cost = RIVALRY * points * len(counts)
        if not mine:
            return -cost
        token = self.rules.bonuses[bonus]
        prize = self.reward(token, house) + token.shields
        if self.dog == "blackmane" and losers:
            prize += self.soldier("knight")
        edge = mine - max(counts.values(), default=0)
        share = _chance(edge + 0.5 - 0.12 * self.to_come, 0.1 + 0.25 * sqrt(self.to_come))
        wage = self.coin if self.dog == "omalley" else 0
        return points + 0.35 * self.to_come + share * prize + wage - cost


def _chance(margin: float, doubt: float) -> float:
    return 1 / (1 + exp(max(-30, min(30, -margin / doubt))))
