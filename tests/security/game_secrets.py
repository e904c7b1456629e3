"""Where each game keeps a seat's secrets and its undrawn cards, and how to change them."""

from collections.abc import Callable
from dataclasses import dataclass

from app.games.risk_got.board import END_CARD
from app.kit.objectives import Objective
from app.kit.risk.state import TERRITORY

_OBJECTIVE = Objective("territories", count=40)


@dataclass
class Hand:
    """Cards that only one seat sees, and the pile that they come from."""

    cards: list
    pile: list
    is_never_held: Callable = END_CARD.__eq__

    def _others(self):
        cards = enumerate(self.pile)
        return [at for at, card in cards if not (card in self.cards or self.is_never_held(card))]

    def fill(self):
        if not self.cards:
            self.cards.append(self.pile.pop(self._others()[0]))

    def __call__(self):
        """Exchange each card with another from the pile."""
        for place, at in enumerate(self._others()[: len(self.cards)]):
            self.cards[place], self.pile[at] = self.pile[at], self.cards[place]


def _reversing(piles):
    return lambda: [pile.reverse() for pile in piles]


def _setting(holder, name, value):
    return lambda: setattr(holder, name, value)


def _forum_war(settings, state, seat):
    own = state.seats[seat]
    return {
        "hand": Hand(own.cards, ["artillery", "trenches", "bunker"]),
        "objective": _setting(own, "objective", _OBJECTIVE),
        "war points": _setting(own, "war_points", own.war_points + 1),
    }


def _dogs_of_war(settings, state, seat):
    own = state.screens[seat]
    house = next(each for each in state.board.houses if each != own.support)
    return {
        "hand": Hand(own.cards, state.deck),
        "House": _setting(own, "support", house),
        "coins": _setting(own, "coins", own.coins + 1),
        "points": _setting(own, "points", own.points + 1),
        "piles": _reversing([state.deck]),
    }


def _fellowship(settings, state, seat):
    """The seat is the Minion's, who lays hazards face down."""
    own, hazards = state.seats[seat].piles, [each["hazards"] for each in state.hazards]
    face_down = [cards for cards in (state.drawn, *(s.hazards for s in state.shown)) if cards]
    return {
        "hand": Hand(own["hand"], own["deck"]),
        "piles": _reversing([*hazards, *(each.piles["deck"] for each in state.seats)]),
        **{f"face-down pile {n}": Hand(cards, hazards[1]) for n, cards in enumerate(face_down)},
    }


def _risk(settings, state, seat):
    return {
        "hand": Hand(state.seats[seat].cards, state.decks[TERRITORY].cards),
        "piles": _reversing([pile.cards for pile in state.decks.values()]),
    }


def _dominion(settings, state, seat):
    decks = ("maester", "objective")
    hands = {deck: Hand(state.hand(seat, deck), state.decks[deck].cards) for deck in decks}
    return _risk(settings, state, seat) | hands


def _lord_of_the_rings(settings, state, seat):
    adventures = Hand(state.companies[seat].hand, state.decks["adventure"].cards, settings.is_event)
    return _risk(settings, state, seat) | {"adventures": adventures}


def _war(settings, state, seat):
    return _risk(settings, state, seat) | {
        "objective": lambda: state.objectives.update({seat: _OBJECTIVE})
    }


SECRETS_OF = {
    "forum-war": _forum_war,
    "dogs-of-war": _dogs_of_war,
    "fellowship": _fellowship,
    "risk-got-dominion": _dominion,
    "risk-got-skirmish": _risk,
    "risk-lotr": _lord_of_the_rings,
    "war-got": _war,
}
"""Each gives, by name, a function that changes one secret of the state in place."""
