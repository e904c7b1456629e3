"""Find places for badges, names and markers, so that none covers another in any language."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from app.kit.drawing.making import geometry as geo
from app.kit.drawing.making.geometry import Array, Shapes
from app.kit.drawing.model import BADGE_RADIUS, MARKER_RADIUS, Box
from app.kit.drawing.svg import Point
from app.kit.drawing.text import LINE_HEIGHT, MOST_LINES, widest, wrap

CELL = 4
MOST_ANCHORS = 400
LONGEST_LINE = 9
"""In letter heights. A longer line is cut short when it is drawn."""
SIZES = ((1.0, 0.0), (0.9, 0.3), (0.8, 0.8))
"""Each size of a name, with what it costs."""
CLASH = 1000
# Where a name may stand from its badge, in half widths and half heights of the two, at what cost.
SIDES = (
    (0, -1, 0), (0, 1, 0.1), (1, 0, 0.3), (-1, 0, 0.35), (0.5, -1, 0.2), (-0.5, -1, 0.2),
    (0.5, 1, 0.3), (-0.5, 1, 0.3), (1, -0.6, 0.5), (-1, -0.6, 0.5), (1, 0.6, 0.5), (-1, 0.6, 0.5),
)  # fmt: skip


class Ground:
    """A coarse grid that tells at once how much of a box lies on a shape."""

    def __init__(self, shape: BaseGeometry) -> None:
        left, top, right, bottom = (0, 0, 0, 0) if shape.is_empty else shape.bounds
        self.corner = left, top
        xs, ys = np.arange(left, right, CELL), np.arange(top, bottom, CELL)
        shapely.prepare(shape)
        inside = shapely.contains_xy(shape, xs[None, :] + CELL / 2, ys[:, None] + CELL / 2)
        self.sums = np.pad(inside.cumsum(0).cumsum(1), ((1, 0), (1, 0)))

    def share(self, centres: Array, width: float, height: float) -> Array:
        half = np.array([width, height]) / 2
        low = np.round((centres - half - self.corner) / CELL).astype(int)
        cells = np.maximum(1, np.round(2 * half / CELL).astype(int))
        limit = np.array(self.sums.shape[::-1]) - 1
        (x0, y0), (x1, y1) = np.clip(low, 0, limit).T, np.clip(low + cells, 0, limit).T
        total = self.sums[y1, x1] - self.sums[y0, x1] - self.sums[y1, x0] + self.sums[y0, x0]
        return np.asarray(total / cells.prod())


@dataclass(frozen=True)
class Placing:
    anchor: Point
    label: Box
    text_size: float


def _grid(bounds: Sequence[float], step: float) -> Array:
    xs, ys = (np.arange(int(bounds[axis]), bounds[axis + 2], int(step)) for axis in (0, 1))
    return np.stack(np.meshgrid(xs, ys), -1).reshape(-1, 2).astype(float)


def _box(centre: Array, width: float, height: float) -> Box:
    return Box(float(centre[0]), float(centre[1]), float(width), round(height, 1))


def _blocks(names: Sequence[str], size: float) -> Iterator[tuple[int, float, float]]:
    """For each useful count of lines, the width and height that hold every one of the names."""
    last = np.inf
    for count in range(1, MOST_LINES + 1):
        width = max(widest(wrap(name, count), size) for name in names)
        if width < last and (width <= LONGEST_LINE * size or count == MOST_LINES):
            last = width
            yield count, np.ceil(min(width, LONGEST_LINE * size) + 1), count * size * LINE_HEIGHT


class Layout:
    def __init__(
        self, shapes: Shapes, width: float, height: float, size: float, busy: BaseGeometry
    ) -> None:
        """`busy` is what writing had better not cover, such as lanes and mountains."""
        self.shapes, self.size, self.canvas = shapes, size, np.array([width, height])
        self.all_land = geo.union(shapes.values())
        self.land, self.busy = Ground(self.all_land), Ground(busy)
        self.own = {name: Ground(shape) for name, shape in shapes.items()}
        self.taken: list[Box] = []
        self.crowded: list[str] = []
        """The territories whose names found no free place."""

    def _clashes(self, centres: Array, width: float, height: float) -> Array:
        """One for each thing that a box would cover, the edge of the map included."""
        if not len(centres):
            return np.zeros(0)
        half = np.array([width, height]) / 2 + 1
        count = ((centres < half + 2) | (centres > self.canvas - half - 2)).any(1).astype(float)
        boxes = np.array(self.taken).reshape(-1, 4)
        reach = boxes[:, 2:] / 2 + half
        near = (
            (boxes[:, :2] + reach > centres.min(0)) & (boxes[:, :2] - reach < centres.max(0))
        ).all(1)
        covers = np.abs(centres[:, :1] - boxes[near, 0]) < reach[near, 0]
        covers &= np.abs(centres[:, 1:] - boxes[near, 1]) < reach[near, 1]
        return np.asarray(count + covers.sum(1))

    def _cost(self, name: str, centres: Array, width: float, height: float) -> Array:
        own = self.own[name].share(centres, width, height)
        foreign = np.maximum(0, self.land.share(centres, width, height) - own)
        busy = self.busy.share(centres, width, height)
        clashes = self._clashes(centres, width, height)
        return np.asarray(1.1 * (1 - own) + 6 * foreign + 4 * busy + CLASH * clashes)

    def _anchors(self, name: str) -> tuple[Array, Array]:
        """Places for the badge, each with its cost."""
        main = geo.polygons(self.shapes[name])[0]
        places = _grid(main.bounds, max(3, (main.envelope.area / MOST_ANCHORS) ** 0.5))
        inner = main.buffer(-2)
        places = places[shapely.contains_xy(inner, *places.T)]
        places = np.vstack([places, geo.points(main.representative_point())])
        side = 2 * BADGE_RADIUS * self.size
        middle = np.array(main.centroid.coords[0]) + np.array([0, self.size / 2])
        astray = np.hypot(*(places - middle).T) / main.area**0.5
        return places, 1.5 * self._cost(name, places, side, side) + 1.2 * astray

    def place(self, name: str, names: Sequence[str]) -> Placing:
        anchors, base = self._anchors(name)
        side = 2 * BADGE_RADIUS * self.size
        total, placing = np.inf, None
        for scale, smaller in SIZES:
            size = round(self.size * scale, 1)
            for count, width, height in _blocks(names, size):
                reach = np.ceil([(width + side) / 2 + 1.5, (height + side) / 2 + 0.5])
                for dx, dy, aside in SIDES:
                    least = base + smaller + aside + 0.12 * count
                    hopeful = anchors[least < total]
                    if not len(hopeful):
                        continue
                    centres = hopeful + np.round(reach * (dx, dy))
                    cost = least[least < total] + self._cost(name, centres, width, height)
                    if cost[best := cost.argmin()] < total:
                        (x, y), label = hopeful[best].tolist(), _box(centres[best], width, height)
                        total, placing = cost[best], Placing((x, y), label, size)
        assert placing is not None
        if total >= CLASH:
            self.crowded.append(name)
        self.taken += [placing.label, Box(*placing.anchor, side, side)]
        return placing

    def is_offshore(self, box: Box) -> bool:
        return bool(self.land.share(np.array([box[:2]]), box.width, box.height)[0] < 0.5)

    def slot(self, name: str, anchor: Point) -> Point | None:
        """A free place for one more marker."""
        side, reach = 2 * MARKER_RADIUS * self.size - 1, 4 * self.size
        places = anchor + _grid((-reach, -reach, reach, reach), max(2, self.size / 5))
        away = np.hypot(*((places - anchor) * (1, 1.25)).T) / self.size
        cost = self._cost(name, places, side, side) + 0.7 * away
        if cost.min() > 6:
            return None
        x, y = places[cost.argmin()].tolist()
        self.taken.append(Box(x, y, side, side))
        return x, y

    def offshore(self, region: BaseGeometry, names: Sequence[str], size: float) -> Box | None:
        """A place at sea for a region's name, plainly nearer to it than to other land."""
        # A region of many islands has no large one.
        coast = (geo.tidy(region, region.area / 12) or region).simplify(3)
        window = coast.envelope.buffer(9 * size)
        others = self.all_land.intersection(window).difference(region.buffer(2))
        others, ground = geo.tidy(others, 400).simplify(4), Ground(coast)
        places = _grid(window.bounds, size / 2)
        options = []
        for count, width, height in _blocks(names, size):
            room = width + 2 * size, height + 1.4 * size
            covered = self.land.share(places, *room) + self.busy.share(places, *room)
            inshore = ground.share(places, width + 5 * size, height + 5 * size) > 0
            free = places[(covered < 0.01) & inshore]
            free = free[self._clashes(free, *room) == 0]
            half = np.array([width, height]) / 2
            boxes = shapely.box(*(free - half).T, *(free + half).T)
            near = shapely.distance(boxes, coast)
            rival = np.nan_to_num(shapely.distance(boxes, others), nan=np.inf)
            cost = near + 0.2 * np.hypot(*(free - coast.centroid.coords[0]).T) + count * size / 2
            cost += 2 * np.maximum(0, near + size - rival)
            for index in np.flatnonzero(near < rival + size / 2):
                options.append((cost[index], _box(free[index], width, height)))
        return self._take_cheapest(options)

    def inland(self, region: BaseGeometry, names: Sequence[str], size: float) -> Box | None:
        """A free place for a region's name on its own land."""
        ground, places = Ground(region), _grid(region.bounds, size / 4)
        options = []
        for count, width, height in _blocks(names, size):
            room = width + 18, height + 12
            free = places[ground.share(places, *room) > 0.85]
            free = free[self._clashes(free, *room) == 0]
            cost = np.hypot(*(free - region.centroid.coords[0]).T) + count * size
            cost += 400 * self.busy.share(free, *room)
            options += [(cost[i], _box(free[i], width, height)) for i in cost.argsort()[:1]]
        return self._take_cheapest(options)

    def _take_cheapest(self, options: list[tuple[float, Box]]) -> Box | None:
        if not options:
            return None
        box = min(options)[1]
        self.taken.append(box._replace(width=box.width + 18, height=box.height + 12))
        return box

    def place_all(self, names: Mapping[str, Sequence[str]]) -> dict[str, Placing]:
        """The smallest territory chooses first."""
        order = sorted(names, key=lambda name: (self.shapes[name].area, name))
        return {name: self.place(name, names[name]) for name in order}
