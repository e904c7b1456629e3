import io
import re
import subprocess
import sys
from dataclasses import replace
from typing import get_args
from xml.etree import ElementTree

import pytest
from PIL import Image, ImageChops

from app.kit.drawing import (
    Arrow,
    Legend,
    Marker,
    Player,
    Region,
    Scene,
    Territory,
    draw_map,
    palette,
    to_png,
)
from app.kit.drawing.model import MARKER_RADIUS
from app.kit.drawing.scene import MarkerKind
from app.kit.drawing.svg import TAGS, document, el
from app.kit.drawing.text import fit, text_width
from tests.kit.drawing.atlas import GAMES, SVG, board_of, drawing_of, full_scene, of_class

HOSTILE = "</text><image href='/x.png'/>&\"<script>"


def picture(svg, width):
    return Image.open(io.BytesIO(to_png(svg, width))).convert("RGB")


def test_territories_and_armies_can_be_found_in_the_markup():
    world = drawing_of("world")
    svg = draw_map(world, Scene({"peru": Territory("Peru", 1, 17)}))
    lands = {land.get("data-id"): land for land in of_class(svg, "territory")}
    assert lands.keys() == world.territories.keys()
    peru = lands["peru"]
    assert (peru.tag, peru.get("data-kind"), peru[0].text) == (SVG + "g", "territory", "Peru: 17")
    assert (float(peru.get("data-x")), float(peru.get("data-y"))) == world.territories[
        "peru"
    ].anchor
    assert [(n.get("data-armies-of"), n.text) for n in of_class(svg, "armies")] == [("peru", "17")]


def test_a_name_changes_the_pixels_of_its_own_box_alone():
    world = drawing_of("world")
    plain, named = (
        picture(draw_map(world, Scene({"brasil": Territory(label)})), 800) for label in ("", "Ação")
    )
    left, top, right, bottom = (2 * edge for edge in ImageChops.difference(plain, named).getbbox())
    x, y, width, height = world.territories["brasil"].label
    assert right - left > 30
    assert x - width / 2 - 6 < left < right < x + width / 2 + 6
    assert y - height / 2 - 6 < top < bottom < y + height / 2 + 8


def test_hostile_text_stays_text():
    words = HOSTILE + "\x00\ud800"
    marker = Marker("castle", title=words, colour=words)
    scene = Scene(
        {"peru": Territory(words, 0, 3, words, [marker], words, fill=words)},
        [Arrow("peru", "brasil", label=words, title=words)],
        {"asia": Region(words)},
        Legend(words, words, [Player(0, words, words)], [marker]),
        words,
    )
    svg = draw_map(drawing_of("world"), scene)
    root = ElementTree.fromstring(svg)
    assert {node.tag.removeprefix(SVG) for node in root.iter()} <= TAGS
    assert not {"style", "href"} & {key for node in root.iter() for key in node.attrib}
    assert root.get("aria-label") == HOSTILE
    assert HOSTILE in [node.text for node in root.iter(SVG + "title")]
    assert picture(svg, 200).width == 200


@pytest.mark.parametrize(
    ("tag", "key"),
    [
        ("image", "x"),
        ("script", "x"),
        ("style", "x"),
        ("g", "style"),
        ("g", "onload"),
        ("g", "href"),
    ],
)
def test_the_builder_refuses_what_a_strict_policy_would(tag, key):
    with pytest.raises(ValueError, match="not allowed"):
        el(tag, **{key: "1"})


def test_seats_differ_without_colour():
    seats = [*range(len(palette.SEATS)), None]
    assert len({palette.look(seat).emblem for seat in seats}) == len(seats)
    assert len({look.pattern for look in palette.SEATS}) == len(palette.SEATS)

    def grey(colour):
        return picture(document(1, 1, el("rect", width=1, height=1, fill=colour)), 1).convert("L")

    sea = grey(palette.SEA).getpixel((0, 0))
    for look in map(palette.look, seats):
        assert grey(look.land).getpixel((0, 0)) - max(sea, grey(look.colour).getpixel((0, 0))) > 60


def test_a_swatch_is_the_seats_emblem_one_line_high():
    root = ElementTree.fromstring(palette.swatch(3))
    assert (root.get("height"), root[0].get("d")) == ("20", palette.look(3).emblem)


def test_an_arrow_round_the_edge_is_drawn_in_two_halves():
    arrows = [Arrow("vladivostok", "alasca", 0), Arrow("peru", "brasil", 0)]
    svg = draw_map(drawing_of("world"), full_scene(board_of("world"), arrows=arrows))
    wrapping, plain = of_class(svg, "arrow")
    assert len(wrapping) == 2 * len(plain)


def test_every_marker_has_a_figure_of_its_own():
    markers = [Marker(kind) for kind in get_args(MarkerKind)]
    svg = draw_map(drawing_of("world"), Scene({"china": Territory("China", markers=markers)}))
    assert len({marker[-1].get("d") for marker in of_class(svg, "marker")}) == len(markers)


def test_a_legend_adds_bands_and_names_the_players():
    scene = full_scene(board_of("world"))
    legend = Legend("Our war", players=[Player(0, "Ana", "9 lands")])
    bare, framed = (draw_map(drawing_of("world"), replace(scene, legend=x)) for x in (None, legend))
    heights = [float(ElementTree.fromstring(s).get("viewBox").split()[3]) for s in (bare, framed)]
    assert heights[0] == drawing_of("world").height < heights[1]
    assert list(of_class(framed, "legend")[0].itertext()) == ["Ana", "9 lands"]


def test_seas_are_named_in_the_readers_language():
    def seas(language):
        svg = draw_map(drawing_of("westeros"), Scene({}, language=language))
        return set(of_class(svg, "captions")[0].itertext())

    assert "Narrow Sea" in seas("en") == seas("fr")
    assert "Mar Estreito" in seas("pt_BR")


def test_a_name_is_wrapped_then_made_smaller_then_cut():
    width = text_width("Africa", 20, bold=True)
    assert fit("East Africa", width, 40, 20) == (("East", "Africa"), 20)
    assert fit("Africa", width * 0.95, 20, 20) == (("Africa",), 18)
    assert fit("Madagascar", width, 20, 20) == (("Mad…",), 16)


def test_drawing_a_map_does_not_load_shapely():
    code = "import sys, app.kit.drawing; sys.exit('shapely' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=GAMES.parent.parent).returncode == 0


def test_a_marker_never_hides_the_head_of_an_arrow():
    world = drawing_of("world")
    scene = Scene(
        {"brasil": Territory("Brazil", 1, 5, markers=[Marker("capital")])},
        [Arrow("argelia", "brasil", 0)],
    )
    [arrow] = of_class(draw_map(world, scene), "arrow")
    tip = float(re.match(r"M([\d.]+)", arrow[1].get("d"))[1])
    assert tip > world.territories["brasil"].slots[0][0] + world.text_size * MARKER_RADIUS
