"""Turns a clause's fits into one order, with the offers to settle what the words leave open."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import islice, product
from typing import Any

from app.engine import (
    PLAYER,
    Action,
    Between,
    Choice,
    Lexicon,
    Mode,
    Offer,
    OneOf,
    Refused,
    Spread,
    validated,
)
from app.engine.actions import Shape, kind_of
from app.i18n import Message, msg
from app.orders.budget import Budget
from app.orders.naming import excerpt
from app.orders.prose.clauses import Clause
from app.orders.prose.context import TERRITORY
from app.orders.prose.draft import Draft
from app.orders.prose.fitting import Fit
from app.orders.prose.scope import NO_FIT
from app.orders.prose.segments import Part

MOST_READINGS, MOST_COPIES = 4, 20
TOO_MANY_COPIES = msg("One sentence can repeat an order at most {n} times.", n=MOST_COPIES)
_UNBOUNDED = 500
"""A plan's offer allows any number, so its highest says nothing about the armies."""
_OPEN: Any = object()
"""In place of a value that only the offer can give."""


@dataclass(slots=True)
class Outcome:
    actions: list[Action] = field(default_factory=list)
    is_legal: bool = False
    reason: Message | None = None
    readings: list[Action] = field(default_factory=list)
    """The orders that the reason asks about."""
    needs_position: bool = False


class Completer:
    def __init__(self, lexicon: Lexicon, draft: Draft | None, budget: Budget) -> None:
        self.lexicon, self.draft, self.budget = lexicon, draft, budget

    def complete(self, clause: Clause) -> Outcome:
        draft = self.draft
        if not clause.fits:
            return Outcome(reason=NO_FIT)
        if any(_copies(fit) < 0 for fit in clause.fits):
            return Outcome(reason=msg("This must be at least {ge}.", ge=1))
        outcome = self._legal(clause, draft) if draft and not draft.is_stale else None
        outcome = outcome or self._as_written(clause)
        if len(outcome.actions) > MOST_COPIES:
            return Outcome(reason=TOO_MANY_COPIES)
        slips = [part for part in clause.parts if part.is_mended]
        if slips and outcome.actions and not self._may_mend(outcome.actions[0]):
            reason = msg("“{text}” is not a known name.", text=excerpt(slips[0].text))
            return Outcome(reason=reason, readings=outcome.actions[:1], needs_position=not draft)
        return outcome

    def _may_mend(self, action: Action) -> bool:
        if self.draft is None:
            return False
        at = self.draft.position
        return not (
            at.is_literal or at.mode is Mode.LIVE or self.draft.game.binds(at.state, action)
        )

    def _legal(self, clause: Clause, draft: Draft) -> Outcome | None:
        found: list[tuple[tuple[int, ...], Action, Fit]] = []
        for fit in clause.fits:
            offer = draft.offer(fit.frame.kind)
            if isinstance(offer, Offer):
                actions = _Walk(self, clause, fit, draft, offer).actions()
                rank = (len(fit.missing), _amounts(fit), not fit.is_literal)
                found += [(rank, action, fit) for action in actions]
        if not found:
            return self._without_shared_source(clause, draft)
        best = min(rank for rank, _, _ in found)
        readings = _distinct([action for rank, action, _ in found if rank == best])
        fit = next(fit for rank, _, fit in found if rank == best)
        if len(readings) == 1:
            return Outcome(_repeated(readings[0], fit), is_legal=_copies(fit) == 1)
        for name, each in fit.frame.fields.items():
            is_open = len({repr(getattr(one, name, None)) for one in readings}) > 1
            is_number = is_open and name in ("armies", "amount")
            if is_number and not (self.values(fit, name, {}) or _amounts(fit)):
                return Outcome(reason=_missing(each.spec.slot.label))
        return Outcome(reason=msg("This can be read in more than one way."), readings=readings)

    def _without_shared_source(self, clause: Clause, draft: Draft) -> Outcome | None:
        """In "attack Colombia from Peru with 3 and Algeria with 5", Peru is not meant twice."""
        fits = [fit for fit in clause.fits if "source" in fit.shared and "target" not in fit.shared]
        if not fits or draft.position.is_literal:
            return None
        loose = []
        for fit in fits:
            offer = draft.offer(fit.frame.kind)
            pairs = product(self.values(fit, "source", {}), self.values(fit, "target", {}))
            if not isinstance(offer, Offer) or any(_joins(offer, *pair) for pair in pairs):
                return None
            given = {name: parts for name, parts in fit.given.items() if name != "source"}
            loose.append(Fit(fit.frame, given, fit.clues, fit.cost, fit.is_literal, fit.flags))
        return self._legal(Clause(clause.verbs, clause.parts, clause.tags, fits=loose), draft)

    def _as_written(self, clause: Clause) -> Outcome:
        """The order that the words give alone, for the rules to accept or refuse."""
        draft = self.draft
        fits = [fit for fit in clause.fits if draft and draft.is_open(fit.frame.kind)]
        if not fits or (draft and draft.is_stale and not any(_is_plain(fit) for fit in fits)):
            fits = clause.fits
        if draft and draft.is_stale and any(fit.is_literal for fit in clause.fits):
            fits = clause.fits
        fits = sorted(fits, key=lambda fit: (not _is_plain(fit), not fit.is_literal))
        fit = fits[0]
        try:
            action = self._written(fit)
        except Refused as error:
            return Outcome(reason=error.reason, needs_position=draft is None)
        is_judged = draft and not draft.is_stale and draft.is_open(fit.frame.kind)
        if _open_clues(fit) and not (is_judged and self._is_illegal(action)):
            text = excerpt(_open_clues(fit)[0].text)
            reason = msg("“{text}” does not agree with the rest of this order.", text=text)
            return Outcome(reason=reason, needs_position=draft is None)
        rivals = [each for each in fits[1:] if _is_plain(each) or not clause.verbs]
        if rivals and not is_judged and (not fit.is_literal or rivals[0].frame is fit.frame):
            reason = msg("This can be read in more than one way.")
            return Outcome(reason=reason, needs_position=draft is None)
        if is_judged and not self._is_illegal(action):
            return Outcome(reason=msg("It is not clear that this is meant as an order."))
        return Outcome(_repeated(action, fit))

    def _is_illegal(self, action: Action) -> bool:
        offer = self.draft.offer(type(action)) if self.draft else None
        return not isinstance(offer, Offer) or offer.refusal(action) is not None

    def _written(self, fit: Fit) -> Action:
        values: dict[str, Any] = {}
        for name, each in fit.frame.fields.items():
            options, label = self.values(fit, name, values), each.spec.slot.label
            if options == [_OPEN] or (not options and name in (*fit.missing, *fit.given)):
                if name in ("source", "armies") and (reason := self._out_of_reach(fit)):
                    raise Refused(reason)
                if name in fit.missing and self.draft and name != "armies":
                    unfit = msg("{field}: this is missing, and no choice fits.", field=label)
                    raise Refused(self._why_no_choice(fit, name, values) or unfit)
                raise Refused(_missing(label))
            if len(options) > 1:
                text = excerpt(fit.given[name][0].text)
                kind = kind_of(fit.frame.kind, name, values, self.lexicon)
                names = [Message(f"{{id:{kind}}}", {"id": one}) for one in options[:12]]
                raise Refused(msg("“{text}” fits several names: {names}.", text=text, names=names))
            values |= {name: options[0]} if options else {}
        return validated(fit.frame.kind, values)

    def _why_no_choice(self, fit: Fit, name: str, chosen: dict[str, Any]) -> Message | None:
        """The rules' own reason, where naming the field would not have helped."""
        draft, kind = self.draft, fit.frame.kind
        if not draft or draft.is_stale:
            return None
        offer = draft.offer(kind)
        if offer is None:
            return msg("You cannot give this order now: {order}.", order=kind.title)
        if not isinstance(offer, Offer):
            return offer
        choice = offer.choice(name, {}) if name == next(iter(offer.fields), None) else None
        named = kind_of(kind, name, chosen, self.lexicon)
        if not (isinstance(choice, OneOf) and choice.is_empty() and choice.why and named):
            return None
        first = next(iter(self.lexicon[named].names), None)
        if first is None:
            return None
        return msg(
            "{order}: you have nothing to choose from now. For example: {reason}",
            order=kind.title,
            reason=choice.why(first),
        )

    def _out_of_reach(self, fit: Fit) -> Message | None:
        """Why no source could be filled in for the one target that is named."""
        draft = self.draft
        if not draft or draft.is_stale or draft.position.is_literal:
            return None
        is_open = fit.frame.is_route and "source" in fit.missing
        targets = self.values(fit, "target", {}) if is_open and "target" in fit.given else []
        offer = draft.offer(fit.frame.kind) if len(targets) == 1 else None
        if not isinstance(offer, Offer):
            return offer
        place = targets[0]
        if fit.frame.verb == "attack" and draft.owner(place) == draft.position.seat:
            return msg("{place:territory} is yours: move there instead.", place=place)
        sources = offer.choice("source", {})
        if not isinstance(sources, OneOf):
            return None
        self.budget.spend(10 * len(sources.values))
        near = OneOf([source for source in sources.values if _joins(offer, source, place)])
        if Offer(
            offer.kind, **{**offer.fields, "source": near, "target": OneOf([place])}
        ).is_empty():
            return msg(
                "No territory of yours can send armies to {place:territory} now.", place=place
            )
        counts = self.values(fit, "armies", {}) if "armies" in fit.given else []
        ranges = [offer.choice("armies", {"source": each, "target": place}) for each in near.values]
        most = max((each.high for each in ranges if isinstance(each, Between)), default=None)
        if most and counts and isinstance(counts[0], int) and counts[0] > most:
            return msg(
                "The most that one territory of yours can send to {place:territory} is {n}.",
                place=place,
                n=most,
            )
        return None

    def values(self, fit: Fit, name: str, chosen: dict[str, Any]) -> list[Any]:
        """What the words allow for a field. None are given for one that they leave out."""
        spec, parts = fit.frame.fields[name].spec, fit.given.get(name, [])
        if name in fit.flags:
            return [fit.flags[name]]
        if not parts:
            return [_OPEN] if name == "armies" and _kept(fit) is not None else []
        if spec.shape is Shape.TEXT:
            return [parts[0].text]
        if parts[0].is_quantity:
            return _numbers(fit, name, parts[0])
        kind = kind_of(fit.frame.kind, name, chosen, self.lexicon) or ""
        ids = [list(part.names.get(kind, ())) for part in parts]
        if spec.shape is Shape.NAME:
            return ids[0]
        if any(len(each) != 1 for each in ids):
            return []
        if spec.shape is Shape.NAMES:
            return [[each[0] for each in ids]]
        spread: dict[Any, int] = {}
        for part, (found,) in zip(parts, ids, strict=True):
            spread[found] = spread.get(found, 0) + (1 if part.count is None else part.count)
        return [spread]


class _Walk:
    """The legal orders that one fit allows, field by field in the offer's sequence."""

    def __init__(
        self, completer: Completer, clause: Clause, fit: Fit, draft: Draft, offer: Offer
    ) -> None:
        self.completer, self.clause, self.fit = completer, clause, fit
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
        self.completer.budget.spend(25)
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
        fit, options = self.fit, self.completer.values(self.fit, name, chosen)
        if options == [_OPEN]:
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
        kept = _kept(self.fit)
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
        return all(self._bears_out(clue, chosen, facts) for clue in _open_clues(self.fit))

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
        return clue.number in (listed or [facts.get("n", 1) * _copies(self.fit)])


def _numbers(fit: Fit, name: str, part: Part) -> list[Any]:
    kept, is_all = _kept(fit), bool(part.units & {"all", "rest", "new"})
    if name != "armies" and name != "occupy":
        return [] if part.number is None else [part.number]
    if part.number is not None:
        return [part.number] if kept is None else [_OPEN]
    if "fewest" in part.units:
        return [_OPEN]
    if not is_all and kept is None:
        return []
    is_default = name not in fit.frame.required and kept in (None, 1)
    return [None] if is_default else [_OPEN]


def _kept(fit: Fit) -> int | None:
    return next((clue.number for clue in fit.clues if "leaving" in clue.roles), None)


def _open_clues(fit: Fit) -> list[Part]:
    return [
        clue
        for clue in fit.clues
        if clue.names or (clue.number is not None and "leaving" not in clue.roles)
    ]


def _amounts(fit: Fit) -> int:
    """How many numbers are to be worked out from "all" or "the rest"."""
    parts = [each[0] for each in fit.given.values() if each[0].is_quantity]
    return sum(p.number is None and bool(p.units & {"all", "rest", "new"}) for p in parts) + (
        _kept(fit) is not None
    )


def _is_plain(fit: Fit) -> bool:
    armies = fit.given.get("armies", ())
    is_open = "armies" in fit.frame.required and any(part.number is None for part in armies)
    return not fit.missing and not is_open


def _copies(fit: Fit) -> int:
    counts = [p.count for parts in fit.given.values() for p in parts if p.count is not None]
    is_spread = any(each.spec.shape is Shape.SPREAD for each in fit.frame.fields.values())
    return counts[0] if counts and not is_spread else 1


def _repeated(action: Action, fit: Fit) -> list[Action]:
    """Separate objects, since the rules may accept one copy and refuse the next.

    One more than the limit is enough for `complete` to refuse them.
    """
    return [copy(action) for _ in range(min(_copies(fit), MOST_COPIES + 1))]


def _joins(offer: Offer, source: Any, target: Any) -> bool:
    first = offer.choice("source", {})
    if first is None or first.refusal(source, Message("")):
        return True
    choice = offer.choice("target", {"source": source})
    return choice is None or choice.refusal(target, Message("")) is None


def _distinct(actions: Sequence[Action]) -> list[Action]:
    return [action for at, action in enumerate(actions) if action not in actions[:at]]


def _missing(label: Message) -> Message:
    return msg("{field}: this is missing.", field=label)
