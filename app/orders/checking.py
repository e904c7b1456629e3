"""Orders checked against the offers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from app.engine import Action, AnyGame, Mode, Offer
from app.i18n import Message, msg
from app.orders.budget import give_way
from app.orders.entries import Entry


@dataclass(slots=True)
class Checked:
    accepted: list[Action]
    refused: list[Entry]
    """Both in the order written."""


def refusal(
    game: AnyGame, state: Any, seat: int, mode: Mode, action: Action, draft: Sequence[Action] = ()
) -> Message | None:
    if pause := give_way.get():
        pause()
    offer = game.offer(state, seat, type(action), mode, draft)
    if offer is None:
        return msg("You cannot give this order now: {order}.", order=action.title)
    return offer.refusal(action) if isinstance(offer, Offer) else offer


def check(game: AnyGame, state: Any, seat: int, mode: Mode, entries: Sequence[Entry]) -> Checked:
    """Checks by rank and then as written, each order after those accepted before it."""
    refused = {place: entry for place, entry in enumerate(entries) if entry.action is None}
    readable = [(place, e.action) for place, e in enumerate(entries) if e.action is not None]
    accepted: dict[int, Action] = {}
    for place, action in sorted(readable, key=lambda pair: game.rank(type(pair[1]))):
        kept = accepted
        if action.replaces:
            kept = {at: other for at, other in accepted.items() if type(other) is not type(action)}
        if reason := refusal(game, state, seat, mode, action, list(kept.values())):
            refused[place] = replace(entries[place], reason=reason)
        else:
            accepted = kept
            accepted[place] = action
    return Checked(
        [accepted[place] for place in sorted(accepted)],
        [refused[place] for place in sorted(refused)],
    )


def offers_of(
    game: AnyGame, state: Any, seat: int, mode: Mode, draft: Sequence[Action] = ()
) -> list[Offer]:
    """Every kind of order that could be added to the draft."""
    ranked = sorted(draft, key=lambda action: game.rank(type(action)))
    offers = []
    for kind in game.actions:
        before = [each for each in ranked if not (kind.replaces and type(each) is kind)]
        offer = game.offer(state, seat, kind, mode, before)
        if isinstance(offer, Offer) and not offer.is_empty():
            offers.append(offer)
    return offers
