"""Going round the table: the laps at dusk, and classic turns."""

from app.engine import Action, Effects, Json, Orders
from app.games.dogs_of_war import muster, outcome
from app.games.dogs_of_war.actions import Back, Pass, Ranked
from app.games.dogs_of_war.backing import back
from app.games.dogs_of_war.legality import Options
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import Board, State


def pass_year(board: Board, seat: int, why: str, fx: Effects) -> None:
    is_first = not any(company.passed for company in board.companies)
    board.companies[seat].passed = True
    if is_first:
        board.first = seat
    fx.emit("passed", seat=seat, why=why, first=is_first, year=board.year)


def is_spent(state: State, seat: int) -> bool:
    return not (state.board.companies[seat].captains and state.screens[seat].soldiers)


def play(rules: DogsSettings, state: State, seat: int, order: Action, fx: Effects) -> None:
    if isinstance(order, Back):
        back(rules, state, seat, order, fx)
    else:
        pass_year(state.board, seat, "chose", fx)


def first_legal(
    rules: DogsSettings, state: State, seat: int, ranked: list[Ranked], skipped: list[Json]
) -> Ranked | None:
    """Takes lines off the list until one is legal, and notes why the others were not."""
    while ranked:
        order = ranked.pop(0)
        if isinstance(order, Pass):
            return order
        reason = Options(rules, state.board, seat, state.screens[seat]).offer().refusal(order)
        if reason is None:
            return order
        skipped.append({"house": order.house, "soldier": order.soldier, "why": reason.to_data()})
    return None


def dusk(rules: DogsSettings, state: State, orders: Orders, fx: Effects) -> None:
    board = state.board
    seats = [seat for seat in board.clockwise(board.opener) if not board.companies[seat].passed]
    lists = {s: [each for each in orders.get(s, ()) if isinstance(each, Ranked)] for s in seats}
    skipped: dict[int, list[Json]] = {seat: [] for seat in seats}
    for lap in range(rules.laps):
        for seat in seats:
            if board.companies[seat].passed:
                continue
            if is_spent(state, seat):
                pass_year(board, seat, "spent", fx)
            elif order := first_legal(rules, state, seat, lists[seat], skipped[seat]):
                board.companies[seat].idle = False
                play(rules, state, seat, order, fx)
            elif lap == 0:
                _sit_out(board, seat, fx)
    for seat in seats:
        fx.emit("skipped", to=[seat], seat=seat, lines=skipped[seat], year=board.year)
    _end_day(state, [seat for seat in seats if not board.companies[seat].passed], fx)


def _sit_out(board: Board, seat: int, fx: Effects) -> None:
    if board.companies[seat].idle:
        pass_year(board, seat, "idle", fx)
    else:
        board.companies[seat].idle = True
        fx.emit("idled", seat=seat, year=board.year)


def _end_day(state: State, left: list[int], fx: Effects) -> None:
    """No Day is held for players who could only pass."""
    if all(is_spent(state, seat) for seat in left):
        for seat in left:
            pass_year(state.board, seat, "spent", fx)
        state.board.stage = "outcome"
    else:
        state.board.day += 1


def end_muster_turn(rules: DogsSettings, state: State, fx: Effects) -> None:
    board = state.board
    muster.choose(board, board.active, None, fx)
    board.may_yield = False
    board.active = board.clockwise(board.active)[1]
    if board.active == board.opener:
        muster.open_action(board, fx)
        _go_round(rules, state, fx)


def take_turn(rules: DogsSettings, state: State, order: Action | None, fx: Effects) -> None:
    """A classic turn. Without an order the queue plays, or else the player passes."""
    board = state.board
    if order := order or _queued(rules, state, fx):
        play(rules, state, board.active, order, fx)
    else:
        pass_year(board, board.active, "chose", fx)
    board.active = board.clockwise(board.active)[1]
    _go_round(rules, state, fx)


def _queued(rules: DogsSettings, state: State, fx: Effects) -> Ranked | None:
    seat = state.board.active
    skipped: list[Json] = []
    order = first_legal(rules, state, seat, state.screens[seat].queue, skipped)
    fx.emit("skipped", to=[seat], seat=seat, lines=skipped, year=state.board.year)
    return order


def _go_round(rules: DogsSettings, state: State, fx: Effects) -> None:
    """Plays forced passes and queues until someone must be asked."""
    board = state.board
    while not all(company.passed for company in board.companies):
        seat = board.active
        if not board.companies[seat].passed:
            if is_spent(state, seat):
                pass_year(board, seat, "spent", fx)
            elif order := _queued(rules, state, fx):
                play(rules, state, seat, order, fx)
            else:
                return
        board.active = board.clockwise(seat)[1]
    board.stage = "outcome"
    if outcome.pusher(board) is None:
        outcome.settle(rules, state, None, fx)
