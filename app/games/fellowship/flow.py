"""The order of the steps, and the default of each."""

from collections.abc import Callable, Iterable

from app.engine import Effects
from app.games.fellowship import pieces, piles, plot, ring, tally
from app.games.fellowship.base_rules import (
    adjusting,
    council,
    hazard_queue,
    organization,
    plans,
    plot_effects,
    site_phase,
    striking,
)
from app.games.fellowship.base_rules.hazard_queue import uses_row
from app.games.fellowship.base_values import modifiers
from app.games.fellowship.base_values.combat_words import ADJUSTS, SEES_RESULTS
from app.games.fellowship.cards import face
from app.games.fellowship.geography import Trail, is_haven, is_own_haven, region_of
from app.games.fellowship.routes import destinations, ways
from app.games.fellowship.sides import HERO, MINION, SIDES, hazard_player, third_player
from app.games.fellowship.state import Company, Step, Table, TurnNotes
from app.games.fellowship.travel import may_stay, travel, unmoved

PASSABLE = ("piles", "long-event", "hazards", "hand-on", "defence", "adjust", "end")


def _open(table: Table, step: Step, seats: Iterable[int]) -> None:
    table.step, table.awaited, table.tick = step, sorted(seats), table.tick + 1


def finish(table: Table, seat: int, fx: Effects) -> None:
    """Ends the seat's part in this step, with the default for whatever it has left undone."""
    if table.step == "movement":
        _move_by_default(table, fx)
        return
    if table.step == "organization" and ring.must_show(table) and not table.shown:
        ring.show(table, plans.default_regions(table, fx), fx)
    if table.base_rules:
        _apply_base_defaults(table, seat, fx)
    if table.step == "piles" and not table.shown[table.piling].piled:
        ring.place(table, [face(card).id for card in table.drawn[: ring.PLACED]], fx)
    if table.step in ("piles", "adjust", "end"):
        piles.adjust(table, seat, fx)
    if table.step == "defence":
        striking.fight(table, fx)
    table.awaited.remove(seat)
    if not table.awaited:
        _AFTER[table.step](table, fx)


def _apply_base_defaults(table: Table, seat: int, fx: Effects) -> None:
    if table.step == "organization":
        organization.end(table, fx)
        plans.drop_closed(table, fx)
    elif table.step == "site":
        site_phase.enter_unguarded(table, fx)
    elif table.step == "council":
        council.check_the_rest(table, seat, fx)


def resume(table: Table, fx: Effects) -> None:
    """Ends a response, and the step that it interrupted goes on."""
    fx.emit("responded", who=table.asked)
    table.asked, table.tick = None, table.tick + 1


def play_passes(table: Table, fx: Effects) -> None:
    """Skips the steps that have been passed in advance."""
    while passing := [seat for seat in table.awaited if _has_passed(table, seat)]:
        fx.emit("passed", who=passing[0], step=table.step)
        finish(table, passing[0], fx)


def _has_passed(table: Table, seat: int) -> bool:
    """Passing on hazards covers adjusting the hand after another player's move."""
    steps = [table.step]
    if table.step == "adjust" and seat == table.active and adjusting.has_unfought_creature(table):
        return False
    if table.step == "adjust" and seat != table.active:
        steps.append("hazards")
    return any(table.seats[seat].passes.get(step, 0) >= table.round for step in steps)


def begin_turn(table: Table, fx: Effects) -> None:
    table.has_drawn, table.turn, healed = False, TurnNotes(), []
    heals = is_own_haven if table.base_rules else is_haven
    havens = {c.id for c in table.companies_of(table.active) if heals(c.site, c.owner)}
    hosts = {piece.id for piece in table.pieces if piece.company in havens and table.base_rules}
    for piece in table.pieces:
        if piece.owner not in (table.active, None):
            continue
        if not piece.wounded:
            piece.tapped = False
        elif piece.company in havens or piece.on in hosts:
            piece.wounded, piece.tapped = False, True
            healed.append(piece.card)
    fx.emit("turn", who=table.active, round=table.round)
    if healed and table.base_rules:
        fx.emit("healed", who=table.active, cards=healed)
    _open(table, "organization", [table.active])


def _next_pile(table: Table, fx: Effects) -> None:
    table.piling = sum(each.piled for each in table.shown)
    if table.piling < len(table.shown):
        ring.draw_for_pile(table, fx)
        _open(table, "piles", [MINION])
        return
    table.piling, table.step = 0, "long-event"
    if table.active == HERO:
        _enter_plot(table, fx)
    if table.base_rules:
        # Always skipped, since opening it only for a long-event in hand would betray one.
        plot_effects.end_long_events(table, fx)
        _next_company(table, fx)
    else:
        _open(table, "long-event", [table.active])


def _enter_plot(table: Table, fx: Effects) -> None:
    before, entering = plot.in_force(table.round - 1, table.base_rules), plot.entering(table.round)
    if ended := [each for each in before if each not in table.plots]:
        fx.emit("plot-ended", plots=ended)
    if table.base_rules:
        fx.emit("plot", plots=entering, applied=True)
        fx.emit("plot-rules", plots=entering)
        plot_effects.on_entry(table, fx)
    else:
        fx.emit("plot", plots=entering)
    if plot.PRECIOUS in entering:
        pieces.enter_play(table, plot.PRECIOUS_CARD, None).site = plot.PRECIOUS_HOME


def _next_company(table: Table, fx: Effects) -> None:
    if unmoved(table):
        _open(table, "movement", [table.active])
        if planned := plans.take_next(table, fx):
            move(table, *planned, fx)
        return
    if table.shown:
        ring.choose(table, None, fx)  # The piles are still there if the company has perished.
        ring.settle_stakes(table, fx)
    if table.base_rules and not any(each.may_enter for each in table.companies_of(table.active)):
        _after_site(table, fx)
    else:
        _open(table, "site", [table.active])


def move(table: Table, company: Company, site: str | None, trail: Trail, fx: Effects) -> None:
    if travel(table, company, site, trail, fx):
        _open_hazards(table, "hazards", hazard_player(table.active), fx)
    else:
        open_adjusting(table, fx)


def _move_by_default(table: Table, fx: Effects) -> None:
    company = next(iter(unmoved(table)), None)
    if company is None:
        _next_company(table, fx)
    elif may_stay(table, company):
        move(table, company, None, (), fx)
    else:
        site = destinations(table, company)[0]
        move(table, company, site, ways(table, company)[region_of(site)][0], fx)


def _open_hazards(table: Table, step: Step, seat: int, fx: Effects) -> None:
    assert table.encounter
    fx.emit("hazards", who=seat, n=table.encounter.limit - table.encounter.used)
    if uses_row(table, seat):
        piles.fill_row(table, fx)
    _open(table, step, [seat])


def _after_hazards(table: Table, fx: Effects) -> None:
    assert table.encounter
    table.encounter.handed_on = table.base_rules and table.step == "hand-on"
    if table.base_rules:
        seat = (third_player if table.step == "hand-on" else hazard_player)(table.active)
        is_attacking = any(each.by == seat for each in table.attacks) or table.seats[seat].queue
        if is_attacking and SEES_RESULTS in table.seats[seat].habits:
            table.encounter.watcher = seat
        _go_on_with_hazards(table, fx)
    elif table.step == "hazards" and table.encounter.used < table.encounter.limit:
        _open_hazards(table, "hand-on", third_player(table.active), fx)
    else:
        open_adjusting(table, fx)


def _go_on_with_hazards(table: Table, fx: Effects) -> None:
    """The third player is asked before the defender, who then meets every attack in one visit.

    Hazards that still wait are secret, so they do not count in whether anybody is asked.
    """
    encounter = table.encounter
    assert encounter
    hazard_queue.advance(table, fx)
    has_room = encounter.used < encounter.limit and table.company(encounter.company)
    if has_room and encounter.watcher is None and not encounter.handed_on:
        _open_hazards(table, "hand-on", third_player(table.active), fx)
    elif table.attacks:
        open_defence(table)
    elif has_room and (seat := encounter.watcher) is not None:
        encounter.watcher = None
        fx.emit("hazards", who=seat, n=encounter.limit - encounter.used)
        _open(table, "hazards" if seat == hazard_player(table.active) else "hand-on", [seat])
    else:
        open_adjusting(table, fx)


def open_defence(table: Table) -> None:
    _open(table, "defence", [table.active])


def _after_defence(table: Table, fx: Effects) -> None:
    if table.encounter:
        _go_on_with_hazards(table, fx)
    elif table.attacks and table.company(table.attacks[0].company):
        striking.announce(table, fx)
        open_defence(table)
    else:
        table.attacks = []
        _open(table, "site", [table.active])


def open_adjusting(table: Table, fx: Effects) -> None:
    assert table.encounter
    if seats := adjusting.settle(table, fx) if table.base_rules else table.encounter.players:
        _open(table, "adjust", seats)
    else:
        _after_adjusting(table, fx)


def _after_adjusting(table: Table, fx: Effects) -> None:
    assert table.encounter
    piles.discard_all(table, MINION, table.encounter.turned_up)
    pieces.clear_spent(table, fx)
    if uses_row(table, hazard_player(table.active)):
        piles.fill_row(table, fx)
    table.encounter = None
    _next_company(table, fx)


def _after_site(table: Table, fx: Effects) -> None:
    if not table.base_rules:
        _open(table, "end", (s for s in SIDES if s == table.active or tally.excess(table, s)))
        return
    choosing = [seat for seat in SIDES if _ends_turn_by_hand(table, seat)]
    for seat in SIDES:
        if seat not in choosing:
            piles.adjust(table, seat, fx)
    if choosing:
        _open(table, "end", choosing)
    else:
        _after_turn(table, fx)


def _ends_turn_by_hand(table: Table, seat: int) -> bool:
    over = tally.excess(table, seat)
    return over > 0 or (ADJUSTS in table.seats[seat].habits and (over < 0 or seat == table.active))


def _after_turn(table: Table, fx: Effects) -> None:
    pieces.clear_spent(table, fx)
    pieces.clear_borne_shorts(table, fx)
    if table.row:
        fx.emit("row-discarded", cards=list(table.row))
        piles.discard_all(table, HERO, table.row)
    modifiers.end_turn(table)
    table.seats[table.active].swaps = 0
    for company in table.companies_of(table.active):
        company.turns += 1
        company.reach, company.moved, company.may_enter = 4, False, True
    if (table.round, table.active) == (plot.ROUNDS, MINION):
        fx.emit("council")
        _open(table, "council", SIDES)
        return
    table.round += table.active == MINION
    table.active = (table.active + 1) % 3
    begin_turn(table, fx)


def _after_council(table: Table, fx: Effects) -> None:
    if table.base_rules:
        council.count(table, fx)
    else:
        for seat in SIDES:
            fx.emit("counted", who=seat, n=tally.council_total(table, seat))
    _open(table, "over", [])


_AFTER: dict[Step, Callable[[Table, Effects], None]] = {
    "organization": _next_pile,
    "piles": _next_pile,
    "long-event": _next_company,
    "hazards": _after_hazards,
    "hand-on": _after_hazards,
    "defence": _after_defence,
    "adjust": _after_adjusting,
    "site": _after_site,
    "end": _after_turn,
    "council": _after_council,
}
