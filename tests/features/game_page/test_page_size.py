"""A game page's first load stays under 150 KB as it is sent."""

import re

import pytest

from app.games import catalogue
from app.resources import STATIC
from benchmarks.first_load import linked_files, loaded_fonts


def test_every_module_of_the_page_is_asked_for_at_once(war):
    asked = set(re.findall(r"/static/js/orders/(\w+)\.js", war.players[0].page(war.path)))
    assert asked == {path.stem for path in (STATIC / "js/orders").glob("*.js")} - {"waiting"}


@pytest.mark.parametrize("game", catalogue())
def test_a_first_load_is_light(new_table, game):
    """With the most players, for the largest board, and a few phases on, for reports and offers."""
    table = new_table(game, catalogue()[game].max_players)
    for _ in range(4):
        table.time_out()
    ana = table.players[0]
    page = ana.browse("GET", table.path, 200)
    linked, fonts = linked_files(page.text), loaded_fonts(ana.page("/site.css"))
    parts = [page, *(ana.browse("GET", address, 200) for address in {*linked, *fonts})]
    assert len(fonts) == 3
    assert sum(part.num_bytes_downloaded for part in parts) < 150_000
