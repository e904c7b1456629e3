"""Case files, read and written. docs/cases.md gives the format."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated, Any

import tomli_w
from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StrictInt

from app.engine import (
    AnyGame,
    Game,
    Json,
    Refused,
    validated,
)
from app.engine.decoding import decode_upload, without_fences
from app.engine.nesting import require_shallow_toml
from app.engine.validation import too_many_digits
from app.games import bind_stored
from app.i18n import Message, fold, fold_accents, msg

LARGEST_FILE = 1_000_000
_POINT = re.compile(r"\[\n +(-?[0-9]+\.[0-9]+),\n +(-?[0-9]+\.[0-9]+),\n +\]")
_BETWEEN_POINTS = re.compile(r"(?<=[0-9])\],\n +\[(?=-?[0-9])")
MOST_PHASES = 1000

_PASTED = str.maketrans("\u00a0\u202f", "  ", "\ufeff\u200b")


def _joined(text: Any) -> Any:
    is_lines = isinstance(text, list) and all(isinstance(line, str) for line in text)
    return "\n".join(text) if is_lines else text


OrderText = Annotated[str, BeforeValidator(_joined)]


class Turn(BaseModel):
    """One player's part of a phase. Plain text in the file is `orders`."""

    model_config = ConfigDict(extra="forbid")

    standing: OrderText | None = None
    live: OrderText = ""
    orders: OrderText | None = None
    close: bool = True


def _as_turn(given: Any) -> Any:
    return given if isinstance(given, dict) else {"orders": given}


class _File(BaseModel):
    """Every other key belongs to the position."""

    model_config = ConfigDict(extra="allow")

    game: str
    players: list[Annotated[str, Field(min_length=1, max_length=100)]] = Field(max_length=100)
    dice: list[StrictInt] | None = None
    draws: list[StrictInt] = []
    seed: StrictInt = 0
    settings: Json = {}
    phases: list[dict[str, Annotated[Turn, BeforeValidator(_as_turn)]]] = Field(
        [], max_length=MOST_PHASES
    )
    expect: Json = {}


@dataclass(frozen=True, slots=True)
class Case:
    game: AnyGame
    players: Sequence[str]
    position: Json
    standing: Mapping[int, str]
    phases: Sequence[Mapping[int, Turn]]
    dice: Sequence[int] | None
    seed: int
    expect: Json
    draws: Sequence[int] = ()


def load_case(source: bytes | str) -> Case:
    """A case from a file's contents, or `Refused`."""
    if len(source) > LARGEST_FILE:
        raise Refused(msg("The limit is {max_length} characters.", max_length=LARGEST_FILE))
    text = decode_upload(source) if isinstance(source, bytes) else source
    file = validated(_File, read_toml(text))
    players = file.players
    if twice := [name for seat, name in enumerate(players) if name in players[:seat]]:
        raise Refused(msg("The player {name} is listed twice.", name=twice[0]))
    game = bind_stored(file.game, file.settings)
    # Only the range of players: the game's other limits are for dealing, which a case skips.
    if fault := Game.seats_fault(game, len(players)):
        raise Refused(fault)
    position = dict(file.model_extra or {})
    standing = {_seat(players, name): text for name, text in _take_standing(position)}
    phases = [{_seat(players, name): turn for name, turn in each.items()} for each in file.phases]
    return Case(
        game, players, position, standing, phases, file.dice, file.seed, file.expect, file.draws
    )


def case_text(
    game: AnyGame,
    view: Any,
    players: Sequence[str],
    phases: Sequence[Mapping[str, Any]] = (),
    dice: Sequence[int] | None = None,
    position: Json | None = None,
) -> str:
    """The view's position as a case file. A phase maps players' names to their order text."""
    usual = game.settings_type().model_dump(mode="json")
    position = position or game.to_position(view, players)
    mine = game.settings.for_case(f"{position} {phases}")
    # A case that lacks a revised setting gets its former value, so those are always named.
    revised = game.settings_type.former_defaults(mine)
    settings = {key: value for key, value in mine.items() if value != usual[key] or key in revised}
    head: Json = {"game": game.key, "players": list(players)}
    if dice is not None:
        head["dice"] = list(dice)
    if settings:
        head["settings"] = _without_none(settings)
    text = _with_points_in_line(tomli_w.dumps(head | position))
    for phase in phases:
        lines = (
            f"{_toml_key(name)}{value}" for name, turn in phase.items() for value in _lines(turn)
        )
        text += "\n[[phases]]\n" + "".join(lines)
    return text


def _with_points_in_line(text: str) -> str:
    """At four lines a point, a map's shapes would pass the limit on a case file's size."""
    return _BETWEEN_POINTS.sub("],[", _POINT.sub(r"[\1,\2]", text))


def read_toml(text: str) -> Json:
    """Text that is valid as it stands is never altered, since its strings may hold anything."""
    require_shallow_toml(text)
    with suppress(ValueError):
        return tomllib.loads(text)
    mended = without_fences(text.translate(_PASTED))
    require_shallow_toml(mended)
    try:
        return tomllib.loads(mended)
    except tomllib.TOMLDecodeError as error:
        raise Refused(_toml_fault(str(error), mended)) from None
    except ValueError:
        raise Refused(too_many_digits()) from None


def _toml_fault(detail: str, text: str) -> Message:
    """tomllib explains in English alone, and gives the place only in that sentence."""
    lines = text.rstrip().split("\n")
    found = re.search(r"\(at line (\d+), column (\d+)\)$", detail)
    line, column = map(int, found.groups()) if found else (len(lines), len(lines[-1]) + 1)
    if detail.startswith(("Cannot ", "Duplicate ")):
        return msg("This is not valid TOML: line {line} sets a key again.", line=line)
    return msg(
        "This is not valid TOML: see line {line}, column {column}.", line=line, column=column
    )


def _seat(players: Sequence[str], name: str) -> int:
    alike = [seat for seat, player in enumerate(players) if fold(player) == fold(name)]
    alike = [seat for seat in alike if fold_accents(players[seat]) == fold_accents(name)] or alike
    if name in players or len(alike) == 1:
        return players.index(name) if name in players else alike[0]
    raise Refused(msg("“{text}” is not a known {noun}.", text=name, noun=msg("player")))


def _take_standing(position: Json) -> Iterator[tuple[str, str]]:
    seats = position.get("seats")
    for name, seat in seats.items() if isinstance(seats, dict) else ():
        if isinstance(seat, dict) and isinstance(seat.get("standing"), str):
            yield name, seat.pop("standing")


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_none(item) for key, item in value.items() if item is not None}
    return [_without_none(item) for item in value] if isinstance(value, list) else value


def _toml_key(name: str) -> str:
    return tomli_w.dumps({name: 0}).removesuffix(" = 0\n")


def _lines(turn: Any) -> list[str]:
    """What follows a player's name: the order text, or a dotted key for each part."""
    parts = turn.items() if isinstance(turn, Mapping) else [("orders", turn)]
    lines = [tomli_w.dumps({key: value}, multiline_strings=True) for key, value in parts]
    return [
        f".{line}" if isinstance(turn, Mapping) else line.removeprefix("orders") for line in lines
    ]
