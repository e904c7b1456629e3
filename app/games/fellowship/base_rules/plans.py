"""Moves that are chosen before their step, so that the turn need not come back for them."""

from app.engine import Action, Effects
from app.games.fellowship import ring, routes
from app.games.fellowship.actions import Move, Ride
from app.games.fellowship.base_values import moving
from app.games.fellowship.geography import Trail, region_of
from app.games.fellowship.state import RING, Company, PlannedMove, Table
from app.games.fellowship.travel import may_stay, unmoved
from app.i18n import Message, msg

SNOWED = msg("Snowstorm will turn the company back: it draws, but has no site phase.")


def is_open(table: Table, seat: int) -> bool:
    """Whether the seat may choose a move ahead now."""
    is_early = table.step in ("organization", "piles", "hazards", "hand-on")
    return table.base_rules and is_early and seat == table.active and table.asked is None


def for_ring(table: Table) -> PlannedMove | None:
    return next((plan for plan in table.turn.moves if plan.company == RING), None)


def ends_organization(table: Table) -> bool:
    """Whether a move given now does. The Hero still has regions to show."""
    return table.step == "organization" and not ring.must_show(table)


def keep(table: Table, plan: PlannedMove, fx: Effects) -> None:
    others = [each for each in table.turn.moves if each.company != plan.company]
    table.turn.moves = [*others, plan]
    if not ends_organization(table):
        fx.emit(
            "move-planned",
            to=[table.active],
            who=table.active,
            company=plan.company,
            site=plan.site,
        )


def trail_of(table: Table, company: Company, plan: PlannedMove) -> Trail | None:
    """Empty for staying and for starter movement, and None if the move is no longer open."""
    if plan.site is None:
        return () if may_stay(table, company) else None
    if plan.is_starter:
        return () if plan.site in routes.starter_sites(table, company) else None
    if plan.site not in routes.destinations(table, company):
        return None
    return routes.through(routes.ways(table, company)[region_of(plan.site)], plan.via)


def drop_closed(table: Table, fx: Effects) -> None:
    waiting = {company.id: company for company in unmoved(table)}
    for plan in list(table.turn.moves):
        if plan.company not in waiting or trail_of(table, waiting[plan.company], plan) is None:
            table.turn.moves.remove(plan)
            fx.emit("plan-dropped", to=[table.active], who=table.active, company=plan.company)


def take_next(table: Table, fx: Effects) -> tuple[Company, str | None, Trail] | None:
    drop_closed(table, fx)
    if not table.turn.moves:
        return None
    plan = table.turn.moves.pop(0)
    company = next(each for each in unmoved(table) if each.id == plan.company)
    return company, plan.site, trail_of(table, company, plan) or ()


def default_regions(table: Table, fx: Effects) -> list[str]:
    """The fewest allowed. Those beside a planned one are drawn, so that they give nothing away."""
    regions, count = ring.showable(table), ring.numbers_open(table)[0]
    plan, company = for_ring(table), table.company(RING)
    wanted = region_of(plan.site or company.site) if plan and company else None
    if wanted not in regions:
        return regions[:count]
    others = fx.shuffle(each for each in regions if each != wanted)
    return [each for each in regions if each == wanted or each in others[: count - 1]]


def warning(table: Table, order: Action) -> Message | None:
    """What a player should know before giving this move."""
    if not isinstance(order, Move | Ride) or not (company := table.company(order.company)):
        return None
    via = tuple(order.via) if isinstance(order, Move) else ()
    plan = PlannedMove(order.company, order.site, via, isinstance(order, Ride))
    trail = trail_of(table, company, plan)
    if trail is None or not moving.is_snowed(
        table, routes.path_codes(table, company, order.site, trail)
    ):
        return None
    return SNOWED
