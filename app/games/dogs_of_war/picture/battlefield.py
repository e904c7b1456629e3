"""One battlefield: two Houses, the tug of war between them, and their tiles."""

from app.engine import PLAYER
from app.games.dogs_of_war import words
from app.games.dogs_of_war.picture.icons import GOLD, HOUSE_COLOURS, charge, icon
from app.games.dogs_of_war.picture.pen import (
    MUTED,
    PAD,
    RULE,
    WIDTH,
    Pen,
    box,
    card,
    figure,
    reward_icons,
)
from app.games.dogs_of_war.pieces import Space
from app.games.dogs_of_war.state import Battle, Post, Side
from app.i18n import Message, msg
from app.kit.drawing.palette import INK, emblem, look
from app.kit.drawing.svg import Svg, Value, el, join, placed

CELL_WIDTH, CELL_HEIGHT, GAP, COLUMNS = 88, 78, 4, 3
TILE_WIDTH = COLUMNS * (CELL_WIDTH + GAP) - GAP
BANNER_WIDTH, BANNER_HEIGHT = 190, 54
TRACK_Y, TILE_Y = 94, 124
HEIGHT = TILE_Y + 2 * CELL_HEIGHT + GAP + PAD
MIDDLE = WIDTH / 2
FREE_EDGE: dict[str, Value] = {"stroke": RULE, "stroke_width": 1.5}
RANKED_EDGE: dict[str, Value] = {"stroke": INK, "stroke_width": 3, "stroke_dasharray": "7 4"}


def battlefield(pen: Pen, number: int, battle: Battle) -> Svg:
    bonus = pen.rules.bonuses[battle.bonus]
    return el(
        "g",
        pen.tip(words.battle_label(number, battle)),
        card(HEIGHT),
        el(
            "g",
            pen.tip(words.labelled(msg("Victory bonus"), words.gains(bonus))),
            pen.write(
                msg("Battle {n}: bonus", n=number), MIDDLE, PAD + 9, 19, 172, "middle", MUTED
            ),
            reward_icons(bonus, None, MIDDLE, PAD + 39, 160),
        ),
        _track(pen, battle),
        el("path", d=f"M{MIDDLE} {TILE_Y}V{HEIGHT - PAD}", stroke=RULE, stroke_width=2),
        *(_side(pen, side, bool(at)) for at, side in enumerate(battle.sides)),
        data_kind="battlefield",
        data_id=number,
    )


def _track(pen: Pen, battle: Battle) -> Svg:
    """The marker moves toward the House that is winning, and shows its lead."""
    reach, leader = pen.rules.numbers.reach, battle.leader()
    half = MIDDLE - PAD - 19
    step = half / reach
    x, colour = MIDDLE - battle.marker * step, HOUSE_COLOURS[leader] if leader else MUTED
    ticks = "".join(
        f"M{MIDDLE + at * step:.1f} {TRACK_Y - tall}v{2 * tall}"
        for at in range(-reach, reach + 1)
        for tall in [6 if at % 5 else 12]
    )
    ends = [
        join(
            [
                el("circle", cx=end, cy=TRACK_Y, r=16, fill=GOLD, stroke=INK),
                figure(reach, end, TRACK_Y, 19),
            ]
        )
        for end in (MIDDLE - half, MIDDLE + half)
    ]
    return el(
        "g",
        pen.tip(words.standing(leader, abs(battle.marker))),
        box(MIDDLE - half, TRACK_Y - 6, 2 * half, 12, "#e6dec8", rx=0),
        el("path", d=ticks, stroke="#8c8268", stroke_width=1.5),
        box(min(x, MIDDLE), TRACK_Y - 6, abs(x - MIDDLE), 12, colour, rx=0),
        el("path", d=f"M{MIDDLE} {TRACK_Y - 17}v34", stroke=INK, stroke_width=3),
        *ends,
        el("circle", cx=x, cy=TRACK_Y, r=20, fill=colour, stroke="#fff", stroke_width=3),
        figure(abs(battle.marker), x, TRACK_Y, 24, "#fff"),
    )


def _side(pen: Pen, side: Side, is_right: bool) -> Svg:
    left = WIDTH - PAD - TILE_WIDTH if is_right else PAD
    cells = [
        el(
            "g",
            _cell(pen, side, at + 1),
            transform=placed(
                left + at % COLUMNS * (CELL_WIDTH + GAP),
                TILE_Y + at // COLUMNS * (CELL_HEIGHT + GAP),
            ),
        )
        for at in range(len(side.posts))
    ]
    # Two groups, so that the outline of a chosen House does not cross the track between them.
    return join(
        el("g", pen.tip(side.house.title()), part, data_kind="house", data_id=side.house)
        for part in (join(cells), _banner(pen, side.house, is_right))
    )


def _banner(pen: Pen, house: str, is_right: bool) -> Svg:
    left = WIDTH - PAD - BANNER_WIDTH if is_right else PAD
    y = PAD + BANNER_HEIGHT / 2
    return join(
        [
            box(left, PAD, BANNER_WIDTH, BANNER_HEIGHT, HOUSE_COLOURS[house]),
            charge(house, left + 30, y, 18),
            pen.write(house.title(), left + 58, y, 28, BANNER_WIDTH - 66, fill="#fff"),
            _ranks(
                pen, pen.ranks.get((house, None)), left + BANNER_WIDTH, PAD + BANNER_HEIGHT - 14
            ),
        ]
    )


def _cell(pen: Pen, side: Side, number: int) -> Svg:
    space, post = pen.rules.tiles[side.tile][number - 1], side.posts[number - 1]
    name = msg("{house:house}, space {space}", house=side.house, space=number)
    if post:
        is_fresh = (side.house, number) in pen.fresh
        return el("g", pen.tip(words.labelled(name, _holder(post))), _taken(pen, post, is_fresh))
    ranks = pen.ranks.get((side.house, number))
    return el(
        "g",
        pen.tip(words.labelled(name, words.space_text(space))),
        box(0, 0, CELL_WIDTH, CELL_HEIGHT, "#fff", **(RANKED_EDGE if ranks else FREE_EDGE)),
        el("path", d="M1 8q0-7 7-7h18v18q0 7-7 7h-18z", fill="#e6dec8"),
        figure(number, 13.5, 13.5, 18, MUTED),
        _demand(space),
        reward_icons(space, side.house, CELL_WIDTH / 2 + 1, 52, CELL_WIDTH - 6),
        _ranks(pen, ranks, CELL_WIDTH + 2, CELL_HEIGHT - 16),
        data_kind="space",
        data_id=number,
    )


def _demand(space: Space) -> Svg:
    """The soldier that a space asks for, on a tab in its corner."""
    return tab(space.needs, CELL_WIDTH - 47, 1) if space.needs else Svg()


def tab(soldier: str, x: float, y: float) -> Svg:
    return join([box(x, y, 46, 30, INK, rx=6), icon(soldier, x + 23, y + 15, 12, "#fff")])


def _holder(post: Post) -> Message:
    army = words.army(post.soldiers)
    if post.seat is None:
        return army
    return msg("{who:player} with {army}", who=post.seat, army=army)


def _taken(pen: Pen, post: Post, is_fresh: bool) -> Svg:
    style = look(post.seat)
    edge = (INK, 4) if is_fresh else (style.colour, 1.5)
    parts = [box(0, 0, CELL_WIDTH, CELL_HEIGHT, style.land, stroke=edge[0], stroke_width=edge[1])]
    count = len(post.soldiers) + (post.seat is not None)
    radius, step = (16, 38) if count < 3 else (12, 27)
    x, y = CELL_WIDTH / 2 - (count - 1) * step / 2, 28 if post.seat is not None else CELL_HEIGHT / 2
    if post.seat is not None:
        name = pen.speaker.name(PLAYER, post.seat)
        parts += [
            emblem(post.seat, x, y, radius),
            pen.write(name, CELL_WIDTH / 2, 62, 19, CELL_WIDTH - 8, "middle"),
        ]
        x += step
    parts += [icon(kind, x + at * step, y, radius) for at, kind in enumerate(post.soldiers)]
    if not count:
        parts.append(figure("×", CELL_WIDTH / 2, y, 36, MUTED))
    return join(parts)


def _ranks(pen: Pen, ranks: list[int] | None, right: float, top: float) -> Svg:
    if not ranks:
        return Svg()
    label = f"#{ranks[0]}{'+' if ranks[1:] else ''}"
    width = 10 * len(label) + 8
    return join(
        [
            box(right - width, top, width, 21, GOLD, rx=10, stroke=INK, class_="rank"),
            pen.write(label, right - width / 2, top + 10.5, 18, width, "middle"),
        ]
    )
