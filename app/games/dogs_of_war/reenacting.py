"""Orders that would bring about what the report tells."""

from collections import defaultdict
from collections.abc import Sequence

from app.engine import Action, Event, Json
from app.games.dogs_of_war.actions import Back, Choose, Pass, Yield


def reenact(
    position: Json, events: Sequence[Event], players: Sequence[str], seats: Sequence[int]
) -> dict[int, list[Action]]:
    orders: defaultdict[int, list[Action]] = defaultdict(list)
    tactic: Json = {}
    for event in events:
        data = event.data
        if (seat := data.get("seat", -1)) not in seats:
            continue
        screen = position["seats"][players[seat]]
        match event.kind:
            case "chose":
                orders[seat].append(Choose(dog=data["dog"]))
            case "yielded":
                orders[seat].append(Yield(player=data["other"]))
            case "passed" if data["why"] == "chose":
                orders[seat].append(Pass())
            case "tactic":
                tactic = data
                screen.setdefault("cards", []).append(data["card"])
            case "backed":
                orders[seat].append(_back(data, tactic))
                screen.setdefault("soldiers", []).extend(data["soldiers"])
                tactic = {}
    if position["stage"] == "action":
        _keep_in_play(position, events, players, seats)
    return dict(orders)


def _back(backed: Json, tactic: Json) -> Back:
    soldier, *second = backed["soldiers"]
    is_aimed = tactic.get("effect") in ("diversion", "shields")
    return Back(
        house=backed["house"],
        soldier=soldier,
        space=backed["space"],
        tactic=tactic.get("card"),
        target=tactic["house"] if is_aimed else next(iter(second), None),
    )


def _keep_in_play(
    position: Json, events: Sequence[Event], players: Sequence[str], seats: Sequence[int]
) -> None:
    """A player with no soldier must pass, so those who did not are lent one."""
    passed = {event.data["seat"] for event in events if event.kind == "passed" and _spent(event)}
    for seat in set(seats) - passed:
        screen = position["seats"][players[seat]]
        if not screen["passed"]:
            screen.setdefault("soldiers", []).append("footman")


def _spent(passed: Event) -> bool:
    return bool(passed.data["why"] == "spent")
