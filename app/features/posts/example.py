"""An order that a post can show: legal now, and chosen without looking at any secret."""

from collections.abc import Sequence
from random import Random
from typing import Any

from app.engine import Action, AnyGame, Mode, Offer
from app.engine.actions import verb_of
from app.orders.hints import plainest


def legal_example(
    rules: AnyGame, state: Any, seats: Sequence[int], seed: int
) -> tuple[int, Action] | None:
    """Return one of the seats and its order. The same seed gives the same answer."""
    window, rng = rules.status(state).window, Random(seed)
    mode = Mode.LIVE if window and window.live else Mode.SEALED
    kinds = {verb_of(kind): kind for kind in rules.actions}
    for kind in (kinds[verb] for verb in rules.example_verbs if verb in kinds):
        for seat in rng.sample(seats, len(seats)):
            suggested = rules.example_kinds(state, seat, mode)
            if suggested is not None and kind not in suggested:
                continue
            offer = rules.offer(state, seat, kind, mode, ())
            if isinstance(offer, Offer) and (order := plainest(offer, rng)):
                return seat, order
    return None
