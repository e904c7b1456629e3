"""One line of results."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Row:
    work: str
    figure: float
    detail: str = ""
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self) -> str:
        return f"{self.work:<46}{self.figure:>8.3g}  {self._verdict():<22}{self.detail}"

    def _verdict(self) -> str:
        if self.at_least is not None:
            return f">= {self.at_least:g}: {'met' if self.figure >= self.at_least else 'MISSED'}"
        if self.at_most is not None:
            return f"<= {self.at_most:g}: {'met' if self.figure <= self.at_most else 'MISSED'}"
        return "no target"
