"""Why a board cannot be drawn."""

from typing import Literal

from app.engine import Speaker
from app.kit.drawing.faults import fault_message

Problem = Literal[
    "format",
    "count",
    "borders",
    "points",
    "outlines",
    "duplicate",
    "unknown-border",
    "no-position",
    "same-position",
    "no-shape",
    "bad-shape",
    "overlap",
    "too-small",
    "crowded",
]


class BadMap(ValueError):
    """Its text is English. `fault_message` gives it for translation."""

    def __init__(self, problem: Problem, *subjects: str) -> None:
        super().__init__(problem, *subjects)
        self.problem, self.subjects = problem, subjects

    def __str__(self) -> str:
        return Speaker().say(fault_message(self.problem, self.subjects))
