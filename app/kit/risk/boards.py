"""A board that a moderator may replace, and that then carries its own drawing."""

from typing import Self

from pydantic import model_validator

from app.engine import Invalid
from app.i18n import msg
from app.kit.board import Board
from app.kit.own_board import DrawnBoard


class RiskBoard(DrawnBoard):
    @model_validator(mode="after")
    def _is_in_bounds(self) -> Self:
        if any(not 0 <= region.bonus <= 100 for region in self.regions):
            raise Invalid(msg("A region's bonus runs from 0 to 100."))
        return self

    def drawn_unless(self, usual: Board) -> Self:
        return self if self.has_same_map(usual) else self.with_drawing()
