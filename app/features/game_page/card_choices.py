"""What a tap on each card can do now, or why it can do nothing. All of it comes from the offers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from app.engine import Action, Card, CardOrder, Json, Mode, Offer
from app.engine.actions import Shape, fields_of, verb_of
from app.features.game_page.service import orders_in
from app.i18n import Message, msg
from app.server.play import LoadedGame, Seat


@dataclass(slots=True)
class Button:
    label: Message
    data: Json
    """For the page's script: the order's `mode`, `verb` and `values`, `review`, and any `sets`."""
    weight: str = "plain"


@dataclass(slots=True)
class CardChoice:
    buttons: list[Button] = field(default_factory=list)
    ordered: int = 0
    """How often the saved orders name it."""
    reason: Message | None = None
    """Why the card's usual order cannot be given now."""

    @property
    def is_urged(self) -> bool:
        return any(button.weight == "urged" for button in self.buttons)


class CardChoices:
    def __init__(self, game: LoadedGame, seat: Seat, order_panels: Sequence[Json]) -> None:
        self.game, self.seat = game, seat
        self._panels = {Mode(each["mode"]): each for each in order_panels}
        self._offered = {
            (mode, offer["verb"]): offer["branches"]
            for mode, panel in self._panels.items()
            for offer in panel["offers"]
        }
        self._offers: dict[tuple[Mode, type[Action]], Offer | Message | None] = {}

    def of(self, card: Card) -> CardChoice:
        buttons = [self._button(order) for order in card.orders]
        choice = CardChoice([*filter(None, buttons)], sum(map(self._times_ordered, card.orders)))
        if not (card.orders and card.is_held):
            return choice
        usual = buttons[0]
        mode = usual.data["mode"] if usual else None
        if usual and mode == Mode.SEALED:
            # Only this tap is both expected and easy to take back.
            usual.data["review"] = False
        elif mode != Mode.LIVE and choice.ordered < card.copies:
            choice.reason = self._reason(card.orders[0], is_for_later=usual is not None)
        return choice

    def buttons(self, orders: Sequence[CardOrder]) -> list[Button]:
        return [*filter(None, map(self._button, orders))]

    def _modes(self) -> list[Mode]:
        """In a live turn, a card that cannot be played is not put into a plan instead."""
        return [Mode.LIVE] if Mode.LIVE in self._panels else [Mode.SEALED, Mode.STANDING]

    def _branches(self, mode: Mode, order: CardOrder) -> list[Json]:
        every = self._offered.get((mode, verb_of(order.kind)), ())
        return [branch for branch in every if _allows(branch, order)]

    def _button(self, order: CardOrder) -> Button | None:
        for mode in self._modes():
            if not (branches := self._branches(mode, order)):
                continue
            data: Json = {"mode": mode.value, "verb": verb_of(order.kind), "values": _values(order)}
            if order.sets is not None and order.field:
                held = branches[0][order.field]["values"]
                data["sets"] = [cards for cards in order.sets if set(cards) <= set(held)]
                if not data["sets"]:
                    continue
            if order.at_once:
                data["values"] = _defaults(branches[0]) | data["values"]
            data["review"] = not order.at_once
            return Button(order.label or order.kind.title, data, order.weight)
        return None

    def _reason(self, order: CardOrder, is_for_later: bool) -> Message:
        modes = [Mode.SEALED] if is_for_later else self._modes()
        # A refusal in the open list says more than one in a list that the player cannot write.
        for mode in sorted(modes, key=lambda each: each not in self._panels):
            if (offer := self._offer(mode, order.kind)) is not None:
                return _refusal(offer, order) if isinstance(offer, Offer) else offer
        if is_for_later:
            return msg("For later, as a standing order.")
        return msg("Not at this point of the game.")

    def _offer(self, mode: Mode, kind: type[Action]) -> Offer | Message | None:
        if (mode, kind) not in self._offers:
            rules, state = self.game.rules, self.game.match.state
            draft = orders_in(self.game, self.seat, mode)
            ranked = sorted(draft, key=lambda each: rules.rank(type(each)))
            self._offers[mode, kind] = rules.offer(state, self.seat.number, kind, mode, ranked)
        return self._offers[mode, kind]

    def _times_ordered(self, order: CardOrder) -> int:
        verb, count = verb_of(order.kind), 0
        for line in (line for each in self._panels.values() for line in each["lines"]):
            if line["order"]["verb"] == verb:
                given = line["order"].get(order.field)
                if isinstance(given, dict):
                    count += given.get(order.value, 0)
                else:
                    count += (given if isinstance(given, list) else [given]).count(order.value)
        return count


def _allows(branch: Json, order: CardOrder) -> bool:
    field, given = order.field, order.given
    if field and field not in given and not _takes(branch.get(field, {}), order.value):
        return False
    return all(_takes(branch.get(name, {}), value) for name, value in given.items())


def _takes(choice: Json, value: Any) -> bool:
    if isinstance(value, list):
        return len(value) <= choice.get("most", 0) and all(_takes(choice, each) for each in value)
    if choice.get("type") == "between":
        return bool(choice["low"] <= value <= choice["high"])
    return value in choice.get("values", ()) and choice.get("limits", {}).get(value) != 0


def _defaults(branch: Json) -> Json:
    """An empty value for each field that may have one."""
    flags = {
        name: False for name, c in branch.items() if any(v is False for v in c.get("values", ()))
    }
    return {
        name: None for name, c in branch.items() if c.get("optional") or c.get("least") == 0
    } | flags


def _values(order: CardOrder) -> Json:
    if order.field is None:
        return dict(order.given)
    shape = fields_of(order.kind)[order.field].shape
    shaped = {Shape.NAMES: [order.value], Shape.SPREAD: {order.value: 1}}
    return {order.field: shaped.get(shape, order.value), **order.given}


def _refusal(offer: Offer, order: CardOrder) -> Message:
    if order.sets is not None:
        return msg("It is not part of a set.")
    choice = offer.fields.get(order.field or "")
    if order.field and choice is not None and not callable(choice):
        label = fields_of(order.kind)[order.field].slot.label
        if reason := choice.refusal(_values(order)[order.field], label):
            return reason
    return msg("There is nothing to use it on now.")
