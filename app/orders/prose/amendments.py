"""Cancelling or changing one saved order, which leaves the others as they are."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from app.engine import Action, Refused
from app.engine.actions import Shape, fields_of, kind_of, verb_of
from app.i18n import Message, msg
from app.orders.entries import has_route
from app.orders.prose.clauses import AMENDING, Clause
from app.orders.prose.context import TERRITORY
from app.orders.prose.fitting import Fit, Fitter
from app.orders.prose.segments import BARE, Part, Verb

SEVERAL = msg("Several of your saved orders are like this one. Say which.")
_SAVED = {"orders", "new", "card", "last"}
_PIVOTS = frozenset({"to", "for", "with", "pivot"})


@dataclass(slots=True)
class Amendment:
    places: list[int] = field(default_factory=list)
    """The saved orders that go."""
    clause: Clause | None = None
    """The order that takes the place of the first."""


class Unmatched(Refused):
    """Words that cancel or change an order, and do not point to exactly one."""

    def __init__(self, reason: Message, candidates: Sequence[Action] = ()) -> None:
        super().__init__(reason)
        self.candidates = candidates
        """The saved orders that the words may mean to cancel."""


class Amender:
    def __init__(self, fitter: Fitter, saved: Sequence[Action], gone: set[int]) -> None:
        self.fitter, self.saved, self.gone = fitter, saved, gone

    def amend(self, clause: Clause, old: Clause | None) -> Amendment | None:
        """None for an ordinary order. `old` is what follows "instead of"."""
        self.fitter.budget.spend(10 * len(self.saved) * (1 + len(clause.parts)))
        found, is_undoing = None, _is_undoing(clause)
        if old is not None and _is_recount(clause, old):
            found = self._changed(_as_change(clause))
        elif old or (clause.tags & {"instead", "actually"} and clause.fits and not is_undoing):
            found = self._replaced(clause, old)
        if found is None and "cancel" in clause.senses:
            found = self._cancelled(clause)
        if found is None and "change" in clause.senses:
            found = self._changed(clause)
        if found is None and clause.senses & AMENDING and (is_undoing or not clause.fits):
            raise Unmatched(msg("None of your saved orders is like this one."))
        self.gone.update(found.places if found else ())
        return found

    def kept(self, clause: Clause) -> list[Action]:
        """The saved orders that it says to keep, even if all were cancelled just before."""
        nouns = [verb for verb in clause.verbs if verb.is_noun]
        others = [verb for verb in clause.verbs if not verb.is_noun]
        is_named = nouns or (self.gone and clause.parts)
        if not is_named or len(others) != 1 or not others[0].senses & {"hold", "keep", "arm"}:
            return []
        gone = self.gone if len(self.gone) < len(self.saved) else set()
        places = Amender(self.fitter, self.saved, gone)._matching(nouns, clause.parts, clause.tags)
        self.gone.difference_update(places)
        return [self.saved[at] for at in places]

    def may_restate(self, clause: Clause, order: Action) -> bool:
        """Whether it names nothing but what the order names, its number of armies aside."""
        specs = fields_of(type(order))
        is_counted = any(each.shape not in (Shape.NAME, Shape.NAMES) for each in specs.values())
        if is_counted and not has_route(order):
            return False
        return any(
            all(
                self._shares(clause, order, name)
                for name in fit.given
                if name in specs and specs[name].shape is Shape.NAME
            )
            for fit in clause.fits
            if fit.frame.kind is type(order)
        )

    def _cancelled(self, clause: Clause) -> Amendment | None:
        verbs = [v for v in clause.verbs if "cancel" not in v.senses or v.is_noun]
        named = [part for part in clause.parts if part.names or part.number is not None]
        is_all = "all" in clause.tags or "plural" in clause.tags
        if clause.tags & {"rest", "more"} or any("leaving" in p.roles for p in clause.parts):
            return None
        if not verbs and not named and not clause.tags & {"new", "card", "army"} and is_all:
            return Amendment(list(range(len(self.saved))))
        if "forget" in clause.senses and not (verbs or named or clause.tags & _SAVED):
            return None  # "Forget it" need not speak of an order.
        places = self._matching(verbs, named, clause.tags)
        if "last" in clause.tags:
            places = places[-1:]
        for nth in (int(tag[4:]) for tag in clause.tags if tag.startswith("nth:")):
            places = places[nth - 1 : nth] if "orders" in clause.tags or verbs else places
        is_plural = is_all or any("plural" in verb.tags for verb in verbs)
        if not places or (clause.is_whole and not verbs and not named):
            return None
        return Amendment(places if is_plural else [self._one(places, cancels=True)])

    def _changed(self, clause: Clause) -> Amendment | None:
        verbs = [v for v in clause.verbs if "change" not in v.senses]
        parts = [
            part
            for part in clause.parts
            if part.names or part.units - {"army", "new"} or part.number is not None
        ]
        pivots = {"to"} if "resize" in clause.senses else _PIVOTS
        for at in reversed(range(len(parts))):
            is_marked = bool(parts[at].roles & (pivots | {"field:source", "field:target"}))
            is_marked = is_marked or (
                at == 0 and "resize" not in clause.senses and parts[0].is_quantity
            )
            if is_marked and (places := self._matching(verbs, parts[:at], clause.tags)):
                place = self._one(places)
                fits = self._with(self.saved[place], parts[:at], parts[at:], clause.tags)
                if fits and "more" not in clause.tags:
                    return Amendment([place], Clause(verbs, parts[at:], set(), fits=fits))
        return None

    def _with(self, order: Action, old: list[Part], new: list[Part], tags: set[str]) -> list[Fit]:
        """The fits of the order with these parts changed."""
        first, labels = new[0], {tag for tag in tags if tag in ("field:source", "field:target")}
        own = first.roles - _PIVOTS - {"in", "via"}
        choices = [own | BARE]
        if TERRITORY in first.names and "source" in fields_of(type(order)):
            ends = {r for part in (*old[-1:], first) for r in part.roles if r.startswith("field:")}
            choices = [frozenset(ends | labels)] if ends | labels else self._ends(order, old, first)
        head = Verb(frozenset({"first"}), frozenset({verb_of(type(order))}), is_noun=False)
        fits = [
            fit
            for roles in choices
            for fit in self.fitter.fits([head], [replace(first, roles=roles), *new[1:]], set())
            if fit.frame.kind is type(order)
        ]
        return [self._inherit(fit, order) for fit in fits]

    def _ends(self, order: Action, old: list[Part], new: Part) -> list[frozenset[str]]:
        source, target = frozenset({"from"}), frozenset({"to"})
        if "from" in new.roles:
            return [source]
        is_source = old and getattr(order, "source", None) in old[-1].names.get(TERRITORY, ())
        return [source, target] if is_source else [target]

    def _replaced(self, clause: Clause, old: Clause | None) -> Amendment | None:
        if clause.senses & AMENDING and not clause.fits:
            return None
        kinds = [fit.frame.kind for fit in clause.fits]
        named = [p for p in old.parts if p.names or p.number is not None] if old else []
        places = self._matching(old.verbs if old else [], named, set())
        alike = [at for at in places if type(self.saved[at]) in kinds]
        same = [at for at in alike if self._shares(clause, self.saved[at], "target", "territory")]
        near = [at for at in alike if self._shares(clause, self.saved[at], "source", "card")]
        if old and (old.verbs or named):
            places = [at for at in same if at in near] or same or near or alike or places
        elif "instead" in clause.tags:
            places = [at for at in same if at in near] or same or near or alike
            if not places and len(self.saved) - len(self.gone) > 1:
                raise Unmatched(msg("Say which of your saved orders this one replaces."))
        else:
            places = same or [at for at in alike if self.saved[at].replaces]
        if not places:
            return None
        place = self._one(places)
        fits = [self._inherit(fit, self.saved[place]) for fit in clause.fits]
        return Amendment([place], replace(clause, fits=fits))

    def _shares(self, clause: Clause, order: Action, *names: str) -> bool:
        return any(
            getattr(order, name, None) in ids
            for fit in clause.fits
            for name in names
            for part in fit.given.get(name, ())
            for ids in part.names.values()
        )

    def _inherit(self, fit: Fit, order: Action) -> Fit:
        if fit.frame.kind is not type(order):
            return fit
        given, flags = dict(fit.given), dict(fit.flags)
        for name, spec in fields_of(type(order)).items():
            value = getattr(order, name)
            is_stated = name in given and (
                given[name][0].units != {"army"} or given[name][0].number
            )
            if is_stated or value == spec.default or (name == "battle" and fit.clues):
                continue
            if spec.shape is Shape.FLAG:
                flags.setdefault(name, value)
            else:
                given[name] = self._parts(order, name)
        return replace(fit, given=given, flags=flags)

    def _parts(self, order: Action, name: str) -> list[Part]:
        value = getattr(order, name)
        kind = kind_of(type(order), name, order.__dict__, self.fitter.lexicon)
        if kind is None:
            return [Part(value, is_text=True) if isinstance(value, str) else Part("", number=value)]
        if isinstance(value, dict):
            return [Part(each, names={kind: [each]}, count=n) for each, n in value.items()]
        values = value if isinstance(value, list) else [value]
        return [Part(str(each), names={kind: [each]}) for each in values]

    def _one(self, places: Sequence[int], cancels: bool = False) -> int:
        orders = [self.saved[at] for at in places]
        if any(order != orders[0] for order in orders):
            raise Unmatched(SEVERAL, orders if cancels else ())
        return places[-1]

    def _matching(self, verbs: Sequence[Verb], parts: Sequence[Part], tags: set[str]) -> list[int]:
        meanings = self.fitter.grammar.meanings
        places = [
            at
            for at, order in enumerate(self.saved)
            if at not in self.gone and all(self._has(order, part) for part in parts)
        ]
        for verb in verbs:
            cards = [tag[5:] for tag in verb.tags if tag.startswith("card:")]
            kinds = {
                m.frame.kind
                for s in verb.senses
                for m in meanings.get(s, ())
                if _is_main(m.needs, m.frame.verb, s, parts)
            }
            places = [at for at in places if type(self.saved[at]) in kinds]
            places = [
                at for at in places if all(getattr(self.saved[at], "card", c) == c for c in cards)
            ]
        for tag, fields in (("new", {"territory"}), ("card", {"card", "cards"})):
            if tag in tags and not verbs:
                places = [at for at in places if fields & fields_of(type(self.saved[at])).keys()]
        return places

    def _has(self, order: Action, part: Part) -> bool:
        specs = fields_of(type(order))
        names = list(specs)
        if TERRITORY in part.names and "source" in specs and not part.roles & {"of", "bare"}:
            names = ["source" if "from" in part.roles else "target"]
        for each in (
            each
            for name in names
            if getattr(order, name, None) is not None
            for each in self._parts(order, name)
        ):
            if part.is_quantity and part.number in (each.number, each.count):
                return True
            if any(ids[0] in part.names.get(kind, ()) for kind, ids in each.names.items()):
                return True
        return False


def _is_undoing(clause: Clause) -> bool:
    """ "Drop the attack" is never an attack, though "drop" can mean "use"."""
    is_led = any("cancel" in verb.senses for verb in clause.verbs[:1])
    is_other = "alliance" in clause.tags or any("card" in part.names for part in clause.parts)
    return is_led and not is_other and any(verb.is_noun for verb in clause.verbs)


def _is_recount(clause: Clause, old: Clause) -> bool:
    """ "In the attack on Peru, put 6 instead of 4"."""
    ends = [*clause.parts[-1:], *old.parts]
    is_counted = len(ends) == 2 and all(part.number is not None for part in ends)
    return is_counted and not old.verbs and any(verb.is_noun for verb in clause.verbs)


def _as_change(clause: Clause) -> Clause:
    *parts, count = clause.parts
    nouns = [verb for verb in clause.verbs if verb.is_noun]
    return Clause(nouns, [*parts, replace(count, roles=frozenset({"pivot"}))], set())


def _is_main(needs: Sequence[str], verb: str, sense: str, parts: Sequence[Part]) -> bool:
    """ "The attack" is a card's play only if the card is named."""
    if {"card", "sole", "own"} & set(needs):
        return any(part.names.keys() & {"card", "counter"} for part in parts)
    return not {"new", "aimed"} & set(needs) or verb == sense
