"""Plays a case, and compares its result with what the file expects."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from app.engine import (
    REFEREE,
    Action,
    AnyGame,
    Effects,
    Json,
    Lexicon,
    Mode,
    Speaker,
    Viewer,
    with_players,
)
from app.engine.dice import Dice, SuppliedDice, salt_of, secret_from_seed
from app.i18n import Message, msg
from app.orders import Entry, Position, check, read_text, refusal
from app.referee.case_file import Case, Turn, case_text, load_case
from app.referee.inputs import Act, Close, Stand
from app.referee.match import DEAL, Match

__all__ = ["Case", "case_text", "differences", "lexicon_for", "load_case", "play_case"]


def lexicon_for(game: AnyGame, state: Any, viewer: Viewer, players: Sequence[str]) -> Lexicon:
    return with_players(game.lexicon(lambda: game.view(state, viewer)), players)


def play_case(case: Case) -> Json:
    """The result, or `Refused` if the position is unsound or the dice do not fit."""
    table = _Table(case)
    for seat, text in case.standing.items():
        table.stand(seat, text)
    for phase in case.phases:
        table.play(phase)
    return table.result()


def differences(expected: Any, actual: Any, path: str = "") -> Iterator[str]:
    """Where a result departs from the part of it that was expected."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            where = f"{path}.{key}" if path else key
            if key == "line" and type(value) is int and "line_number" in actual:
                yield from differences(value, actual["line_number"], where)
            elif key in actual:
                yield from differences(value, actual[key], where)
            else:
                yield f"{where}: expected {_json(value)}, but the result has no such key"
    elif _are_matching_tables(expected, actual):
        for index, pair in enumerate(zip(expected, actual, strict=True)):
            yield from differences(*pair, f"{path}[{index}]")
    elif not _agrees(expected, actual, path):
        yield f"{path}: expected {_json(expected)}, got {_json(actual)}"


def _are_matching_tables(expected: Any, actual: Any) -> bool:
    are_lists = isinstance(expected, list) and isinstance(actual, list)
    return are_lists and len(expected) == len(actual) and dict in map(type, expected)


def _agrees(expected: Any, actual: Any, path: str) -> bool:
    if actual is None:
        return expected == "" or expected is False  # TOML has no null.
    if path.startswith("refused[") and path.endswith(".reason"):
        return str(expected) in actual
    return bool(expected == actual) and isinstance(expected, bool) == isinstance(actual, bool)


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=str)


class _Draws:
    """A file's secret draws as far as they fit, so that its orders can be changed freely."""

    def __init__(self, given: Sequence[int], others: Dice) -> None:
        self._given, self._others, self.used = iter(given), others, 0

    def roll(self, sides: int) -> int:
        value = next(self._given, 0)
        return value if 1 <= value <= sides else self._others.roll(sides)


class _Table:
    def __init__(self, case: Case) -> None:
        self.game, self.players = case.game, case.players
        self.dice = None if case.dice is None else SuppliedDice(case.dice)
        self.dice_given = len(case.dice or ())
        secret, salt = secret_from_seed(case.seed), salt_of(())
        fx = Effects.for_window(secret, salt, DEAL)
        fx.dice = self.dice or fx.dice
        state = self.game.from_position(case.position, case.players, fx)
        self.match = Match(self.game, state, secret, salt)
        self.draws = _Draws(case.draws, fx.hidden) if case.draws else None
        self.phase = 0
        self.refused: list[Json] = []

    def stand(self, seat: int, text: str) -> None:
        orders = self._checked(seat, Mode.STANDING, text)
        if self.match.status.window:
            self.match.step(Stand(seat, orders), self.dice, self.draws)

    def play(self, phase: Mapping[int, Turn]) -> None:
        self.phase += 1
        number, window = self.match.window, self.match.status.window
        is_sealed = window is not None and window.takes_orders
        for seat, turn in phase.items():
            if turn.standing is not None:
                self.stand(seat, turn.standing)
            self._act(seat, turn.live)
            if not is_sealed:
                self._act(seat, turn.orders or "")
        texts = {seat: turn.orders for seat, turn in phase.items() if turn.orders is not None}
        if not is_sealed:
            texts = {}
        if window and self.match.window == number and all(turn.close for turn in phase.values()):
            orders = {seat: self._checked(seat, Mode.SEALED, text) for seat, text in texts.items()}
            self.match.step(Close(orders), self.dice, self.draws)
        else:
            for seat, text in texts.items():
                for entry in self._read(seat, Mode.SEALED, text):
                    self._refuse(seat, entry, msg("This entry does not close the phase."))

    def result(self) -> Json:
        status = self.match.status
        result = {
            "turn": status.turn,
            "phase": status.window.name if status.window else None,
            **self.game.result(self.game.view(self.match.state, REFEREE), self.players),
            "winners": [self.players[seat] for seat in status.winners],
            "dice_left": self.dice_given - self.dice.used if self.dice else 0,
            "refused": self.refused,
        }
        plain: Json = json.loads(json.dumps(result))
        return plain

    def _act(self, seat: int, text: str) -> None:
        for entry in self._read(seat, Mode.LIVE, text):
            order, state = entry.action, self.match.state
            if order is None or self.match.status.window is None:
                self._refuse(seat, entry)
            elif reason := refusal(self.game, state, seat, Mode.LIVE, order):
                self._refuse(seat, entry, reason)
            else:
                self.match.step(Act(seat, order), self.dice, self.draws)

    def _checked(self, seat: int, mode: Mode, text: str) -> list[Action]:
        entries = list(self._read(seat, mode, text))
        checked = check(self.game, self.match.state, seat, mode, entries)
        for entry in checked.refused:
            self._refuse(seat, entry)
        return checked.accepted

    def _read(self, seat: int, mode: Mode, text: str) -> Iterator[Entry]:
        """Reads a line again at its turn, since a live action may have brought new names."""
        for entry in self._entries(seat, mode, text):
            is_open = entry.action is None and mode is Mode.LIVE and not entry.is_final
            again = self._entries(seat, mode, entry.text) if is_open else []
            yield from [replace(each, line=entry.line) for each in again] or [entry]

    def _entries(self, seat: int, mode: Mode, text: str) -> list[Entry]:
        position = Position(self.match.state, seat, mode, is_literal=True)
        is_over = self.match.status.window is None
        return read_text(self.game, text, self._lexicon(seat), None if is_over else position)

    def _lexicon(self, seat: int) -> Lexicon:
        return lexicon_for(self.game, self.match.state, Viewer(seat), self.players)

    def _refuse(self, seat: int, entry: Entry, reason: Message | None = None) -> None:
        cause = entry.reason or reason or msg("The game is over.")
        self.refused.append(
            {
                "phase": self.phase,
                "player": self.players[seat],
                "line": entry.text,
                "line_number": entry.line,
                "reason": Speaker(lexicon=self._lexicon(seat)).say(cause),
            }
        )
