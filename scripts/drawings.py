"""What the map scripts share: read a game's board, and check and save its drawing."""

import json
import tomllib
from pathlib import Path

from app.kit.drawing.making.assemble import Plan, assemble
from app.kit.drawing.making.borders import mismatches
from app.kit.drawing.making.chart import Chart
from app.kit.drawing.model import Box, Caption
from app.kit.drawing.text import CAPTION_SPACING, text_width

GAMES = Path(__file__).parent.parent / "app" / "games"
SOURCES = Path(__file__).parent / "maps"


def read_chart(game: str, board: str) -> Chart:
    return Chart.model_validate_json((GAMES / game / "data" / f"{board}.json").read_bytes())


def caption(words: str, x: float, y: float, size: float) -> Caption:
    names = tomllib.loads((SOURCES / "captions.toml").read_text(encoding="utf-8"))[words]
    widths = (
        text_width(n, size) + len(n) * size * CAPTION_SPACING for n in (words, *names.values())
    )
    return Caption(text=words, names=names, box=Box(x, y, round(max(widths)), size))


def save(chart: Chart, plan: Plan, game: str, board: str) -> bool:
    """Write the drawing, so that it can be looked at, and say whether it is true to the board."""
    drawing, crowded = assemble(chart, plan)
    data = json.dumps(drawing.model_dump(exclude_defaults=True), separators=(",", ":"))
    compact = data.replace(".0,", ",").replace(".0]", "]")
    (GAMES / game / "data" / f"{board}.drawing.json").write_text(compact + "\n", encoding="utf-8")
    faults = [f"{a}, {b}: {why}" for (a, b), why in mismatches(drawing, chart.neighbours).items()]
    faults += [f"{name}: no room for its name" for name in crowded]
    faults += [
        f"{name}: no room for its name" for name, a in drawing.regions.items() if not a.label
    ]
    faults += [
        f"{', '.join(lane.ends)}: a land border, but the shapes do not meet"
        for lane in drawing.lanes
        if lane.kind == "sea" and tuple(sorted(lane.ends)) in chart.land_borders
    ]
    print(f"{board}: {len(faults)} faults", *faults, sep="\n  ")
    return not faults
