"""Reads files of labelled sentences, and the positions that they are written for.

A position has these keys:

    mode      where its messages go: "sealed" (the default), "standing" or "live"
    player    who writes them
    case      the text for POST /imports; without it, the position continues another
    follows   that other position; by default, the one before it
    closing   orders that are saved, after which the phase is resolved
    given     sealed orders that players have saved
    played    live actions that players have taken
    earlier   the writer's saved orders, for a message that names none of its own

A file without `[positions]` uses tests/orders/phrases/positions.toml. Its messages are rows under
their language and position, with orders in the command form:

    [en]
    day = [
      ["question", "Can I buy a Bunker?"],                            # gives no order
      ["buy", "A Bunker, please", "buy bunker"],
      ["cancel", "Drop the Bunker", "leave", "buy bunker; leave"],    # the last is `earlier`
    ]

An empty label is a pass, and `|` divides labels that mean the same. A message may also be a
`[[messages]]` table with `language`, `kind`, `position`, `text`, and lists `orders` and `earlier`.
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

POSITIONS = Path(__file__).parent.parent / "tests" / "orders" / "phrases" / "positions.toml"


class Position(BaseModel):
    model_config = ConfigDict(extra="forbid")

    mode: Literal["sealed", "standing", "live"] = "sealed"
    player: str = "Madruga"
    case: str | None = None
    follows: str | None = None
    closing: dict[str, list[str]] = {}
    given: dict[str, list[str]] = {}
    played: dict[str, list[str]] = {}
    earlier: list[str] = []


@dataclass(frozen=True, slots=True)
class Phrase:
    language: str
    position: str
    kind: str
    text: str
    labels: tuple[str, ...]
    """Each is a right reading. There are none if the message gives no order."""
    earlier: str | None


@dataclass(frozen=True, slots=True)
class PhraseSet:
    positions: dict[str, Position]
    phrases: list[Phrase]

    def history(self, name: str) -> list[Position]:
        """The positions that lead to this one, from the one that has a case."""
        position, names = self.positions[name], list(self.positions)
        if position.case:
            return [position]
        return [*self.history(position.follows or names[names.index(name) - 1]), position]


def load(path: Path) -> PhraseSet:
    data = _read(path)
    positions = data.pop("positions", None) or _read(POSITIONS)["positions"]
    phrases = [_from_table(table) for table in data.pop("messages", [])]
    for language, groups in data.items():
        phrases += [_from_row(language, name, *row) for name in groups for row in groups[name]]
    return PhraseSet({name: Position(**keys) for name, keys in positions.items()}, phrases)


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8"))


def _from_table(table: dict[str, Any]) -> Phrase:
    labels = ("; ".join(table["orders"]),) if "orders" in table else ()
    earlier = "; ".join(table["earlier"]) if "earlier" in table else None
    language, position, kind, text = (table[k] for k in ("language", "position", "kind", "text"))
    return Phrase(language, position, kind, text, labels, earlier)


def _from_row(
    language: str,
    position: str,
    kind: str,
    text: str,
    label: str | None = None,
    earlier: str | None = None,
) -> Phrase:
    labels = () if label is None else tuple(part.strip() for part in label.split("|"))
    return Phrase(language, position, kind, text, labels, earlier)
