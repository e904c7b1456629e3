"""The table as SVG: one column of cards for pages, and two for the forum's image."""

from collections.abc import Sequence

from app.engine import Action, Event, KeyEntry, Speaker
from app.games.dogs_of_war.actions import Back
from app.games.dogs_of_war.picture import sidebars
from app.games.dogs_of_war.picture.battlefield import HEIGHT, battlefield, tab
from app.games.dogs_of_war.picture.icons import GOLD
from app.games.dogs_of_war.picture.pen import WIDTH, Pen, box
from app.games.dogs_of_war.scoring import score
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import View
from app.i18n import Text, msg
from app.kit.drawing.key import key_entry
from app.kit.drawing.palette import PAPER
from app.kit.drawing.svg import Svg, document, el, placed

MARGIN = 8
HEADING = 48
CLOTH = "#2b3038"


def draw_table(
    rules: DogsSettings,
    view: View,
    speaker: Speaker,
    events: Sequence[Event],
    orders: Sequence[Action],
    poster: Text | None,
) -> Svg:
    board = view.board
    pen = Pen(rules, board, speaker)
    for event in events:
        if event.kind == "backed" and event.data["year"] == board.year:
            pen.fresh.add((event.data["house"], event.data["space"]))
    for rank, order in enumerate(orders, 1):
        if isinstance(order, Back):
            pen.ranks.setdefault((order.house, order.space), []).append(rank)

    cards = _cards(pen, view, is_poster=poster is not None)
    places, width, top = _lay_out(cards, 1 if poster is None else 2)
    # A wide window shows the page's picture in two columns.
    wide_places, wide_width, wide_height = _lay_out(cards, 2)
    parts = [
        el("g", drawing, transform=place, data_wide=wide if poster is None else None)
        for (drawing, _), place, wide in zip(cards, places, wide_places, strict=True)
    ]
    year = msg("Year {year} of {years}", year=board.year, years=rules.years)
    title = msg("Dogs of War") if poster is None else poster
    return document(
        width,
        top,
        box(0, 0, width, top, CLOTH, rx=14 if poster is None else 0),
        pen.write(title, 2 * MARGIN, HEADING / 2 + 1, 26, width - 220, fill="#fff"),
        pen.write(year, width - 2 * MARGIN, HEADING / 2 + 1, 24, 180, "end", GOLD),
        *parts,
        class_="upright" if poster is None else None,
        data_wide=f"0 0 {wide_width} {wide_height}" if poster is None else None,
        role="group",
        aria_label=speaker.say(year),
    )


def _lay_out(cards: Sequence[sidebars.Card], columns: int) -> tuple[list[str], float, float]:
    """Each card's transform, and the width and height of them all."""
    places, top = [], float(HEADING)
    for start in range(0, len(cards), columns):
        row = cards[start : start + columns]
        places += [placed(MARGIN + column * (WIDTH + MARGIN), top) for column in range(len(row))]
        top += max(height for _, height in row) + MARGIN
    return places, MARGIN + columns * (WIDTH + MARGIN), top


def key_of(rules: DogsSettings) -> list[KeyEntry]:
    paper = box(-14, -14, 28, 28, PAPER, rx=5)
    needs = el("g", tab("knight", -23, -15), transform="scale(.55)")
    return [
        key_entry(label, paper, needs if name == "needs" else sidebars.sign(name, 0, 0))
        for name, label in sidebars.sign_names(rules).items()
    ]


def _cards(pen: Pen, view: View, is_poster: bool) -> list[sidebars.Card]:
    board, totals = view.board, {}
    if board.stage == "over":
        totals = {at: score(pen.rules, board, each).total for at, each in view.screens.items()}
    battles: list[sidebars.Card] = [
        (battlefield(pen, number, battle), HEIGHT) for number, battle in enumerate(board.battles, 1)
    ]
    players = sidebars.players(pen, totals)
    if not is_poster:
        return [*battles, sidebars.house_track(pen), players]
    if len(battles) % 2:
        key = sidebars.key(pen, players[1])
        return [
            *battles,
            sidebars.house_track(pen, HEIGHT),
            sidebars.players(pen, totals, key[1]),
            key,
        ]
    # Two battles leave no gap for the track, so the players and the key share a cell beside it.
    key, below = sidebars.key(pen), players[1] + MARGIN
    stacked = el("g", players[0], el("g", key[0], transform=placed(0, below))), below + key[1]
    return [*battles, sidebars.house_track(pen, stacked[1]), stacked]
