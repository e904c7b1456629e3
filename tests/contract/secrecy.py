"""Changing one player's secrets changes nothing that another can see."""

from collections import Counter
from dataclasses import replace
from functools import reduce
from operator import getitem
from random import Random

from app.bots import decide
from app.engine import PUBLIC, Mode, Refused, Viewer
from app.features.posts.example import legal_example
from app.orders import check, describe_offers, entries_of
from app.referee.inputs import Close, Stand
from tests.contract.sampling import clone

PRIVATE_KEYS = ("cards", "objective", "objectives")
"""Of a seat in the API."""
CHANGES_OF_A_KEY = 3
ABSENT = object()


def sealed_orders_stay_secret(sample):
    """They are kept outside the state, so making and checking them must leave no trace."""
    rng = Random(0)
    for moment in sample.moments:
        seat, drafting = moment.actor(rng), replace(moment, state=clone(moment.state))
        orders = decide("random", moment.game, drafting.state, seat, Mode.SEALED, rng)
        check(moment.game, drafting.state, seat, Mode.SEALED, entries_of(orders))
        assert drafting.state == moment.state, "drafting orders changed the state"
        for order in orders:
            assert not moment.game.discloses(moment.state, seat, order, PUBLIC), "is public"


def standing_orders_stay_secret(sample):
    rng = Random(0)
    for moment in sample.moments:
        seat = rng.choice(moment.living)
        drafts = (
            decide("random", moment.game, moment.state, seat, Mode.STANDING, rng) for _ in range(5)
        )
        if orders := next(filter(None, drafts), None):
            without, given = moment.after(Stand(seat, [])), moment.after(Stand(seat, orders))
            assert all(event.to == [seat] for event in without.events + given.events), (
                "others hear of standing orders"
            )
            _assert_alike(without, given, {seat}, rng, "standing orders")


def hidden_parts_stay_secret(sample):
    """The parts of a position that only one seat's view holds get values seen elsewhere."""
    rng, times_changed = Random(0), Counter()
    moments = [_without_standing_orders(moment) for moment in sample.moments]
    positions = [moment.position() for moment in moments]
    for moment, position in zip(moments, positions, strict=True):
        secrets = _secrets(moment)
        rng.shuffle(secrets)
        for seat, path in secrets:
            if times_changed[path[-1]] == CHANGES_OF_A_KEY:
                continue
            for changed, owners in _changes(moment, position, seat, path, positions, rng):
                original = moment.at(position)
                _assert_alike(original, changed, owners, rng, ".".join(path))
                _assert_same_events(original, changed, path, seat, owners)
                times_changed[path[-1]] += 1
                break
    return times_changed


def hands_stay_private(sample):
    for moment in sample.moments:
        for viewer in moment.viewers[:2]:
            seats = moment.result(viewer)["seats"]
            for seat in set(moment.living) - {viewer.seat}:
                shown = [key for key in PRIVATE_KEYS if seats[moment.players[seat]].get(key)]
                assert not shown, f"{viewer} sees the {shown} of seat {seat}"


def _assert_alike(one, other, owners, rng, what):
    assert one.status == other.status, f"the window depends on {what}"
    outsiders = [viewer for viewer in one.viewers if viewer.seat not in owners]
    for viewer in outsiders:
        assert one.view(viewer) == other.view(viewer), f"the view of {viewer} depends on {what}"
    for seed in range(3):
        examples = [
            legal_example(m.game, m.state, m.status.window.seats, seed) for m in (one, other)
        ]
        assert examples[0] == examples[1], f"a post's example depends on {what}"
    seats = [seat for seat in one.status.window.seats if seat not in owners]
    if seats := seats or [seat for seat in one.living if seat not in owners]:
        seat = rng.choice(seats)
        assert _offers(one, seat) == _offers(other, seat), f"offers depend on {what}"


def _assert_same_events(one, other, path, seat, owners):
    """Unless the step spends or shows the secret, or ends the game."""
    heard, name = [], one.players[seat]
    paths = [tuple(one.players[each] if key == name else key for key in path) for each in owners]
    for moment in (one, other):
        after = moment.after(Close({}))
        earlier, later = moment.position(), after.position()
        is_kept = all(_at(later, each) == _at(earlier, each) for each in paths)
        if not (after.status.window and is_kept and (seat, path) in _secrets(after)):
            return
        # What others draw from a deck may differ, but not who hears of it.
        heard.append(
            [event if event.to is None else (event.kind, event.to) for event in after.events]
        )
    assert heard[0] == heard[1], f"events depend on {path}"


def _offers(moment, seat):
    speaker = moment.speaker(Viewer(seat))
    return [describe_offers(moment.game, moment.state, seat, mode, [], speaker) for mode in Mode]


def _without_standing_orders(moment):
    match = moment.match()
    for seat in moment.living:
        match.step(Stand(seat, []))
    return replace(moment, state=match.state)


def _secrets(moment):
    """Each living seat, with each place in the position where its view alone shows more."""
    seen = {viewer.seat: moment.position(viewer) for viewer in moment.viewers}
    return [
        (seat, path)
        for seat in moment.living
        for path in _paths(seen[seat], seen[None])
        if sum(_at(position, path) != _at(seen[None], path) for position in seen.values()) == 1
    ]


def _paths(mine, public, path=()):
    for key, value in mine.items():
        if isinstance(value, dict) and isinstance(public.get(key), dict):
            yield from _paths(value, public[key], (*path, key))
        elif value != public.get(key):
            yield (*path, key)


def _at(position, path):
    try:
        return reduce(getitem, path, position)
    except KeyError:
        return ABSENT


def _changes(moment, position, seat, path, positions, rng):
    """The moment with another value at the path, and the seats whose secrets that changes."""
    mine, name = _at(position, path), moment.players[seat]
    public, candidates = _at(moment.position(PUBLIC), path), []
    for other_seat, other_name in enumerate(moment.players):
        other_path = tuple(other_name if key == name else key for key in path)
        candidates += [(_at(each, other_path), None, seat) for each in positions]
        if other_seat in moment.living:
            candidates.append((_at(position, other_path), other_path, other_seat))
    rng.shuffle(candidates)
    usable = [each for each in candidates if _blend(mine, each[0]) != mine]
    for theirs, swapped_path, other_seat in usable[:6]:
        changed = clone(position)
        _at(changed, path[:-1])[path[-1]] = _blend(mine, theirs)
        if swapped_path:
            _at(changed, swapped_path[:-1])[swapped_path[-1]] = _blend(theirs, mine)
        try:
            other = moment.at(changed)
        except Refused:
            continue
        # A value may have a public part, and another objective may already be met.
        is_fair = public is ABSENT or _at(other.position(PUBLIC), path) == public
        if is_fair and other.status.window:
            yield other, {seat, other_seat}


def _blend(mine, theirs):
    """Their value in the size of mine, since the size of a hand is often public."""
    if type(mine) is not type(theirs):
        return mine
    if isinstance(mine, list):
        return theirs[: len(mine)] + mine[len(theirs) :]
    return theirs
