"""The steps and checkpoints of several phases, each read in one statement when first needed."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from sqlalchemy import bindparam, select

from app.engine import Viewer
from app.i18n import Message
from app.lazy import cached_property
from app.server.play import LoadedGame
from app.server.play.models import StepRow, WindowRow

_SPAN: tuple[Any, Any] = bindparam("first"), bindparam("last")
_STEPS = (
    select(StepRow.window, StepRow.input, StepRow.rolled, StepRow.events)
    .where(StepRow.game_id == bindparam("game_id"), StepRow.window.between(*_SPAN))
    .order_by(StepRow.id)
)
_WINDOWS = select(WindowRow.number, WindowRow.name, WindowRow.turn, WindowRow.checkpoint).where(
    WindowRow.game_id == bindparam("game_id"), WindowRow.number.between(*_SPAN)
)


class StoredPhases:
    def __init__(self, game: LoadedGame, viewer: Viewer, numbers: Collection[int]) -> None:
        self.game, self.viewer = game, viewer
        self._first, self._last = min(numbers), max(numbers)
        self._views: dict[int, Any] = {}

    @cached_property
    def steps(self) -> defaultdict[int, list[Any]]:
        """By phase. They hold every secret."""
        found = defaultdict(list)
        for step in self.game.rows(_STEPS, first=self._first, last=self._last):
            found[step.window].append(step)
        return found

    @cached_property
    def _windows(self) -> dict[int, Any]:
        rows = self.game.rows(_WINDOWS, first=self._first, last=self._last + 1)
        return {row.number: row for row in rows}

    def title(self, number: int) -> Message:
        window = self._windows[number]
        return self.game.phase_title(window.name, window.turn)

    def view_at(self, number: int) -> Any:
        """The view at the start of that phase. After the open one, it is the current view."""
        if number > self.game.row.window:
            return self.game.view(self.viewer)
        if number not in self._views:
            rules, checkpoint = self.game.rules, self._windows[number].checkpoint
            self._views[number] = rules.view(rules.load(checkpoint or {}), self.viewer)
        return self._views[number]
