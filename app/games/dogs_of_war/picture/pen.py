"""What every part of the picture is drawn with."""

from dataclasses import dataclass, field

from app.engine import Speaker
from app.games.dogs_of_war.picture.icons import icon
from app.games.dogs_of_war.pieces import Reward
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import Board
from app.i18n import Text
from app.kit.drawing.palette import INK, PAPER
from app.kit.drawing.svg import Svg, Value, el, join, text
from app.kit.drawing.text import BOLD, text_width, truncate

WIDTH = 584
"""Of one card. A phone shows it at a little over half size, so text stays at 18 or more."""
PAD = 10
RULE = "#b9ad90"
MUTED = "#5a5648"
Place = tuple[str, int]
"""A House and a space of its tile."""


@dataclass(slots=True)
class Pen:
    rules: DogsSettings
    board: Board
    speaker: Speaker
    fresh: set[Place] = field(default_factory=set)
    """The spaces that were just taken."""
    ranks: dict[tuple[str, int | None], list[int]] = field(default_factory=dict)
    """Where the viewer's ranked list names each space, or a House without a space."""

    def write(
        self,
        words: Text,
        x: float,
        y: float,
        size: float,
        room: float,
        anchor: str = "start",
        fill: str = INK,
    ) -> Svg:
        """One line, made smaller and then cut to fit its room."""
        said = self.speaker.say(words)
        size *= max(0.8, min(1, 0.99 * room / (text_width(said, size, bold=True) or 1)))
        said = truncate(said, room, size, bold=True)
        return text(said, x, y, size, text_anchor=anchor, fill=fill, font_weight=BOLD)

    def tip(self, words: Text) -> Svg:
        return el("title", self.speaker.say(words))


def box(x: float, y: float, width: float, height: float, fill: str, **more: Value) -> Svg:
    return el("rect", x=x, y=y, width=width, height=height, fill=fill, **{"rx": 7, **more})


def card(height: float) -> Svg:
    return box(0, 0, WIDTH, height, PAPER, rx=12, stroke=RULE, stroke_width=1.5)


def figure(value: int | str, x: float, y: float, size: float, fill: str = INK) -> Svg:
    words = str(value).replace("-", "−")
    return text(words, x, y, size, text_anchor="middle", font_weight=BOLD, fill=fill)


def reward_icons(reward: Reward, house: str | None, x: float, y: float, room: float) -> Svg:
    """A reward as counts and figures, centred on the point."""
    counts = {
        "points": reward.points,
        house or "shields": reward.shields,
        "coins": reward.coins,
        "tactics": reward.tactics,
        "captains": reward.captains,
        reward.soldier or "": bool(reward.soldier),
    }
    items = [(name, int(count)) for name, count in counts.items() if count]
    step = min(56, room / max(1, len(items)))
    parts = []
    for at, (name, count) in enumerate(items):
        middle = x + (at - (len(items) - 1) / 2) * step
        parts += [
            figure(count, middle - step * 0.28, y, step * 0.48),
            icon(name, middle + step * 0.17, y, step * 0.28),
        ]
    return join(parts)
