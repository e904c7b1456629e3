"""The legal orders that one fit allows, found field by field in the offer's sequence."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from app.engine import (
    PLAYER,
    Action,
    Between,
    Choice,
    Offer,
    OneOf,
    Spread,
)
from app.i18n import Message
from app.orders.prose.clauses import Clause
from app.orders.prose.context import TERRITORY
from app.orders.prose.draft import Draft
from app.orders.prose.fitting import Fit
from app.orders.prose.segments import Part
from app.orders.prose.values import OPEN, values_for

MOST_READINGS = 4
_UNBOUNDED = 500
"""A plan's offer allows any number, so its highest says nothing about the armies."""


class LegalOrders:
    def __init__(self, clause: Clause, fit: Fit, draft: Draft, offer: Offer) -> None:
        self.clause, self.fit = clause, fit
        self.draft, self.offer = draft, offer
        is_vague = clause.tags & {"vague", "it", "you"} and "accept" not in clause.senses
        is_empty = not (fit.given or fit.clues or "accept" in clause.senses or fit.frame.is_evident)
        self.may_fill = not (draft.position.is_literal or is_vague or is_empty)

    def actions(self) -> list[Action]:
        fields = self.fit.frame.fields
        names = [*self.offer.fields, *(name for name in fields if name not in self.offer.fields)]
        return list(islice(self._walk(names, {}, {}), MOST_READINGS))

    def _walk(
        self, names: Sequence[str], chosen: dict[str, Any], facts: dict[str, Any]
    ) -> Iterator[Action]:
        self.draft.budget.spend(25)
        if not names:
            if self._agrees(chosen, facts):
                yield self.fit.frame.kind(**chosen)
            return
        name, spec = names[0], self.fit.frame.fields[names[0]].spec
        choice = self.offer.choice(name, chosen) if name in self.offer.fields else None
        for value in self._options(name, choice, chosen):
            if choice.refusal(value, spec.slot.label) if choice else value != spec.default:
                continue
            label = (choice.labels or {}).get(value) if isinstance(choice, OneOf) else None
            more = label.params if isinstance(label, Message) else {}
            if isinstance(choice, Spread) and isinstance(value, dict):
                more = {"n": sum(choice.costs.get(each, 1) * n for each, n in value.items())}
            yield from self._walk(names[1:], {**chosen, name: value}, {**facts, **more})

    def _options(self, name: str, choice: Choice | None, chosen: dict[str, Any]) -> Sequence[Any]:
        fit, options = self.fit, values_for(self.fit, name, chosen, self.draft.lexicon)
        if options == [OPEN]:
            return self._amount(name, choice)
        if options or (name in fit.given and not fit.given[name][0].is_quantity):
            return options if len(options) == 1 or not self.draft.position.is_literal else []
        default = fit.frame.fields[name].spec.default
        is_needed = name in (*fit.missing, *fit.given)
        label = fit.frame.fields[name].spec.slot.label
        if not is_needed and not (choice and choice.refusal(default, label)):
            return [default]
        if not self.may_fill or not isinstance(choice, OneOf | Between):
            return []
        if "accept" in self.clause.senses and name == PLAYER:
            at = self.draft.position
            offers = (s for s, order in at.disclosed() if getattr(order, name, None) == at.seat)
            return list(dict.fromkeys(offers))
        return choice.every() if isinstance(choice, OneOf) else [choice.low, choice.high]

    def _amount(self, name: str, choice: Choice | None) -> list[int]:
        """ "All" is the most on offer, which leaves one army behind."""
        if not isinstance(choice, Between) or choice.high >= _UNBOUNDED:
            return []
        if any("fewest" in part.units for part in self.fit.given.get(name, ())):
            return [choice.low]
        kept = self.fit.kept
        amount = choice.high + 1 - (1 if kept is None else kept)
        stated = [part.number for part in self.fit.given.get(name, ())]
        is_sound = kept is None or name == "occupy" or self.fit.frame.is_route or not stated[1:]
        if kept is not None and "territory" in self.fit.frame.fields:
            return []
        return [amount] if is_sound and stated in ([], [None], [amount]) else []

    def _agrees(self, chosen: dict[str, Any], facts: dict[str, Any]) -> bool:
        """Whether the position bears out the spare parts: a price, an owner, a battle's place."""
        draft, senses = self.draft, self.clause.senses
        places = [facts.get("source"), facts.get("target")]
        if "battle" in chosen and places[0] and senses & {"attack", "defend"}:
            side = places["defend" in senses]
            if draft.owner(side) != draft.position.seat and "third" not in self.clause.tags:
                return False
        return all(self._bears_out(clue, chosen, facts) for clue in self.fit.open_clues)

    def _bears_out(self, clue: Part, chosen: dict[str, Any], facts: dict[str, Any]) -> bool:
        if clue.is_player:
            if not chosen:
                return clue.names[PLAYER][0] in self.draft.allies()
            places = [chosen.get("target"), *chosen.get("targets", ()), *facts.values()]
            owners = [self.draft.owner(each) for each in places if isinstance(each, str)]
            return clue.names[PLAYER][0] in owners
        if any(each in self.draft.at_issue() for ids in clue.names.values() for each in ids):
            return True
        if clue.names and TERRITORY not in clue.names:
            for value in chosen.values():
                facts = {**self.draft.facts_of(value), **facts}
            return any(facts.get(kind) in ids for kind, ids in clue.names.items())
        if clue.names:
            is_target = clue.roles & {"to", "against"} and "bare" not in clue.roles
            ends = ["target"] if is_target and "in" not in clue.roles else ["source", "target"]
            return any(facts.get(end) in clue.names[TERRITORY] for end in ends)
        listed = [len(value) for value in chosen.values() if isinstance(value, list)]
        return clue.number in (listed or [facts.get("n", 1) * self.fit.copies])
