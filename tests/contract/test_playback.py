"""A window's moments lead from the map before it to the map after it."""

import os

import pytest

from app.bots.simulation import Simulation
from app.engine import PUBLIC, Presenter, Speaker, Viewer
from app.games import catalogue
from app.i18n import msg
from app.referee.cases import lexicon_for
from app.referee.playback import Playback, holdings_in_result, holdings_of
from tests.contract.sampling import clone, variants_of
from tests.tiny_game import Forts

WINDOWS = 24 * int(os.environ.get("WARPOST_TEST_ROUNDS", "1"))
VARIANTS = [each for kind in [*catalogue().values(), Forts] for each in variants_of(kind)]


def windows(variant):
    """The state before and after each window of a game between bots, and its events."""
    bots = [("random", "smart")[seat % 2] for seat in range(variant.seats)]
    simulation = Simulation(variant.bind(), bots, seed=variant.seats)
    match, events = simulation.match, []
    before = clone(match.state)
    for given in simulation.inputs():
        step = simulation.step(given)
        events += step.events
        if step.turned:
            yield simulation, before, match.state, events
            before, events = clone(match.state), []
            if match.window > WINDOWS:
                return


@pytest.mark.parametrize("variant", VARIANTS, ids=str)
def test_steps_lead_to_the_next_map(variant, register):
    register(variant.kind)
    played = 0
    for count, (simulation, before, after, events) in enumerate(windows(variant)):
        game, seats = simulation.game, variant.seats
        viewer = [PUBLIC, *map(Viewer, range(seats))][count % (seats + 1)]
        playback = Playback(game, game.view(before, viewer), seats)
        playback.play(list(filter(viewer.hears, events)))
        playback.jump_to(game.view(after, viewer), msg("The map changes."))

        shown = holdings_of(game, game.view(before, viewer), seats)
        speaker = Speaker("en", lexicon_for(game, after, viewer, simulation.players))
        # Only a deal, or a game without cues of its own, may leave a change unexplained.
        has_cues = type(game.presenter).cues is not Presenter.cues
        may_jump = not has_cues or any(event.kind == "dealt" for event in events)
        for moment in playback.moments:
            cue = moment.cue
            assert moment.event or may_jump, (cue.holdings, moment.before, events)
            assert all(each.armies >= 0 for each in cue.holdings.values()), moment
            assert not shown or set(cue.route) <= shown.keys()
            assert {cue.seat, *cue.others} <= {None, *range(seats)}
            assert all(speaker.say(card.name) for card in cue.cards)
            shown.update(cue.holdings)
        assert shown == holdings_in_result(game, game.view(after, viewer), seats)
        played += len(playback.moments)
    assert played
