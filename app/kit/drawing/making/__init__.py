"""Make drawings. This loads shapely, so import it only where a map is made."""

from app.kit.drawing.making.borders import mismatches
from app.kit.drawing.making.errors import BadMap
from app.kit.drawing.making.upload import drawing_from_board

__all__ = ["BadMap", "drawing_from_board", "mismatches"]
