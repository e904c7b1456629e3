"""Checks a record: the commitments and dice first, and then the whole game by replaying it."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from app.engine import AnyGame, Json, Refused, validated
from app.engine.dice import KeyedDice, SuppliedDice, commitment, dice_key, salt_of
from app.games import bind_stored
from app.referee.inputs import Act, Close, Edit, End, Input, Stand, deal_data, input_from
from app.referee.match import DEAL, Match, Step
from app.referee.record import Record, RecordedStep, RecordedWindow, step_data


class Discrepancy(Exception):
    """The record does not hold together."""


@dataclass
class Audit:
    record: Record
    dice: int = 0
    """Those that follow from the secret."""
    replayed: int = 0
    """Windows."""
    notes: list[str] = field(default_factory=list)
    """All that happened outside the rules, or that could not be checked."""


def verify(data: Any, seen: str | None = None) -> Audit:
    """`seen` is a commitment published during the game, the game's own or a window's.

    Raises `Refused` for what is no record at all, and `Discrepancy` for a false one.
    """
    audit = Audit(validated(Record, data))
    record = audit.record
    game = bind_stored(record.game, record.settings)
    _check_secret(record, seen)
    for number, window in enumerate(record.windows):
        _require(window.number == number, f"Window {number} is missing or out of place.")
        _check_dice(audit, window)
    _Replay(audit, game).run()
    for entry in record.log:
        by = f" by {entry.by}" if entry.by else ""
        reason = f" ({entry.reason})" if entry.reason else ""
        detail = f" {json.dumps(entry.detail, ensure_ascii=False)}" if entry.detail else ""
        audit.notes.append(f"Log, window {entry.window}: {entry.action}{by}{reason}{detail}")
    return audit


def _require(holds: object, fault: str) -> None:
    if not holds:
        raise Discrepancy(fault)


def _check_secret(record: Record, seen: str | None) -> None:
    is_committed = commitment(bytes.fromhex(record.secret)) == record.commitment
    _require(is_committed, "The secret does not match the game's commitment.")
    if seen is not None:
        published = [record.commitment, *(window.commitment for window in record.windows)]
        _require(
            "".join(seen.lower().split()) in published, "The commitment given is not this game's."
        )
    _require(len(record.phrases) == len(record.players), "There is not one phrase for each player.")
    _require(salt_of(record.phrases) == record.salt, "The salt does not follow from the phrases.")


def _check_dice(audit: Audit, window: RecordedWindow) -> None:
    where = f"Window {window.number}"
    key = dice_key(bytes.fromhex(audit.record.secret), window.number)
    _require(window.key == key.hex(), f"{where}: the key does not follow from the secret.")
    _require(window.commitment == commitment(key), f"{where}: the commitment is not the key's.")
    dice = KeyedDice(key, audit.record.salt)
    for step in window.steps:
        for sides, value in step.rolled:
            if step.manual:
                _require(value <= sides, f"{where}: a die of {sides} sides cannot show {value}.")
            elif (true := dice.roll(sides)) != value:
                raise Discrepancy(f"{where}: die {dice.used - 1} is {true}, not {value}.")
        if step.manual and step.rolled:
            values = " ".join(str(value) for _, value in step.rolled)
            audit.notes.append(f"{where}: dice typed by the moderator, not checkable: {values}")
        match step.input.get("kind"):
            case "deal" if "edit" in step.input:
                audit.notes.append(f"{where}: the deal was edited into an imported position.")
            case "edit":
                audit.notes.append(f"{where}: the position was edited.")
            case "rollback":
                audit.notes.append(f"{where}: rolled back to window {step.input.get('to')}.")
            case "end":
                audit.notes.append(f"{where}: the game was ended outside its rules.")
    audit.dice += dice.used


class _Replay:
    """Plays each window from its checkpoint, and compares the outcome with the next one."""

    def __init__(self, audit: Audit, game: AnyGame) -> None:
        self.audit, self.record, self.game = audit, audit.record, game
        self.secret = bytes.fromhex(self.record.secret)
        self.checkpoints: dict[int, Json] = {}
        self.ended: tuple[int, ...] | None = None

    def run(self) -> None:
        windows, record = self.record.windows, self.record
        _require(len(windows) > 1 and not windows[-1].steps, "The record stops before the end.")
        _require(windows[DEAL].checkpoint is None, "The deal cannot have a checkpoint.")
        version = self.game.rules_version
        newest = max(window.rules_version for window in windows)
        _require(newest <= version, f"The record uses rules {newest}; this Warpost has {version}.")
        match = None
        for window, following in pairwise(windows):
            match = self._window(window, following) if window.rules_version == version else None
            self._remember(window)
        if skipped := len(windows) - 1 - self.audit.replayed:
            share = f"{skipped} of {len(windows) - 1} windows"
            self.audit.notes.append(f"Under older rules, so only dice were checked: {share}.")
        if match:
            self._compare(match, record.final, "The final state")
            _require(match.status.window is None, "The record stops before the end.")
            is_same = sorted(match.status.winners) == sorted(record.winners)
            _require(is_same, "The winners are not those of the replay.")
        _require(self._are_seats(record.winners), "The winners are not seats of this game.")

    def _window(self, window: RecordedWindow, following: RecordedWindow) -> Match:
        where = f"Window {window.number}"
        try:
            match = self._play(window, where)
        except Discrepancy:
            raise
        except Refused as error:
            raise Discrepancy(f"{where} cannot be replayed: {error}") from error
        except Exception as error:  # The rules trust their input, and a record may hold anything.
            raise Discrepancy(f"{where} cannot be replayed: {error!r}") from error
        _require(match.window == following.number, f"{where} does not close where the record says.")
        self._compare(match, following.checkpoint, f"The checkpoint of window {following.number}")
        self.audit.replayed += 1
        return match

    def _play(self, window: RecordedWindow, where: str) -> Match:
        record, number = self.record, window.number
        if number == DEAL:
            inputs, seats = [recorded.input for recorded in window.steps], len(record.players)
            imported = inputs[0].get("edit") if inputs else None
            edit = Edit(imported["position"], imported["players"]) if imported else None
            _require(inputs == [deal_data(edit)], f"{where} must hold the deal alone.")
            _require(not edit or len(edit.players) == seats, f"{where} has other players.")
            match, step = Match.deal(self.game, seats, self.secret, record.salt, edit)
            _check_step(window.steps[0], step, where)
            return match
        self.checkpoints[number] = window.checkpoint or {}
        state = self.game.load(self.checkpoints[number])
        match = Match(self.game, state, self.secret, record.salt, number, ended=self.ended)
        for place, recorded in enumerate(window.steps, 1):
            here = f"{where}, step {place}"
            _require(match.window == number, f"{here} comes after the window closed.")
            given = input_from(self.game, recorded.input, self.checkpoints)
            _require(self._are_seats(_seats_in(given)), f"{here} names a seat that nobody has.")
            typed = SuppliedDice([value for _, value in recorded.rolled])
            step = match.step(given, typed if recorded.manual else None)
            _check_step(recorded, step, here)
            if step.dropped:
                self.audit.notes.append(
                    f"{where}: orders no longer legal, and dropped: {len(step.dropped)}"
                )
        return match

    def _remember(self, window: RecordedWindow) -> None:
        """What later windows need of this one, whether or not it was replayed."""
        if window.checkpoint is not None:
            self.checkpoints[window.number] = window.checkpoint
        for step in window.steps:
            if step.input.get("kind") in ("end", "rollback"):
                winners = step.input.get("winners")
                self.ended = tuple(winners) if isinstance(winners, list) else None

    def _compare(self, match: Match, saved: Json | None, what: str) -> None:
        replayed = self.game.dump(match.state)
        if saved and saved.get("state_version") in range(1, replayed["state_version"]):
            with suppress(Exception):  # Then it differs, below.
                saved = self.game.dump(self.game.load(saved))
        if replayed != saved:
            raise Discrepancy(
                f"{what} differs from the replay{_first_difference(replayed, saved)}."
            )

    def _are_seats(self, seats: Iterable[Any]) -> bool:
        return all(type(seat) is int and 0 <= seat < len(self.record.players) for seat in seats)


def _seats_in(given: Input) -> Iterable[int]:
    match given:
        case Act(seat) | Stand(seat):
            return [seat]
        case Close(orders):
            return orders
        case Edit(_, players):
            return range(len(players))
        case End(winners):
            return winners
    return ()


def _check_step(recorded: RecordedStep, step: Step, where: str) -> None:
    replayed = step_data(recorded.input, step)
    _require(replayed["rolled"] == recorded.rolled, f"{where}: the replay rolls other dice.")
    if replayed["events"] != recorded.events:
        difference = _first_difference(replayed["events"], recorded.events)
        raise Discrepancy(f"{where}: the events differ from the replay{difference}.")


def _first_difference(ours: Any, theirs: Any, path: str = "") -> str:
    if isinstance(ours, list) and isinstance(theirs, list):
        ours, theirs = dict(enumerate(ours)), dict(enumerate(theirs))
    if isinstance(ours, dict) and isinstance(theirs, dict):
        for key in ours | theirs:
            if key not in ours or key not in theirs or ours[key] != theirs[key]:
                return _first_difference(ours.get(key), theirs.get(key), f"{path}/{key}")
    return f" at {path}" if path else ""
