"""The contract tests play the default rules. These are the checks that objectives could fail."""

import pytest

from app.games.war_got.game import WarGot
from tests.contract import playing, positions, presenting, secrecy
from tests.contract.sampling import Variant, sample_of


class Basic(Variant):
    def bind(self):
        return WarGot(WarGot.settings_type(rules="basic", pace=self.pace))


@pytest.mark.parametrize(
    "check",
    [
        playing.bots_finish,
        playing.offers_are_accepted,
        playing.state_survives_json,
        positions.positions_round_trip,
        positions.partial_positions_are_playable,
        presenting.events_are_described,
        presenting.views_are_presented,
        secrecy.hands_stay_private,
        secrecy.hidden_parts_stay_secret,
    ],
    ids=lambda check: check.__name__,
)
def test_the_basic_rules_keep_the_contract(check):
    check(sample_of(Basic(WarGot, 3, "classic")))
