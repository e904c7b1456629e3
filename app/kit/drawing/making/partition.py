"""Share land among territories, so that neighbours meet and the lines between them look natural.

Each territory claims points along spokes, from its position halfway to each neighbour's, and gets
the land that is nearest to its points. Two neighbours therefore meet where their spokes do.
"""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from app.kit.drawing.making import geometry as geo
from app.kit.drawing.making.geometry import Array, Octaves, Pair, Shapes
from app.kit.drawing.svg import Point

SPACING = 12
MARGIN = 60
MOST_HANDOVERS = 4


def spokes(
    positions: Mapping[str, Point],
    borders: Iterable[Pair],
    meetings: Mapping[Pair, Point] | None = None,
    reaches: Mapping[str, Sequence[Point]] | None = None,
) -> dict[str, Array]:
    """Each territory's points. `meetings` moves the place where two neighbours meet, and `reaches`
    gives a territory more spokes."""
    tips = {name: list((reaches or {}).get(name, ())) for name in positions}
    for one, other in sorted(borders):
        (x0, y0), (x1, y1) = positions[one], positions[other]
        middle = (meetings or {}).get((one, other), ((x0 + x1) / 2, (y0 + y1) / 2))
        tips[one].append(middle)
        tips[other].append(middle)
    claims = {}
    for name, at in positions.items():
        steps = [geo.along(LineString([at, tip]), SPACING)[1:-1] for tip in tips[name]]
        claims[name] = np.vstack([[at], *steps])
    return claims


def _nearest_cells(claims: Mapping[str, Array], frame: BaseGeometry) -> Shapes:
    sites = np.vstack(list(claims.values()))
    # Points in a row or on a circle make degenerate cells.
    sites = sites + np.random.RandomState(1).uniform(-0.05, 0.05, sites.shape)
    diagram = shapely.voronoi_polygons(shapely.multipoints(sites), extend_to=frame, ordered=True)
    ends = np.cumsum([len(each) for each in claims.values()])
    groups = np.split(shapely.make_valid(shapely.get_parts(diagram)), ends[:-1])
    return {name: geo.union(group) for name, group in zip(claims, groups, strict=True)}


def _redrawn(cells: Shapes, frame: Polygon, octaves: Octaves) -> Shapes:
    outer = frame.buffer(MARGIN, join_style="mitre")
    arcs = geo.lines(geo.union(cell.boundary for cell in cells.values()).intersection(outer))
    tolerance = 3 if octaves else 0.6
    bent = [geo.roughen(geo.smooth(a.simplify(tolerance)), octaves) for a in arcs]
    network = geo.union([frame.boundary, *(line.simplify(0.3) for line in bent)])
    names, old = list(cells), np.array(list(cells.values()))
    tree = shapely.STRtree(old)
    faces: dict[str, list[BaseGeometry]] = {name: [] for name in names}
    for face in geo.polygons(shapely.polygonize(list(shapely.get_parts(network)))):
        near = np.sort(tree.query(face))
        best = near[shapely.area(shapely.intersection(old[near], face)).argmax()]
        faces[names[best]].append(face)
    return {name: geo.union(faces[name]) for name in names}


def _hand_over(shapes: Shapes, positions: Mapping[str, Point]) -> Shapes:
    """A piece that water cuts off from its territory goes to the land that it touches."""
    kept: Shapes = {}
    strays: list[tuple[str, Polygon]] = []
    for name, shape in shapes.items():
        parts = sorted(geo.polygons(shape), key=shapely.Point(positions[name]).distance)
        kept[name] = parts[0] if parts else Polygon()
        strays += [(name, part) for part in parts[1:]]
    for _ in range(MOST_HANDOVERS):
        islands = []
        for name, part in strays:
            grown = part.buffer(0.05, quad_segs=1)
            shared = shapely.area(shapely.intersection(list(kept.values()), grown))
            if shared.max() > 0:
                heir = list(kept)[shared.argmax()]
                kept[heir] = kept[heir].union(part)
            else:
                islands.append((name, part))
        strays = islands
    for island in geo.polygons(geo.union(part for _, part in strays)):
        owner = max(strays, key=lambda stray: stray[1].intersection(island).area)[0]
        kept[owner] = kept[owner].union(island)
    return {name: geo.tidy(shape) for name, shape in kept.items()}


def share_out(
    land: BaseGeometry,
    claims: Mapping[str, Array],
    positions: Mapping[str, Point] | None = None,
    octaves: Octaves = geo.BORDER,
) -> Shapes:
    """The land by territory. With `positions`, each keeps to one piece, and to whole islands."""
    frame = shapely.box(*land.envelope.buffer(MARGIN).bounds)
    cells = _redrawn(_nearest_cells(claims, frame.buffer(3 * MARGIN)), frame, octaves)
    shapes: Shapes = {name: geo.tidy(cell.intersection(land), 0) for name, cell in cells.items()}
    return _hand_over(shapes, positions) if positions else shapes
