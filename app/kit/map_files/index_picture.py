"""The territories' shapes from a Domination map's index picture."""

import numpy as np
import shapely

from app.i18n import Text, msg
from app.kit.drawing.making.geometry import Array
from app.kit.map_files.domination import DominationMap
from app.kit.map_files.draft import listed
from app.kit.map_files.fitting import fit_shapes, parts_of
from app.kit.map_files.tracing import close_gaps, trace

NONE = 255
LONGEST_SIDE = 1500
"""A larger picture is sampled."""
USUAL_SIDE = 677
WIDEST_LINE = 6
"""Of those that artists leave between neighbours, in a picture of the usual size."""


def add_traced_shapes(source: DominationMap, blue: Array) -> bool:
    """Return False, and change nothing, if the picture lacks more than a few territories."""
    draft, count = source.draft, len(source.numbers)
    step = -(-max(blue.shape) // LONGEST_SIDE)
    labels, may_meet = np.zeros(256, np.uint8), np.zeros((count + 1, count + 1), bool)
    for label, number in enumerate(source.numbers, 1):
        if 0 <= number < NONE:
            labels[number] = label
        may_meet[label, [each + 1 for each in draft.territories[label - 1].borders]] = True
    grid = labels[blue[::step, ::step]]
    zoom = max(grid.shape) / USUAL_SIDE
    grid = close_gaps(grid, max(1, round(WIDEST_LINE * zoom / 2)), may_meet | may_meet.T)
    shapes = trace(grid, 0.2, 60_000)
    if len(shapes) < 0.8 * count:
        return False
    missing: list[Text] = []
    for label, territory in enumerate(draft.territories, 1):
        if label not in shapes:
            if territory.at is None:
                return False
            x, y = np.clip(np.array(territory.at) / step, 0, grid.shape[::-1])
            shapes[label] = shapely.Point(x, y).buffer(10 * zoom)
            missing.append(territory.name)
    if missing:
        draft.repairs.append(
            msg(
                "Territories that the picture lacks are drawn round: {names}.",
                names=listed(missing),
            )
        )
    fit_shapes(draft, [parts_of(shapes[label]) for label in range(1, count + 1)], 1)
    return True
