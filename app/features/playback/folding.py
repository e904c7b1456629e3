"""A written report, in which each battle folds to one line."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from app.engine import Line
from app.i18n import Message, msg
from app.referee.playback import Moment

_MOST_PARTS = 8
"""Of one battle that was fought roll by roll, the first and last few are told."""


@dataclass(frozen=True, slots=True)
class Item:
    line: Line
    details: Sequence[Line] = ()
    """For a battle, the sentences and dice that unfold under `line`."""
    losses: tuple[int, int] = (0, 0)
    rolls_left_out: int = 0

    @property
    def weight(self) -> int:
        """Roughly its share of a page."""
        return 1 + sum(1 + len(each.rolls) // 6 for each in self.details)


Sections = list[tuple[Message | None, list[Item]]]


def items_of(moments: Sequence[Moment]) -> list[Item]:
    return [
        item
        for group in _groups(moments)
        for item in ([_battle(group)] if group[0].is_battle else map(Item, group[0].lines))
    ]


def pages_of(items: Sequence[Item], room: int) -> list[list[Item]]:
    """Split the items into pages of at most that weight. There is always a first page."""
    pages: list[list[Item]] = [[]]
    used = 0
    for item in items:
        if pages[-1] and used + item.weight > room:
            pages.append([])
            used = 0
        pages[-1].append(item)
        used += item.weight
    return pages


def in_sections(items: Sequence[Item]) -> Sections:
    return [(key, [*group]) for key, group in groupby(items, lambda each: each.line.section)]


def headline(battle: Moment) -> Message:
    cue = battle.cue
    names = {"seat": cue.seat, "target": cue.route[-1], "defender": cue.others[0]}
    if battle.is_conquest:
        return msg("{seat:player} takes {target:territory} from {defender:player}.", **names)
    return msg("{target:territory} ({defender:player}) holds against {seat:player}.", **names)


def _groups(moments: Sequence[Moment]) -> Iterator[list[Moment]]:
    """A battle's rolls and the armies' moving in make one group. Anything else stands alone."""
    group: list[Moment] = []
    for moment in moments:
        if group and not _continues(group, moment):
            yield group
            group = []
        if moment.event and moment.lines:
            group.append(moment)
    if group:
        yield group


def _continues(group: Sequence[Moment], moment: Moment) -> bool:
    last = group[-1]
    is_same = (moment.cue.seat, moment.cue.route) == (last.cue.seat, last.cue.route)
    if not (last.is_battle and is_same):
        return False
    return moment.cue.kind == ("move" if last.is_conquest else "battle")


def _battle(group: Sequence[Moment]) -> Item:
    fights, half = [each for each in group if each.is_battle], _MOST_PARTS // 2
    told = [*group[:half], *group[half:][-half:]]
    untold = sum(len(line.rolls) // 2 for each in group[half:-half] for line in each.lines)
    first = group[0].lines[0]
    return Item(
        Line(headline(fights[-1]), first.section, first.seat),
        [line for each in told for line in each.lines],
        (sum(each.cue.losses[0] for each in fights), sum(each.cue.losses[1] for each in fights)),
        untold + sum(each.rolls_left_out for each in group),
    )
