import json
import random
import re
from itertools import combinations

import pytest

from app.kit.drawing import Drawing, draw_map
from app.kit.drawing.making import BadMap, drawing_from_board, mismatches
from app.kit.drawing.making.borders import shapes_of
from tests.kit.drawing.atlas import GAMES, board_of, borders_of, full_scene, overlaps


def board(places, links=(), key="at"):
    links = [set(link) for link in links]
    territories = [
        {
            "id": name,
            "name": f"Land of {name}",
            "region": "all",
            "borders": [other for other in places if {name, other} in links],
            key: place,
        }
        for name, place in places.items()
    ]
    return {"regions": [{"id": "all", "name": "All"}], "territories": territories}


def square(x, y, side=10):
    return [[x, y], [x + side, y], [x + side, y + side], [x, y + side]]


def drawn(source):
    drawing = drawing_from_board(source)
    assert mismatches(drawing, borders_of(source)) == {}
    assert overlaps(drawing, draw_map(drawing, full_scene(source, markers=0))) == []
    return drawing


@pytest.mark.parametrize("seed", range(4))
def test_any_borders_between_any_positions_are_drawn_truly(seed):
    dice = random.Random(seed)
    places = {name: [dice.uniform(0, 1000), dice.uniform(0, 1000)] for name in "abcdefghij"}
    drawn(board(places, [link for link in combinations(places, 2) if dice.random() < 0.3]))


def test_positions_in_a_row_or_in_a_huddle_are_drawn():
    drawn(board({name: [index, 0] for index, name in enumerate("abcd")}, ["ab", "bc", "cd", "ad"]))
    drawn(
        board({"a": [0, 0], "b": [1, 0], "c": [0, 1], "d": [900, 900], "e": [0, 900]}, ["ab", "cd"])
    )


def test_land_borders_are_shared_lines_and_sea_borders_are_lanes():
    world = board_of("world")
    sea = {frozenset((each["id"], other)) for each in world["territories"] for other in each["sea"]}
    drawing = drawn(world)
    assert {frozenset(lane.ends) for lane in drawing.lanes} == sea
    assert [lane.ends for lane in drawing.lanes if lane.kind == "wrap"] == [
        ("alasca", "vladivostok")
    ]


def test_the_largest_board_is_drawn():
    places = {f"{x}-{y}": [x * 70 + y % 2 * 35, y * 100] for x in range(15) for y in range(10)}
    links = [
        (a, b)
        for a, b in combinations(places, 2)
        if abs(places[a][0] - places[b][0]) <= 70 and abs(places[a][1] - places[b][1]) <= 100
    ]
    assert drawn(board(places, links)).lanes == []


def test_a_board_always_gives_the_same_drawing_and_it_can_be_stored():
    source = board({"a": [0, 0], "b": [9, 1], "c": [4, 8]}, ["ab", "bc"])
    stored = drawing_from_board(source).model_dump_json()
    assert Drawing.model_validate_json(stored) == drawing_from_board(source)


def test_given_shapes_are_kept_parted_or_joined_as_the_borders_say():
    places = {
        "a": square(0, 0),
        "b": [*square(9.8, 0), [9.8, 0]],
        "c": square(0, 10),
        "d": [square(30, 0), square(33, 3, 2), square(30, 14, 4)],
    }
    drawing = drawn(board(places, ["ab", "bd"], "shape"))
    shapes = shapes_of(drawing)
    assert [lane.ends for lane in drawing.lanes] == [("b", "d")]
    assert shapes["a"].distance(shapes["c"]) > 5
    assert len(drawing.territories["d"].rings) == 3
    assert shapes["d"].area / shapes["b"].area == pytest.approx(1.12, abs=0.05)


def test_the_manuals_example_is_drawn():
    manual = (GAMES.parent.parent / "docs" / "maps.md").read_text(encoding="utf-8")
    assert len(drawn(json.loads(re.search(r"```json(.*?)```", manual, re.S)[1])).lanes) == 1


TWO = {"a": [0, 0], "b": [5, 5]}


def changed(**second):
    source = board(TWO)
    source["territories"][1] |= second
    return source


def shaped(second):
    return board({"a": square(0, 0), "b": second}, key="shape")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ({}, "wrong value at territories."),
        (changed(at=[1, float("nan")]), "wrong value at territories.1.at.1."),
        (changed(at="north"), "wrong value at territories.1.at."),
        (board({"a": [0, 0]}), "from 2 to 150"),
        (board({str(n): [n, n] for n in range(151)}), "from 2 to 150"),
        (changed(id="a"), "a is listed twice"),
        (changed(borders=["z"]), "b borders z, which is not"),
        (changed(at=None), "b needs a position"),
        (changed(at=[0, 0]), "a and b have the same position"),
        (changed(shape=square(0, 0)), "a has no shape"),
        (shaped([[20, 0], [30, 10], [30, 0], [20, 10]]), "shape of b crosses itself"),
        (shaped([[20, 0], [30, 10]]), "shape of b crosses itself or has no area"),
        (shaped(square(5, 5)), "a and b overlap"),
        (shaped(square(20, 0, 0.05)), "b is too small"),
        (shaped([[n, n * n % 7] for n in range(20_001)]), "too much detail"),
    ],
)
def test_a_bad_board_is_refused_with_the_cause(source, message):
    with pytest.raises(BadMap, match=re.escape(message)):
        drawing_from_board(source)


def test_a_region_of_many_equal_islands_is_named():
    places = {name: [square(x, y) for x in range(0, 160, 20)] for name, y in (("a", 0), ("b", 20))}
    assert drawn(board(places, ["ab"], "shape")).regions["all"].label
