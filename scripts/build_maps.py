"""Draw the invented maps from their sketches. See docs/maps.md."""

import argparse
import json
from collections.abc import Callable
from functools import partial

from app.games.fellowship.geography import atlas
from app.kit.drawing.making.chart import Chart
from scripts.drawings import GAMES, read_chart, save
from scripts.sketch import read_sketch
from scripts.terrain import add_trail, survey


def single(game: str, board: str) -> bool:
    chart = read_chart(game, board)
    return save(chart, survey(read_sketch(board), chart), game, board)


def both() -> bool:
    """Westeros and Essos, facing each other across the Narrow Sea."""
    west, east = (read_chart("risk_got", board) for board in ("westeros", "essos"))
    plan = survey(read_sketch("westeros-beside-essos"), west)
    other = survey(read_sketch("essos-beside-westeros"), east)
    plan.shapes |= other.shapes
    plan.lanes += other.lanes
    plan.decorations += other.decorations
    plan.captions += other.captions
    chart = Chart(
        regions=west.regions + east.regions, territories=west.territories + east.territories
    )
    return save(chart, plan, "risk_got", "both")


def middle_earth() -> bool:
    board = json.loads((GAMES / "risk_lotr" / "data" / "middle-earth.json").read_bytes())
    chart = Chart.model_validate(board)
    plan = survey(read_sketch("middle-earth"), chart)
    add_trail(plan, [step["territory"] for step in board["ring_path"]])
    return save(chart, plan, "risk_lotr", "middle-earth")


def card_game_regions() -> bool:
    """The regions as the scenario changes them, with Dimrill Dale."""
    name = "middle-earth-regions"
    board = json.loads((GAMES / "fellowship" / "data" / f"{name}.json").read_bytes())
    positions = {region["id"]: region["at"] for region in board["regions"]}
    regions = [r.model_dump() | {"at": positions.get(r.id)} for r in atlas().regions.values()]
    chart = Chart(territories=regions)
    return save(chart, survey(read_sketch(name), chart), "fellowship", name)


MAPS: dict[str, Callable[[], bool]] = {
    "westeros": partial(single, "risk_got", "westeros"),
    "essos": partial(single, "risk_got", "essos"),
    "both": both,
    "westeros-war": partial(single, "war_got", "westeros-war"),
    "middle-earth": middle_earth,
    "middle-earth-regions": card_game_regions,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("maps", nargs="*", help=f"any of {', '.join(MAPS)}; by default all")
    names = parser.parse_args().maps or list(MAPS)
    if unknown := [name for name in names if name not in MAPS]:
        parser.error(f"no map is called {unknown[0]}")
    untrue = [name for name in names if not MAPS[name]()]
    raise SystemExit(bool(untrue))


if __name__ == "__main__":
    main()
