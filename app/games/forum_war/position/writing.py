"""A view as a position, and as the result that cases and the API report."""

from collections.abc import Sequence

from app.engine import Json
from app.games.forum_war.actions import IfAttacked
from app.games.forum_war.state import Secrets, View
from app.kit.objectives import Objective


def write_position(view: View, players: Sequence[str]) -> Json:
    territories = {
        place: _given(_territory(view, place, players), blockaded=place in view.blockaded)
        for place in sorted(view.owner)
    }
    seats = {
        name: _given(
            _secrets(view.secrets[seat], players) if seat in view.secrets else {},
            allies=_allies(view, seat, players),
            unpaid=seat in view.unpaid,
        )
        | {"first_capital": view.first_capitals[seat] or ""}
        for seat, name in enumerate(players)
    }
    return _given(
        {"turn": view.turn, "phase": view.phase},
        order=[players[seat] for seat in view.order],
        winners=[players[seat] for seat in view.winners],
        battles=[
            {"source": each.source, "target": each.target, "armies": each.armies}
            for each in view.battles
        ],
        territories=territories,
        seats=seats,
        decks={"event": list(view.event_deck)} if view.event_deck else None,
    )


def result_of(view: View, players: Sequence[str]) -> Json:
    def seat_result(seat: int) -> Json:
        known: Json = {
            "out": seat in view.out,
            "allies": _allies(view, seat, players),
            "first_capital": view.first_capitals[seat],
            "hand_size": view.hand_sizes[seat],
        }
        if secrets := view.secrets.get(seat):
            known |= _secrets(secrets, players)
        return known

    return {
        "territories": {place: _territory(view, place, players) for place in sorted(view.owner)},
        "seats": {name: seat_result(seat) for seat, name in enumerate(players)},
        "turn": view.turn,
        "order": [players[seat] for seat in view.order],
        "battles": [
            battle.to_data()
            | {
                "number": number,
                "attacker": players[battle.attacker],
                "defender": _name(battle.defender, players),
            }
            for number, battle in enumerate(view.battles, 1)
        ],
    }


def _territory(view: View, place: str, players: Sequence[str]) -> Json:
    return {
        "owner": _name(view.owner[place], players),
        "armies": view.armies[place],
        "capital": place in view.capitals,
    }


def _secrets(secrets: Secrets, players: Sequence[str]) -> Json:
    def written(objective: Objective | None) -> str | None:
        return objective.written(players) if objective else None

    return {
        "objective": written(secrets.objective),
        "war_points": secrets.war_points,
        "cards": sorted(secrets.cards),
        "counters": [
            _given({"card": each.card}, player=_name(each.player, players))
            for each in secrets.counters
        ],
        "night_orders": [
            _given(
                {"when": "attacked" if isinstance(each, IfAttacked) else "attacking"},
                territory=each.territory,
                card=each.card,
            )
            for each in secrets.standing
        ],
        "spied": [
            _given(
                {"player": players[each.seat], "turn": each.turn},
                objective=written(each.objective),
                cards=list(each.cards),
            )
            for each in secrets.intel
        ],
    } | _given({}, held=list(secrets.held))


def _allies(view: View, seat: int, players: Sequence[str]) -> list[str]:
    return sorted(players[ally] for ally in view.allies(seat))


def _name(seat: int | None, players: Sequence[str]) -> str | None:
    return None if seat is None else players[seat]


def _given(keys: Json, **more: object) -> Json:
    """Without the keys that say nothing: None, false and empty lists."""
    return {
        key: value
        for key, value in (keys | more).items()
        if value is not None and value is not False and value != []
    }
