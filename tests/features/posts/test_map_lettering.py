"""No picture shows a box for a character that the font lacks."""

import pytest

from app.features.posts.pictures import map_svg
from app.kit.drawing import to_png
from app.kit.drawing.lettering import drawable_names
from app.kit.drawing.svg import document, text
from app.kit.drawing.text import has_glyph
from app.server.play.loaded_game import read_game


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["李明", "Ana 🎲", "Łukasz", "Жора"], ["#1 LiMing", "Ana", "Łukasz", "Жора"]),
        (["Ana", "Ana ❤️", "👩‍🚀"], ["Ana", "#2 Ana", "#3"]),
    ],
)
def test_labels(names, labels):
    assert drawable_names(names) == labels


@pytest.mark.parametrize("game", ["forum-war", "dogs-of-war", "risk-lotr"])
def test_the_public_map_has_only_letters_of_the_font(site, new_table, person, game):
    table = new_table(game, players=1, start=False, seats=3)
    for name in ("李明", "Bia 🎲"):
        person(name).post(f"{table.path}/seats")
    with read_game(site, table.id) as loaded:
        for svg in (map_svg(loaded, None), map_svg(loaded, 1)):
            assert "#2 LiMing" in svg
            assert "Bia" in svg
            assert not {char for char in svg if not has_glyph(char)} - {"\n"}


def test_any_other_text_is_drawn_without_boxes():
    def png(words):
        return to_png(document(200, 30, text(words, 5, 15, 16)), 200)

    assert png("War & <北京>🎲") == png("War & <BeiJing>") != png("War & <>")
