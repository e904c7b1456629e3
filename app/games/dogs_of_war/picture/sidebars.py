"""The House track, the players and the key."""

from app.engine import PLAYER
from app.games.dogs_of_war import words
from app.games.dogs_of_war.picture.battlefield import tab
from app.games.dogs_of_war.picture.icons import GOLD, HOUSE_COLOURS, icon
from app.games.dogs_of_war.picture.pen import MUTED, PAD, RULE, WIDTH, Pen, box, card, figure
from app.games.dogs_of_war.pieces import SOLDIERS
from app.games.dogs_of_war.settings import DogsSettings
from app.i18n import Message, msg
from app.kit.drawing.palette import INK, emblem
from app.kit.drawing.svg import Svg, el, join

Card = tuple[Svg, float]
"""A drawing from the origin, and its height."""
ROW = 36
NAMES_WIDTH = 170


def house_track(pen: Pen, least_height: float = 0) -> Card:
    track, houses = pen.rules.numbers.track, sorted(pen.board.houses.items())
    height = max(least_height, 44 + 33 * len(houses))
    step, row = (WIDTH - NAMES_WIDTH - PAD) / len(track), (height - 46) / len(houses)

    def column(value: int) -> float:
        return NAMES_WIDTH + (track.index(value) + 0.5) * step

    parts = [
        card(height),
        pen.write(msg("Shield value"), PAD + 4, 22, 20, NAMES_WIDTH - 20, fill=MUTED),
    ]
    for value in track[::2]:
        parts.append(box(column(value) - step / 2, 6, step, height - 12, "#efe8d4"))
    parts += [figure(value, column(value), 22, min(21, step * 0.6)) for value in track]
    for at, (house, value) in enumerate(houses):
        y, colour = 39 + (at + 0.5) * row, HOUSE_COLOURS[house]
        start = f"M{NAMES_WIDTH - 8} {y:.1f}H"
        parts.append(
            el(
                "g",
                pen.tip(words.labelled(house.title(), str(value))),
                pen.write(house.title(), PAD + 4, y, 22, 108, fill=colour),
                figure(value, NAMES_WIDTH - 30, y, 22),
                el("path", d=f"{start}{column(track[-1]):.1f}", stroke=RULE),
                el("path", d=f"{start}{column(value):.1f}", stroke=colour, stroke_width=5),
                icon(house, column(value), y, 16),
            )
        )
    return join(parts), height


def players(pen: Pen, totals: dict[int, int], least_height: float = 0) -> Card:
    """In turn order, with the captains that they have left, or else their final scores."""
    board = pen.board
    seats = sorted(board.clockwise(board.opener), key=lambda seat: -totals.get(seat, 0))
    height = max(least_height, 2 * PAD + ROW * len(seats))
    row, right = (height - 2 * PAD) / len(seats), WIDTH - PAD - 6
    parts = [card(height)]
    for at, seat in enumerate(seats):
        company, y = board.companies[seat], PAD + (at + 0.5) * row
        dog = words.DOG_NAMES[company.dog] if company.dog else ""
        parts += [
            emblem(seat, PAD + 18, y, 14),
            pen.write(pen.speaker.name(PLAYER, seat), PAD + 42, y, 22, 150),
            pen.write(dog, 212, y, 20, 225, fill=MUTED),
        ]
        if totals:
            parts += [figure(totals[seat], right - 56, y, 24), icon("points", right - 14, y, 14)]
            continue
        if seat == board.first:
            parts.append(_first_marker(460, y))
        if company.passed:
            parts.append(pen.write(msg("passed"), right, y, 20, 88, "end", MUTED))
        else:
            parts += [
                figure(company.captains, right - 44, y, 24),
                icon("captains", right - 14, y, 13),
            ]
    return join(parts), height


def _first_marker(x: float, y: float) -> Svg:
    shape = el("path", d=f"M{x - 13} {y - 12}h17l11 12-11 12h-17z", fill=GOLD, stroke=INK)
    return join([shape, figure(1, x - 2, y, 19)])


def sign_names(rules: DogsSettings) -> dict[str, Message]:
    names: dict[str, Message] = {
        "points": msg("Points"),
        "shields": msg("Shields"),
        "coins": msg("Coins"),
        "tactics": msg("Tactics"),
        "captains": msg("Captains"),
        "first": msg("First player"),
    }
    for kind in SOLDIERS:
        names[kind] = words.with_strength(rules, kind)
    names["needs"] = msg("Only for this soldier")
    return names


def sign(name: str, x: float, y: float) -> Svg:
    return _first_marker(x, y) if name == "first" else icon(name, x, y, 12)


def key(pen: Pen, least_height: float = 0) -> Card:
    names = sign_names(pen.rules)
    height, step = max(least_height, 2 * PAD + 4 * 32), (WIDTH - 2 * PAD) / 3
    parts = [card(height)]
    for at, (name, label) in enumerate(names.items()):
        x, y = PAD + at % 3 * step, PAD + (at // 3 + 0.5) * (height - 2 * PAD) / 4
        if name == "needs":
            parts += [tab("knight", x + 4, y - 15), pen.write(label, x + 58, y, 19, 2 * step - 62)]
        else:
            parts += [sign(name, x + 18, y), pen.write(label, x + 40, y, 19, step - 42)]
    return join(parts), height
