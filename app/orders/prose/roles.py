"""Which markers let a part fill which field.

A cost of 0 means that the words say so. A higher one is a role that the part may take when a
better part has taken the other. `NEVER` is a role that the words rule out.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from app.engine import PLAYER
from app.engine.actions import Shape
from app.orders.prose.frames import MARKERS, Field, Frame
from app.orders.prose.languages import Tags, data_of
from app.orders.prose.segments import Part

NEVER = -1
_ROLES = {
    "card": {"bare", "with", "of", "as", "to"},
    "counter": {"bare", "with", "of", "as", "to"},
    "territory": {"bare", "to", "in"},
    PLAYER: {"bare", "to", "in", "of", "with", "from"},
}
_OTHER_ROLES = {"bare", "to", "in", "of", "with", "for", "as"}
_UNITS = {
    "army": "armies until occupy",
    "new": "armies",
    "fewest": "armies",
    "card": "count",
    "point": "points",
}


@dataclass(frozen=True, slots=True)
class Voice:
    sense: str
    tags: Tags

    @property
    def takes_object(self) -> bool:
        """ "Attack Peru" names a target, and "move Peru" does not."""
        return self.sense not in data_of("orders")["intransitive"]


def cost_of(frame: Frame, field: Field, voice: Voice, parts: Sequence[Part], at: int) -> int:
    part, spec = parts[at], field.spec
    if spec.shape is Shape.FLAG or "without" in part.roles:
        return NEVER
    if spec.shape is Shape.TEXT:
        return 0
    if part.is_quantity:
        return _number(frame, field, part)
    if part.count not in (None, 1) and not (frame.repeats or spec.shape is Shape.SPREAD):
        return NEVER
    if f"field:{spec.name}" in part.roles:
        return 0
    if frame.is_route and spec.name in ("source", "target"):
        if part.roles & {"field:source", "field:target"}:
            return NEVER
        return _source(voice, parts, at) if spec.name == "source" else _target(frame, voice, part)
    return _name(frame, field, parts, at)


def _source(voice: Voice, parts: Sequence[Part], at: int) -> int:
    part = parts[at]
    roles, is_counted = part.roles, part.follows in ("number", "quantity")
    if roles & {"from", "of"}:
        return int("from" not in roles and part.follows == "noun")
    if "bare" in roles:
        later = (each for each in parts[at + 1 :] if each.names.keys() & part.names.keys())
        leads = any(each.roles & {"to", "against"} and not each.is_optional for each in later)
        if part.is_fronted:
            return int("third" not in voice.tags)
        if leads or (is_counted and "with" in parts[at - 1].roles):
            return 0 if leads else 2
    if "in" in roles:
        return (0 if part.is_fronted and "third" in voice.tags else 1) if is_counted else 3
    return 1 if "with" in roles else 2 if "via" in roles else NEVER


def _target(frame: Frame, voice: Voice, part: Part) -> int:
    roles, is_counted = part.roles, part.follows in ("number", "quantity")
    if "to" in roles or roles & frame.more_roles.get("target", frozenset()):
        return 0
    if "bare" in roles:
        return 2 if part.is_fronted else int(not voice.takes_object)
    if "in" in roles:
        return 2 if is_counted else int(not voice.takes_object)
    if "of" in roles and part.follows == "noun":
        return int("from" in roles)
    return 1 if "for" in roles else NEVER


def _name(frame: Frame, field: Field, parts: Sequence[Part], at: int) -> int:
    part, slot = parts[at], field.spec.slot
    kind = slot.kind or next(iter(part.names))
    if part.roles & field.own or part.roles & field.usual:
        return 0
    rivals = [each for each in frame.fields.values() if each.spec.slot.kind == slot.kind]
    if len(rivals) > 1 and len(field.partners) > 1:
        is_source = field.spec.name == field.partners[0]
        return 1 if part.roles & ({"from", "bare"} if is_source else {"against"}) else NEVER
    allowed = _ROLES.get(kind, _OTHER_ROLES) | frame.more_roles.get(field.spec.name, frozenset())
    if not part.roles & allowed:
        return NEVER
    if field.is_led and field.spec.shape is Shape.NAMES and rivals[0].spec.name in frame.required:
        return NEVER  # The second of "Ana and Bia face the strikes" is no supporter.
    if len(rivals) > 1:
        # Unmarked names of one kind come in the sequence of the syntax.
        place = sum(kind in each.names for each in parts[:at])
        is_in_place = rivals.index(field) == place or field.spec.shape is Shape.NAMES
        return 1 if is_in_place and (field is rivals[0] or "bare" in part.roles) else NEVER
    return int(field.is_led)


def _number(frame: Frame, field: Field, part: Part) -> int:
    name, roles = field.spec.name, part.roles
    if "die" in part.units:
        return 0 if name == "dice" and part.number is not None else NEVER
    if any(name not in _UNITS[unit].split() for unit in part.units & _UNITS.keys()):
        return NEVER
    is_amount = part.number is None or "times" in part.units
    if is_amount and name not in ("armies", "occupy", "count"):
        return NEVER
    if roles & field.own or roles & field.usual or (name == "until" and "until" in roles):
        return 0
    if roles & (frame.markers | {"until", "leaving"}):
        return NEVER
    if field.is_led:
        return 1 if field.spec.slot.kind and roles & {"in", "to"} else NEVER
    allowed = {"bare", "with", "of"} | frame.more_roles.get(name, frozenset())
    return 0 if roles & allowed or not roles & MARKERS else NEVER
