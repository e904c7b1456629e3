"""Makes any outlines into shapes that can be drawn and played on.

They are painted on a grid and traced again. That mends crossings, overlaps and slivers alike, and
bounds the work by the size of the grid.
"""

from functools import lru_cache

import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from app.engine import Refused
from app.i18n import Text, msg
from app.kit.drawing.making import geometry as geo
from app.kit.drawing.making.geometry import Array
from app.kit.drawing.making.given import LONGEST_SIDE, MOST_RINGS, USUAL_AREA
from app.kit.map_files.draft import Draft, listed
from app.kit.map_files.tracing import (
    MOST_EDGES,
    close_gaps,
    require_few_lines,
    require_short,
    trace,
)

Part = list[Array]
"""A polygon's rings, the outer one first."""

# In the drawing's units.
LEAST_AREAS = (4500, 3200, 2200, 1500, 1100)
"""What a small territory grows to: from room for a badge and a name, to room for the badge."""
MOST_GROWTH = 0.02
"""As a share of the map. More would bend it out of shape."""
LEAST_PAINTED = 400
DISC_RADIUS = 20
LEAST_ISLAND = 60
FAR_OFF = 120
STEP = 5
MARGIN = 40
WANTED_POINTS = 7000
MOST_PAINTED_RINGS = 6000
"""Specks aside. It is above the limit on features, so that each may have one."""


def area_of(ring: Array) -> float:
    x, y = (ring - ring[0]).T
    return abs(float((x[:-1] * y[1:] - x[1:] * y[:-1]).sum())) / 2


def _size(part: Part) -> float:
    return _size_of(part[0].astype(float, copy=False).tobytes())


@lru_cache(maxsize=32_768)
def _size_of(points: bytes) -> float:
    """Each step asks again, and a map may have 20,000 rings."""
    ring = np.frombuffer(points).reshape(-1, 2)
    # A ring that crosses itself can sum to no area at all.
    return max(area_of(ring), float(np.ptp(ring, axis=0).prod()) / 50)


def parts_of(shape: BaseGeometry) -> list[Part]:
    rings = ((each.exterior, *each.interiors) for each in geo.polygons(shape))
    return [[shapely.get_coordinates(ring) for ring in each] for each in rings]


def _frame(lands: list[list[Part]]) -> tuple[Array, Array, float]:
    """The corners of the territories' larger parts, and the scale at which they will be drawn."""
    sizes = [[_size(part) for part in parts] for parts in lands]
    usual = float(np.median([sum(each) for each in sizes]))
    large = [
        part[0]
        for parts, each in zip(lands, sizes, strict=True)
        for part, size in zip(parts, each, strict=True)
        if size >= min(each[0], usual) / 4
    ]
    low, high = np.vstack(large).min(0), np.vstack(large).max(0)
    return low, high, min((USUAL_AREA / usual) ** 0.5, LONGEST_SIDE / float((high - low).max()))


def _thinned(ring: Array) -> Array:
    """At most a point a pixel, unless the ring is tiny, and no side too long to bend."""
    cells = np.round(ring / min(1, max(np.ptp(ring, axis=0).max() / 40, 1e-9)))
    kept = ring[np.r_[True, (cells[1:] != cells[:-1]).any(1)]]
    return shapely.get_coordinates(shapely.LineString([*kept, ring[0]]).segmentize(STEP))


def _scaled(lands: list[list[Part]]) -> list[list[Part]]:
    """In the drawing's units, without specks, or islets that would stretch the map."""
    low, high, scale = _frame(lands)
    low, high = low - FAR_OFF / scale, high + FAR_OFF / scale

    def is_kept(part: Part, main: Part) -> bool:
        is_seen = _size(part) >= min(LEAST_ISLAND / scale**2 / 2, _size(main) / 10)
        return is_seen and bool((part[0] >= low).all() and (part[0] <= high).all())

    kept = [
        [[(ring - low) * scale for ring in part] for part in parts if is_kept(part, parts[0])]
        for parts in lands
    ]
    rings = [ring for parts in kept for part in parts for ring in part]
    require_few_lines(len(rings), MOST_PAINTED_RINGS)
    require_short(sum(np.abs(ring[1:] - ring[:-1]).sum() for ring in rings), 4 * MOST_EDGES)
    return [[list(map(_thinned, part)) for part in parts] for parts in kept]


def _least_area(lands: list[list[Part]]) -> float:
    low, high, _ = _frame(lands)
    areas, room = np.array([_size(parts[0]) for parts in lands]), MOST_GROWTH * (high - low).prod()
    fitting = (each for each in LEAST_AREAS if np.maximum(0, each - areas).sum() <= room)
    return next(fitting, LEAST_AREAS[-1])


def _enlarge(lands: list[list[Part]]) -> set[int]:
    """Magnify each small territory in place, and return which. What lies around it gives way, and
    keeps its area and its neighbours."""
    rings = [(part, at) for parts in lands for part in parts for at in range(len(part))]
    points = np.vstack([part[at] for part, at in rings])
    ends = np.cumsum([len(part[at]) for part, at in rings])
    for (part, at), view in zip(rings, np.split(points, ends[:-1]), strict=True):
        part[at] = view
    enlarged, wanted = set(), _least_area(lands)
    for _ in range(2):
        least = wanted / _frame(lands)[2] ** 2
        for index, parts in enumerate(lands):
            if (area := _size(parts[0])) >= 0.8 * least:
                continue
            centre = np.array(shapely.Polygon(parts[0][0]).representative_point().coords[0])
            radius, gain = 1.25 * (area / np.pi) ** 0.5, least / area
            offsets = points - centre
            squares = np.maximum(np.einsum("ij,ij->i", offsets, offsets), radius**2)
            points[:] = centre + offsets * np.sqrt(1 + (gain - 1) * radius**2 / squares)[:, None]
            if gain > 2:
                enlarged.add(index)
    return enlarged


def _paint(lands: list[list[Part]]) -> Array:
    """Where two overlap, the smaller is on top. One that is hidden even so gets a disc."""
    scale = _frame(lands)[2]
    points = np.vstack([part[0] for parts in lands for part in parts])
    low = points.min(0) - MARGIN / scale
    width, height = ((points.max(0) - low) * scale + MARGIN).astype(int).tolist()
    picture = Image.new("L", (width, height))
    for index in sorted(range(len(lands)), key=lambda each: -sum(map(_size, lands[each]))):
        mask = Image.new("1", picture.size)
        pen = ImageDraw.Draw(mask)
        for part in lands[index]:
            for at, ring in enumerate(part):
                pen.polygon(((ring - low) * scale).ravel().tolist(), fill=at == 0)
        box = mask.getbbox()
        picture.paste(index + 1, box, mask.crop(box))
    areas = picture.histogram()[1:]
    for index, parts in enumerate(lands):
        if areas[index] < LEAST_PAINTED:
            x, y = (parts[0][0].mean(0) - low) * scale
            ImageDraw.Draw(picture).circle((x, y), DISC_RADIUS, fill=index + 1)
    return np.array(picture)


def _few_rings(shape: BaseGeometry) -> BaseGeometry:
    """Its largest islands and holes."""
    whole = geo.tidy(shapely.set_precision(shape, 0.5), LEAST_ISLAND)
    rings = [ring for part in whole.geoms for ring in (part.exterior, *part.interiors)]
    areas = sorted((shapely.Polygon(ring).area for ring in rings), reverse=True)
    return geo.tidy(whole, areas[MOST_RINGS]) if len(areas) > MOST_RINGS else whole


def fit_shapes(draft: Draft, outlines: list[list[Part]], gap: int = 0) -> None:
    """Give each territory its shape. Gaps of up to twice `gap` between them are closed."""
    lands = _scaled([sorted(parts, key=_size, reverse=True) for parts in outlines])
    enlarged: list[Text] = [draft.territories[index].name for index in sorted(_enlarge(lands))]
    shapes = trace(close_gaps(_paint(lands), gap), 0.6, WANTED_POINTS)
    for number, territory in enumerate(draft.territories, 1):
        territory.shape = _few_rings(shapes.get(number, shapely.Polygon()))
        if territory.shape.is_empty:
            raise Refused(msg("{id} is too small to draw.", id=territory.name))
    if enlarged:
        draft.repairs.append(
            msg("Small territories are drawn larger: {names}.", names=listed(enlarged))
        )
