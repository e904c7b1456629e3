"""What each message did to a seat's orders. Replaying the changes gives the orders that stand.

A change holds orders, not text, so that "all" or "the last one" keeps its acknowledged meaning
when an earlier message is edited or deleted.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from app.engine import Action, AnyGame, Json
from app.orders import Checked, Entry, action_from
from app.orders.entries import is_same_order

Check = Callable[[Sequence[Entry]], Checked]


@dataclass(frozen=True, slots=True)
class Change:
    """A change to the sealed orders, or to the standing ones."""

    clears: bool = False
    removed: Sequence[Action] = ()
    given: Sequence[Action] = ()
    """Each takes the place of the same order, if that stands."""
    extra: Sequence[Action] = ()
    """Each is added beside the same order."""
    sequence: Sequence[Action] = ()
    """The sequence in which the site saved the orders."""

    def __bool__(self) -> bool:
        return bool(self.clears or self.removed or self.orders or self.sequence)

    @property
    def orders(self) -> list[Action]:
        return [*self.given, *self.extra]

    def without(self, order: Action) -> "Change":
        if order in self.extra:
            return replace(self, extra=minus(self.extra, [order]))
        return replace(self, given=minus(self.given[::-1], [order])[::-1])

    def to_data(self) -> Json:
        lists = {name: [each.to_data() for each in getattr(self, name)] for name in _LISTS}
        return {"clears": self.clears, **{name: each for name, each in lists.items() if each}}

    @classmethod
    def of(cls, rules: AnyGame, data: Json) -> "Change":
        lists = ([action_from(rules, each) for each in data.get(name, ())] for name in _LISTS)
        return cls(data["clears"], *lists)

    @classmethod
    def between(cls, before: Sequence[Action], after: Sequence[Action]) -> "Change":
        if list(before) == list(after):
            return cls()
        added, kept = minus(after, before), minus(after, minus(after, before))
        extra = [each for each in added if any(is_same_order(each, old) for old in kept)]
        return cls(False, minus(before, after), minus(added, extra), extra, after)


_LISTS = ("removed", "given", "extra", "sequence")


@dataclass(slots=True)
class Applied:
    orders: list[Action]
    refused: list[Entry] = field(default_factory=list)
    """The change's own orders that the rules do not accept."""
    dropped: list[Entry] = field(default_factory=list)
    """Earlier orders that the rules no longer accept."""


def minus(orders: Sequence[Action], others: Sequence[Action]) -> list[Action]:
    """Remove one copy for each of `others`."""
    left = list(orders)
    for each in others:
        if each in left:
            left.remove(each)
    return left


def replay(changes: Sequence[Change], check: Check) -> Applied:
    total = Applied([])
    for change in filter(None, changes):
        step = apply(total.orders, change, check)
        total = Applied(step.orders, total.refused + step.refused, total.dropped + step.dropped)
    return total


def apply(orders: Sequence[Action], change: Change, check: Check) -> Applied:
    """Where an earlier order and a new one do not both fit, the new one is refused."""
    refused: list[Entry] = []
    while True:
        entries = _merged(orders, change)
        checked = check(entries)
        if any(each.line == _EARLIER for each in checked.refused):
            checked = check(sorted(entries, key=lambda each: each.line))
        new = [each for each in checked.refused if each.line == _NEW]
        if not new:
            return Applied(checked.accepted, refused, checked.refused)
        # An order that was being amended comes back, so the rest is checked again.
        for entry in new:
            change = change.without(entry.action) if entry.action else change
        refused += new


_EARLIER, _NEW = 0, 1


def _merged(orders: Sequence[Action], change: Change) -> list[Entry]:
    last_first = [] if change.clears else orders[::-1]
    gone = _places(last_first, change.removed).values()
    kept = [each for at, each in enumerate(last_first) if at not in gone][::-1]
    entries, places = [Entry(_EARLIER, "", each) for each in kept], _places(kept, change.given)
    for number, order in enumerate(change.given):
        if number not in places:
            entries.append(Entry(_NEW, "", order))
        elif kept[places[number]] != order:
            entries[places[number]] = Entry(_NEW, "", order)
    entries += [Entry(_NEW, "", each) for each in change.extra]
    if change.sequence:
        places = _places(change.sequence, [each.action for each in entries if each.action])
        ranked = sorted(range(len(entries)), key=lambda at: places.get(at, len(change.sequence)))
        entries = [entries[at] for at in ranked]
    return entries


def _places(orders: Sequence[Action], wanted: Sequence[Action]) -> dict[int, int]:
    """Pair each wanted order with a place of its own among `orders`, equal orders first."""
    places: dict[int, int] = {}
    free = list(range(len(orders)))
    for matches in (Action.__eq__, is_same_order):
        for number, order in enumerate(wanted):
            fitting = (at for at in free if number not in places and matches(orders[at], order))
            if (at := next(fitting, None)) is not None:
                places[number] = at
                free.remove(at)
    return places
