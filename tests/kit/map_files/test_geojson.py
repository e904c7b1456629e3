import json
import math
import random

import pytest

from app.kit.drawing.making import drawing_from_board, mismatches
from app.kit.own_board import OwnBoard
from tests.kit.map_files.converting import BORDERS, Converted
from tests.support.map_files import CELLS, NAMES, collection, feature, geojson, square


def drawn(made):
    drawing = drawing_from_board(made.board)
    assert mismatches(drawing, OwnBoard(**made.board).borders) == {}
    return drawing


def grid(ring):
    pairs = zip(NAMES, CELLS, strict=True)
    return collection(*(feature(name, [ring(x, 3 - y)]) for name, (x, y) in pairs))


def test_shapes_that_share_a_line_are_neighbours_and_north_is_up():
    made = Converted(geojson())
    assert made.borders == BORDERS and drawn(made).lanes == []
    assert made.shape("Moor").centroid.y < made.shape("Fen").centroid.y
    assert made.shape("Moor").centroid.x < made.shape("Vale").centroid.x
    assert (made.result.name_property, made.result.region_property) == ("name", "region")
    assert made.bonuses == {"West": 4, "East": 4}


@pytest.mark.parametrize(
    "ring",
    [
        pytest.param(lambda x, y: square(x, y)[::-1], id="clockwise"),
        pytest.param(lambda x, y: square(x, y)[:-1], id="open"),
        pytest.param(lambda x, y: [[*at, 30] for at in square(x, y)], id="heights"),
        pytest.param(lambda x, y: square(x, y, 0.98), id="slivers"),
        pytest.param(lambda x, y: square(x, y, 1.01), id="overlaps"),
        pytest.param(lambda x, y: square(5e5 + x * 900, 4e6 + y * 900, 900), id="metres"),
        pytest.param(lambda x, y: square(x / 1e4, y / 1e4, 1e-4), id="tiny"),
        pytest.param(lambda x, y: square((x + 358) % 360 - 180, y), id="cut at 180"),
        pytest.param(
            lambda x, y: [[(a + 358.5) % 360 - 180, b] for a, b in square(x, y)], id="across 180"
        ),
    ],
)
def test_the_way_that_rings_are_written_makes_no_difference(ring):
    made = Converted(grid(ring))
    assert made.borders == BORDERS
    assert made.shape("Cape").area == pytest.approx(made.shape("Vale").area, rel=0.1)


def test_land_in_the_far_north_keeps_its_proportions():
    made = Converted(grid(lambda x, y: [[2 * a, 58 + b] for a, b in square(x, y)]))
    left, top, right, bottom = made.shape("Dale").bounds
    assert (right - left) / (bottom - top) == pytest.approx(1, abs=0.1)


def test_holes_islands_twins_and_specks():
    made = Converted(
        geojson(
            feature(
                "Ring", [square(14, 1, 3), square(15, 2), square(14.2, 1.2, 0.4)], region="East"
            ),
            feature("Core", [square(15, 2)], region="East"),
            feature("Isles", [square(10, 5)], [square(12, 5, 0.5)], region="West"),
            feature("Isles", [square(8, 5, 0.5)], region="West"),
            feature("Moor", [square(17, 1)], region="East"),
            feature("Speck", [square(11.5, 2.5, 0.001)], region="West"),
            feature("Knot", [[[10, 0], [12, 1], [12, 0], [10, 1], [10, 0]]]),
            feature(None, [square(12, -1, 2)]),
            feature(None, [square(0, 0, 0.1)]),
            {"type": "Feature", "properties": None, "geometry": None},
        )
    )
    assert made.borders["Core"] == {"Ring"} and len(made.lands["Ring"]["shape"]) == 3
    assert len(made.lands["Isles"]["shape"]) == 3 and made.lands["Isles"]["sea"] == ["moor-west"]
    assert made.borders["Speck"] == {"High Tor"} and made.shape("Speck").area > 2000
    assert made.borders["Moor (East)"] == {"Ring"} and "Ness" in made.borders["Land 1"]
    for told in ("one territory: Isles", "larger: Speck", "1 small shape", "1 feature without"):
        assert told in made.repairs
    drawn(made)


def test_a_map_of_the_world_is_joined_round_its_edge():
    bands = (feature(f"Band{x}", [square(x, 0, 57)]) for x in range(-168, 170, 57))
    drawing = drawn(Converted(collection(*bands)))
    assert [(lane.kind, lane.ends) for lane in drawing.lanes] == [("wrap", ("band-168", "band117"))]


def test_points_alone_make_a_map():
    points = (
        feature(name) | {"geometry": {"type": "Point", "coordinates": [x + y / 2, -y]}}
        for name, (x, y) in zip(NAMES, CELLS, strict=True)
    )
    made = Converted(collection(*points))
    assert made.borders["Moor"] == {"Vale", "Fen"} and drawn(made).lanes == []


def test_other_properties_can_be_chosen():
    made = Converted(geojson(), name_property="code", region_property="row")
    assert made.borders["X0"] == {"X1", "X4"} and list(made.bonuses) == ["R0", "R1", "R2"]
    assert list(Converted(geojson(), name_property="region").lands) == ["West", "East"]
    assert list(Converted(geojson(), region_property="").bonuses) == ["Region A", "Region B"]
    assert "property “nope”" in Converted(geojson(), name_property="nope").fault


def test_a_name_that_the_font_can_draw_is_preferred():
    features = (feature("県" + "山川海"[n], [square(n, 0)], name_en=NAMES[n]) for n in range(3))
    assert list(Converted(collection(*features)).lands) == NAMES[:3]


def test_fine_coasts_are_simplified_to_the_limits():
    def coast(x):
        turns = [n * math.tau / 9000 for n in range(9000)]
        reach = [1 + 0.02 * math.sin(200 * turn) for turn in turns]
        return [[x + r * math.cos(t), r * math.sin(t)] for r, t in zip(reach, turns, strict=True)]

    islets = [[square(n % 8 * 0.4, 1.3 + n // 8 * 0.4, 0.2)] for n in range(40)]
    isles = [feature(NAMES[n], [coast(3 * n)], *(islets if n == 0 else ())) for n in range(3)]
    made = Converted(collection(*isles))
    assert 1 < len(made.lands["Moor"]["shape"]) <= 30 and len(drawn(made).lanes) == 2


@pytest.mark.parametrize("seed", range(3))
def test_any_tangle_of_polygons_is_drawn_truly(seed):
    dice = random.Random(seed)

    def ring(x, y, size):
        return [[x + dice.uniform(0, size), y + dice.uniform(0, size)] for _ in range(5)]

    rings = (ring(2 * x, 2 * y, dice.choice([0.01, 2, 4])) for x, y in CELLS)
    made = Converted(collection(*(feature(n, [r]) for n, r in zip(NAMES, rings, strict=True))))
    assert len(drawn(made).territories) == 12


BAD_FILES = [
    (geojson().replace('"Vale"', "Vale"), "see line 3"),
    (geojson().replace("[11, 3]", '["a", 3]', 1), "Line 2: Feature 1: Its geometry"),
    (geojson(feature("A", [[[0, 0], [1, math.nan], [1, 1]]])), "Line 14: Feature 13"),
    (geojson(feature("A", [[0, 0], [1, 0], [1, 1]])), "Feature 13: Its geometry"),
    (geojson(*(feature(f"A{n}", [square(n, 9)]) for n in range(139))), "has 151 territories"),
    (collection(*[{}] * 5001), "5000 features"),
    (collection(feature("A", [[[0, 0]] * 300_001])), "300000 points"),
    (collection(), "no polygons or points"),
    (collection(feature("A", [square(0, 0)])), "from 2 to 150"),
    (geojson(feature("A", [[[n / 9000, n % 2 * 9] for n in range(9000)]])), "too much detail"),
    (geojson()[:-50], "The file may be cut off"),
    (json.dumps(feature("A")), "is a FeatureCollection"),
    ('{"type": "Topology"}', "TopoJSON"),
    (collection().replace("[", "[" * 99), "levels of nesting"),
]


@pytest.mark.parametrize(("data", "cause"), BAD_FILES, ids=[cause for _, cause in BAD_FILES])
def test_a_bad_file_is_refused_with_its_line_and_cause(data, cause):
    assert cause in Converted(data).fault


def test_thousands_of_islands_are_refused_before_they_are_painted(monkeypatch):
    monkeypatch.delattr("app.kit.map_files.fitting._paint")
    islands = [[square(n % 80 / 4, n // 80 / 4, 0.2)] for n in range(6100)]
    features = (feature(f"A{n}", *islands[n::100]) for n in range(100))
    assert "too much detail" in Converted(collection(*features)).fault
