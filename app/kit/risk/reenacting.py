"""Orders that would bring about what the report tells. Cards with effects are not rebuilt."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from app.engine import Action, Event, Json
from app.kit.risk.state import HIDDEN, NIGHT, TURN


def reenact(
    kinds: Sequence[type[Action]],
    position: Json,
    events: Sequence[Event],
    players: Sequence[str],
    seats: Sequence[int],
    amend: Callable[[Event, list[Action]], None],
) -> dict[int, list[Action]]:
    by_verb = {kind.model_fields["verb"].default: kind for kind in kinds}
    orders = defaultdict(list)
    # A Day that no Night follows ends with its turns played.
    has_turns = position["phase"] in (NIGHT, TURN) or any(each.kind == "income" for each in events)
    for event in events:
        seat: int = event.data.get("seat", -1)
        if seat in seats:
            if event.kind == "traded":
                _show(position["seats"][players[seat]].get("cards", []), event.data["cards"])
            for verb, fields in _behind(event, has_turns):
                if verb in by_verb and fields.keys() <= by_verb[verb].model_fields.keys():
                    orders[seat].append(by_verb[verb].model_construct(**fields))
            amend(event, orders[seat])
    if position["phase"] != NIGHT:
        return dict(orders)
    # What is played at dawn was planned by Day, so it belongs to the position.
    for seat in seats:
        position["seats"][players[seat]]["plan"] = [order.to_data() for order in orders[seat]]
    return {}


def _show(hand: list[str], cards: Sequence[str]) -> None:
    for card in cards:
        if HIDDEN in hand:
            hand[hand.index(HIDDEN)] = card


def _behind(event: Event, has_turns: bool) -> Iterator[tuple[str, Json]]:
    def told(*keys: str) -> Json:
        return {key: event.data[key] for key in keys if key in event.data}

    match event.kind:
        case "house":
            yield "house", told("house")
        case "claimed":
            yield "claim", told("territories")
        case "deployed":
            yield "deploy" if has_turns else "place", told("armies", "territory")
        case "traded":
            yield "trade", told("cards")
        case "declared" if not has_turns:
            yield "attack", told("source", "target")
        case "assault":
            for roll in event.data["rolls"]:
                yield "roll", told("source", "target") | {"dice": len(roll["attack"])}
        case "occupied":
            yield "occupy", told("armies")
        case "moved":
            yield "move", told("armies", "source", "target")
