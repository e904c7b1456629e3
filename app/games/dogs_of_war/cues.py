"""Events as cues for playback. Each redraws the battlefield that it changes."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import partial

from app.engine import Cue, Event, Json, Played, Speaker
from app.games.dogs_of_war.picture.battlefield import battlefield
from app.games.dogs_of_war.picture.pen import Pen, Place
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import Battle, Board, Post
from app.i18n import Message


def cues(rules: DogsSettings, board: Board, events: Sequence[Event]) -> Iterator[Cue]:
    battles = deepcopy(board.battles)
    numbers = {side.house: n for n, each in enumerate(battles, 1) for side in each.sides}
    for event in events:
        data = event.data
        cue = Cue(seat=None if event.kind == "prepared" else data.get("seat"))
        if event.kind == "tactic":
            name = Message("{card:card}", {"card": data["card"]})
            cue = replace(cue, kind="card", cards=[Played(cue.seat, name, data["card"])])
        if event.kind == "scored":
            cue = replace(cue, kind="news")
        house = data["houses"][0] if event.kind == "drawn" else data.get("house")
        if house in numbers and event.to is None and data.get("year") == board.year:
            battle = battles[numbers[house] - 1]
            others = _affected(event, battle, house)
            _change(rules, battle, event.kind, data)
            fresh = {(house, data["space"])} if event.kind == "backed" else set()
            draw = partial(_draw, rules, board, numbers[house], deepcopy(battle), fresh)
            cue = replace(
                cue, others=others, spot=("battlefield", str(numbers[house])), redraw=draw
            )
        yield cue


def _affected(event: Event, battle: Battle, house: str) -> list[int | None]:
    side, other = battle.facing(house)
    match event.kind:
        case "backed":
            return [*other.captains()]
        case "won" | "drawn":
            return [*side.captains(), *other.captains()]
        case "tactic" if event.data["effect"] == "ambush":
            return [*side.captains()]
        case "bonus":
            return [event.data["seat"]]
    return []


def _change(rules: DogsSettings, battle: Battle, kind: str, data: Json) -> None:
    if "house" not in data:
        return
    side, other = battle.facing(data["house"])
    match data["effect"] if kind == "tactic" else kind:
        case "backed":
            # A betrayal is reported first, but its captain crosses after this space is taken.
            if (betrayer := side.posts[data["space"] - 1]) and side.free():
                side.posts[side.free()[-1] - 1] = betrayer
            side.posts[data["space"] - 1] = Post(data["seat"], tuple(data["soldiers"]))
            is_first = data["leader"] == battle.sides[0].house
            battle.marker = data["lead"] if is_first else -data["lead"]
        case "pushed" | "diversion":
            battle.pull(side.house, data["steps"], rules.numbers.reach)
        case "ambush" | "captured":
            side.remove_soldier(data["soldier"])
        case "withdrew":
            side.withdraw(data["seat"])
        case "betrayal" if other.free():
            side.withdraw(data["seat"])
            other.posts[other.free()[-1] - 1] = Post(data["seat"])


def _draw(
    rules: DogsSettings,
    board: Board,
    number: int,
    battle: Battle,
    fresh: set[Place],
    speaker: Speaker,
) -> str:
    return battlefield(Pen(rules, board, speaker, fresh), number, battle)
