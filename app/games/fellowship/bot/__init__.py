"""The smart bot. It plays by the cards' numbers, and knows the text of our own cards only."""

from collections.abc import Callable, Iterator

from app.engine import Action, Desk, Mode
from app.games.fellowship.actions import Done
from app.games.fellowship.bot import companies, defence, hand, hazards, journey, sites
from app.games.fellowship.state import View

Adviser = Callable[[View, int], Iterator[list[Action]]]
"""Yields plays, the best first. A play is orders that belong together."""
_ADVISERS: dict[str, tuple[Adviser, ...]] = {
    "organization": (companies.organize, journey.set_out),
    "piles": (hazards.place, hand.trim),
    "movement": (journey.set_out,),
    "hazards": (hazards.play, hand.trim_ahead),
    "hand-on": (hazards.play, hand.trim_ahead),
    "defence": (defence.defend,),
    "adjust": (defence.suffer_mires, hand.trim),
    "site": (sites.visit,),
    "end": (hand.trim,),
    "council": (companies.face_council,),
}


def decide(desk: Desk[View]) -> list[Action]:
    """The first play whose first order is on offer."""
    for play in _plays(desk.look(), desk.seat) if desk.mode is Mode.LIVE else ():
        offer = desk.offer(type(play[0]), [])
        if offer and offer.refusal(play[0]) is None:
            return play
    return []


def _plays(view: View, seat: int) -> Iterator[list[Action]]:
    if view.acts(seat, view.step):
        for adviser in _ADVISERS.get(view.step, ()):
            yield from adviser(view, seat)
    yield [Done()]
