"""The offers and the public facts of a position, after the orders that were read so far."""

from collections.abc import Mapping
from typing import Any

from app.engine import PLAYER, Action, AnyGame, Lexicon, Mode, Offer, Viewer
from app.i18n import Message
from app.lazy import cached_property
from app.orders.budget import Budget
from app.orders.position import Position


class Draft:
    def __init__(self, game: AnyGame, lexicon: Lexicon, position: Position, budget: Budget) -> None:
        self.game, self.lexicon, self.position, self.budget = game, lexicon, position, budget
        self.is_stale = False
        """Whether an earlier live action of the message will have changed the position."""
        self._accepted: list[Action] = []
        self._unchecked: list[Action] = []
        self._offers: dict[type[Action], Offer | Message | None] = {}
        self._is_open: dict[type[Action], bool] = {}

    def add(self, action: Action, is_legal: bool = False) -> None:
        """Orders are checked only when a later one needs an offer."""
        self._offers.clear()
        if self.position.mode is Mode.LIVE:
            self.is_stale = True
        elif is_legal and not self._unchecked:
            self._accept(action)
        else:
            self._unchecked.append(action)

    def offer(self, kind: type[Action]) -> Offer | Message | None:
        while self._unchecked:
            action = self._unchecked.pop(0)
            offer = self._offer(type(action))
            if isinstance(offer, Offer) and not offer.refusal(action):
                self._accept(action)
        if kind not in self._offers:
            self._offers[kind] = self._offer(kind)
        return self._offers[kind]

    def is_open(self, kind: type[Action]) -> bool:
        """Whether such orders are taken now at all."""
        if kind not in self._is_open:
            at = self.position
            offer = self.game.offer(at.state, at.seat, kind, at.mode, ())
            self._is_open[kind] = isinstance(offer, Offer)
        return self._is_open[kind]

    def _accept(self, action: Action) -> None:
        self._accepted = [*self._before(type(action), any_rank=True), action]
        self._accepted.sort(key=lambda each: self.game.rank(type(each)))

    def _before(self, kind: type[Action], any_rank: bool = False) -> list[Action]:
        rank = self.game.rank
        kept = (each for each in self._accepted if not (kind.replaces and type(each) is kind))
        return [each for each in kept if any_rank or rank(type(each)) <= rank(kind)]

    def _offer(self, kind: type[Action]) -> Offer | Message | None:
        self.budget.spend(150 + 15 * len(self._accepted))
        at = self.position
        return self.game.offer(at.state, at.seat, kind, at.mode, self._before(kind))

    @cached_property
    def _facts(self) -> Mapping[str, Any]:
        """The seat's own view as a case's result, with seat numbers for names."""
        view = self.game.view(self.position.state, Viewer(self.position.seat))
        return self.game.result(view, [str(seat) for seat in self.lexicon[PLAYER].names])

    def owner(self, territory: object) -> int | None:
        owner = self._facts.get("territories", {}).get(territory, {}).get("owner")
        return None if owner is None else int(owner)

    def facts_of(self, value: object) -> Mapping[str, Any]:
        """What the view says of the thing with this id, such as a company's site."""
        tables = (each for each in self._facts.values() if isinstance(each, dict))
        found = (table.get(value) for table in tables if isinstance(value, str))
        return next((each for each in found if isinstance(each, dict)), {})

    def at_issue(self) -> list[object]:
        """The territory that waits to be occupied, and the company that meets hazards."""
        places = (("playing", "occupying"), ("encounter", "company"))
        return [(self._facts.get(table) or {}).get(key) for table, key in places]

    def allies(self) -> list[int]:
        seat = self._facts.get("seats", {}).get(str(self.position.seat), {})
        return [int(each) for each in seat.get("allies", ())]
