"""Positions, which cases, the sandbox, imports and a moderator's edits all rely on."""

from dataclasses import replace
from random import Random

from app.bots import decide
from app.engine import PUBLIC, REFEREE, Mode, Refused, Viewer
from app.referee.cases import case_text, differences, load_case
from app.referee.inputs import Close
from tests.contract.sampling import clone

JUNK = [-1, 10**12, 0, "", "nonsense", True, 1.5, [], ["nonsense"], [[1]], {}, {"nonsense": 1}]
SPOILED_POSITIONS = 25


def positions_round_trip(sample):
    for moment in sample.moments:
        copy = _through_a_case_file(moment, REFEREE)
        before, after = moment.position(), copy.position()
        assert after == before, (moment, list(differences(before, after)))
        assert copy.result() == moment.result(), list(differences(moment.result(), copy.result()))
        assert _without_step(copy.status) == _without_step(moment.status)
        for seat in moment.living:
            standing = list(moment.game.standing(moment.state, seat))
            assert list(moment.game.standing(copy.state, seat)) == standing, "standing orders lost"


def partial_positions_are_playable(sample):
    rng = Random(0)
    for moment in sample.moments:
        for viewer in (PUBLIC, Viewer(moment.actor(rng))):
            copy = _through_a_case_file(moment, viewer)
            assert copy.result(viewer)["territories"] == moment.result(viewer)["territories"]
            if window := copy.status.window:  # An objective dealt anew may already be met.
                assert (window.name, window.turn) == (
                    moment.status.window.name,
                    moment.status.window.turn,
                )
            match = copy.match()
            for _ in range(2):
                if match.status.window:
                    orders = {
                        seat: decide("random", match.game, match.state, seat, Mode.SEALED, rng)
                        for seat in match.status.window.seats
                    }
                    assert match.step(Close(orders)).dropped == []


def malformed_positions_are_refused(sample):
    rng = Random(0)
    for _ in range(SPOILED_POSITIONS):
        moment = rng.choice(sample.moments)
        position = part = clone(moment.position())
        path = [rng.choice(list(part))]
        while isinstance(inner := part[path[-1]], dict | list) and inner and rng.random() < 0.85:
            part = inner
            path.append(rng.choice(list(part) if isinstance(part, dict) else range(len(part))))
        part[path[-1]] = junk = rng.choice(JUNK)
        try:
            spoiled = moment.at(position)
        except Refused as error:
            assert str(error)
        except Exception as error:
            raise AssertionError(f"{path} = {junk!r} raises {error!r}, not Refused") from error
        else:
            try:
                spoiled.result()
                if spoiled.status.window:
                    spoiled.after(Close({}))
            except Exception as error:
                raise AssertionError(f"{path} = {junk!r} is taken, then {error!r}") from error


def _through_a_case_file(moment, viewer):
    case = load_case(case_text(moment.game, moment.view(viewer), moment.players))
    assert case.game.settings == moment.game.settings
    return replace(moment, game=case.game).at(case.position)


def _without_step(status):
    """A step only tells one window from the next."""
    return replace(status, window=status.window and replace(status.window, step=0))
