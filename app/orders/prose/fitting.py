"""Gives a clause's parts to the fields of an order, by their kinds, markers and sequence.

Nothing here knows what is legal, so a role never comes from what the position happens to allow.
"""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field, replace

from app.engine import PLAYER, Lexicon
from app.engine.actions import Shape
from app.orders.budget import Budget
from app.orders.prose.context import TERRITORY
from app.orders.prose.frames import NONE, Field, Frame, Grammar, Meaning
from app.orders.prose.languages import data_of
from app.orders.prose.roles import Voice, cost_of
from app.orders.prose.segments import Part, Verb

MOST_PARTS = 40
MANY = (Shape.NAMES, Shape.SPREAD)
_SPARE = ""
"""In place of a field, for a part that only confirms the order."""


@dataclass(slots=True)
class Fit:
    frame: Frame
    given: dict[str, list[Part]]
    clues: list[Part]
    """Parts that the position must bear out, such as a card's price."""
    cost: int
    is_literal: bool = False
    """Whether the verb is this order's own."""
    flags: dict[str, bool] = field(default_factory=dict)
    shared: set[str] = field(default_factory=set)
    """The fields that it takes from a neighbouring clause."""

    @property
    def missing(self) -> list[str]:
        return [name for name in self.frame.required if name not in self.given]

    @property
    def kept(self) -> int | None:
        """The armies that the words leave behind."""
        return next((clue.number for clue in self.clues if "leaving" in clue.roles), None)

    @property
    def open_clues(self) -> list[Part]:
        """The clues that only a position can confirm."""
        return [
            clue
            for clue in self.clues
            if clue.names or (clue.number is not None and "leaving" not in clue.roles)
        ]

    @property
    def copies(self) -> int:
        """How many times the order is given: "buy 2 Bunkers"."""
        counts = [p.count for parts in self.given.values() for p in parts if p.count is not None]
        is_spread = any(each.spec.shape is Shape.SPREAD for each in self.frame.fields.values())
        return counts[0] if counts and not is_spread else 1


class Fitter:
    def __init__(self, grammar: Grammar, lexicon: Lexicon, budget: Budget) -> None:
        self.grammar, self.lexicon, self.budget = grammar, lexicon, budget

    def fits(self, verbs: Sequence[Verb], parts: Sequence[Part], tags: Set[str]) -> list[Fit]:
        """The cheapest fits of each order that the verbs can mean."""
        found: dict[str, list[Fit]] = {}
        parts = [*self._implied(verbs), *parts]
        for sense, head in self._heads(verbs) if len(parts) <= MOST_PARTS else ():
            voice = Voice(sense, head.tags if head else frozenset())
            for meaning in self.grammar.meanings.get(sense, ()):
                fits = self._fits(meaning, voice, parts, tags)
                for fit in fits:
                    fit.is_literal = sense == fit.frame.verb
                if fits and (meaning.frame.verb not in found or fits[0].is_literal):
                    found[meaning.frame.verb] = fits
        return [fit for fits in found.values() for fit in fits]

    def _implied(self, verbs: Sequence[Verb]) -> Iterator[Part]:
        """The card of a verb such as "nuke"."""
        for card in (tag[5:] for verb in verbs for tag in verb.tags if tag.startswith("card:")):
            if "card" in self.lexicon and card in self.lexicon["card"].names:
                yield Part(card, names={"card": [card]})

    def _heads(self, verbs: Sequence[Verb]) -> Iterator[tuple[str, Verb | None]]:
        """Each sense that all the other verbs only help: "send 4 to attack" is an attack."""
        helpers = data_of("orders")["helpers"]
        if not verbs:
            yield NONE, None
        for head in verbs if len(verbs) <= 4 else ():
            is_aside = head.roles & (
                {"in", "for", "of", "with", "from"} if head.is_noun else {"in"}
            )
            if is_aside and "to" not in head.roles and len(verbs) == 1:
                yield "setting", None  # "In the attack on Peru" orders no attack.
                continue
            for sense in sorted(head.senses):
                allowed = {sense, "add", *helpers.get(sense, "").split()}
                if all(verb.senses & allowed for verb in verbs):
                    yield sense, head

    def _fits(
        self, meaning: Meaning, voice: Voice, parts: Sequence[Part], tags: Set[str]
    ) -> list[Fit]:
        frame = meaning.frame
        self.budget.spend(4 + len(parts) * (2 + len(frame.fields)))
        flags = _flags(frame, tags)
        if flags is None or not _has_keywords(frame, tags, parts):
            return []
        parts = _counted(frame, _once_each(frame, parts))
        options = [list(self._options(frame, voice, parts, at)) for at in range(len(parts))]
        if not all(options):
            return []
        fits = [
            fit
            for chosen in self._assignments(frame, options, ())
            if (fit := self._fit(frame, parts, chosen)) and _meets(fit, meaning.needs, tags)
        ]
        least = min((fit.cost for fit in fits), default=0)
        return [replace(fit, flags=flags) for fit in fits if fit.cost == least]

    def _options(
        self, frame: Frame, voice: Voice, parts: Sequence[Part], at: int
    ) -> Iterator[tuple[str | None, int]]:
        part = parts[at]
        for name, each in frame.fields.items():
            if self._holds(each, part) and (cost := cost_of(frame, each, voice, parts, at)) >= 0:
                yield name, cost
        if _is_tolerated(frame, part):
            is_free = part.is_quantity and ("armies" not in frame.fields or "leaving" in part.roles)
            yield _SPARE, 0 if is_free else 4
        if part.is_optional:
            yield None, 5

    def _holds(self, each: Field, part: Part) -> bool:
        spec = each.spec
        if spec.shape in (Shape.NUMBER, Shape.TEXT, Shape.FLAG):
            return part.is_text if spec.shape is Shape.TEXT else part.is_quantity
        if part.is_quantity and spec.slot.kind not in (None, PLAYER):
            return not part.units and part.number in self.lexicon[spec.slot.kind or ""].names
        return bool(part.names) if spec.slot.follows else spec.slot.kind in part.names

    def _assignments(
        self,
        frame: Frame,
        options: Sequence[Sequence[tuple[str | None, int]]],
        chosen: tuple[tuple[str | None, int], ...],
    ) -> Iterator[tuple[tuple[str | None, int], ...]]:
        self.budget.spend(3 + len(chosen) // 4)
        if len(chosen) == len(options):
            yield chosen
            return
        taken = [name for name, _ in chosen]
        for name, cost in options[len(chosen)]:
            is_free = not name or name not in taken or frame.fields[name].spec.shape in MANY
            if is_free and (name != _SPARE or taken.count(_SPARE) < 3):
                yield from self._assignments(frame, options, (*chosen, (name, cost)))

    def _fit(
        self, frame: Frame, parts: Sequence[Part], chosen: Sequence[tuple[str | None, int]]
    ) -> Fit | None:
        self.budget.spend(6 + len(parts))
        fit = Fit(frame, {}, [], sum(cost for _, cost in chosen))
        for part, (name, _) in zip(parts, chosen, strict=True):
            if name:
                fit.given.setdefault(name, []).append(part)
            elif name == _SPARE:
                fit.clues.append(part)
        ends = [cost for name, cost in chosen if name in ("source", "target")]
        # A role that only elimination gives needs the other end to be named.
        if frame.is_route and len(ends) == 1 and ends[0]:
            return None
        is_whole = all(p in fit.given for name in fit.given for p in frame.fields[name].partners)
        return fit if is_whole and self._follows(fit) else None

    def _follows(self, fit: Fit) -> bool:
        """Whether each target is of the kind that its card takes."""
        for name, parts in fit.given.items():
            if leader := fit.frame.fields[name].spec.slot.follows:
                kind = fit.frame.fields[leader].spec.slot.kind or ""
                ids = [i for part in fit.given.get(leader, ()) for i in part.names.get(kind, ())]
                takes = {self.lexicon[kind].names[each].takes for each in ids}
                is_open = leader in fit.missing
                if not is_open and not all(takes & set(part.names) for part in parts):
                    return False
        return True


def _flags(frame: Frame, tags: Set[str]) -> dict[str, bool] | None:
    """None if the clause sets a flag that this order lacks."""
    flags = {}
    for name in (tag[5:] for tag in tags if tag.startswith("flag:")):
        if name in frame.fields:
            flags[name] = True
        elif (
            name != frame.verb
            and frame.needs != f"flag:{name}"
            and data_of("orders")["opposites"].get(name) not in frame.fields
        ):
            return None
    return flags


def _has_keywords(frame: Frame, tags: Set[str], parts: Sequence[Part]) -> bool:
    if "once" in tags and "once" not in frame.tolerates:
        return False
    if frame.needs == "uncounted":
        return any(part.is_quantity and part.number is None for part in parts)
    named = {tag[6:] for tag in tags if tag.startswith("named:")}
    if named and frame.verb not in named and not named & frame.tolerates:
        return False
    return frame.needs is None or frame.needs in tags


def _once_each(frame: Frame, parts: Sequence[Part]) -> list[Part]:
    """Drops a name that is said again: "Martial Law against the Uprising"."""
    if any(each.spec.shape in MANY for each in frame.fields.values()) and not frame.is_route:
        return list(parts)
    kept: list[Part] = []
    for part in sorted(parts, key=lambda each: "again" in each.roles):
        may_repeat = "again" in part.roles or TERRITORY not in part.names
        said = (p for p in kept if "again" not in part.roles or "to" not in p.roles)
        if not (may_repeat and any(_agree(part, other) for other in said)):
            kept.append(part)
    return kept


def _agree(one: Part, other: Part) -> bool:
    is_counted = one.follows == "number" or other.follows == "number"
    return not is_counted and any(ids == other.names.get(kind) for kind, ids in one.names.items())


def _counted(frame: Frame, parts: list[Part]) -> list[Part]:
    """Joins a number to the thing that it counts: "2 knights", "Artillery x2"."""
    kinds = {
        each.spec.slot.kind
        for each in frame.fields.values()
        if each.spec.shape is Shape.SPREAD or each.spec.slot.kind in ("card", "soldier")
    }
    joined: list[Part] = []
    for part in parts:
        last = joined[-1] if joined else None
        is_linked = part.follows == "number" and bool(part.roles & {"bare", "of"})
        is_linked = is_linked and not (last and "in" in last.roles and "battle" in frame.fields)
        if last and is_linked and kinds & set(part.names) and not last.roles & frame.markers:
            joined[-1] = replace(part, roles=last.roles, count=last.number)
        elif last and "times" in part.units and kinds & set(last.names) and last.count is None:
            joined[-1] = replace(last, count=part.number)
        else:
            joined.append(part)
    return joined


def _is_tolerated(frame: Frame, part: Part) -> bool:
    if part.roles & {"until", "without"}:
        return False
    if part.is_player:
        return PLAYER in frame.tolerates and bool(part.roles & frame.more_roles[PLAYER])
    if part.names:
        return bool(frame.tolerates & part.names.keys())
    if "there" in part.units:
        return not frame.fields or ("site" in frame.tolerates and frame.is_evident)
    if "leaving" in part.roles:
        return "armies" in frame.fields or ("all" in frame.tolerates and part.number == 1)
    if part.number is None:
        return part.is_quantity and part.units <= frame.tolerates
    if "point" in part.units:
        return "price" in frame.tolerates
    is_count = part.units <= frame.tolerates and "armies" not in frame.fields
    return "count" in frame.tolerates and is_count


def _meets(fit: Fit, needs: Sequence[str], tags: Set[str]) -> bool:
    """A need is a field that is given, a tag of the clause, or `-` and one that is not."""

    def has(need: str) -> bool:
        if need == "counted":
            parts = [part for each in fit.given.values() for part in each]
            return any(part.count for part in parts) or any(clue.number for clue in fit.clues)
        if need in ("own", "sole"):  # A counter is named by its own name, or by what it stops.
            parts = fit.given.get(next(iter(fit.frame.fields)), [])
            stops = {"against", "from"} if need == "sole" else set()
            return any(len(part.names) == 1 or part.roles & stops for part in parts)
        if need == "agent":  # "I defend with the Archer", unlike "I defend the Archer".
            parts = [part for each in fit.given.values() for part in each]
            return any(part.is_fronted or "with" in part.roles for part in parts)
        if need == "aimed":
            return any("against" in part.roles for part in fit.given.get("target", ()))
        return need in fit.given if need in fit.frame.fields else need in tags

    return all(any(has(n.lstrip("-")) != (n[0] == "-") for n in need.split("|")) for need in needs)
