"""Gives every territory a region, and every region a bonus."""

from collections import Counter
from itertools import combinations
from string import ascii_uppercase

import numpy as np

from app.engine import Refused
from app.i18n import Text, msg
from app.kit.map_files.draft import Draft, DraftRegion, listed
from app.kit.map_files.repairs import count_steps
from app.kit.own_board import LARGEST_BONUS, MOST_REGIONS

USUAL_SIZE = 7


def _make_regions(draft: Draft) -> None:
    """The smallest group joins the neighbour that it is most bound to, until few are left."""
    lands = draft.territories
    groups = [{index} for index in range(len(lands))]
    strength = np.zeros((len(lands),) * 2)
    for one, other in combinations(range(len(lands)), 2):
        if other in lands[one].borders:
            shapes = lands[one].shape, lands[other].shape
            is_sea = shapes[0] and shapes[1] and not shapes[0].dwithin(shapes[1], 1)
            strength[one, other] = strength[other, one] = 0.3 if is_sea else 1
    while len(groups) > max(2, round(len(lands) / USUAL_SIZE)):
        smallest = min(groups, key=len)
        groups.remove(smallest)
        bonds = strength[list(smallest)].sum(0)
        max(groups, key=lambda group: bonds[list(group)].sum() / len(group) ** 1.5).update(smallest)
    for letter, group in zip(ascii_uppercase, sorted(groups, key=min), strict=False):
        region = DraftRegion(msg("Region {letter}", letter=letter))
        draft.regions.append(region)
        for index in group:
            lands[index].region = region
    draft.repairs.append(msg("The territories are grouped into regions by where they lie."))


def _adopt_strays(draft: Draft) -> None:
    """A territory without a region joins that of most of the nearest ones."""
    regions, steps = [each.region for each in draft.territories], count_steps(draft)
    steps[:, [region is None for region in regions]] = np.inf
    strays: list[Text] = []
    for territory, row in zip(draft.territories, steps, strict=True):
        if territory.region is None:
            nearest = Counter(regions[index] for index in np.flatnonzero(row == row.min()))
            territory.region = nearest.most_common(1)[0][0]
            strays.append(territory.name)
    if strays:
        draft.repairs.append(
            msg("Territories without a region join the nearest: {names}.", names=listed(strays))
        )


def _fair_bonus(draft: Draft, region: DraftRegion) -> int:
    """Two fifths of an army for each territory, and again for each that can be attacked."""
    members = [each for each in draft.territories if each.region is region]
    exposed = sum(
        any(draft.territories[near].region is not region for near in each.borders)
        for each in members
    )
    return min(LARGEST_BONUS, round(0.4 * (len(members) + exposed)))


def _mend_bonuses(draft: Draft) -> None:
    odd: list[Text] = []
    if any(region.bonus is None for region in draft.regions):
        draft.repairs.append(
            msg("Bonuses that the file lacks follow each region's size and frontier.")
        )
    for region in draft.regions:
        if region.bonus is None:
            region.bonus = _fair_bonus(draft, region)
        elif not 0 <= region.bonus <= LARGEST_BONUS:
            region.bonus = min(max(region.bonus, 0), LARGEST_BONUS)
            odd.append(region.name)
    if odd:
        draft.repairs.append(msg("Bonuses are kept from 0 to 100: {names}.", names=listed(odd)))


def mend_regions(draft: Draft) -> None:
    """Call it once every territory can be reached."""
    used = {each.region for each in draft.territories}
    if empty := [region.name for region in draft.regions if region not in used]:
        draft.repairs.append(msg("Empty regions are left out: {names}.", names=listed(empty)))
    draft.regions = [region for region in draft.regions if region in used]
    if (count := len(draft.regions)) > MOST_REGIONS:
        raise Refused(
            msg("This map has {n} regions, and the limit is {most}.", n=count, most=MOST_REGIONS)
        )
    if draft.regions:
        _adopt_strays(draft)
    else:
        _make_regions(draft)
    _mend_bonuses(draft)
