"""Draw the world map from Natural Earth's countries and provinces. See docs/maps.md."""

import argparse
import json
import tomllib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import shapefile
import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from app.kit.drawing.making import geometry as geo
from app.kit.drawing.making.assemble import Plan
from app.kit.drawing.making.borders import part_strangers
from app.kit.drawing.making.geometry import Array, Shapes
from app.kit.drawing.making.lanes import lane_through, wrapping_lane
from app.kit.drawing.making.partition import share_out
from app.kit.drawing.model import Decoration
from scripts.drawings import SOURCES, read_chart, save

WIDTH, HEIGHT, TEXT_SIZE = 1600, 970, 23
DATE_LINE = -169
SMALLEST_ISLAND = 45
PROVINCE_LINE = 0.09
"""Degrees. Wide enough to close the gap between a province line's end and the coast."""


def _unwrapped(ring: Array) -> Array:
    ring[:, 0] = np.unwrap(ring[:, 0], period=360)
    if ring[:, 0].min() < DATE_LINE:
        ring[:, 0] += 360
    return ring


def read_countries(path: Path) -> Shapes:
    """Decode TopoJSON, whose rings are lists of shared arcs, each a list of steps."""
    topology = json.loads(path.read_bytes())
    scale, shift = (topology["transform"][key] for key in ("scale", "translate"))
    arcs = [np.cumsum(arc, axis=0) * scale + shift for arc in topology["arcs"]]
    countries = {}
    for country in topology["objects"]["countries"]["geometries"]:
        parts = [country["arcs"]] if country["type"] == "Polygon" else country["arcs"]
        rings = [np.vstack([arcs[i] if i >= 0 else arcs[~i][::-1] for i in p[0]]) for p in parts]
        shapes = (geo.tidy(shapely.Polygon(_unwrapped(ring)), 0) for ring in rings)
        countries[country["properties"]["name"]] = geo.union(shapes)
    return countries


def read_province_lines(path: Path) -> shapely.STRtree:
    with shapefile.Reader(shp=path.open("rb")) as reader:
        found = [shapely.geometry.shape(each) for each in reader.iterShapes() if each.points]
    return shapely.STRtree(shapely.simplify(found, 0.03))


def _provinces(
    country: BaseGeometry, lines: shapely.STRtree, boxes: list[list[Any]]
) -> Iterator[tuple[str, BaseGeometry]]:
    inside = lines.geometries[np.sort(lines.query(country, predicate="intersects"))]
    cuts = geo.union(shapely.buffer(inside, PROVINCE_LINE, quad_segs=1, cap_style="square"))
    for province in geo.polygons(country.difference(cuts), 0.02):
        for name, *bounds in boxes:
            if shapely.box(*bounds).contains(province.centroid):
                yield name, province
                break


def territories(source: dict[str, Any], countries: Shapes, lines: shapely.STRtree) -> Shapes:
    """In degrees."""
    pieces: dict[str, list[BaseGeometry]] = defaultdict(list)
    for name, listed in source["countries"].items():
        pieces[name] += [countries[country] for country in listed.split(", ")]
    for country, boxes in source["provinces"].items():
        for name, province in _provinces(countries[country], lines, boxes):
            pieces[name].append(province)
    # Growing and shrinking closes the cuts between a territory's provinces.
    shapes: Shapes = {
        name: geo.union(shapely.buffer(parts, 0.2, quad_segs=2)).buffer(-0.2, quad_segs=2)
        for name, parts in pieces.items()
    }
    for heir, outline in source["gifts"].items():
        gift = shapely.Polygon(outline)
        shapes = {name: shape.difference(gift) for name, shape in shapes.items()}
        shapes[heir] = shapes[heir].union(gift)
    return shapes


def projected(source: dict[str, Any], name: str, shape: BaseGeometry) -> BaseGeometry:
    def project(degrees: Array) -> Array:
        x = np.interp(degrees[:, 0], *np.array(source["longitudes"]).T)
        y = np.interp(degrees[:, 1], *np.array(source["latitudes"])[::-1].T)
        return np.column_stack([x, y])

    factor, dx, dy = source["enlarged"].get(name, (1, 0, 0))
    flat = geo.tidy(shapely.transform(shape, project), 1)
    return affinity.translate(affinity.scale(flat, factor, factor), dx, dy)


def _claim(shape: BaseGeometry) -> Array:
    """Points along the outline and, so that no neighbour reaches far in, along two inner ones."""
    outlines = [p.exterior for inset in (0.7, 4, 12) for p in geo.polygons(shape.buffer(-inset), 1)]
    return np.vstack([geo.along(outline, 4)[1:] for outline in outlines])


def generalised(shapes: Shapes) -> Shapes:
    """Fill the fjords, drop the islets, and share the land out again, so that borders fit."""
    closed = geo.union(shape.buffer(1.8) for shape in shapes.values()).buffer(-1.9).buffer(0.9)
    land = geo.tidy(closed.simplify(0.9), SMALLEST_ISLAND)
    claims = {name: _claim(shape) for name, shape in shapes.items()}
    middles = {
        name: geo.points(geo.polygons(s)[0].point_on_surface())[0] for name, s in shapes.items()
    }
    return share_out(land, claims, middles, octaves=())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("countries", type=Path, help="countries-50m.json, from world-atlas")
    parser.add_argument("provinces", type=Path, help="ne_10m_admin_1_states_provinces_lines.shp")
    paths = parser.parse_args()
    source = tomllib.loads((SOURCES / "world.toml").read_text(encoding="utf-8"))
    chart = read_chart("forum_war", "world")
    real = territories(
        source, read_countries(paths.countries), read_province_lines(paths.provinces)
    )
    shapes = generalised({name: projected(source, name, shape) for name, shape in real.items()})
    shapes = part_strangers(shapes, chart.land_borders, 8)
    lanes = [lane_through(tuple(key.split()), shapes, via) for key, via in source["via"].items()]
    lanes.append(wrapping_lane(("alasca", "vladivostok"), shapes, WIDTH))
    plan = Plan(
        WIDTH,
        HEIGHT,
        TEXT_SIZE,
        {name: geo.tidy(shape, SMALLEST_ISLAND) for name, shape in shapes.items()},
        lanes=lanes,
        decorations=[Decoration(kind="compass", lines=[[(110, 850)]])],
        credit="Made with Natural Earth",
    )
    raise SystemExit(not save(chart, plan, "forum_war", "world"))


if __name__ == "__main__":
    main()
