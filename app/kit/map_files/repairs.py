"""Makes a draft playable: borders both ways, a place for each territory, and a path to all."""

from collections import Counter
from itertools import combinations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from app.engine import Refused
from app.i18n import Text, msg
from app.kit.drawing.making.chart import MOST_BORDERS
from app.kit.drawing.making.geometry import Array
from app.kit.map_files.draft import Draft, listed

SHORT_CROSSING = 60
"""In the drawing's units. An island gets every clear crossing that is shorter."""


def count_steps(draft: Draft) -> Array:
    """The fewest borders between every two territories: infinite where no path leads."""
    steps = np.full((len(draft.territories),) * 2, np.inf)
    for index, territory in enumerate(draft.territories):
        steps[index, list(territory.borders)] = 1
    np.fill_diagonal(steps, 0)
    for via in range(len(steps)):
        steps = np.minimum(steps, steps[:, via, None] + steps[via])
    return steps


def mend_borders(draft: Draft) -> None:
    one_way: list[Text] = []
    for index, territory in enumerate(draft.territories):
        territory.borders.discard(index)
        for other in sorted(territory.borders):
            if index not in draft.territories[other].borders:
                one_way.append(draft.pair_name(index, other, "→"))
                draft.link(index, other)
    if one_way:
        draft.repairs.append(
            msg("One-way borders now go both ways: {pairs}.", pairs=listed(one_way))
        )
    if (count := sum(len(each.borders) for each in draft.territories) // 2) > MOST_BORDERS:
        raise Refused(
            msg("This map has {n} borders, and the limit is {most}.", n=count, most=MOST_BORDERS)
        )


def _laid_out(draft: Draft) -> Array:
    """Places whose distances follow the number of borders between them (stress majorisation)."""
    steps = count_steps(draft)
    steps[np.isinf(steps)] = steps[np.isfinite(steps)].max() + 1
    squares = steps**2
    centred = squares.mean(0) + squares.mean(1)[:, None] - squares.mean() - squares
    values, vectors = np.linalg.eigh(centred / 2)
    places = vectors[:, :-3:-1] * np.sqrt(np.maximum(values[:-3:-1], 0))
    places = places + np.random.RandomState(1).uniform(-0.1, 0.1, places.shape)
    weights = np.divide(1, squares, out=np.zeros_like(squares), where=squares > 0)[..., None]
    for _ in range(100):
        offsets = places[:, None] - places
        lengths = np.maximum(np.linalg.norm(offsets, axis=2, keepdims=True), 1e-6)
        wanted = (weights * (places + offsets / lengths * steps[..., None])).sum(1) / weights.sum(1)
        places = (places + wanted) / 2
    return np.asarray(100 * (places - places.min(0)))


def mend_positions(draft: Draft) -> None:
    """Map editors that have no picture write the same position for every territory, or none."""
    given = [each.at for each in draft.territories]
    if draft.territories[0].shape:
        return
    if None in given or len(set(given)) < 0.7 * len(given):
        for territory, (x, y) in zip(draft.territories, _laid_out(draft).tolist(), strict=True):
            territory.at = round(x, 1), round(y, 1)
        draft.repairs.append(msg("The file lacks positions, so the borders decide the layout."))
        return
    seen: Counter[tuple[float, float]] = Counter()
    step = float(np.ptp(np.array(given), axis=0).max()) / 300
    for territory in draft.territories:
        assert territory.at
        (x, y), earlier = territory.at, seen[territory.at]
        seen[territory.at] += 1
        if earlier:
            territory.at = (
                x + step * earlier * np.cos(earlier),
                y + step * earlier * np.sin(earlier),
            )


def _is_clear(places: list[BaseGeometry], one: int, other: int) -> bool:
    crossing = shapely.shortest_line(places[one], places[other])
    crossed = np.flatnonzero(shapely.intersects(places, crossing))
    return crossing.length > 3 and set(crossed.tolist()) <= {one, other}


def join_islands(draft: Draft, *, generously: bool = False) -> None:
    """Add the shortest sea routes that reach everything, or `generously` all the short ones too."""
    island = np.isfinite(count_steps(draft)).argmax(1)
    if not island.any():
        return
    places = [
        each.shape.simplify(2) if each.shape else shapely.Point(each.at or (0, 0))
        for each in draft.territories
    ]
    pairs = [(a, b) for a, b in combinations(range(len(places)), 2) if island[a] != island[b]]
    gaps = shapely.distance([places[a] for a, _ in pairs], [places[b] for _, b in pairs])
    room = MOST_BORDERS - sum(len(each.borders) for each in draft.territories) // 2
    room -= len(set(island.tolist()))
    added: list[Text] = []
    for gap, (one, other) in sorted(zip(gaps.tolist(), pairs, strict=True)):
        if island[one] != island[other]:
            island[island == island[one]] = island[other]
        elif generously and room > 0 and gap < SHORT_CROSSING and _is_clear(places, one, other):
            room -= 1
        else:
            continue
        draft.link(one, other)
        added.append(draft.pair_name(one, other))
    draft.repairs.append(msg("Sea routes join what was cut off: {pairs}.", pairs=listed(added)))
