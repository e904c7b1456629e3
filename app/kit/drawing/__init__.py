"""Maps and other pictures as SVG, for pages and for the forum's PNG.

Importing this package is cheap. The modules that make drawings (`making`) load shapely.
"""

from app.kit.drawing.model import Drawing, load_drawing
from app.kit.drawing.palette import swatch
from app.kit.drawing.png import to_png
from app.kit.drawing.render import draw_map
from app.kit.drawing.scene import Arrow, Legend, Marker, Player, Region, Scene, Territory

__all__ = [
    "Arrow",
    "Drawing",
    "Legend",
    "Marker",
    "Player",
    "Region",
    "Scene",
    "Territory",
    "draw_map",
    "load_drawing",
    "swatch",
    "to_png",
]
