"""Sites and paths: what lies at a site, the way there, and the roll that it needs."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from app.engine import Card
from app.games.fellowship import doubles, routes
from app.games.fellowship.actions import Move
from app.games.fellowship.base_rules import plans
from app.games.fellowship.base_rules.site_phase import ITEM_KINDS
from app.games.fellowship.base_values import paths
from app.games.fellowship.geography import Trail, atlas, region_of
from app.games.fellowship.names import Names, joined, named
from app.games.fellowship.presenter.faces import race_name
from app.games.fellowship.presenter.signs import SIGNS, SITE_TYPES, code_of, coded
from app.games.fellowship.state import Company, PlannedMove, View
from app.games.fellowship.stats import Attack
from app.i18n import Message, Text, msg


def site_card(view: View, names: Names, site: str, side: int) -> Card:
    version, region = atlas().sites[site].version(side), region_of(site)
    is_tapped = site in view.seats[side].tapped_sites
    kind = view.site_stats(site, side).type or version.type
    return Card(
        named("site", site),
        "mountain" if kind == "ruins-and-lairs" else "tower",
        effect=names.site_text(site, side) if view.seat is not None else None,
        moment=joined([SITE_TYPES[kind], named("territory", region)], " · "),
        numbers=[
            (msg("Cards drawn"), version.draw),
            (msg("By the opponent"), version.draw_opponent),
        ],
        status=msg("tapped") if is_tapped else None,
        stance="tapped" if is_tapped else "ready",
        signs=SIGNS,
        notes=list(site_notes(view, site, side)),
        corners=("", code_of(atlas().regions[region].type) + code_of(kind)),
        is_held=False,
    )


def site_notes(view: View, site: str, side: int) -> Iterator[Message]:
    if not view.base_rules:
        return
    stats = view.site_stats(site, side)
    if kinds := [ITEM_KINDS[kind] for kind in stats.playable if kind in ITEM_KINDS]:
        yield msg("Playable: {kinds}.", kinds=kinds)
    for attack in stats.attacks:
        yield msg("Automatic attack: {attack}.", attack=_attack_text(attack))


def _attack_text(attack: Attack) -> Text:
    strikes = msg("1 each") if attack.each else attack.strikes
    numbers = msg("strikes {strikes}, prowess {n}", strikes=strikes, n=attack.prowess)
    return joined([*map(race_name, attack.races), numbers], ", ")


def path_text(path: Sequence[str]) -> Message:
    """A double land stands twice in a site path, and is named once."""
    steps = [
        msg("{region:territory} (double land)", region=region)
        if len(list(run)) > 1
        else named("territory", region)
        for region, run in groupby(path)
    ]
    return msg("Site path: {path}.", path=joined(steps, " → "))


def roll_text(trial: doubles.Trial) -> Message:
    bonus = f"{trial.bonus:+}"
    if not trial.chance:
        return msg(
            "It needs {needs} with {bonus}, which two dice cannot reach yet.",
            needs=trial.needs,
            bonus=bonus,
        )
    return msg(
        "It needs {needs} with {bonus}, so a roll of {roll} or more.",
        needs=trial.needs,
        bonus=bonus,
        roll=max(2, trial.needs - trial.bonus),
    )


def leaving_text(view: View, company: Company) -> list[Text]:
    if (trial := doubles.leaving(view, company)) is None:
        return []
    opening = msg("Leaving {region:territory} takes a roll.", region=company.region)
    return [joined([opening, roll_text(trial)], " ")]


def planned_path(view: View, plan: PlannedMove) -> list[str]:
    company = view.company(plan.company)
    trail: Trail | None = plans.trail_of(view, company, plan) if company else None
    return routes.site_path(view, company.owner, trail) if company and trail else []


def path_of(view: View, order: Move) -> list[str]:
    return planned_path(view, PlannedMove(order.company, order.site, tuple(order.via)))


def preview(view: View, order: Move) -> list[Text]:
    """What a player should know of a move before giving it."""
    if (company := view.company(order.company)) is None:
        return []
    path = path_of(view, order)
    trial = doubles.trial_for(view, company, order.site)
    return [
        *([path_text(path)] if path else []),
        *([roll_text(trial)] if trial else []),
        *site_notes(view, order.site, company.owner),
    ]


def under_way(view: View) -> list[Text]:
    """The path of the company that faces hazards, with all that a creature can be keyed to."""
    encounter = view.encounter
    if encounter is None or (company := view.company(encounter.company)) is None:
        return []
    keys = coded(paths.terrain(view)) + code_of(view.site_stats(company.site, company.owner).type)
    path = [path_text(encounter.path)] if encounter.path else []
    return [joined([*path, keys, named("site", company.site)], " ")]
