"""What the page shows for each way of ordering: the list so far, and forms made from offers."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.engine import Action, Json, Mode, Speaker
from app.orders import describe_offers, phrase, write
from app.play.ordering import draft_of, standing_of
from app.play.room import Room
from app.play.tables import Seat


@dataclass(frozen=True, slots=True)
class Pad:
    mode: Mode
    orders: Sequence[Action]
    phrases: Sequence[str]
    text: str
    offers: Sequence[Json]


def orders_in(room: Room, seat: Seat, mode: Mode) -> list[Action]:
    if mode is Mode.LIVE:
        return []
    return draft_of(room, seat) if mode is Mode.SEALED else standing_of(room, seat)


def pads_of(room: Room, seat: Seat, speaker: Speaker) -> list[Pad]:
    if room.window is None or seat.out:
        return []
    pads = []
    for mode in (Mode.LIVE, Mode.SEALED, Mode.STANDING):
        orders = orders_in(room, seat, mode)
        offers = describe_offers(room.rules, room.match.state, seat.number, mode, orders, speaker)
        if offers or orders:
            for offer in offers:
                offer["inputs"] = [_widest(field, offer) for field in offer["fields"]]
            phrases = [phrase(order, speaker) for order in orders]
            text = write(orders, speaker.lexicon, speaker.language)
            pads.append(Pad(mode, orders, phrases, text, offers))
    return pads


def _widest(field: Json, offer: Json) -> Json:
    """One input that takes every branch's values, since a page without scripts cannot narrow."""
    name = field["name"]
    choices = [branch[name] for branch in offer["branches"] if name in branch]
    values = [value for choice in choices for value in choice.get("values", ())]
    spans = [choice for choice in choices if choice["type"] == "between"]
    return {
        **field,
        "used": bool(choices),
        "optional": len(choices) < len(offer["branches"])
        or any(choice.get("optional") or choice.get("least") == 0 for choice in choices),
        "options": {str(value): offer["labels"][name][str(value)] for value in values},
        "low": min((span["low"] for span in spans), default=None),
        "high": max((span["high"] for span in spans), default=None),
        "picks": max((choice.get("most", 0) for choice in choices), default=0),
    }
