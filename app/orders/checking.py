"""Orders checked against the offers."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from app.engine import Action, AnyGame, Mode, Offer, Offers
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
    return _refusal(game.draft_offers(state, seat, mode), action, draft)


def _refusal(offers: Offers, action: Action, draft: Sequence[Action]) -> Message | None:
    if pause := give_way.get():
        pause()
    offer = offers(type(action), draft)
    if offer is None:
        return msg("You cannot give this order now: {order}.", order=action.title)
    return offer.refusal(action) if isinstance(offer, Offer) else offer


def check(game: AnyGame, state: Any, seat: int, mode: Mode, entries: Sequence[Entry]) -> Checked:
    """Checks by rank and then as written, each order after those accepted before it."""
    if not entries:
        return Checked([], [])
    offers = game.draft_offers(state, seat, mode)
    readable: list[tuple[int, int, Action]] = []
    accepted: dict[int, Action] = {}
    refused: dict[int, Entry] = {}
    for place, entry in enumerate(entries):
        if entry.action is None:
            refused[place] = entry
        else:
            readable.append((game.rank(type(entry.action)), place, entry.action))
    for _, place, action in sorted(readable):
        kept = accepted
        if action.replaces:
            kept = {at: other for at, other in accepted.items() if type(other) is not type(action)}
        if reason := _refusal(offers, action, [*kept.values()]):
            refused[place] = replace(entries[place], reason=reason)
        else:
            accepted = kept
            accepted[place] = action
    return Checked(
        [accepted[place] for place in sorted(accepted)],
        [refused[place] for place in sorted(refused)] if refused else [],
    )


def offers_of(
    game: AnyGame, state: Any, seat: int, mode: Mode, draft: Sequence[Action] = ()
) -> list[Offer]:
    """Every kind of order that could be added to the draft."""
    ranked = sorted(draft, key=lambda action: game.rank(type(action)))
    offers, offer_of = [], game.draft_offers(state, seat, mode)
    for kind in game.actions:
        before = [each for each in ranked if not (kind.replaces and type(each) is kind)]
        offer = offer_of(kind, before)
        if isinstance(offer, Offer) and not offer.is_empty():
            offers.append(offer)
    return offers
