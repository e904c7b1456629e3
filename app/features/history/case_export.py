"""Export a past phase as a case file, with only what one viewer may see."""

import json
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import tomli_w

from app.engine import Action, AnyGame, Event, Json, Refused, Speaker, Viewer
from app.engine.dice import Dice, KeyedDice, SuppliedDice, hidden_key
from app.i18n import Message, msg
from app.orders import write
from app.problems import Conflict
from app.referee.cases import case_text, differences, lexicon_for, load_case, play_case
from app.referee.inputs import Act, Close, Input, Stand, input_from
from app.referee.match import Match
from app.server.play import LoadedGame
from app.server.play.history import steps_of, undone_windows, view_at, window_row, window_title
from app.server.play.models import StepRow

_OLDER_RULES = msg("That phase was played under older rules.")


def case_of(game: LoadedGame, viewer: Viewer, language: str, number: int) -> str:
    window, rules = window_row(game, number), game.rules
    if number == game.row.window:
        raise Conflict(msg("This opens when the phase is over."))
    if window.rules_version != rules.rules_version:
        raise Conflict(_OLDER_RULES)
    try:
        data = PhaseReplay(game, viewer, number).run()
    except Refused:
        # The reason might name another player's card.
        raise Conflict(_OLDER_RULES) from None
    position = ({"draws": data.draws} if data.draws else {}) | data.position
    text = case_text(rules, data.view, window.players, data.entries, data.dice, position)
    if steps_of(game, number)[-1].input["kind"] in ("rollback", "end"):
        verdict = msg("The phase was cut short, so it has no result to expect.")
    else:
        expected = _expected(game, viewer, number, window.players)
        text += "\n" + tomli_w.dumps({"expect": expected})
        verdict = _verdict(text, viewer)
    say = Speaker(language).say
    title = f"{game.row.title} · {say(window_title(game, window, undone_windows(game)))}"
    notes = [title, say(_scope(viewer)), say(verdict)]
    lines = (line for note in notes for line in textwrap.wrap(note, 96))
    return "".join(f"# {line}\n" for line in lines) + text


def _scope(viewer: Viewer) -> Message:
    if viewer.sees_all:
        return msg("The game is over, so this holds every secret.")
    if viewer.seat is None:
        return msg("This holds only what is public.")
    return msg("This holds your own secrets. Think before you share it.")


def _verdict(text: str, viewer: Viewer) -> Message:
    """Say whether the file plays to its result. Only the file is read, so no secret can leak."""
    try:
        case = load_case(text)
        if not any(differences(case.expect, play_case(case))):
            return msg("`warpost adjudicate` plays it to the result under [expect].")
    except Refused:
        pass
    if viewer.sees_all:
        return msg("Played, it differs from the real result under [expect].")
    return msg("It lacks some of the others' orders, cards or draws, and so differs from [expect].")


def _expected(game: LoadedGame, viewer: Viewer, number: int, players: list[str]) -> Json:
    """The real result, without hands and decks that hold cards hidden from the viewer."""
    rules = game.rules
    result = rules.result(view_at(game, viewer, number + 1), players)
    status = rules.status(rules.load(window_row(game, number + 1).checkpoint or {}))
    if not viewer.sees_all:
        result = {key: value for key, value in result.items() if value is not None}
        result["seats"] = {name: {"out": seat in status.out} for seat, name in enumerate(players)}
    result["winners"] = [players[seat] for seat in status.winners]
    result["phase"] = status.window and status.window.name
    expected: Json = _as_toml(json.loads(json.dumps(result)))
    return expected


def _as_toml(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_toml(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_as_toml(item) for item in value]
    return "" if value is None else value


@dataclass(slots=True)
class CaseData:
    view: Any
    position: Json
    entries: list[Json] = field(default_factory=list)
    dice: list[int] = field(default_factory=list)
    draws: list[int] = field(default_factory=list)
    """The secret draws, which only a finished game may show."""


class _RecordingDice:
    def __init__(self, dice: Dice) -> None:
        self._dice, self.used = dice, 0
        self.values: list[int] = []

    def roll(self, sides: int) -> int:
        self.values.append(self._dice.roll(sides))
        self.used = self._dice.used
        return self.values[-1]


class PhaseReplay:
    """Replays a phase, because each order is written with the names visible when it was given."""

    def __init__(self, game: LoadedGame, viewer: Viewer, number: int) -> None:
        self.rules: AnyGame = game.rules
        self.viewer, self.steps = viewer, steps_of(game, number)
        window, secret = window_row(game, number), bytes.fromhex(game.row.secret)
        self.players: list[str] = window.players
        state = self.rules.load(window.checkpoint or {})
        self.match = Match(self.rules, state, secret, game.row.salt or "", number)
        self.hidden = _RecordingDice(KeyedDice(hidden_key(secret, number), self.match.salt))
        self.case = self._new_case()

    def run(self) -> CaseData:
        """Start from the phase's last edit, if any, because a case file cannot hold edits."""
        for step in self.steps:
            if step.input["kind"] in ("rollback", "end"):
                break
            given = input_from(self.rules, step.input, {})
            rolls = [value for _, value in step.rolled]
            self._write(given, step)
            self.case.dice += rolls
            played = self.match.step(given, SuppliedDice(rolls), self.hidden)
            if played.turned and isinstance(given, Act):
                self._close_last_entry()
            if step.input["kind"] == "edit":
                self.case = self._new_case()
        if self.viewer.sees_all:
            self.case.draws = self.hidden.values
        return self.case

    def _new_case(self) -> CaseData:
        self.hidden.values = []
        view = self.rules.view(self.match.state, self.viewer)
        position = self.rules.to_position(view, self.players)
        if self.viewer.sees_all:
            self.rules.stack_decks(self.match.state, position)
        return CaseData(view, position)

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
                self.case.entries.append({self.players[s]: t for s, t in texts.items() if t})

    def _close_last_entry(self) -> None:
        """Mark the phase as closed, even if the action that ended it is not in the report."""
        if not self.case.entries:
            self.case.entries.append({})
        for turn in self.case.entries[-1].values():
            del turn["close"]

    def _shown(self, step: StepRow) -> dict[int, list[Action]]:
        """Rebuild other seats' orders from the visible events, never from what they sent."""
        unseen = [seat for seat in range(len(self.players)) if not self.viewer.sees(seat)]
        events = [event for data in step.events if self.viewer.hears(event := Event(**data))]
        return self.rules.reenact(self.case.position, events, self.players, unseen)

    def _add(self, seat: int, part: str, orders: Sequence[Action]) -> None:
        name, text, entries = self.players[seat], self._text(seat, orders), self.case.entries
        if part == "live" and entries and part in entries[-1].get(name, {}):
            entries[-1][name][part] += f"\n{text}"
        else:
            entries.append({name: {part: text, "close": False}})

    def _text(self, seat: int, orders: Sequence[Action]) -> str:
        author = Viewer(seat) if self.viewer.sees(seat) else self.viewer
        return write(orders, lexicon_for(self.rules, self.match.state, author, self.players))
