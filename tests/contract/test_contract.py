"""What every registered game must do. `pytest tests/contract -k KEY` tests one game."""

import pytest

from app.games import catalogue
from tests.contract import playing, positions, presenting, schemas, secrecy
from tests.contract.sampling import sample_of, variants_of
from tests.tiny_game import Forts

GAMES = [*catalogue().values(), Forts]
CHECKS = [
    playing.bots_finish,
    playing.every_bot_gives_legal_orders,
    playing.offers_are_accepted,
    playing.offers_are_described,
    playing.orders_round_trip,
    playing.state_survives_json,
    playing.replay_matches,
    positions.positions_round_trip,
    positions.partial_positions_are_playable,
    positions.malformed_positions_are_refused,
    presenting.events_are_described,
    presenting.views_are_presented,
    presenting.views_are_drawn,
    schemas.results_fit,
    schemas.events_fit,
    secrecy.sealed_orders_stay_secret,
    secrecy.standing_orders_stay_secret,
    secrecy.hands_stay_private,
]


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
@pytest.mark.parametrize("variant", [each for kind in GAMES for each in variants_of(kind)], ids=str)
def test_contract(variant, check, register):
    register(variant.kind)
    check(sample_of(variant))


@pytest.mark.parametrize("kind", GAMES, ids=lambda kind: kind.key)
def test_hidden_parts_stay_secret(kind):
    changes = [secrecy.hidden_parts_stay_secret(sample_of(each)) for each in variants_of(kind)]
    assert any(changes), "no secret was found to change"
