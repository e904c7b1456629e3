"""The deal, and each Year's preparation and muster."""

from collections import Counter
from collections.abc import Mapping, Sequence

from app.engine import Effects, Orders
from app.games.dogs_of_war.actions import Buy, Choose, Yield
from app.games.dogs_of_war.pieces import DOGS, HOUSES, SOLDIERS
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import Battle, Board, Company, Screen, Side, State
from app.games.dogs_of_war.supply import draw_tactics, pile


def deal(rules: DogsSettings, seats: int, fx: Effects) -> State:
    houses = draw_houses(rules, seats, fx)
    first = fx.pick(range(seats))
    track = dict.fromkeys(houses, rules.numbers.track[0])
    board = Board([Company() for _ in range(seats)], track, first, first, first)
    screens = [Screen(house, rules.numbers.coins) for house in draw_support(houses, seats, fx)]
    state = State(board, screens, fx.shuffle(rules.deck()))
    for seat, screen in enumerate(screens):
        fx.emit("support", to=[seat], seat=seat, house=screen.support, year=1)
        draw_tactics(state, seat, rules.numbers.tactics, fx)
    prepare(rules, state, fx)
    return state


def draw_houses(rules: DogsSettings, seats: int, fx: Effects) -> list[str]:
    return sorted(fx.shuffle(HOUSES)[: 2 * rules.battlefields(seats)])


def draw_support(houses: Sequence[str], seats: int, fx: Effects) -> list[str]:
    """One card for each House; a further set only if there are fewer Houses than players."""
    sets = -(-seats // len(houses))
    return fx.shuffle(list(houses) * sets)[:seats]


def draw_battles(rules: DogsSettings, houses: Sequence[str], fx: Effects) -> list[Battle]:
    bonuses, tiles = fx.shuffle(sorted(rules.bonuses)), fx.shuffle(sorted(rules.tiles))
    sides = [
        Side(house, tile, [None] * len(rules.tiles[tile]))
        for house, tile in zip(fx.shuffle(sorted(houses)), tiles, strict=False)
    ]
    return [Battle(sides[at : at + 2], bonuses[at // 2]) for at in range(0, len(sides), 2)]


def prepare(rules: DogsSettings, state: State, fx: Effects) -> None:
    board = state.board
    board.stage, board.may_yield = "muster", True
    board.opener = board.active = board.first
    board.battles = draw_battles(rules, list(board.houses), fx)
    captains = rules.numbers.captains[board.year - 1]
    board.companies = [Company(company.dog, captains) for company in board.companies]
    for screen in state.screens:
        screen.coins += rules.numbers.income
        screen.sold_out = ()
    fx.emit(
        "prepared",
        year=board.year,
        seat=board.first,
        coins=rules.numbers.income,
        captains=captains,
        battles=[
            {"houses": [side.house for side in battle.sides], "bonus": battle.bonus}
            for battle in board.battles
        ],
    )


def free_dogs(board: Board) -> list[str]:
    return [dog for dog in DOGS if board.seat_of(dog) is None]


def choose(board: Board, seat: int, dog: str | None, fx: Effects) -> None:
    """Without a choice, the seat draws one of those left."""
    if board.companies[seat].dog is None:
        taken = board.companies[seat].dog = dog or fx.pick(free_dogs(board))
        fx.emit("chose", seat=seat, dog=taken, drawn=dog is None, year=board.year)


def give_marker(board: Board, to: int, fx: Effects) -> None:
    fx.emit("yielded", seat=board.first, other=to, year=board.year)
    board.first = board.opener = board.active = to
    board.may_yield = False


def buy(
    rules: DogsSettings, state: State, seat: int, wanted: Mapping[str, int], fx: Effects
) -> None:
    screen = state.screens[seat]
    got = {kind: min(wanted.get(kind, 0), pile(rules, state, kind)) for kind in SOLDIERS}
    bought = list(Counter(got).elements())
    screen.coins -= sum(rules.soldiers[kind].price for kind in bought)
    screen.soldiers = sorted(screen.soldiers + bought)
    lacking = list((Counter(wanted) - Counter(got)).elements())
    screen.sold_out = tuple(sorted({*screen.sold_out, *lacking}))
    year = state.board.year
    fx.emit("bought", to=[seat], seat=seat, soldiers=bought, lacking=sorted(lacking), year=year)


def close_muster(rules: DogsSettings, state: State, orders: Orders, fx: Effects) -> None:
    """Grants a sealed muster clockwise: Dogs of War, then the marker, then soldiers."""
    board = state.board
    for seat in board.clockwise(board.first):
        wishes = [order.dog for order in orders.get(seat, ()) if isinstance(order, Choose)]
        if granted := [dog for dog in wishes if dog in free_dogs(board)]:
            choose(board, seat, granted[0], fx)
    for seat in board.clockwise(board.first):
        choose(board, seat, None, fx)
    for order in orders.get(board.first, ()):
        if isinstance(order, Yield):
            give_marker(board, order.player, fx)
    for seat in board.clockwise(board.first):
        wanted: Counter[str] = Counter()
        for order in orders.get(seat, ()):
            if isinstance(order, Buy):
                wanted.update(order.soldiers)
        buy(rules, state, seat, wanted, fx)
    open_action(board, fx)


def open_action(board: Board, fx: Effects) -> None:
    board.stage, board.may_yield, board.active = "action", False, board.opener
    fx.emit("mustered", seat=board.opener, year=board.year)
