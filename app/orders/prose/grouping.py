"""Joins segments into clauses of one order each."""

from collections.abc import Sequence
from dataclasses import replace

from app.engine import PLAYER
from app.orders.prose.clauses import AMENDING, Clause, Earlier
from app.orders.prose.fitting import MANY, Fit, Fitter
from app.orders.prose.segments import BARE, Part, Segment, Verb
from app.orders.prose.sharing import share_parts

_PAUSES = ("", "comma", "colon")
_MOVING = {"occupy", "move", "send", "advance", "put", "enter"}


class Grouper:
    def __init__(self, fitter: Fitter, earlier: Earlier) -> None:
        self.fitter, self.heading, self.last = fitter, earlier.heading, earlier.last
        self.topic = earlier.topic
        self.clauses: list[Clause] = []
        self.has_won = False

    def group(self, segments: Sequence[Segment], addressed: Sequence[Part]) -> list[Clause]:
        is_wanted = any("wants" in each.tags for each in segments)
        for segment in segments:
            segment.tags |= {"wants"} if is_wanted else set()
            self._take(segment)
        last = self.clauses[-1] if self.clauses else self.last
        if self.has_won and not (last and any(_is_occupied(fit) for fit in last.fits)):
            self.clauses.append(Clause([], [], {"winning"}))
        for clause in self.clauses:
            self._address(clause, addressed)
        share_parts(self.clauses)
        return self.clauses

    def _clause(self, verbs: list[Verb], parts: list[Part], tags: set[str], joiner: str) -> Clause:
        if any("ally" in verb.senses or "alliance" in verb.tags for verb in verbs):
            tags = tags | {"alliance"}
        tags = tags | {"mission" for verb in verbs if "mission" in verb.senses}
        return Clause(verbs, parts, tags, joiner, self.fitter.fits(verbs, parts, tags))

    def _take(self, segment: Segment) -> None:
        self.has_won |= "winning" in segment.tags
        if self._extends_attack(segment):
            return
        if self.has_won:
            self.clauses.append(Clause([], [], {"winning"}))
            return
        own = self._clause(segment.verbs, self._resolved(segment), segment.tags, segment.joiner)
        before = self.clauses[-1] if self.clauses else None
        if before and before.fits and _is_correction(own):
            self.clauses[-1] = self._corrected(before, own)
        elif before is None or segment.joiner == "replacing" or before.joiner == "replacing":
            self.clauses.append(self._under_heading(own))
        elif merged := self._merged(before, own):
            self.clauses[-1] = merged
        elif led := self._led(before, own):
            self.clauses[-1:] = [led, replace(own, is_elliptical=True)]
        else:
            self.clauses.append(self._repeated(before, own) or self._under_heading(own))

    def _corrected(self, before: Clause, own: Clause) -> Clause:
        """ "With 4, I mean 6". A part that could replace none or several leaves no order."""
        parts = list(before.parts)
        for new in own.parts:
            alike = [old for old in before.parts if _is_alike(old, new)]
            if len(alike) != 1 or alike[0] not in parts:
                return Clause([], own.parts, set())
            parts[parts.index(alike[0])] = replace(
                new, roles=alike[0].roles, follows=alike[0].follows
            )
        return self._clause(before.verbs, parts, before.tags, before.joiner)

    def _resolved(self, segment: Segment) -> list[Part]:
        """The parts, with "there" and "it" turned into the place that was named last."""
        before = self.clauses[-1] if self.clauses else self.last
        place = before.destination if before else self.topic
        if place is None:
            return segment.parts
        parts = [
            replace(place, roles=_roles_of_there(p), is_fronted=False, follows="")
            if "there" in p.units
            else p
            for p in segment.parts
        ]
        if segment.tags & {"it", "clitic"} and segment.senses & {"attack", "occupy"}:
            parts.append(replace(place, roles=frozenset({"to"}), is_optional=True))
        return parts

    def _extends_attack(self, segment: Segment) -> bool:
        """Adds "and move 4 in" or "stopping at 3" to the attack before it."""
        attack = self.clauses[-1] if self.clauses else self.last
        fits = [fit for fit in attack.fits if "occupy" in fit.frame.fields] if attack else []
        if attack is None or not fits:
            return False
        target = attack.destination
        places = [p for p in segment.parts if not p.is_quantity and "there" not in p.units]
        amounts = [part for part in segment.parts if part.is_quantity]
        is_elsewhere = any(
            not target or p.names != target.names or "from" in p.roles for p in places
        )
        is_occupying = self.has_won or "occupy" in segment.senses
        if is_elsewhere or (places and not is_occupying):
            return False
        tags = attack.tags | {tag for tag in segment.tags if tag.startswith("flag:")}
        if "flag" in segment.senses:
            tags.add("flag:flag")
        if all(verb.senses & _MOVING for verb in segment.verbs) and (segment.verbs or self.has_won):
            amounts = [
                p
                if p.roles & {"until", "leaving"}
                else replace(p, roles=frozenset({"field:occupy"}))
                for p in amounts
            ]
        elif not all(verb.senses & (_MOVING | {"flag", "place"}) for verb in segment.verbs) or not (
            "flag" in segment.senses or (amounts and all("until" in p.roles for p in amounts))
        ):
            return False
        longer = self._clause(attack.verbs, attack.parts + amounts, tags, attack.joiner)
        if not longer.fits:
            return False
        self.has_won &= not (amounts or segment.verbs or tags != attack.tags)
        shared = {name: attack.fits[0].given[name] for name in attack.fits[0].shared}
        attack.parts, attack.tags, attack.fits = longer.parts, tags, longer.fits
        for fit in attack.fits:
            fit.given |= shared
        return True

    def _merged(self, before: Clause, own: Clause) -> Clause | None:
        """The two as one clause, if one only adds parts to the other."""
        if "change" in before.senses and not before.fits and not before.is_elliptical:
            return self._changed(before, own)
        if "each" in before.tags and before.is_whole and not own.verbs and len(own.parts) == 1:
            return None
        if "cancel" in before.senses and len(before.verbs) > 1 and "keep" in own.senses:
            return None
        if own.joiner in ("and", "then") and before.verbs and not before.parts and _is_dare(before):
            return None
        if own.verbs and (whole := self._completed(before, own)):
            return whole
        if (
            "cancel" in before.senses
            and not own.parts
            and own.verbs
            and all("cancel" in verb.senses and not verb.is_noun for verb in own.verbs)
        ):
            return before
        is_lead = not before.verbs or ("fetch" in before.senses and not before.is_whole)
        is_lead |= "send" in before.senses and bool(before.fits) and not before.destination
        is_lead |= before.is_elliptical and all("from" in part.roles for part in before.parts)
        is_lead &= not before.is_elliptical or own.joiner in _PAUSES
        if own.verbs and is_lead:
            lead = [replace(part, is_fronted=True) for part in before.parts]
            merged = self._clause(
                own.verbs, lead + own.parts, before.tags | own.tags, before.joiner
            )
            is_apart = before.is_whole and not before.is_elliptical
            is_apart &= bool(own.parts) or own.is_whole
            is_apart &= not any("with" in part.roles for part in before.parts[:1])
            is_near = own.joiner in _PAUSES and any(not fit.cost for fit in merged.fits)
            return merged if merged.fits and (is_near or not is_apart) else None
        is_paused = own.joiner in _PAUSES or (own.joiner == "verb" and before.is_setting)
        if own.verbs and not (is_paused and (not before.parts or before.is_setting)):
            return None
        verbs, parts = before.verbs + own.verbs, before.parts + own.parts
        merged = self._clause(verbs, parts, before.tags | own.tags, before.joiner)
        merged.is_elliptical = before.is_elliptical
        if is_paused:
            is_near = any(not fit.cost for fit in merged.fits) or not (
                own.is_whole and before.parts
            )
            is_cancel = "cancel" in before.senses and not before.parts
            is_cancel |= before.is_setting and bool(before.verbs) and len(own.parts) == 1
            is_near |= not before.is_whole and not own.is_whole
            is_pending = not (verbs or before.is_whole or own.is_whole) and _is_marked(own)
            return merged if (merged.fits and is_near) or is_cancel or is_pending else None
        if "rest" in own.tags and any("leaving" in part.roles for part in before.parts):
            return merged if merged.fits else None
        roles = own.parts[0].roles if own.parts else BARE
        is_rest = "bare" not in roles and not before.is_whole
        if own.parts and "keyword" not in own.tags | before.tags:
            is_rest |= not any(p.names for p in before.parts) and all(p.names for p in own.parts)
        is_rest |= any(role.startswith("field:") for role in roles)
        is_rest = is_rest and any(not fit.cost and not fit.missing for fit in merged.fits)
        return merged if is_rest or any(_is_listed(fit, own) for fit in merged.fits) else None

    def _led(self, before: Clause, own: Clause) -> Clause | None:
        """The first half of "With 3 from Peru and 4 from Brazil I attack", with that verb."""
        is_pair = own.joiner == "and" and any(part.is_fronted for part in own.parts)
        if before.verbs or before.fits or not (is_pair and own.verbs and before.parts):
            return None
        parts = [replace(part, is_fronted=True) for part in before.parts]
        led = self._clause(own.verbs, parts, before.tags, before.joiner)
        return led if led.fits else None

    def _completed(self, before: Clause, own: Clause) -> Clause | None:
        """ "Play Charge and back Talbot with a knight", where one half is no order by itself."""
        is_amount = bool(own.parts) and all(p.is_quantity for p in own.parts) and not own.is_whole
        is_amount &= own.joiner in (*_PAUSES, "verb") and not own.tags & {"new"}
        is_split = not (before.is_whole or own.is_whole) and bool(before.parts and own.parts)
        is_apart = (before.fits and own.fits and not (is_amount or is_split)) or own.joiner in (
            "but",
            "so",
        )
        if is_apart or not (before.verbs or (before.is_whole and not own.fits)):
            return None
        if before.senses & AMENDING and not before.fits:
            return None
        both = self._clause(
            before.verbs + own.verbs,
            before.parts + own.parts,
            before.tags | own.tags,
            before.joiner,
        )
        return both if both.is_whole or (own.senses & AMENDING and before.is_setting) else None

    def _changed(self, before: Clause, own: Clause) -> Clause | None:
        """ "Change the attack on Peru: 5 armies"."""
        if own.joiner not in _PAUSES:
            return None
        if (
            own.fits
            and own.verbs
            and not (own.senses & {"use"} and own.parts[:1] and own.parts[0].is_quantity)
        ):
            if len(before.verbs) == 1 and not before.parts:
                return replace(own, tags=own.tags | {"actually"})
            before.joiner = "replacing"
            before.verbs = [verb for verb in before.verbs if "change" not in verb.senses]
            return None
        parts = [replace(part, roles=part.roles | {"pivot"}) for part in own.parts[:1]]
        return Clause(before.verbs, before.parts + parts + own.parts[1:], before.tags | own.tags)

    def _repeated(self, before: Clause, own: Clause) -> Clause | None:
        """ "…and 3 from Peru" takes the verb of the clause before it."""
        is_placing = before.is_whole and any(part.is_quantity for part in before.parts[:1])
        if "cancel" in before.senses and not is_placing and all(v.is_noun for v in own.verbs):
            cancel = [verb for verb in before.verbs if "cancel" in verb.senses]
            if own.verbs or not any(fit.frame.is_route for fit in own.fits):
                return Clause(cancel + own.verbs, own.parts, own.tags, own.joiner)
            return Clause([], own.parts, own.tags, own.joiner)
        if own.verbs or not (own.parts or "keyword" in own.tags):
            return None
        if not before.verbs:
            return self._repeated_without_verb(before, own)
        again = self._clause(before.verbs, own.parts, own.tags, own.joiner)
        sources = [part for fit in before.fits[:1] for part in fit.given.get("source", ())]
        if sources and not again.fits:
            again = self._clause(before.verbs, sources + own.parts, own.tags, own.joiner)
        again.is_elliptical = True
        same = [f for f in again.fits if any(f.frame is other.frame for other in before.fits)]
        is_deployment = "new" in own.tags and own.is_whole
        again.fits = again.fits if own.is_whole or not same else same
        return again if again.fits and not is_deployment else None

    def _repeated_without_verb(self, before: Clause, own: Clause) -> Clause | None:
        """ "From China: 3 to Japan, 3 to India" and "one each on Pyke, Tarth and Karhold"."""
        lead = before.parts[:1]
        is_source = any("from" in part.roles and part.names for part in lead)
        if is_source and "new" not in own.tags and any("to" in part.roles for part in own.parts):
            again = self._clause([], lead + own.parts, own.tags, own.joiner)
        elif "each" in before.tags and len(own.parts) == 1 and len(before.parts) == 2:
            parts = [*lead, replace(own.parts[0], roles=before.parts[1].roles)]
            again = self._clause([], parts, own.tags | before.tags, own.joiner)
        else:
            return None
        return again if again.fits else None

    def _under_heading(self, own: Clause) -> Clause:
        heading = self.heading
        if heading is None or own.verbs:
            return own
        parts = heading.parts + own.parts
        under = self._clause(heading.verbs, parts, own.tags | heading.tags, own.joiner)
        return under if under.fits or heading.parts or heading.senses & AMENDING else own

    def _address(self, clause: Clause, addressed: Sequence[Part]) -> None:
        """ "Clara, I offer you an alliance"."""
        is_mine = "self" in clause.tags or any("first" in verb.tags for verb in clause.verbs)
        is_mine &= any(not verb.is_noun for verb in clause.verbs)
        if len(addressed) == 1 and "alliance" in clause.tags and is_mine:
            for fit in clause.fits:
                if PLAYER in fit.missing:
                    fit.given[PLAYER] = list(addressed)


def _is_marked(clause: Clause) -> bool:
    return any(part.roles & {"from", "with", "leaving"} for part in clause.parts[:1])


def _is_dare(clause: Clause) -> bool:
    """The "cross me" of "cross me and I attack", which is no part of the order after it."""
    is_mine = "self" in clause.tags or any("first" in verb.tags for verb in clause.verbs)
    return not is_mine and not clause.senses & AMENDING


def _is_correction(own: Clause) -> bool:
    return "actually" in own.tags and not own.verbs and bool(own.parts)


def _is_alike(old: Part, new: Part) -> bool:
    is_same_kind = old.names.keys() == new.names.keys() and old.is_quantity == new.is_quantity
    return is_same_kind and (new.roles == BARE or new.is_quantity or bool(new.roles & old.roles))


def _roles_of_there(part: Part) -> frozenset[str]:
    return frozenset({"to", "in"}) if part.roles == BARE else part.roles


def _is_occupied(fit: Fit) -> bool:
    return "occupy" in fit.given or "flag" in fit.flags


def _is_listed(fit: Fit, own: Clause) -> bool:
    """Whether what follows "and" is more of a list, or a limit on the same order."""
    if "keyword" in own.tags:
        return False
    if not own.parts or own.parts[0].roles & {"until", "leaving"}:
        return True
    first = next((part for part in own.parts if part.names), None)
    lists = (
        parts for name, parts in fit.given.items() if fit.frame.fields[name].spec.shape in MANY
    )
    return first is not None and any(part.names is first.names for each in lists for part in each)
