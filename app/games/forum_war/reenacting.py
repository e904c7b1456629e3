"""Orders that would bring about what the report tells."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from app.engine import Action, Event, Json
from app.games.forum_war.actions import Ally, Attack, Counter, Deploy, Leave, Move, Pick, Play, Use


def reenact(
    position: Json, events: Sequence[Event], players: Sequence[str], seats: Sequence[int]
) -> dict[int, list[Action]]:
    orders = defaultdict(list)
    for event in events:
        for seat, order in _behind(event):
            if seat in seats:
                orders[seat].append(order)
                if isinstance(order, Play | Counter | Use):
                    position["seats"][players[seat]].setdefault("cards", []).append(order.card)
    return dict(orders)


def _behind(event: Event) -> Iterator[tuple[int, Action]]:
    data = event.data
    route = {key: data.get(key) for key in ("source", "target", "armies")}
    match event.kind:
        case "picked" if data["territories"]:
            yield data["seat"], Pick(territories=data["territories"])
        case "left":
            yield data["seat"], Leave()
        case "allied":
            yield data["seat"], Ally(player=data["members"][0])
            yield from ((member, Ally(player=data["seat"])) for member in data["members"])
        case "deployed":
            yield data["seat"], Deploy(territory=data["territory"])
        case "played" | "countered":
            yield data["seat"], Play(card=data["card"], target=data["target"])
            if "by" in data:
                yield data["by"], Counter(card=data["card"], player=data["seat"])
        case "moved":
            yield data["seat"], Move.model_validate(route)
        case "declared":
            yield data["attacker"], Attack.model_validate(route)
        case "battle":
            for seat, cards in zip(
                (data["attacker"], data["defender"]), data["cards"], strict=True
            ):
                yield from ((seat, Use(card=card, battle=data["number"])) for card in cards)
