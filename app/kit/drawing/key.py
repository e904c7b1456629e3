"""Entries for the key beside a map on the game page."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from app.engine import KeyEntry
from app.i18n import Text, msg
from app.kit.drawing import palette
from app.kit.drawing.arrows import SIGNS
from app.kit.drawing.markers import draw_marker
from app.kit.drawing.model import Drawing
from app.kit.drawing.scene import Marker
from app.kit.drawing.svg import el


def key_entry(text: Text, *shapes: str) -> KeyEntry:
    """The shapes lie within 14 of the origin."""
    return KeyEntry(el("svg", *shapes, viewBox="-14 -14 28 28", aria_hidden="true"), text)


def fill_entry(text: Text, fill: str) -> KeyEntry:
    box = {"x": -13, "y": -10, "width": 26, "height": 20}
    return key_entry(text, el("rect", rx=4, fill=fill, stroke=palette.INK, **box))


def marker_entries(markers: Iterable[Marker]) -> list[KeyEntry]:
    return [key_entry(m.title, draw_marker(replace(m, title=""), 0, 0, 12)) for m in markers]


def move_entry() -> KeyEntry:
    return _arrow(msg("A move"), 2.2, "3 3")


@lru_cache(maxsize=16)
def war_entries(drawing: Drawing) -> Sequence[KeyEntry]:
    """What every map of armies shows: arrows, their outcomes, and crossings."""
    entries = [
        key_entry(msg("Neutral armies"), palette.emblem(None, 0, 0, 12)),
        _arrow(msg("An attack"), 3.6),
        move_entry(),
        _outcome(msg("The attack won"), "won"),
        _outcome(msg("The attack failed"), "lost"),
    ]
    if any(lane.kind != "bridge" for lane in drawing.lanes):
        sea = el("rect", x=-13, y=-10, width=26, height=20, rx=4, fill=palette.SEA)
        lane = el("path", d="M-11 0h22", stroke="#fff", stroke_width=2, stroke_dasharray="3 3")
        entries.append(key_entry(msg("A crossing by sea"), sea, lane))
    return tuple(entries)


def _arrow(text: Text, weight: float, dashes: str | None = None) -> KeyEntry:
    ink = "currentColor"
    shaft = el("path", d="M-13 0h17", stroke=ink, stroke_width=weight, stroke_dasharray=dashes)
    return key_entry(text, shaft, el("path", d="M13 0 3-6v12z", fill=ink))


def _outcome(text: Text, outcome: str) -> KeyEntry:
    sign = el("path", d=SIGNS[outcome], fill="none", stroke=palette.INK, stroke_width=2.2)
    return key_entry(text, el("circle", r=9, fill="#fff", stroke=palette.INK), sign)
