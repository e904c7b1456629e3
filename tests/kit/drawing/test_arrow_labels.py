"""The numbers on arrows keep clear of all other writing."""

from random import Random

import pytest

from app.kit.drawing import Arrow, draw_map
from tests.kit.drawing.atlas import (
    DRAWINGS,
    board_of,
    borders_of,
    drawing_of,
    full_scene,
    of_class,
    overlaps,
)


@pytest.mark.parametrize("name", DRAWINGS)
def test_forty_battles_at_once_cover_no_label(name):
    board, drawing = board_of(name), drawing_of(name)
    routes = [(one, other) for one, beside in borders_of(board).items() for other in beside]
    arrows = [Arrow(*route, 0, "attack", "12", "won") for route in Random(1).sample(routes, 40)]
    svg = draw_map(drawing, full_scene(board, arrows=arrows))
    assert len(of_class(svg, "arrow-label")) == 40
    assert overlaps(drawing, svg) == []
