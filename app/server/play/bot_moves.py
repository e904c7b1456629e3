"""Bots' decisions in a stored game. The expert's are made with no lock or session open."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import Any

from app.bots import EXPERT, decide
from app.engine import Action, AnyGame, Mode, Viewer
from app.orders import refusal
from app.server.play import signals
from app.server.play.deadlines import next_bot
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import RUNNING, Seat
from app.server.play.player_orders import play_live

logger = logging.getLogger(__name__)

EXPERTS_AT_ONCE = 2
"""In one process, so that they leave time for saving orders."""


@dataclass(frozen=True, slots=True)
class Question:
    """A snapshot from which a bot decides for one seat."""

    game_id: int
    window: int
    seat: int
    mode: Mode
    rules: AnyGame
    state: Any

    @classmethod
    def of(cls, game: LoadedGame, seat: Seat) -> "Question":
        mode = Mode.LIVE if game.window and game.window.live else Mode.SEALED
        return cls(game.id, game.row.window, seat.number, mode, game.rules, game.match.state)

    def answer(self, bot: str, rng: Random) -> list[Action]:
        try:
            return decide(bot, self.rules, self.state, self.seat, self.mode, rng)
        except Exception:
            logger.exception("the %s bot failed in game %d, and passes", bot, self.game_id)
            return []

    def is_open(self, game: LoadedGame) -> bool:
        """Whether the game still waits for this expert, in the same window and position."""
        seat, viewer = awaited_expert(game), Viewer(self.seat)
        if seat is None or (seat.number, game.row.window) != (self.seat, self.window):
            return False
        return bool(game.view(viewer) == self.rules.view(self.state, viewer))


class ExpertPlaces:
    """The games in which an expert is deciding now: only a few, and each only once."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._games: set[int] = set()

    @contextmanager
    def taken(self, game_id: int) -> Iterator[bool]:
        """Yield whether there was a place. It never waits, since that would tie up a thread."""
        with self._lock:
            is_free = game_id not in self._games and len(self._games) < EXPERTS_AT_ONCE
            if is_free:
                self._games.add(game_id)
        try:
            yield is_free
        finally:
            if is_free:
                with self._lock:
                    self._games.remove(game_id)


def awaited_expert(game: LoadedGame) -> Seat | None:
    """Return the next bot to move, if it is an expert."""
    seat = next_bot(game) if game.row.status == RUNNING and not game.row.pending else None
    return seat if seat and seat.bot == EXPERT else None


def move_for(game: LoadedGame, seat: Seat, bot: str) -> None:
    """Decide and play at once, under the game's lock. There, the smart bot replaces an expert."""
    quick = "smart" if bot == EXPERT else bot
    carry_out(game, seat, Question.of(game, seat).answer(quick, Random()))


def carry_out(game: LoadedGame, seat: Seat, actions: list[Action]) -> None:
    """Play one decision of a bot, and mark the seat ready once the bot has no more to do."""
    window, number = game.window, game.row.window
    if window is None or not window.live:
        seat.orders = [order.to_data() for order in actions]
        seat.ready, seat.revision = True, seat.revision + 1
        signals.bot_ordered.send(game, seat)
        return
    played = False
    for action in actions:
        if game.row.window != number or game.row.pending:
            break
        if refusal(game.rules, game.match.state, seat.number, Mode.LIVE, action):
            break
        play_live(game, seat, action)
        played = True
    if not played:
        seat.ready = True
