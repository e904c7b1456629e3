"""Table actions that roll, count or speak, and taking an action back."""

from copy import copy
from dataclasses import replace

from app.engine import Between, Effects, Offer, OneOf, Words
from app.games.fellowship.geography import is_haven
from app.games.fellowship.rulebook import Offered, does, offers
from app.games.fellowship.sides import FALLEN, SIDES
from app.games.fellowship.state import RING, SOURCES, Before, Piles, State
from app.games.fellowship.table_actions import (
    Ask,
    Call,
    HandSize,
    Limit,
    Reach,
    Roll,
    Score,
    TurnSite,
    Undo,
)
from app.games.fellowship.tally import hand_size, points
from app.games.fellowship.travel import unmoved
from app.i18n import msg

MOST_BONUS = 10


@offers(Roll)
def _offer_roll(state: State, seat: int) -> Offered:
    return Offer(
        Roll,
        modifier=Between(-30, 30, optional=True),
        target=Between(0, 50, optional=True),
        reason=Words(optional=True),
    )


@does(Roll)
def _roll(state: State, seat: int, order: Roll, fx: Effects) -> None:
    dice, modifier = [fx.roll(), fx.roll()], order.modifier or 0
    total = sum(dice) + modifier
    fx.emit("rolled", who=seat, dice=dice, modifier=modifier, total=total, target=order.target)
    _give_reason(seat, order.reason, fx)


def _give_reason(seat: int, reason: str, fx: Effects) -> None:
    if reason:
        fx.emit("reason", who=seat, text=reason)


@offers(Score)
def _offer_score(state: State, seat: int) -> Offered:
    if state.step == "council" and seat not in state.awaited:
        return None
    sources = [*SOURCES, "stage"] if seat == FALLEN else SOURCES
    return Offer(
        Score,
        source=OneOf(sources),
        points=lambda source: Between(-20 if source in ("kill", "misc", "character") else 0, 99),
    )


@does(Score)
def _score(state: State, seat: int, order: Score, fx: Effects) -> None:
    by_hand = state.seats[seat].points
    by_hand[order.source] = 0
    by_hand[order.source] = order.points - points(state, seat)[order.source]
    fx.emit("scored", who=seat, source=order.source, n=order.points)


@offers(Limit)
def _offer_limit(state: State, seat: int) -> Offered:
    if state.encounter is None or state.step == "adjust":
        return None
    return Offer(Limit, change=Between(-state.encounter.limit, MOST_BONUS), reason=Words())


@does(Limit)
def _limit(state: State, seat: int, order: Limit, fx: Effects) -> None:
    assert state.encounter
    state.encounter.limit += order.change
    fx.emit("limit", who=seat, n=state.encounter.limit)
    _give_reason(seat, order.reason, fx)


@offers(HandSize)
def _offer_hand_size(state: State, seat: int) -> Offered:
    bonus = state.seats[seat].hand_bonus
    return Offer(HandSize, change=Between(-5 - bonus, MOST_BONUS - bonus), reason=Words())


@does(HandSize)
def _hand_size(state: State, seat: int, order: HandSize, fx: Effects) -> None:
    state.seats[seat].hand_bonus += order.change
    fx.emit("hand-size", who=seat, n=hand_size(state, seat))
    _give_reason(seat, order.reason, fx)


@offers(Reach)
def _offer_reach(state: State, seat: int) -> Offered:
    if not state.acts(seat, "organization", "long-event", "movement"):
        return None
    companies = OneOf(
        [each.id for each in unmoved(state) if each.id != RING],
        lambda _: msg("Only a company without the Ring, before its move, can go further."),
    )
    return Offer(Reach, company=companies, regions=Between(4, 6, favour_high=True), reason=Words())


@does(Reach)
def _reach(state: State, seat: int, order: Reach, fx: Effects) -> None:
    next(each for each in state.companies if each.id == order.company).reach = order.regions
    fx.emit("reach", who=seat, company=order.company, n=order.regions)
    _give_reason(seat, order.reason, fx)


@offers(TurnSite)
def _offer_turn_site(state: State, seat: int) -> Offered:
    held = {each.site for each in state.companies_of(seat) if not is_haven(each.site, seat)}
    return Offer(TurnSite, site=OneOf(sorted({*held, *state.seats[seat].tapped_sites})))


@does(TurnSite)
def _turn_site(state: State, seat: int, order: TurnSite, fx: Effects) -> None:
    tapped = set(state.seats[seat].tapped_sites) ^ {order.site}
    state.seats[seat].tapped_sites = sorted(tapped)
    fx.emit("site-tapped" if order.site in tapped else "site-untapped", who=seat, site=order.site)


@offers(Ask)
def _offer_ask(state: State, seat: int) -> Offered:
    if not state.acts(seat, state.step):
        return None
    return Offer(Ask, player=OneOf([s for s in SIDES if s != seat]), reason=Words(optional=True))


@does(Ask)
def _ask(state: State, seat: int, order: Ask, fx: Effects) -> None:
    state.asked, state.tick = order.player, state.tick + 1
    fx.emit("asked", who=seat, target=order.player)
    _give_reason(seat, order.reason, fx)


@offers(Call)
def _offer_call(state: State, seat: int) -> Offered:
    return Offer(Call, reason=Words())


@does(Call)
def _call(state: State, seat: int, order: Call, fx: Effects) -> None:
    fx.emit("called", who=seat, text=order.reason)


def remember(state: State, seat: int) -> Before:
    def copied(piles: Piles) -> Piles:
        return {name: list(cards) for name, cards in piles.items()}

    return Before(
        seat,
        [replace(s, piles=copied(s.piles), points=dict(s.points), passes={}) for s in state.seats],
        [copied(each) for each in state.hazards],
        [copy(each) for each in state.companies],
        [copy(each) for each in state.pieces],
        list(state.row),
        copy(state.encounter),
        list(state.modifiers),
    )


@offers(Undo)
def _offer_undo(state: State, seat: int) -> Offered:
    if state.before and state.before.seat == seat:
        return Offer(Undo)
    return msg("Only the last table action can be taken back, if it showed and rolled nothing.")


@does(Undo)
def _undo(state: State, seat: int, order: Undo, fx: Effects) -> None:
    before = state.before
    assert before
    state.seats = [
        replace(then, passes=now.passes, habits=now.habits, searching=None)
        for then, now in zip(before.seats, state.seats, strict=True)
    ]
    state.hazards, state.companies, state.pieces = before.hazards, before.companies, before.pieces
    state.row, state.encounter = before.row, before.encounter
    state.modifiers = before.modifiers
    fx.emit("undone", who=seat)
