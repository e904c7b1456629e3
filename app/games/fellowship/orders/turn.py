"""The orders of a player's own turn: showing regions, moving, entering and ending a step."""

from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any

from app.engine import Effects, Offer, OneOf, SomeOf
from app.games.fellowship import flow, ring, routes, tally
from app.games.fellowship.actions import Done, Enter, Move, Ride, Show, Stay
from app.games.fellowship.base_rules import plans, site_phase
from app.games.fellowship.base_values import moving
from app.games.fellowship.geography import Trail, region_of
from app.games.fellowship.orders import automatic
from app.games.fellowship.rulebook import Offered, does, offers
from app.games.fellowship.state import Company, PlannedMove, State
from app.games.fellowship.travel import may_stay, unmoved
from app.i18n import Message, msg, nmsg


@dataclass(slots=True)
class _Regions(SomeOf):
    """The numbers left may have a gap: 1 or 3."""

    numbers: tuple[int, ...] = ()

    def refusal(self, value: Any, label: Message) -> Message | None:
        if len(value or ()) not in self.numbers:
            return msg("The numbers of regions open to you: {numbers}.", numbers=self.numbers)
        return SomeOf.refusal(self, value, label)

    def draw(self, rng: Random) -> list[Any]:
        return rng.sample(list(self.values), rng.choice(self.numbers))

    def describe(self) -> dict[str, Any]:
        return SomeOf.describe(self) | {"counts": list(self.numbers)}


@dataclass(slots=True)
class _Via(SomeOf):
    """Regions that one trail must hold together."""

    trails: tuple[Trail, ...] = ()

    def refusal(self, value: Any, label: Message) -> Message | None:
        if routes.through(self.trails, value or ()) is None:
            return msg("No path to that site runs through {via:territory}.", via=value)
        return None

    def draw(self, rng: Random) -> list[Any]:
        return list(rng.choice(self.trails)[1:-1])


def _company(state: State, company_id: str) -> Company:
    return next(each for each in state.companies if each.id == company_id)


def _not_waiting(company: str) -> Message:
    return msg("That company is not yours, or has had its move.")


def _may_move(state: State, seat: int) -> bool:
    return state.acts(seat, "movement") or plans.is_open(state, seat)


def _set_out(state: State, plan: PlannedMove, fx: Effects) -> None:
    if state.step == "movement":
        company = _company(state, plan.company)
        flow.move(state, company, plan.site, plans.trail_of(state, company, plan) or (), fx)
        return
    plans.keep(state, plan, fx)
    if plans.ends_organization(state):
        flow.finish(state, state.active, fx)


def _site_label(state: State, company: Company, site: str, trail: Trail) -> Message:
    values = {"site": site, "region": region_of(site)}
    if moving.is_snowed(state, routes.path_codes(state, company, site, trail)):
        return msg("{site:site} ({region:territory}): Snowstorm turns you back", **values)
    return msg("{site:site} ({region:territory})", **values)


@offers(Show)
def _offer_show(state: State, seat: int) -> Offered:
    if not (state.acts(seat, "organization") and ring.must_show(state)):
        return None
    numbers = tuple(ring.numbers_open(state))

    def far(region: str) -> Message:
        return msg("The Ring company cannot move to {region:territory} from here.", region=region)

    regions = _Regions(ring.showable(state), numbers[0], numbers[-1], far, numbers=numbers)
    return Offer(Show, regions=regions)


@does(Show)
def _show(state: State, seat: int, order: Show, fx: Effects) -> None:
    ring.show(state, order.regions, fx)
    flow.finish(state, seat, fx)


@offers(Move)
def _offer_move(state: State, seat: int) -> Offered:
    if not _may_move(state, seat):
        return None

    @cache
    def in_reach(company: str) -> list[str]:
        return routes.destinations(state, _company(state, company))

    def regions(company: str) -> OneOf:
        return OneOf([None, *sorted(set(map(region_of, in_reach(company))))])

    def sites(company: str, region: str | None) -> OneOf:
        found = [site for site in in_reach(company) if region in (None, region_of(site))]
        mover = _company(state, company)
        ways = routes.ways(state, mover)
        labels = {s: _site_label(state, mover, s, ways[region_of(s)][0]) for s in found}

        def why(site: str) -> Message:
            if site in in_reach(company):
                return msg("{site:site} is not in {region:territory}.", site=site, region=region)
            return routes.why_not(state, _company(state, company), site)

        return OneOf(found, why, labels)

    def via(company: str, site: str) -> _Via | None:
        found = tuple(routes.ways(state, _company(state, company))[region_of(site)])
        between = sorted({region for trail in found for region in trail[1:-1]})
        return _Via(between, 0, len(found[-1]) - 2, trails=found) if between else None

    waiting = OneOf([each.id for each in unmoved(state)], _not_waiting)
    return Offer(Move, company=waiting, region=regions, site=sites, via=via)


@does(Move)
def _move(state: State, seat: int, order: Move, fx: Effects) -> None:
    _set_out(state, PlannedMove(order.company, order.site, tuple(order.via)), fx)


@offers(Ride)
def _offer_ride(state: State, seat: int) -> Offered:
    if not _may_move(state, seat):
        return None

    def sites(company: str) -> OneOf:
        rider = _company(state, company)
        found = routes.starter_sites(state, rider)
        labels = {site: _site_label(state, rider, site, ()) for site in found}
        return OneOf(found, lambda site: routes.why_no_ride(state, rider, site), labels)

    return Offer(
        Ride, company=OneOf([each.id for each in unmoved(state)], _not_waiting), site=sites
    )


@does(Ride)
def _ride(state: State, seat: int, order: Ride, fx: Effects) -> None:
    _set_out(state, PlannedMove(order.company, order.site, is_starter=True), fx)


@offers(Stay)
def _offer_stay(state: State, seat: int) -> Offered:
    if not _may_move(state, seat):
        return None

    def why(company: str) -> Message:
        if any(each.id == company for each in unmoved(state)):
            return msg("The Ring company must go to a shown region.")
        return _not_waiting(company)

    return Offer(Stay, company=OneOf([c.id for c in unmoved(state) if may_stay(state, c)], why))


@does(Stay)
def _stay(state: State, seat: int, order: Stay, fx: Effects) -> None:
    _set_out(state, PlannedMove(order.company), fx)


@offers(Enter)
def _offer_enter(state: State, seat: int) -> Offered:
    if not state.acts(seat, "site"):
        return None
    outside = [each.id for each in state.companies_of(seat) if each.may_enter]
    return Offer(
        Enter, company=OneOf(outside, lambda _: msg("That company has no site phase left."))
    )


@does(Enter)
def _enter(state: State, seat: int, order: Enter, fx: Effects) -> None:
    company = _company(state, order.company)
    site_phase.enter(state, company, fx)
    automatic.face_site(state, company, fx)


@offers(Done)
def _offer_done(state: State, seat: int) -> Offered:
    if state.asked is not None or seat not in state.awaited:
        return Offer(Done) if seat == state.asked else None
    if state.step == "organization" and ring.must_show(state) and not plans.for_ring(state):
        if state.base_rules:
            return msg("The Ring company has no move yet. Move it, have it stay, or show regions.")
        return msg("Show regions for the Ring company: that ends your organization.")
    if state.step == "movement" and unmoved(state):
        return msg("Each company must move or stay.")
    if state.step == "piles" and not state.shown[state.piling].piled:
        return msg("Place your hazards first.")
    if state.step == "piles" and state.base_rules:
        return Offer(Done)  # What was drawn and not placed is discarded by default.
    if state.step in ("piles", "adjust", "end") and (over := tally.excess(state, seat)) > 0:
        return nmsg("Discard {n} card first.", "Discard {n} cards first.", over)
    return Offer(Done)


@does(Done)
def _done(state: State, seat: int, order: Done, fx: Effects) -> None:
    if state.asked is None:
        flow.finish(state, seat, fx)
    else:
        flow.resume(state, fx)
