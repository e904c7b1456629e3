"""An order that a post can show: legal now, and chosen without looking at any secret."""

from collections.abc import Sequence
from random import Random
from typing import Any

from app.engine import Action, AnyGame, Mode, Offer
from app.engine.actions import verb_of

_TRIES = 12


def legal_example(
    rules: AnyGame, state: Any, seats: Sequence[int], seed: int
) -> tuple[int, Action] | None:
    """Return one of the seats and its order. The same seed gives the same answer."""
    window, rng = rules.status(state).window, Random(seed)
    mode = Mode.LIVE if window and window.live else Mode.SEALED
    kinds = {verb_of(kind): kind for kind in rules.actions}
    for kind in (kinds[verb] for verb in rules.example_verbs if verb in kinds):
        for seat in rng.sample(seats, len(seats)):
            offer = rules.offer(state, seat, kind, mode, ())
            if isinstance(offer, Offer) and (order := _plainest(offer, rng)):
                return seat, order
    return None


def _plainest(offer: Offer, rng: Random) -> Action | None:
    """Optional fields are left out, since they may name a card."""
    fields = offer.kind.model_fields
    required = {name: each for name, each in offer.fields.items() if fields[name].is_required()}
    drawn = (Offer(offer.kind, **required).draw(rng) for _ in range(_TRIES))
    legal = [order for order in drawn if order and not offer.refusal(order)]
    return min(legal, key=_list_misfit, default=None)


def _list_misfit(order: Action) -> int:
    """A list of three names shows how a list is written, and is still short."""
    return sum(abs(len(each) - 3) for each in vars(order).values() if isinstance(each, list))
