"""The manual gives the limits that the code has."""

import re
from importlib import import_module
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[1] / "docs"
BOARD = "kit.own_board:MOST_TERRITORIES,MOST_REGIONS kit.drawing.making.chart:MOST_BORDERS"
FILE, ORDERS = "features.game_settings.files:LARGEST_FILE", "orders.text:MOST_ORDERS"
TABLES = {
    ("security.md", "## Sizes"): {
        "a request's body": "server.web.security:LARGEST_BODY",
        "nesting": "engine.nesting:DEEPEST",
        "a list of orders": f"{ORDERS},MOST_CHARACTERS,LONGEST_LINE",
        "a number in an order": "orders.tokens:MOST_DIGITS orders.prose.completion:MOST_COPIES",
        "a board, a deck": FILE,
        "an edit": "features.moderation.position_edits:LARGEST_PATCH",
        "an imported table": "features.imports.grids:MOST_ROWS,MOST_COLUMNS",
        "a board's places": f"{BOARD} kit.own_board:LARGEST_BONUS kit.limits:MOST_NAMES",
        "any other part": "kit.limits:LARGEST_NUMBER,LONGEST_TEXT,LONGEST_LIST",
        "armies": "kit.limits:LARGEST_COUNT,MOST_ON_A_BOARD",
        "a pasted": "features.forum.incoming.paste_preview:LONGEST_PASTE,MOST_LINES,LONGEST_ORDERS",
        "a Fellowship": "games.fellowship.decks.reading:MOST_BYTES,MOST_LINES "
        "games.fellowship.decks.database:MOST_BYTES,MOST_CARDS",
        "a message": "features.chat.schemas:LONGEST_MESSAGE",
        "a record": "cli.verify:LARGEST_RECORD",
    },
    ("security.md", "## Work"): {
        "dice": "kit.dice_limit:MOST_DICE",
        "reading one message": "orders.budget:UNITS",
        "reading or checking": "server.play.postponing:UNITS_UNDER_LOCK",
        "a member's posts": "features.forum.incoming.history:MOST_STEPS,MOST_REPLAYED",
        "throws": "features.posts.dice_text:MOST_IN_A_LINE,MOST_IN_A_POST",
    },
    ("maps.md", "### Limits"): {
        "any map": BOARD,
        "an upload": f"kit.map_files.formats:LARGEST_MAP_FILE {FILE}",
        "a zip": "kit.map_files.archive:MOST_FILES,LARGEST_UNPACKED",
        "its index image": "kit.map_files.archive:MOST_PIXELS",
        "a `.map` file": "kit.map_files.sections:MOST_LINES",
        "GeoJSON": "kit.map_files.geojson:MOST_FEATURES,MOST_POINTS,MOST_RINGS "
        "kit.map_files.fitting:MOST_PAINTED_RINGS",
        "traced outlines": "kit.map_files.tracing:MOST_EDGES,MOST_LINES",
        "a board file's": "kit.drawing.making.given:MOST_POINTS,MOST_RINGS,LONGEST_OUTLINES",
    },
}
SCALES = {"": 1, " KB": 10**3, " MB": 10**6, " million": 10**6}


def rows_under(page, heading):
    section = (DOCS / page).read_text("utf-8").partition(f"\n{heading}\n")[2].partition("\n#")[0]
    rows = [line.strip("| ").split(" | ") for line in section.splitlines() if line[:2] == "| "]
    return [row for row in rows[1:] if row[0] != "---"]


def numbers_in(text):
    found = re.findall(r"(\d+(?:,\d{3})*)( KB| MB| million)?", text)
    return [int(digits.replace(",", "")) * SCALES[scale] for digits, scale in found]


def values_of(names):
    places = (each.split(":") for each in names.split())
    values = [getattr(import_module(f"app.{at}"), n) for at, ns in places for n in ns.split(",")]
    return [value // 2**20 * 10**6 if value % 2**20 == 0 else value for value in values]


@pytest.mark.parametrize("place", TABLES, ids=" ".join)
def test_tables_of_limits(place):
    rows = rows_under(*place)
    for (what, most, *_), (start, names) in zip(rows, TABLES[place].items(), strict=True):
        assert what.startswith(start) and numbers_in(most) == values_of(names), what


def test_limits_on_orders_in_their_own_page():
    most, characters, line = values_of(f"{ORDERS},MOST_CHARACTERS,LONGEST_LINE")
    text = " ".join((DOCS / "orders.md").read_text("utf-8").split())
    assert f"{characters:,} characters and {most} orders, and a line at most {line} " in text
