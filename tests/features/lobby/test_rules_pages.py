import re

import pytest
from bs4 import BeautifulSoup

from app.games import catalogue
from tests.support.bot_games import seat_any


@pytest.mark.parametrize("game", catalogue())
def test_position_keys_are_folded_away_and_left_off_a_games_own_rules(new_table, game):
    table = seat_any(new_table, catalogue()[game])
    ana = table.players[0]
    public, own = (
        BeautifulSoup(ana.page(path), "lxml").select_one("article.prose")
        for path in (f"/rules/{game}", f"{table.path}/rules")
    )
    folded = public.find("summary", string="Position keys").parent.extract()
    assert folded.select("pre, code") and not folded.has_attr("open")
    for page in (public, own):
        assert not re.findall(r"\w+ = |\w+_\w+", page.text)


def test_a_setting_that_holds_an_id_is_shown_by_its_name(new_table):
    table = new_table("fellowship")
    page = BeautifulSoup(table.players[0].page(f"{table.path}/rules"), "lxml")
    assert "Dol Guldur" in [each.text.strip() for each in page.select("details.card td")]
