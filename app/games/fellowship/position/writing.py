"""A view as a position, and as the result that cases and the API report."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from app.engine import Json
from app.games.fellowship import tally
from app.games.fellowship.base_values import bearer, influence
from app.games.fellowship.cards import HIDDEN, face, ids
from app.games.fellowship.doubles import double_lands
from app.games.fellowship.position import combat
from app.games.fellowship.sides import SIDE_KEYS
from app.games.fellowship.state import Encounter, Piece, Seat, State, View


def _pile(cards: Sequence[str]) -> list[str] | int:
    return len(cards) if HIDDEN in cards else list(cards)


def _given(values: Json) -> Json:
    """Without what is empty, which is each of these keys' default."""
    return {key: list(v) if isinstance(v, tuple) else v for key, v in values.items() if v}


def _seat_keys(seat: Seat, players: Sequence[str]) -> Json:
    hand = seat.piles["hand"]
    keys = asdict(seat) | combat.seat_keys(seat, players)
    keys = _given(keys | seat.piles | {"piles": None, "hand": _seen(hand) and list(hand)})
    return keys | {"hand_count": len(hand), "deck": _pile(seat.piles["deck"])}


def _encounter(encounter: Encounter, players: Sequence[str]) -> Json:
    keys: Json = asdict(encounter) | {"players": [players[seat] for seat in encounter.players]}
    watcher, handed_on = keys.pop("watcher"), keys.pop("handed_on")
    if keys["precious"] is None:
        del keys["precious"]
    return keys | _given(
        {"watcher": watcher is not None and players[watcher], "handed_on": handed_on}
    )


def write_position(view: View, players: Sequence[str]) -> Json:
    def name(seat: int | None) -> str | None:
        return None if seat is None else players[seat]

    position: Json = {"round": view.round, "active": name(view.active), "step": view.step}
    position |= _given(
        {
            "awaited": [name(seat) for seat in view.awaited],
            "asked": name(view.asked),
            "tick": view.tick,
            "numbers_used": list(view.numbers_used),
            "moria_visited": view.moria_visited,
            "has_drawn": view.has_drawn,
            "row": list(view.row),
            "drawn": _pile(view.drawn),
            "piling": view.piling,
            "this_turn": _given(asdict(view.turn) | {"moves": None}),
            "planned": [_given(asdict(move)) for move in view.turn.moves],
            "shown": [
                asdict(each) | {"stake": _pile(each.stake), "hazards": _pile(each.hazards)}
                for each in view.shown
            ],
            "pieces": [_given(asdict(p) | {"owner": name(p.owner)}) for p in view.pieces],
        }
    )
    if encounter := view.encounter:
        position["encounter"] = _encounter(encounter, players)
    position |= combat.table_keys(view, players)
    position["companies"] = {
        each.id: _given(asdict(each) | {"id": None, "owner": None}) | {"may_enter": each.may_enter}
        for each in view.companies
    }
    position["seats"] = {
        player: _seat_keys(seat, players) for player, seat in zip(players, view.seats, strict=True)
    }
    position["decks"] = {"shuffle": True}
    for key, piles in zip(("shared", "minion"), view.hazards, strict=True):
        position["decks"][key] = _pile(piles["hazards"])
        position["decks"][f"{key}_discard"] = _pile(piles["hazard-discard"])
    return position


def stack_decks(state: State, position: Json) -> None:
    """A view sorts these piles."""
    for keys, seat in zip(position["seats"].values(), state.seats, strict=True):
        keys |= {name: list(seat.piles[name]) for name in ("deck", "discard")}
    position["decks"]["shuffle"] = False
    for key, piles in zip(("shared", "minion"), state.hazards, strict=True):
        position["decks"][key] = list(piles["hazards"])
        position["decks"][f"{key}_discard"] = list(piles["hazard-discard"])


def _seen(cards: Sequence[str]) -> list[str] | None:
    return None if HIDDEN in cards else ids(cards)


def _piece(piece: Piece, players: Sequence[str]) -> Json:
    name = None if piece.card == HIDDEN else face(piece.card).name
    owner = None if piece.owner is None else players[piece.owner]
    return asdict(piece) | {"card": name, "owner": owner}


def _seat(view: View, side: int) -> Json:
    seat = view.seats[side]
    result: dict[str, Any] = {
        "out": False,
        "side": SIDE_KEYS[side],
        "hand_count": len(seat.piles["hand"]),
        "hand_size": tally.hand_size(view, side),
        "deck_count": len(seat.piles["deck"]),
        "stored": ids(seat.piles["stored"]),
        "eliminated": ids(seat.piles["eliminated"]),
        "tapped_sites": seat.tapped_sites,
        "points": tally.points(view, side),
        "council": tally.council_total(view, side),
        "swaps": seat.swaps,
        "double_lands": double_lands(view, side),
    }
    if view.base_rules:
        used, limit = influence.general(view, side)
        result["influence"] = {"used": used, "limit": limit}
    if view.sees_all or view.seat == side:
        result["cards"] = ids(seat.piles["hand"])
        result |= {name: ids(seat.piles[name]) for name in ("discard", "sideboard")}
        result |= {"passes": seat.passes, "sites": seat.sites}
        if view.base_rules:
            result |= {"habits": seat.habits, "queue": [face(q.card).id for q in seat.queue]}
    return result


def write_result(view: View, players: Sequence[str]) -> Json:
    awaited = view.awaited if view.asked is None else [view.asked]
    encounter = view.encounter
    return {
        "territories": {},
        "seats": {player: _seat(view, side) for side, player in enumerate(players)},
        "active": players[view.active],
        "awaited": [players[seat] for seat in awaited],
        "plot": view.plots,
        "companies": {
            each.id: asdict(each)
            | {
                "owner": players[each.owner],
                "region": each.region,
                "members": [member.id for member in view.members(each.id)],
            }
            for each in view.companies
        },
        "pieces": {piece.id: _piece(piece, players) for piece in view.pieces},
        "bearer": holder.id if (holder := bearer.bearer(view)) else None,
        "in_play": sorted(piece.id for piece in view.pieces),
        "row": ids(view.row),
        "drawn": _seen(view.drawn),
        "numbers_used": sorted(view.numbers_used),
        "shown": [
            {
                "region": each.region,
                "stake": _seen(each.stake),
                "stake_count": len(each.stake),
                "hazards": _seen(each.hazards),
                "hazard_count": len(each.hazards),
            }
            for each in view.shown
        ],
        "encounter": encounter
        and _encounter(encounter, players) | {"turned_up": ids(encounter.turned_up)},
        **combat.result_keys(view, players),
        "decks": {
            key: {
                "count": len(piles["hazards"]),
                "cards": _seen(piles["hazards"]),
                "discard": ids(piles["hazard-discard"]),
            }
            for key, piles in zip(("shared", "minion"), view.hazards, strict=True)
        },
    }
