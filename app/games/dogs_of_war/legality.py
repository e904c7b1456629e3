"""Which Houses, soldiers, spaces and tactics a player may name, and why not the others."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from app.engine import Action, Offer, OneOf
from app.games.dogs_of_war import words
from app.games.dogs_of_war.actions import Back
from app.games.dogs_of_war.pieces import HOUSES, SOLDIERS, SPACES, TARGETS
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import Board, Screen, Side
from app.i18n import Message, Text, msg


class Faultless(OneOf):
    """The values without a fault. The fault is the refusal, even of a field left out."""

    def __init__(
        self,
        values: Iterable[Any],
        fault: Callable[[Any], Message | None],
        labels: Mapping[Any, Text] | None = None,
    ) -> None:
        super().__init__([value for value in values if fault(value) is None], labels=labels)
        self.fault = fault

    def refusal(self, value: Any, label: Message) -> Message | None:
        if value in self.values:
            return None
        return self.fault(value) or super().refusal(value, label)


def fitting(rules: DogsSettings, side: Side, soldier: str) -> list[int]:
    tile = rules.tiles[side.tile]
    return [space for space in side.free() if tile[space - 1].needs in (None, soldier)]


@dataclass(slots=True)
class Options:
    rules: DogsSettings
    board: Board
    seat: int
    screen: Screen
    earlier: Sequence[Action] | None = None
    """The ranked list so far, or None to act now. A list takes whatever could become legal."""

    def offer(self) -> Offer:
        held, cards = self._soldiers(), [None, *dict.fromkeys(self.screen.cards)]
        return Offer(
            Back,
            house=Faultless([side.house for side in self.board.sides()], self._house_fault),
            soldier=Faultless(
                SOLDIERS,
                lambda soldier: _lacks(held, soldier),
                {kind: words.with_strength(self.rules, kind) for kind in held},
            ),
            space=lambda house, soldier: self._spaces(house, soldier),
            tactic=lambda house: Faultless(
                cards,
                lambda card: self._tactic_fault(house, card),
                {card: words.tactic_label(self.rules, card) for card in cards if card},
            ),
            target=lambda house, soldier, tactic: self._targets(house, soldier, tactic, held),
        )

    def _drafted(self) -> list[Back]:
        return [order for order in self.earlier or () if isinstance(order, Back)]

    def _effect(self, card: str | None) -> str | None:
        return self.rules.tactics[card].effect if card else None

    def _soldiers(self) -> list[str]:
        """Those in hand, and those that earlier lines of the list could win."""
        held = list(self.screen.soldiers)
        for order in self._drafted():
            side, _ = self.board.battle_of(order.house).facing(order.house)
            for space in [order.space] if order.space else side.free():
                if won := self.rules.tiles[side.tile][space - 1].soldier:
                    held += [won] * (2 if self._effect(order.tactic) == "plunder" else 1)
        return held

    def _house_fault(self, house: str) -> Message | None:
        if house not in self.board.houses:
            return msg("{house:house} is not in this game.", house=house)
        if not self.board.battle_of(house).facing(house)[0].free():
            return msg("{house:house} has no free space.", house=house)
        if any(self._effect(card) == "betrayal" for card in self.screen.cards):
            return None
        return self._side_fault(house)

    def _side_fault(self, house: str) -> Message | None:
        _, other = self.board.battle_of(house).facing(house)
        if self.seat not in other.captains():
            return None
        for order in self._drafted():
            if order.house == house and self._effect(order.tactic) == "betrayal":
                return None
        return msg("You already back {house:house} in this battle.", house=other.house)

    def _spaces(self, house: str, soldier: str) -> OneOf:
        side, _ = self.board.battle_of(house).facing(house)
        tile, fits = self.rules.tiles[side.tile], fitting(self.rules, side, soldier)

        def fault(space: int | None) -> Message | None:
            if space in fits or (space is None and fits):
                return None
            if space is None:
                return msg("No free space of {house:house} takes that soldier.", house=house)
            if not 1 <= space <= len(tile):
                return msg("{house:house} has no space {space}.", house=house, space=space)
            if side.posts[space - 1]:
                return msg("Space {space} of {house:house} is taken.", house=house, space=space)
            return msg(
                "Space {space} of {house:house} asks for {soldier}.",
                house=house,
                space=space,
                soldier=words.soldiers(tile[space - 1].needs or soldier, 1),
            )

        return Faultless([None, *range(1, SPACES + 1)], fault)

    def _tactic_fault(self, house: str, card: str | None) -> Message | None:
        if card is not None and card not in self.screen.cards:
            return msg("You do not hold {card:card}.", card=card)
        effect = self._effect(card)
        if effect == "betrayal":
            return self._betrayal_fault(house)
        _, other = self.board.battle_of(house).facing(house)
        if effect == "ambush" and self.earlier is None and not other.soldiers():
            return msg("{house:house} has no soldier to ambush.", house=other.house)
        return self._side_fault(house)

    def _betrayal_fault(self, house: str) -> Message | None:
        side, other = self.board.battle_of(house).facing(house)
        there = other.captains().count(self.seat)
        may_come = any(order.house == other.house for order in self._drafted())
        if there > 1 or not (there or may_come):
            return msg(
                "To betray {house:house} you need just one captain there.", house=other.house
            )
        if len(side.free()) < 2:
            return msg("A betrayal needs two free spaces of {house:house}.", house=house)
        return None

    def _targets(self, house: str, soldier: str, card: str | None, held: list[str]) -> OneOf | None:
        effect = self._effect(card)
        if effect not in TARGETS:
            return None
        spare = list(held)
        spare.remove(soldier)

        def fault(target: str | None) -> Message | None:
            if target is None:
                return msg("{card:card} needs a target.", card=card)
            if effect == "wave":
                return _lacks(spare, target)
            if target not in self.board.houses:
                return msg("{house:house} is not in this game.", house=target)
            if effect == "diversion" and self.board.battle_of(target) is self.board.battle_of(
                house
            ):
                return msg("Name a House in another battle.")
            return None

        return Faultless(SOLDIERS if effect == "wave" else HOUSES, fault)


def _lacks(held: Sequence[str], soldier: str) -> Message | None:
    if soldier in held:
        return None
    return msg("You have no such soldier left: {soldier:soldier}.", soldier=soldier)
