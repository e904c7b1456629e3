"""From longitude and latitude to a flat map, on which y grows downwards.

Two formulas serve, both for a sphere (Snyder, "Map Projections: A Working Manual"): Lambert's
azimuthal equal-area for a part of the world, and Miller's cylindrical for all of it.
"""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from app.kit.drawing.making.geometry import Array
from app.kit.map_files.fitting import Part

BERING_STRAIT = -169
WIDEST_PART = 200
"""In degrees of longitude. Anything wider is drawn as the world."""
POLAR = 40


def _unbroken(ring: Array) -> Array:
    """A ring that was not cut at 180° jumps from one edge of the world to the other."""
    jumps = np.abs(np.diff(ring[:, 0]))
    if ((jumps > 270) & (jumps < 360)).sum() < 2:
        return ring
    return np.column_stack([ring[:, 0] % 360, ring[:, 1]])


def _western_edge(rings: list[Array]) -> tuple[float, float]:
    """Where the widest stretch of longitudes without land ends, and how wide the rest is."""
    covered = np.zeros(360, bool)
    for ring in rings:
        west, east = np.floor([ring[:, 0].min(), ring[:, 0].max()]).astype(int)
        covered[np.arange(west, east + 1) % 360] = True
    degrees = np.flatnonzero(covered)
    gaps = np.diff(degrees, prepend=degrees[-1] - 360)
    return float(degrees[gaps.argmax()]), float(361 - gaps.max())


@dataclass(frozen=True, slots=True)
class Projection:
    kind: Literal["plane", "part", "world"]
    west: float = 0
    centre: tuple[float, float] = (0, 0)

    def eastward(self, ring: Array) -> Array:
        """With its longitudes counted on from the map's western edge."""
        ring = _unbroken(ring)
        middle = (ring[:, 0].min() + ring[:, 0].max()) / 2
        return np.asarray(ring - (360 * ((middle - self.west) // 360), 0))

    def flat(self, ring: Array) -> Array:
        if self.kind == "plane":
            return np.asarray(ring * (1, -1))
        longitude, latitude = np.radians(self.eastward(ring)).T
        if self.kind == "world":
            latitude = np.clip(latitude, np.radians(-84), np.radians(84))
            return np.column_stack([longitude, -1.25 * np.arcsinh(np.tan(0.8 * latitude))])
        turn, tilt = longitude - np.radians(self.centre[0]), np.radians(self.centre[1])
        up, out = np.sin(latitude), np.cos(latitude)
        height = np.sin(tilt) * up + np.cos(tilt) * out * np.cos(turn)
        scale = np.sqrt(2 / np.maximum(1 + height, 0.05))
        north = np.cos(tilt) * up - np.sin(tilt) * out * np.cos(turn)
        return np.column_stack([scale * out * np.sin(turn), -scale * north])


def projection_for(parts: list[Part]) -> Projection:
    """Coordinates that cannot be degrees are taken as projected already."""
    everything = np.vstack([ring for part in parts for ring in part])
    if (np.abs(everything) > (361, 91)).any():
        return Projection("plane")
    rings = [_unbroken(part[0]) for part in parts]
    south, north = everything[:, 1].min(), everything[:, 1].max()
    west, width = _western_edge(rings)
    if width <= WIDEST_PART:
        longitudes = np.concatenate([Projection("part", west).eastward(r)[:, 0] for r in rings])
        middle = (longitudes.min() + longitudes.max()) / 2
        return Projection("part", west, (middle, (south + north) / 2))
    if south > POLAR or north < -POLAR:
        return Projection("part", west, (0, 90 * np.sign(north)))
    return Projection("world", BERING_STRAIT if width > 330 else west)
