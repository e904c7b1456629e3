"""Setup: objectives, capitals, and two territories beside each capital."""

from collections.abc import Mapping, Sequence

from app.engine import Effects, Orders
from app.games.forum_war.actions import Pick
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.state import Secrets, State
from app.kit.objectives import deal

PICKS = 2
SEARCH_STEPS = 3000
"""Bounds the search for capitals, so that a cramped board is refused quickly."""

Borders = Mapping[str, Sequence[str]]


def new_game(rules: WarSettings, seats: int, fx: Effects) -> State:
    borders = rules.board.borders
    found = find_capitals(borders, fx.shuffle(borders), seats) or roomy_capitals(borders, seats)
    capitals = fx.shuffle(found)
    state = State(
        phase="setup",
        turn=1,
        order=list(range(seats)),
        owner=dict.fromkeys(borders),
        armies=dict.fromkeys(borders, rules.neutral_armies),
        capitals=sorted(capitals),
        first_capitals=list(capitals),
        seats=[Secrets(objective) for objective in deal(rules.objectives, seats, fx)],
    )
    for seat, capital in enumerate(capitals):
        _grant(rules, state, seat, capital)
        state.armies[capital] += late_armies(rules, seat, seats)
        fx.emit("capital", seat=seat, territory=capital)
    for seat, secrets in enumerate(state.seats):
        drawn = secrets.objective.to_data() if secrets.objective else None
        fx.emit("objective", to=[seat], seat=seat, objective=drawn)
    return state


def late_armies(rules: WarSettings, seat: int, seats: int) -> int:
    """Makes up for fighting later: the seat's share of the setting, to the nearest army."""
    if rules.rotate_list:
        return 0
    return (2 * rules.late_armies * seat + seats - 1) // (2 * (seats - 1))


def roomy_capitals(borders: Borders, seats: int) -> list[str]:
    """A placing that needs no luck, or none. Corners come first, since they waste least room."""
    return find_capitals(borders, sorted(borders, key=lambda each: len(borders[each])), seats)


def find_capitals(borders: Borders, candidates: Sequence[str], seats: int) -> list[str]:
    """The earliest candidates that do not touch and leave two neighbours each, or none."""
    if seats * (1 + PICKS) > len(borders):
        return []
    chosen: list[int] = []
    at = 0
    for _ in range(SEARCH_STEPS):
        capitals = [candidates[index] for index in chosen]
        if len(capitals) == seats:
            return capitals
        if at == len(candidates):
            if not chosen:
                break
            at = chosen.pop()
        elif not any(near in capitals for near in borders[candidates[at]]) and _can_serve(
            [borders[each] for each in (*capitals, candidates[at])] * PICKS
        ):
            chosen.append(at)
        at += 1
    return []


def close_setup(rules: WarSettings, state: State, orders: Orders, fx: Effects) -> None:
    """Named picks come first, so that no draw takes what a later player asked for."""
    for seat in state.living():
        for order in orders.get(seat, ()):
            if isinstance(order, Pick):
                _take(rules, state, seat, order.territories)
    for seat in state.living():
        if _short(state, seat):
            _take(rules, state, seat, fx.shuffle(free_neighbours(rules, state, seat)))
        picked = [each for each in state.lands(seat) if each != state.first_capitals[seat]]
        fx.emit("picked", seat=seat, territories=picked)


def free_neighbours(rules: WarSettings, state: State, seat: int) -> list[str]:
    capital = state.first_capitals[seat]
    near = rules.board.borders[capital] if capital else ()
    return [each for each in near if state.owner[each] is None]


def _short(state: State, seat: int) -> int:
    return max(0, 1 + PICKS - len(state.lands(seat)))


def _take(rules: WarSettings, state: State, seat: int, wishes: Sequence[str]) -> None:
    for wish in wishes:
        if _short(state, seat) and state.owner[wish] is None:
            needs = [
                [each for each in free_neighbours(rules, state, other) if each != wish]
                for other in state.living()
                for _ in range(_short(state, other) - (other == seat))
            ]
            if _can_serve(needs):
                _grant(rules, state, seat, wish)


def _grant(rules: WarSettings, state: State, seat: int, territory: str) -> None:
    state.owner[territory] = seat
    state.armies[territory] = rules.starting_armies


def _can_serve(needs: Sequence[Sequence[str]]) -> bool:
    """Whether each need can have a different one of its territories: a bipartite matching."""
    served: dict[str, int] = {}

    def serve(need: int, tried: set[str]) -> bool:
        for each in needs[need]:
            if each not in tried:
                tried.add(each)
                if each not in served or serve(served[each], tried):
                    served[each] = need
                    return True
        return False

    return all(serve(need, set()) for need in range(len(needs)))
