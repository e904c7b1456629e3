"""A board that a moderator may replace, and that then carries its own drawing."""

from typing import Self

from pydantic import model_validator

from app.engine import Invalid
from app.i18n import msg
from app.kit.board import Board
from app.kit.drawing import Drawing
from app.kit.drawing.own import own_drawing


class RiskBoard(Board):
    drawing: Drawing | None = None
    """Only a board with the usual borders and regions does without."""

    @model_validator(mode="after")
    def _is_in_bounds(self) -> Self:
        if any(not 0 <= region.bonus <= 100 for region in self.regions):
            raise Invalid(msg("A region's bonus runs from 0 to 100."))
        if self.drawing and (odd := self.borders.keys() ^ self.drawing.territories.keys()):
            raise Invalid(msg("The board and its drawing disagree about {id}.", id=min(odd)))
        return self

    def drawn_unless(self, usual: Board) -> Self:
        if self.drawing or (self.borders, self.region_of) == (usual.borders, usual.region_of):
            return self
        drawing = own_drawing(self.model_dump(mode="json", exclude={"drawing"}))
        return self.model_copy(update={"drawing": drawing})
