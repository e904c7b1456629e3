"""The map: owners, armies, capitals, and arrows for battles, moves and the viewer's orders."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.engine import PLAYER, Action, Event, KeyEntry, Speaker
from app.games.forum_war.actions import Attack, Move
from app.games.forum_war.board import WarBoard
from app.games.forum_war.presenter.wording import armies_text
from app.games.forum_war.state import View
from app.i18n import Text, msg, nmsg
from app.kit.drawing import (
    Arrow,
    Legend,
    Marker,
    Player,
    Region,
    Scene,
    Territory,
)
from app.kit.drawing.key import marker_entries, war_entries

Marked = list[tuple[Marker, Sequence[str]]]


def scene_of(
    board: WarBoard,
    view: View,
    speaker: Speaker,
    events: Sequence[Event],
    orders: Sequence[Action],
    poster: Text | None,
) -> Scene:
    # A player's plans would be lost among last night's arrows.
    planned = list(_planned(view, orders))
    arrows = [*(planned or _past(events)), *_tonight(view)]
    marked = _marked(view, speaker)
    return Scene(
        territories={
            place: _territory(board, view, speaker, place, marked) for place in board.borders
        },
        arrows=[_titled(arrow, speaker) for arrow in arrows],
        regions={region: Region(speaker.name("region", region)) for region in board.members},
        legend=None if poster is None else _legend(view, speaker, poster),
        description=speaker.say(msg("The map")),
        language=speaker.language,
    )


def key_of(board: WarBoard, view: View, speaker: Speaker) -> list[KeyEntry]:
    markers = marker_entries(marker for marker, _ in _marked(view, speaker))
    return [*markers, *war_entries(board.picture())]


def _territory(
    board: WarBoard, view: View, speaker: Speaker, place: str, marked: Marked
) -> Territory:
    markers = [each for each, places in marked if place in places]
    owner, armies = view.owner[place], view.armies[place]
    label = speaker.name("territory", place)
    facts = [speaker.name(PLAYER, owner), speaker.say(armies_text(armies))]
    title = f"{label}: {', '.join([*facts, *(marker.title for marker in markers)])}"
    return Territory(label, owner, armies, board.region_of[place], markers, title)


def _marked(view: View, speaker: Speaker) -> Marked:
    return [
        (Marker("capital", title=speaker.say(msg("Capital"))), view.capitals),
        (Marker("blockade", title=speaker.say(msg("Blockade"))), view.blockaded),
        (Marker("battle", title=speaker.say(msg("Battle"))), [b.target for b in view.battles]),
    ]


def _planned(view: View, orders: Sequence[Action]) -> Iterator[Arrow]:
    totals: dict[tuple[str, str], int] = {}
    for order in orders:
        if isinstance(order, Move | Attack):
            route = (order.source, order.target)
            totals[route] = totals.get(route, 0) + order.armies
    for (source, target), armies in totals.items():
        seat = view.owner[source]
        yield Arrow(
            source, target, seat, "move" if view.owner[target] == seat else "attack", str(armies)
        )


def _tonight(view: View) -> Iterator[Arrow]:
    for battle in view.battles:
        yield Arrow(battle.source, battle.target, battle.attacker, "attack", str(battle.armies))


def _past(events: Sequence[Event]) -> Iterator[Arrow]:
    for event in events:
        data = event.data
        if event.kind in ("moved", "joined"):
            seat = data.get("seat", data.get("attacker"))
            yield Arrow(data["source"], data["target"], seat, "move", str(data["armies"]))
        elif event.kind == "battle":
            route = (data["source"], data["target"], data["attacker"])
            yield Arrow(*route, "attack", str(data["armies"]), "won" if data["won"] else "lost")


def _titled(arrow: Arrow, speaker: Speaker) -> Arrow:
    source, target = (speaker.name("territory", end) for end in (arrow.source, arrow.target))
    return replace(
        arrow, title=f"{source} → {target}: {speaker.say(armies_text(int(arrow.label)))}"
    )


def _legend(view: View, speaker: Speaker, title: Text) -> Legend:
    def player(seat: int) -> Player:
        held = nmsg("{n} territory", "{n} territories", len(view.lands(seat)))
        return Player(seat, speaker.name(PLAYER, seat), speaker.say(held))

    players = [player(seat) for seat in view.living()]
    if None in view.owner.values():
        players.append(Player(None, speaker.name(PLAYER, None)))
    markers = [marker for marker, places in _marked(view, speaker) if places]
    return Legend(speaker.say(title), players=players, markers=markers)
