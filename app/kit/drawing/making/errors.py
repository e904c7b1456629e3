"""Why a board cannot be drawn."""

from typing import Literal

Problem = Literal[
    "format",
    "count",
    "too-detailed",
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

EXPLANATIONS: dict[Problem, str] = {
    "format": "The board has a missing or wrong value at {0}.",
    "count": "A board needs from 2 to {0} territories.",
    "too-detailed": "The board has too many borders, or its shapes have too much detail.",
    "duplicate": "The territory {0} is listed twice.",
    "unknown-border": "{0} borders {1}, which is not another territory of the board.",
    "no-position": "{0} needs a position (at) or a shape.",
    "same-position": "{0} and {1} have the same position.",
    "no-shape": "{0} has no shape. Give every territory a shape, or none.",
    "bad-shape": "The shape of {0} crosses itself or has no area.",
    "overlap": "The shapes of {0} and {1} overlap.",
    "too-small": "{0} is too small to draw.",
    "crowded": "There is no room for the name of {0}.",
}


class BadMap(ValueError):
    """Its text is English. To translate it, go by `problem` and `subjects`."""

    def __init__(self, problem: Problem, *subjects: str) -> None:
        super().__init__(problem, *subjects)
        self.problem, self.subjects = problem, subjects

    def __str__(self) -> str:
        return EXPLANATIONS[self.problem].format(*self.subjects)
