"""The region map, with companies, double lands and the regions on offer."""

from collections.abc import Sequence
from itertools import groupby, pairwise

from app.engine import Event, KeyEntry, Speaker
from app.games.fellowship import routes
from app.games.fellowship.doubles import double_lands
from app.games.fellowship.geography import DATA, atlas, region_of
from app.games.fellowship.names import Names, company_label
from app.games.fellowship.presenter.journey import planned_path
from app.games.fellowship.presenter.signs import REGION_TYPES
from app.games.fellowship.ring import must_show, showable
from app.games.fellowship.sides import HERO, SIDE_NAMES, SIDES
from app.games.fellowship.state import RING, View
from app.games.fellowship.travel import unmoved
from app.i18n import Text, msg
from app.kit.drawing import Arrow, Legend, Marker, Player, Scene, Territory, draw_map, load_drawing
from app.kit.drawing.key import fill_entry, key_entry, marker_entries, move_entry
from app.kit.drawing.palette import emblem

_FILLS = {
    "wilderness": "#cfdcb4",
    "border": "#e8dcae",
    "free": "#f7f3e0",
    "shadow": "#c4bbb4",
    "dark": "#a39a9f",
}
_ON_OFFER = "#ffd45e"


def _on_offer(view: View) -> set[str]:
    """From public facts: a site deck may rule some of these out."""
    if view.step == "organization" and must_show(view):
        return set(showable(view))
    if view.step == "movement" or (view.base_rules and view.step == "organization"):
        return {region for company in unmoved(view) for region in routes.ways(view, company)}
    return {each.region for each in view.shown}


def _markers(view: View, names: Names, speaker: Speaker) -> dict[str, list[Marker]]:
    markers: dict[str, list[Marker]] = {region: [] for region in atlas().regions}
    for company in view.companies:
        title = msg("{name}: {site:site}", name=company_label(company.id), site=company.site)
        marker = Marker(
            "ring" if company.id == RING else "company",
            seat=company.owner,
            title=speaker.say(title),
        )
        markers[company.region].append(marker)
    for each in view.shown:
        markers[each.region].append(Marker("flag", seat=HERO, title=speaker.say(msg("Shown"))))
    for piece in view.pieces:
        if piece.site:
            title = msg("{name}: {site:site}", name=names.label(piece.card), site=piece.site)
            marker = Marker("leader", seat=piece.owner, title=speaker.say(title))
            markers[region_of(piece.site)].append(marker)
    return markers


def _legend(title: Text, speaker: Speaker) -> Legend:
    say = speaker.say
    return Legend(
        say(title),
        players=[
            *(Player(s, speaker.name("player", s), say(SIDE_NAMES[s])) for s in SIDES),
            Player(None, say(msg("Double land")), say(msg("roll to leave"))),
        ],
        markers=[
            Marker("ring", seat=HERO, title=say(msg("The Ring"))),
            Marker("company", title=say(msg("Company"))),
            Marker("flag", seat=HERO, title=say(msg("Shown"))),
            Marker("leader", title=say(msg("Agent"))),
        ],
    )


def key_of(speaker: Speaker) -> list[KeyEntry]:
    return [
        *marker_entries(_legend("", speaker).markers),
        key_entry(msg("Double land: roll this to leave"), emblem(None, 0, 0, 12)),
        move_entry(),
        fill_entry(msg("On offer"), _ON_OFFER),
        *(fill_entry(REGION_TYPES[kind], fill) for kind, fill in _FILLS.items()),
    ]


def _arrows(view: View, events: Sequence[Event]) -> list[Arrow]:
    moves = [(e.data["who"], e.data["path"]) for e in events if e.kind == "moved"]
    if view.encounter:
        moves.append((view.active, view.encounter.path))
    moves += [(view.active, planned_path(view, plan)) for plan in view.turn.moves]
    arrows = (
        Arrow(source, target, seat, "move")
        for seat, path in moves
        for source, target in pairwise(region for region, _ in groupby(path))
    )
    return list(dict.fromkeys(arrows))


def draw(
    view: View, names: Names, speaker: Speaker, events: Sequence[Event], poster: Text | None
) -> str:
    markers, on_offer = _markers(view, names, speaker), _on_offer(view)
    territories, doubles = {}, double_lands(view, None)
    for key, region in atlas().regions.items():
        label = speaker.name("territory", key)
        notes = [speaker.say(REGION_TYPES[region.type]), *(each.title for each in markers[key])]
        if key in doubles:
            notes.append(speaker.say(msg("Double land: leaving needs {n}", n=doubles[key])))
        territories[key] = Territory(
            label,
            armies=doubles.get(key),
            markers=markers[key],
            title=" · ".join([label, *notes]),
            fill=_ON_OFFER if key in on_offer else _FILLS.get(region.type),
        )
    scene = Scene(
        territories,
        _arrows(view, events),
        legend=None if poster is None else _legend(poster, speaker),
        description=speaker.say(msg("The regions of Middle-earth")),
        language=speaker.language,
    )
    return draw_map(load_drawing(DATA / "middle-earth-regions.drawing.json"), scene)
