"""The goal that the game page keeps in sight."""

import re

import pytest

from app.games import catalogue
from tests.support.bot_games import seat_any


def goal_of(table, who):
    found = re.search(
        r'id="goal">.*?</span>(.*?)</span>\s*<span id="progress">([^<]*)', who.page(table.path)
    )
    return found and found.groups()


def test_each_kind_of_objective_counts_territories(war, person):
    ana, bruno, carla = war.players
    assert goal_of(war, ana) == ("Destroy Carla", "1 territory left")
    assert goal_of(war, bruno) == ("Hold 24 territories", "2/24")
    assert goal_of(war, carla) == ("Hold Asia and Africa", "0/18")
    assert goal_of(war, war.moderator) is goal_of(war, person()) is None


def test_a_continent_of_my_choice_is_the_one_that_lacks_least(war):
    war.arrange(
        territories={"australia": {"owner": "Ana", "armies": 1, "capital": True}},
        seats={"Ana": {"objective": "continents africa +1"}},
    )
    assert goal_of(war, war.players[0])[1] == "1/10"


@pytest.mark.parametrize("game", catalogue())
def test_every_game_has_a_goal_and_a_key_from_its_first_phase(new_table, game):
    table = seat_any(new_table, catalogue()[game])
    assert all(goal_of(table, table.players[0]))
    key = re.search(r'data-region="key".*?</ul>', table.moderator.page(table.path), re.S)[0]
    assert key.count("<li>") > len(table.players) + 3
