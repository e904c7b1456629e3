"""What to show on a drawing. All text is already translated; seats count from 0."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

MarkerKind = Literal[
    "capital",
    "castle",
    "port",
    "stronghold",
    "site",
    "leader",
    "knight",
    "siege",
    "fortification",
    "flag",
    "ring",
    "blockade",
    "battle",
    "company",
    "die",
]


@dataclass(frozen=True)
class Marker:
    kind: MarkerKind
    count: int = 1
    seat: int | None = None
    """Paints the marker in a seat's colour. A flag or a company also takes its emblem."""
    colour: str | None = None
    """A port's colour: white, blue or green."""
    title: str = ""


@dataclass(frozen=True)
class Territory:
    label: str
    seat: int | None = None
    armies: int | None = None
    """None draws no badge. Armies without a seat are neutral."""
    region: str | None = None
    markers: Sequence[Marker] = ()
    title: str = ""
    """The tooltip, and what a screen reader says. By default the label and the armies."""
    fill: str | None = None
    """A colour for games in which land has a terrain rather than an owner."""


@dataclass(frozen=True)
class Arrow:
    source: str
    target: str
    seat: int | None = None
    kind: Literal["attack", "move"] = "attack"
    label: str = ""
    outcome: Literal["won", "lost"] | None = None
    """For the attacker: won adds a tick to the label, lost a cross."""
    title: str = ""


@dataclass(frozen=True)
class Region:
    name: str
    bonus: int | None = None


@dataclass(frozen=True)
class Player:
    seat: int | None
    name: str
    note: str = ""


@dataclass(frozen=True)
class Legend:
    """A title above the map and a key below it, for a picture that stands alone."""

    title: str = ""
    subtitle: str = ""
    players: Sequence[Player] = ()
    markers: Sequence[Marker] = ()
    """Markers to explain, each by its title."""


@dataclass(frozen=True)
class Scene:
    territories: Mapping[str, Territory]
    arrows: Sequence[Arrow] = ()
    regions: Mapping[str, Region] = field(default_factory=dict)
    legend: Legend | None = None
    description: str = ""
    """The picture's name for screen readers."""
    language: str = "en"
    """For the names of seas, which the drawing holds."""
