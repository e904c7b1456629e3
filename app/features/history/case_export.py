"""A phase's inputs as the entries of a case file, with only what one reader may see."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from app.engine import Action, AnyGame, Event, Json, Viewer
from app.engine.dice import Dice, KeyedDice, SuppliedDice, hidden_key
from app.orders import write
from app.referee.cases import lexicon_for
from app.referee.inputs import Act, Close, Input, Stand, input_from
from app.referee.match import Match
from app.server.play.history import steps_of, window_row
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import StepRow


@dataclass(slots=True)
class Retold:
    view: Any
    position: Json
    entries: list[Json] = field(default_factory=list)
    dice: list[int] = field(default_factory=list)
    draws: list[int] = field(default_factory=list)
    """The secret draws, which only a finished game may show."""


class _Noted:
    def __init__(self, dice: Dice) -> None:
        self._dice, self.used = dice, 0
        self.values: list[int] = []

    def roll(self, sides: int) -> int:
        self.values.append(self._dice.roll(sides))
        self.used = self._dice.used
        return self.values[-1]


class Reteller:
    """Replays the phase, since an order is written with the names that were in sight for it."""

    def __init__(self, game: LoadedGame, viewer: Viewer, number: int) -> None:
        self.rules: AnyGame = game.rules
        self.viewer, self.steps = viewer, steps_of(game, number)
        window, secret = window_row(game, number), bytes.fromhex(game.row.secret)
        self.players: list[str] = window.players
        state = self.rules.load(window.checkpoint or {})
        self.match = Match(self.rules, state, secret, game.row.salt or "", number)
        self.hidden = _Noted(KeyedDice(hidden_key(secret, number), self.match.salt))
        self.retold = self._afresh()

    def retell(self) -> Retold:
        """From the phase's last edit, if it had one, since a case cannot hold edits."""
        for step in self.steps:
            if step.input["kind"] in ("rollback", "end"):
                break
            given = input_from(self.rules, step.input, {})
            rolls = [value for _, value in step.rolled]
            self._write(given, step)
            self.retold.dice += rolls
            played = self.match.step(given, SuppliedDice(rolls), self.hidden)
            if played.turned and isinstance(given, Act):
                self._close_last_entry()
            if step.input["kind"] == "edit":
                self.retold = self._afresh()
        if self.viewer.sees_all:
            self.retold.draws = self.hidden.values
        return self.retold

    def _afresh(self) -> Retold:
        self.hidden.values = []
        view = self.rules.view(self.match.state, self.viewer)
        position = self.rules.to_position(view, self.players)
        if self.viewer.sees_all:
            self.rules.stack_decks(self.match.state, position)
        return Retold(view, position)

    def _write(self, given: Input, step: StepRow) -> None:
        sees, window = self.viewer.sees, self.match.status.window
        match given:
            case Stand(seat, orders) if sees(seat):
                self._add(seat, "standing", orders)
            case Act(seat, order):
                shown = [order] if sees(seat) else self._shown(step).get(seat, [])
                if shown:
                    self._add(seat, "live", shown)
            case Close(orders):
                known = {seat: each for seat, each in orders.items() if sees(seat)}
                known |= self._shown(step) if window and window.takes_orders else {}
                texts = {seat: self._text(seat, known[seat]) for seat in sorted(known)}
                self.retold.entries.append({self.players[s]: t for s, t in texts.items() if t})

    def _close_last_entry(self) -> None:
        """The action that ended the phase may have left no trace in the report."""
        if not self.retold.entries:
            self.retold.entries.append({})
        for turn in self.retold.entries[-1].values():
            del turn["close"]

    def _shown(self, step: StepRow) -> dict[int, list[Action]]:
        """Other seats' orders are rebuilt from the report, never taken from what was sent."""
        unseen = [seat for seat in range(len(self.players)) if not self.viewer.sees(seat)]
        events = [event for data in step.events if self.viewer.hears(event := Event(**data))]
        return self.rules.reenact(self.retold.position, events, self.players, unseen)

    def _add(self, seat: int, part: str, orders: Sequence[Action]) -> None:
        name, text, entries = self.players[seat], self._text(seat, orders), self.retold.entries
        if part == "live" and entries and part in entries[-1].get(name, {}):
            entries[-1][name][part] += f"\n{text}"
        else:
            entries.append({name: {part: text, "close": False}})

    def _text(self, seat: int, orders: Sequence[Action]) -> str:
        author = Viewer(seat) if self.viewer.sees(seat) else self.viewer
        return write(orders, lexicon_for(self.rules, self.match.state, author, self.players))
