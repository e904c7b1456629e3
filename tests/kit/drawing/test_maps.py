"""Every shipped map is true to its board, and can be read."""

import gzip

import pytest
import shapely

from app.kit.drawing import draw_map
from app.kit.drawing.making import mismatches
from app.kit.drawing.making.borders import shapes_of
from app.kit.drawing.making.geometry import from_rings, union
from tests.kit.drawing.atlas import (
    DRAWINGS,
    board_of,
    borders_of,
    drawing_of,
    full_scene,
    name_in,
    of_class,
    overlaps,
)

every_map = pytest.mark.parametrize("name", DRAWINGS)


def lanes(name, *kinds):
    return {frozenset(lane.ends) for lane in drawing_of(name).lanes if lane.kind in kinds}


@every_map
def test_drawn_borders_are_the_rule_borders(name):
    borders = borders_of(board_of(name))
    assert drawing_of(name).territories.keys() == borders.keys()
    assert mismatches(drawing_of(name), borders) == {}


def test_a_drawing_that_disagrees_with_the_rules_is_noticed():
    borders = borders_of(board_of("world")) | {
        "brasil": ["colombia", "peru", "argelia", "india"],
        "argentina": ["peru"],
        "madagascar": ["africa-do-sul"],
        "sudao": [],
    }
    assert mismatches(drawing_of("world"), borders) == {
        ("argentina", "brasil"): "drawn, but not a border",
        ("madagascar", "sudao"): "drawn, but not a border",
        ("brasil", "india"): "a border, but not drawn",
    }


@every_map
def test_lanes_are_the_sea_borders_and_run_from_shore_to_shore(name):
    territories = board_of(name)["territories"]
    sea = {frozenset((each["id"], other)) for each in territories for other in each.get("sea", [])}
    assert lanes(name, "sea", "wrap") == sea
    shapes = shapes_of(drawing_of(name))
    for lane in drawing_of(name).lanes:
        for end, place in zip(lane.ends, (lane.lines[0][0], lane.lines[-1][-1]), strict=True):
            assert shapes[end].distance(shapely.Point(place)) < 1, lane.ends


def test_alaska_reaches_vladivostok_round_the_edge():
    assert lanes("world", "wrap") == {frozenset(("alasca", "vladivostok"))}


def test_middle_earth_has_the_boards_bridges_and_ring_path():
    board, drawing = board_of("middle-earth"), drawing_of("middle-earth")
    assert lanes("middle-earth", "bridge") == set(map(frozenset, board["bridges"]))
    (trail,) = (shapely.LineString(d.lines[0]) for d in drawing.decorations if d.kind == "path")
    shapes, visited = shapes_of(drawing), []
    for place in shapely.points(trail.segmentize(8).coords):
        visited += [n for n, shape in shapes.items() if n not in visited and shape.contains(place)]
    assert visited == [step["territory"] for step in board["ring_path"]]


@pytest.mark.parametrize("name", ["westeros", "essos", "both"])
def test_territories_with_a_coast_or_port_reach_the_sea(name):
    drawing = drawing_of(name)
    shapes = shapes_of(drawing)
    beyond = [from_rings(each.lines) for each in drawing.decorations if each.kind == "land"]
    land = union([*shapes.values(), *beyond]).buffer(1)
    sea = union(part.exterior for part in shapely.get_parts(land))
    coastal = [t["id"] for t in board_of(name)["territories"] if t.get("coast") or t.get("port")]
    assert coastal
    assert [each for each in coastal if shapes[each].distance(sea) > 2] == []


@every_map
def test_badges_stand_on_their_own_land(name):
    drawing = drawing_of(name)
    for territory, shape in shapes_of(drawing).items():
        assert shape.contains(shapely.Point(drawing.territories[territory].anchor)), territory


@every_map
@pytest.mark.parametrize("language", ["en", "pt_BR", "es", "it"])
def test_names_are_whole_and_nothing_overlaps(name, language):
    board, drawing = board_of(name), drawing_of(name)
    svg = draw_map(drawing, full_scene(board, language, markers=2))
    assert overlaps(drawing, svg) == []
    written = {
        label.get("data-for"): " ".join(line.text for line in label)
        for label in of_class(svg, "label")
    }
    for territory in board["territories"]:
        assert written[territory["id"]] == name_in(language, territory)
    assert len(of_class(svg, "region-name")) == len(board["regions"])
    assert "…" not in svg


def test_an_overlap_is_noticed():
    world = drawing_of("world")
    moved = world.territories["peru"].model_copy(
        update={"label": world.territories["brasil"].label}
    )
    broken = world.model_copy(update={"territories": world.territories | {"peru": moved}})
    assert ("Peru", "Brazil") in overlaps(broken, draw_map(broken, full_scene(board_of("world"))))


def test_the_world_is_light_and_legible_at_700_pixels():
    world = drawing_of("world")
    assert len(gzip.compress(draw_map(world, full_scene(board_of("world"))).encode())) < 35_000
    assert min(shape.text_size for shape in world.territories.values()) * 700 / world.width > 7.5
