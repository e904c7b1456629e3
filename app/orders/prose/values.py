"""The values that a fit's words give to one field, before any offer is consulted."""

from typing import Any

from app.engine import (
    Lexicon,
)
from app.engine.actions import Shape, kind_of
from app.orders.prose.fitting import Fit
from app.orders.prose.segments import Part

OPEN: Any = object()
"""In place of a value that only the offer can give."""


def values_for(fit: Fit, name: str, chosen: dict[str, Any], lexicon: Lexicon) -> list[Any]:
    """What the words allow for a field. The list is empty if they leave it out."""
    spec, parts = fit.frame.fields[name].spec, fit.given.get(name, [])
    if name in fit.flags:
        return [fit.flags[name]]
    if not parts:
        return [OPEN] if name == "armies" and fit.kept is not None else []
    if spec.shape is Shape.TEXT:
        return [parts[0].text]
    if parts[0].is_quantity:
        return _numbers(fit, name, parts[0])
    kind = kind_of(fit.frame.kind, name, chosen, lexicon) or ""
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


def _numbers(fit: Fit, name: str, part: Part) -> list[Any]:
    kept, is_all = fit.kept, bool(part.units & {"all", "rest", "new"})
    if name != "armies" and name != "occupy":
        return [] if part.number is None else [part.number]
    if part.number is not None:
        return [part.number] if kept is None else [OPEN]
    if "fewest" in part.units:
        return [OPEN]
    if not is_all and kept is None:
        return []
    is_default = name not in fit.frame.required and kept in (None, 1)
    return [None] if is_default else [OPEN]
