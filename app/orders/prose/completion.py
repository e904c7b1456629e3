"""Turns a clause's fits into one order, with the offers to settle what the words leave open."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from app.engine import (
    Action,
    Between,
    Lexicon,
    Mode,
    Offer,
    OneOf,
    Refused,
    validated,
)
from app.engine.actions import kind_of
from app.i18n import Message, msg
from app.orders.budget import Budget
from app.orders.naming import excerpt, misnamed
from app.orders.prose.clauses import Clause
from app.orders.prose.draft import Draft
from app.orders.prose.fitting import Fit
from app.orders.prose.legal_orders import LegalOrders
from app.orders.prose.scope import NO_FIT
from app.orders.prose.values import OPEN, values_for

MOST_COPIES = 20
TOO_MANY_COPIES = msg("One sentence can repeat an order at most {n} times.", n=MOST_COPIES)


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
        if any(fit.copies < 0 for fit in clause.fits):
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
                actions = LegalOrders(clause, fit, draft, offer).actions()
                rank = (len(fit.missing), _amounts(fit), not fit.is_literal)
                found += [(rank, action, fit) for action in actions]
        if not found:
            return self._without_shared_source(clause, draft)
        best = min(rank for rank, _, _ in found)
        readings = _distinct([action for rank, action, _ in found if rank == best])
        fit = next(fit for rank, _, fit in found if rank == best)
        if len(readings) == 1:
            return Outcome(_repeated(readings[0], fit), is_legal=fit.copies == 1)
        for name, each in fit.frame.fields.items():
            is_open = len({repr(getattr(one, name, None)) for one in readings}) > 1
            is_number = is_open and name in ("armies", "amount")
            if is_number and not (values_for(fit, name, {}, self.lexicon) or _amounts(fit)):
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
            pairs = product(
                values_for(fit, "source", {}, self.lexicon),
                values_for(fit, "target", {}, self.lexicon),
            )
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
        if fit.open_clues and not (is_judged and self._is_illegal(action)):
            text = excerpt(fit.open_clues[0].text)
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
            options, label = values_for(fit, name, values, self.lexicon), each.spec.slot.label
            if options == [OPEN] or (not options and name in (*fit.missing, *fit.given)):
                if name in ("source", "armies") and (reason := self._out_of_reach(fit)):
                    raise Refused(reason)
                if name in fit.missing and self.draft and name != "armies":
                    unfit = msg("{field}: this is missing, and no choice fits.", field=label)
                    raise Refused(self._why_no_choice(fit, name, values) or unfit)
                raise Refused(_missing(label))
            if len(options) > 1:
                kind = kind_of(fit.frame.kind, name, values, self.lexicon) or ""
                raise Refused(misnamed(self.lexicon, kind, fit.given[name][0].text, options))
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
        targets = (
            values_for(fit, "target", {}, self.lexicon) if is_open and "target" in fit.given else []
        )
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
        counts = values_for(fit, "armies", {}, self.lexicon) if "armies" in fit.given else []
        ranges = [offer.choice("armies", {"source": each, "target": place}) for each in near.values]
        most = max((each.high for each in ranges if isinstance(each, Between)), default=None)
        if most and counts and isinstance(counts[0], int) and counts[0] > most:
            return msg(
                "The most that one territory of yours can send to {place:territory} is {n}.",
                place=place,
                n=most,
            )
        return None


def _amounts(fit: Fit) -> int:
    """How many numbers are to be worked out from "all" or "the rest"."""
    parts = [each[0] for each in fit.given.values() if each[0].is_quantity]
    return sum(p.number is None and bool(p.units & {"all", "rest", "new"}) for p in parts) + (
        fit.kept is not None
    )


def _is_plain(fit: Fit) -> bool:
    armies = fit.given.get("armies", ())
    is_open = "armies" in fit.frame.required and any(part.number is None for part in armies)
    return not fit.missing and not is_open


def _repeated(action: Action, fit: Fit) -> list[Action]:
    """Separate objects, since the rules may accept one copy and refuse the next.

    One more than the limit is enough for `complete` to refuse them.
    """
    return [copy(action) for _ in range(min(fit.copies, MOST_COPIES + 1))]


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
