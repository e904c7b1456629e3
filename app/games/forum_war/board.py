"""The board: the world, or a moderator's own map."""

import json
from functools import cache
from pathlib import Path
from typing import Self

from app.engine import Json
from app.kit.drawing import Drawing, load_drawing
from app.kit.own_board import OwnBoard

DATA = Path(__file__).parent / "data"


class WarBoard(OwnBoard):
    def with_drawing(self) -> Self:
        """Only the world does without."""
        if self.has_same_map(world_board()) and not any(each.shape for each in self.territories):
            return self
        return super().with_drawing()

    def picture(self) -> Drawing:
        return self.drawing or load_drawing(DATA / "world.drawing.json")


@cache
def world_file() -> Json:
    data: Json = json.loads((DATA / "world.json").read_bytes())
    return data


@cache
def world_board() -> WarBoard:
    return WarBoard.model_validate(world_file())
