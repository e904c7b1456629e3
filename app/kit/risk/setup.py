"""The sealed phases before play, and the deal."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Protocol

from app.engine import Action, Between, Effects, Offer, OneOf, Orders, SomeOf
from app.i18n import msg
from app.kit.risk.actions import ChooseHouse, Claim, DeployRest, Place
from app.kit.risk.choices import left_to_place, own
from app.kit.risk.state import Land, S, State
from app.kit.risk.steps import Offered

NEUTRAL_ARMIES = 2


class _Rules(Protocol):
    """The part of `Rules` that an opening uses. Importing `Rules` would make a cycle."""

    @property
    def links(self) -> Mapping[str, Sequence[str]]: ...

    def step(self, kind: type[Any]) -> Any: ...

    def strongest(self, state: Any, names: Sequence[str]) -> str: ...


class Opening(ABC, Generic[S]):
    rules: _Rules
    name: str

    @abstractmethod
    def offer(
        self, state: S, seat: int, kind: type[Action], draft: Sequence[Action]
    ) -> Offered: ...

    @abstractmethod
    def close(self, state: S, orders: Orders, fx: Effects) -> None: ...


class ChoosingHouses(Opening[S]):
    """By seat order. A House or side that is listed twice can be had twice."""

    name = "setup"

    def __init__(self, houses: Sequence[str], kind: type[ChooseHouse] = ChooseHouse) -> None:
        self.houses, self.kind = houses, kind

    def offer(self, state: S, seat: int, kind: type[Action], draft: Sequence[Action]) -> Offered:
        if kind is not self.kind:
            return None
        return Offer(
            kind,
            house=OneOf(
                list(dict.fromkeys(self.houses)),
                lambda house: msg("{house:house} is not in this game.", house=house),
            ),
        )

    def close(self, state: S, orders: Orders, fx: Effects) -> None:
        free = list(self.houses)
        for seat, player in enumerate(state.seats):
            wishes = [each.house for each in orders.get(seat, ()) if isinstance(each, ChooseHouse)]
            player.house = next(house for house in [*wishes, *free] if house in free)
            free.remove(player.house)
            fx.emit("house", seat=seat, house=player.house)


def deal(
    state: State, territories: Sequence[str], seats: Sequence[int | None], armies: int
) -> None:
    """Gives them out one at a time round those seats. None is the neutral army."""
    for index, territory in enumerate(territories):
        state.lands[territory] = Land(seats[index % len(seats)], armies)


def announce_deal(state: State, fx: Effects) -> None:
    for seat in state.order:
        fx.emit("dealt", seat=seat, territories=state.held(seat))


class Placing(Opening[S]):
    """Claims on the empty territories, at one spare army each, and then the other spare armies."""

    name = "placement"

    def offer(self, state: S, seat: int, kind: type[Action], draft: Sequence[Action]) -> Offered:
        empty = _empty(state)
        claimed = [name for each in draft if isinstance(each, Claim) for name in each.territories]
        if kind is Claim:
            return Offer(
                Claim,
                territories=SomeOf(
                    [name for name in empty if name not in claimed],
                    why=lambda name: msg("{place:territory} is not free to claim.", place=name),
                ),
            )
        places = own(sorted(state.held(seat) + claimed))
        if kind is DeployRest:
            return Offer(DeployRest, territory=places)
        if kind is Place:
            left = self.to_place(state, seat)
            left -= sum(each.armies for each in draft if isinstance(each, Place))
            armies = Between(1, left, lambda _: left_to_place(left), usual=left)
            return Offer(Place, territory=places, armies=armies)
        return None

    def to_place(self, state: S, seat: int) -> int:
        """The seat's spare armies, less those that its share of the claims will take."""
        living = state.living()
        return state.seats[seat].spare - len(_empty(state)[living.index(seat) :: len(living)])

    def close(self, state: S, orders: Orders, fx: Effects) -> None:
        self._grant_claims(state, orders, fx)
        for seat in state.living():
            self._place(state, seat, orders.get(seat, ()), fx)

    def _grant_claims(self, state: S, orders: Orders, fx: Effects) -> None:
        empty, living = _empty(state), state.living()
        granted: dict[int, list[str]] = {}
        for index in range(len(empty)):
            seat = living[index % len(living)]
            claims = [each for each in orders.get(seat, ()) if isinstance(each, Claim)]
            wishes = [name for claim in claims for name in claim.territories]
            nearby = [name for held in state.held(seat) for name in self.rules.links[held]]
            name = next(name for name in [*wishes, *nearby, *empty] if name in empty)
            empty.remove(name)
            state.lands[name] = Land(seat, 1)
            state.seats[seat].spare = max(0, state.seats[seat].spare - 1)
            granted.setdefault(seat, []).append(name)
        for seat, names in granted.items():
            fx.emit("claimed", seat=seat, territories=names)

    def _place(self, state: S, seat: int, orders: Sequence[Action], fx: Effects) -> None:
        player, held = state.seats[seat], state.held(seat)

        def put(armies: int, territory: str) -> None:
            if armies := min(armies, player.spare):
                player.spare -= armies
                state.lands[territory].armies += armies
                fx.emit("deployed", seat=seat, armies=armies, territory=territory)

        for order in orders:
            if isinstance(order, Place) and order.territory in held:
                put(order.armies, order.territory)
        named = [each.territory for each in orders if isinstance(each, DeployRest)]
        rest = [name for name in named if name in held] or held
        if rest:
            put(player.spare, self.rules.strongest(state, rest))


def _empty(state: State) -> list[str]:
    return [name for name in state.held(None) if not state.lands[name].armies]
