"""What one viewer may see of the table."""

from copy import copy, deepcopy

from app.engine import Viewer
from app.games.fellowship import piles
from app.games.fellowship.cards import HIDDEN
from app.games.fellowship.sides import HERO, MINION, WIZARDS
from app.games.fellowship.state import (
    HAZARD_PILES,
    OWN_PILES,
    Encounter,
    Piece,
    Seat,
    Shown,
    State,
    TurnNotes,
    View,
)


def view_of(state: State, viewer: Viewer) -> View:
    return View(
        seats=[_seat(state, seat, viewer) for seat in range(len(state.seats))],
        hazards=[
            {name: _pile(state, users, name, viewer) for name in HAZARD_PILES}
            for users in (WIZARDS, (MINION,))
        ],
        round=state.round,
        active=state.active,
        step=state.step,
        awaited=list(state.awaited),
        asked=state.asked,
        tick=state.tick,
        companies=[copy(company) for company in state.companies],
        pieces=[_piece(piece, viewer) for piece in state.pieces],
        row=list(state.row),
        shown=[
            Shown(
                each.region,
                _cards(each.stake, viewer.sees(HERO)),
                _cards(each.hazards, viewer.sees(MINION)),
                each.piled,
            )
            for each in state.shown
        ],
        piling=state.piling,
        drawn=_cards(state.drawn, viewer.sees(MINION)),
        numbers_used=list(state.numbers_used),
        moria_visited=state.moria_visited,
        has_drawn=state.has_drawn,
        encounter=_encounter(state.encounter) if state.encounter else None,
        doubles_stop=state.doubles_stop,
        turn=_turn(state, viewer),
        base_rules=state.base_rules,
        modifiers=list(state.modifiers),
        attacks=[copy(attack) for attack in state.attacks],
        numbers=state.numbers,
        seat=viewer.seat,
        sees_all=viewer.sees_all,
    )


def _turn(state: State, viewer: Viewer) -> TurnNotes:
    turn = deepcopy(state.turn)
    if not viewer.sees(state.active):
        turn.moves = []
    return turn


def _cards(cards: list[str], are_seen: bool) -> list[str]:
    return list(cards) if are_seen else [HIDDEN] * len(cards)


def _pile(state: State, users: tuple[int, ...], name: str, viewer: Viewer) -> list[str]:
    """No deck's order is shown. Nor is a closed discard pile's size: it tells what went there."""
    cards = piles.pile(state, users[0], name)
    is_mine = viewer.seat is not None and viewer.seat in users
    may_look = is_mine and piles.can_see(state, viewer.seat or 0, name)
    if viewer.sees_all or may_look or name in piles.OPEN_PILES:
        return sorted(cards) if name in piles.DISCARDS else list(cards)
    is_counted = name in ("hand", *piles.DISCARDS) and (is_mine or state.step != "setup")
    return _cards(cards, False) if is_counted else []


def _seat(state: State, seat: int, viewer: Viewer) -> Seat:
    own = state.seats[seat]
    shown = Seat(
        {name: _pile(state, (seat,), name, viewer) for name in OWN_PILES},
        tapped_sites=list(own.tapped_sites),
        points=dict(own.points),
        hand_bonus=own.hand_bonus,
        swaps=own.swaps,
        searching=own.searching,
        least_influence=own.least_influence,
        contested=list(own.contested),
    )
    if viewer.sees(seat):
        shown.sites, shown.passes = list(own.sites), dict(own.passes)
        shown.habits, shown.queue = list(own.habits), list(own.queue)
        shown.wanted = list(own.wanted)
        shown.forfeit = own.forfeit
    return shown


def _piece(piece: Piece, viewer: Viewer) -> Piece:
    if not piece.hidden or viewer.sees(piece.owner or 0):
        return copy(piece)
    return Piece(
        piece.id, HIDDEN, piece.owner, hidden=True, tapped=piece.tapped, wounded=piece.wounded
    )


def _encounter(encounter: Encounter) -> Encounter:
    return Encounter(
        encounter.company,
        encounter.limit,
        encounter.used,
        list(encounter.path),
        list(encounter.players),
        list(encounter.turned_up),
        handed_on=encounter.handed_on,
        watcher=encounter.watcher,
        terrain=encounter.terrain,
        precious=encounter.precious,
    )
