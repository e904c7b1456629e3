"""The kinds of orders that a seat's step asks for, which are the ones shown as examples."""

from app.engine import Action
from app.games.fellowship import actions as steps
from app.games.fellowship import table_actions as table
from app.games.fellowship import tally
from app.games.fellowship.base_rules import combat_actions as combat
from app.games.fellowship.base_rules import company_actions as company
from app.games.fellowship.state import State

Kinds = tuple[type[Action], ...]

_MOVING: Kinds = (steps.Move, steps.Stay, steps.Ride)
_HAZARDS: Kinds = (steps.Hazard, steps.Take, steps.Agent, steps.Tame, combat.Watch, steps.Done)
_BY_STEP: dict[str, Kinds] = {
    "setup": (steps.Deck, steps.Done),
    "organization": (*_MOVING, steps.Show, company.Recruit, company.Give, steps.Done),
    "piles": (steps.Place, steps.Done),
    "movement": (*_MOVING, steps.Done),
    "hazards": _HAZARDS,
    "hand-on": _HAZARDS,
    "defence": (combat.Face, combat.Spare, combat.Avert, combat.Fight),
    "site": (company.Equip, company.Influence, steps.Enter, steps.Done),
    "council": (company.Check, steps.Done),
}
_BY_HAND = ("organization", "site")
"""Without the base rules, these steps' cards are played with a table action."""


def kinds_for(state: State, seat: int) -> Kinds:
    """Only the step and the size of the hand count, which are public."""
    if state.asked is not None:
        return (steps.Done,)
    if seat not in state.awaited:
        return _MOVING  # The Hero may choose a move ahead.
    kinds = _BY_STEP.get(state.step, (steps.Done,))
    if state.step in _BY_HAND and not state.base_rules:
        return (*kinds[:-1], table.Play, steps.Done)
    excess = tally.excess(state, seat) if state.step in ("piles", "adjust", "end") else 0
    if excess > 0:
        return (*kinds[:-1], table.Discard, steps.Done)
    return (table.Draw, *kinds) if excess < 0 and state.step != "piles" else kinds
