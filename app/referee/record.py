"""The record of a finished game, which `warpost verify` replays. docs/dice.md describes it."""

import json
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from app.engine import AnyGame, Json
from app.engine.dice import Dice, commitment, dice_key, salt_of
from app.referee.inputs import Input
from app.referee.match import DEAL, Match, Step

FORMAT = 1
Hex = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class _Part(BaseModel):
    model_config = ConfigDict(strict=True)


class RecordedStep(_Part):
    input: Json
    manual: bool
    rolled: list[Annotated[list[Annotated[int, Field(ge=1)]], Field(min_length=2, max_length=2)]]
    """The sides and value of each die."""
    events: list[Json]


class RecordedWindow(_Part):
    number: int
    commitment: Hex
    key: Hex
    rules_version: int = Field(ge=1)
    checkpoint: Json | None
    """The state as the window opened. The deal has none."""
    steps: list[RecordedStep]


class LogEntry(_Part):
    window: int | None
    action: str
    by: str | None = None
    reason: str | None = None
    detail: Any = None


class Record(_Part):
    format: Literal[1]
    game: str
    title: str
    settings: Json
    players: list[str]
    phrases: list[str]
    secret: Hex
    commitment: Hex
    salt: Hex
    winners: list[int]
    final: Json
    windows: list[RecordedWindow]
    log: list[LogEntry]


def step_data(given: Json, step: Step, manual: bool = False) -> Json:
    events = [{"kind": event.kind, "data": event.data, "to": event.to} for event in step.events]
    data = {"input": given, "manual": manual, "rolled": step.rolled, "events": events}
    plain: Json = json.loads(json.dumps(data))
    return plain


class Recorder:
    """Deals a match, and keeps the record that the server would."""

    def __init__(
        self,
        game: AnyGame,
        players: Sequence[str],
        secret: bytes,
        phrases: Sequence[str] | None = None,
        title: str = "",
    ) -> None:
        self.players, self.title = list(players), title
        self.phrases = list(players if phrases is None else phrases)
        self.match, self.deal = Match.deal(game, len(players), secret, salt_of(self.phrases))
        self.windows: list[Json] = []
        self._open(DEAL, None)
        self._keep({"kind": "deal"}, self.deal, manual=False)

    def step(self, given: Input, dice: Dice | None = None) -> Step:
        step = self.match.step(given, dice)
        self._keep(given.to_data(), step, manual=dice is not None)
        return step

    def record(self) -> Json:
        match = self.match
        return {
            "format": FORMAT,
            "game": match.game.key,
            "title": self.title,
            "settings": match.game.settings.model_dump(mode="json"),
            "players": self.players,
            "phrases": self.phrases,
            "secret": match.secret.hex(),
            "commitment": commitment(match.secret),
            "salt": match.salt,
            "winners": list(match.status.winners),
            "final": match.game.dump(match.state),
            "windows": self.windows,
            "log": [],
        }

    def _keep(self, given: Json, step: Step, manual: bool) -> None:
        self.windows[-1]["steps"].append(step_data(given, step, manual))
        if step.turned:
            self._open(self.match.window, self.match.game.dump(self.match.state))

    def _open(self, number: int, checkpoint: Json | None) -> None:
        key = dice_key(self.match.secret, number)
        self.windows.append(
            {
                "number": number,
                "commitment": commitment(key),
                "key": key.hex(),
                "rules_version": self.match.game.rules_version,
                "checkpoint": checkpoint,
                "steps": [],
            }
        )
