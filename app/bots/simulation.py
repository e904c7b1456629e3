"""Whole games between bots."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random

from app.bots.deciding import decide
from app.engine import Action, AnyGame, Mode, Window
from app.engine.dice import secret_from_seed
from app.orders import check, entries_of, refusal
from app.referee.inputs import Act, Close, End, Input, Stand
from app.referee.match import Match, Step
from app.referee.record import Recorder

MOST_TURNS = 1000
MOST_ROUNDS = 1000
"""Of live actions in one window. It stands in for the deadline."""


@dataclass
class Simulation:
    """One bot for each seat. The same seed gives the same game."""

    game: AnyGame
    bots: Sequence[str]
    seed: int = 0
    most_turns: int = MOST_TURNS
    """A game still going after these ends with no winner."""
    recorded: bool = False
    all_stand: bool = False
    """Whether the random bot gives standing orders, as the others do."""
    stand_every: int = 1
    """Standing orders are renewed once in so many windows."""
    refused: int = field(default=0, init=False)

    def __post_init__(self) -> None:
        self.players = [f"Bot {seat + 1}" for seat in range(len(self.bots))]
        self.rng = Random(self.seed)
        self.recorder = Recorder(self.game, self.players, secret_from_seed(self.seed))
        self.match: Match = self.recorder.match

    def run(self) -> None:
        for given in self.inputs():
            self.step(given)

    def step(self, given: Input) -> Step:
        step = self.recorder.step(given) if self.recorded else self.match.step(given)
        self.refused += len(step.dropped)
        return step

    def inputs(self) -> Iterator[Input]:
        """What the bots do next. Give each input to `step` before asking for another."""
        while window := (status := self.match.status).window:
            if status.turn > self.most_turns:
                yield End(())
                return
            living = [seat for seat in range(len(self.bots)) if seat not in status.out]
            number = self.match.window
            for given in self._window(window, living):
                yield given
                if self.match.window != number:
                    break

    def _window(self, window: Window, living: list[int]) -> Iterator[Input]:
        if self.match.window % self.stand_every == 0:
            yield from self._standing(living)
        # Where a turn may be played either way, the random bot tries both.
        is_random = all(self.bots[seat] == "random" for seat in window.seats)
        if window.live and not (window.plans and is_random and self.rng.random() < 0.5):
            yield from self._live(window.seats or living)
            yield Close({})
        else:
            yield Close({seat: self._decide(seat, Mode.SEALED) for seat in living})

    def _standing(self, seats: list[int]) -> Iterator[Stand]:
        for seat in seats:
            if self.all_stand or self.bots[seat] != "random":
                entries = entries_of(self._decide(seat, Mode.STANDING))
                checked = check(self.game, self.match.state, seat, Mode.STANDING, entries)
                self.refused += len(checked.refused)
                if checked.accepted != list(self.game.standing(self.match.state, seat)):
                    yield Stand(seat, checked.accepted)

    def _live(self, seats: Sequence[int]) -> Iterator[Act]:
        for _ in range(MOST_ROUNDS):
            has_acted = False
            for seat in seats:
                for order in self._decide(seat, Mode.LIVE):
                    if refusal(self.game, self.match.state, seat, Mode.LIVE, order):
                        self.refused += 1
                        break
                    has_acted = True
                    yield Act(seat, order)
            if not has_acted:
                return

    def _decide(self, seat: int, mode: Mode) -> list[Action]:
        return decide(self.bots[seat], self.game, self.match.state, seat, mode, self.rng)
