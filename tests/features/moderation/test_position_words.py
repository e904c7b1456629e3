"""A preview has words for every key of our games' positions."""

import re
from itertools import islice
from types import SimpleNamespace

import pytest

from app.bots.simulation import Simulation
from app.engine import REFEREE, Speaker
from app.features.moderation.change_text import in_words
from app.features.moderation.position_edits import changes
from app.games import bind, catalogue
from app.referee.cases import lexicon_for

PLAYERS = ["Ana", "Bia", "Caio"]
RAW_KEY = re.compile(r"“[a-z_]+”[ :]|_")


@pytest.mark.parametrize("key", catalogue())
def test_no_key_is_quoted(key):
    rules = bind(key)
    simulation = Simulation(rules, ["random"] * 3, 1, all_stand=True, stand_every=3)
    before, said = {}, []
    for given in islice(simulation.inputs(), 25):
        simulation.step(given)
        state = simulation.match.state
        lexicon = lexicon_for(rules, state, REFEREE, PLAYERS)
        game = SimpleNamespace(rules=rules, players=PLAYERS, lexicon=lexicon.copy)
        after = rules.to_position(rules.view(state, REFEREE), PLAYERS)
        said += map(Speaker("en", lexicon).say, in_words(game, changes(before, after), exact=True))
        before = after
    assert said
    assert [line for line in said if RAW_KEY.search(line)] == []
