"""The end of a Year: the abilities, the battles and the House track."""

from collections import Counter
from dataclasses import asdict

from app.engine import Action, Effects
from app.games.dogs_of_war.actions import Pass, Push
from app.games.dogs_of_war.muster import prepare
from app.games.dogs_of_war.scoring import score
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import Battle, Board, Post, Side, State
from app.games.dogs_of_war.supply import grant


def pusher(board: Board) -> int | None:
    """The Conqueror's seat, if he fights anywhere."""
    seat = board.seat_of("conqueror")
    return seat if seat is not None and board.fields_of(seat) else None


def usual_push(rules: DogsSettings, board: Board, seat: int) -> int:
    """Where a push wins a battle, or else ties one, or else makes it glorious."""
    steps, reach = rules.numbers.conqueror_push, rules.numbers.reach

    def gains(field: int) -> tuple[bool, ...]:
        battle = board.battles[field - 1]
        lead = battle.lead(battle.backed_by(seat) or "")
        return tuple(lead < goal <= lead + steps for goal in (1, 0, reach))

    return max(board.fields_of(seat), key=gains)


def settle(rules: DogsSettings, state: State, choice: Action | None, fx: Effects) -> None:
    """Ends the Year, with the Conqueror's choice if he made one."""
    board, seat = state.board, pusher(state.board)
    if seat is not None and not isinstance(choice, Pass):
        field = choice.battlefield if isinstance(choice, Push) else usual_push(rules, board, seat)
        battle, steps = board.battles[field - 1], rules.numbers.conqueror_push
        house = battle.backed_by(seat) or ""
        battle.pull(house, steps, rules.numbers.reach)
        fx.emit("pushed", seat=seat, house=house, steps=steps, year=board.year)
    for battle in board.battles:
        _decide(rules, state, battle, fx)
        for side in battle.sides:
            side.posts = [post and Post(post.seat) for post in side.posts]
    for screen in state.screens:
        screen.queue = []
    if board.year < rules.years:
        board.year += 1
        board.day += not rules.classic
        prepare(rules, state, fx)
        return
    board.stage = "over"
    for seat, screen in enumerate(state.screens):
        parts = score(rules, board, screen)
        fx.emit("scored", seat=seat, house=screen.support, total=parts.total, **asdict(parts))


def climbed(rules: DogsSettings, value: int, lead: int) -> int:
    """A House's track value after a win by that lead."""
    numbers = rules.numbers
    steps = numbers.glory_steps if lead >= numbers.reach else numbers.victory_steps
    return numbers.track[min(numbers.track.index(value) + steps, len(numbers.track) - 1)]


def bonus_takers(rules: DogsSettings, board: Board, side: Side) -> list[int]:
    counts = Counter(side.captains())
    if (macbeth := board.seat_of("macbeth")) is not None and macbeth in counts:
        counts[macbeth] += rules.numbers.macbeth_captains
    most = max(counts.values(), default=0)
    return [seat for seat in board.clockwise(board.opener) if most and counts[seat] == most]


def _decide(rules: DogsSettings, state: State, battle: Battle, fx: Effects) -> None:
    board, house, year = state.board, battle.leader(), state.board.year
    if house is None:
        fx.emit("drawn", houses=[side.house for side in battle.sides], year=year)
        return
    won, lost = battle.facing(house)
    lead = battle.lead(house)
    value = board.houses[house] = climbed(rules, board.houses[house], lead)
    glorious = lead == rules.numbers.reach
    fx.emit("won", house=house, loser=lost.house, glorious=glorious, value=value, year=year)
    if (crow := board.seat_of("stormcrow")) is not None and crow in lost.captains():
        lost.withdraw(crow)
        fx.emit("withdrew", seat=crow, house=lost.house, year=year)
    beaten = len(lost.captains())
    macbeth = board.seat_of("macbeth")
    if rules.macbeth_beaten and macbeth in lost.captains():
        beaten += rules.macbeth_beaten
        fx.emit("humbled", seat=macbeth, captains=rules.macbeth_beaten, year=year)
    points = beaten * rules.numbers.captain_points
    takers = bonus_takers(rules, board, won)
    for seat in board.clockwise(board.opener):
        if seat not in won.captains():
            continue
        dog, screen = board.companies[seat].dog, state.screens[seat]
        coins = rules.numbers.omalley_coins if dog == "omalley" else 0
        screen.points += points
        screen.coins += coins
        if points or coins:
            fx.emit("paid", seat=seat, given={"points": points, "coins": coins}, year=year)
        if seat in takers:
            given = grant(rules, state, seat, rules.bonuses[battle.bonus], house, fx)
            fx.emit("bonus", seat=seat, house=house, given=given, year=year)
        if seat in takers and dog == "blackmane" and lost.soldiers():
            soldier = max(lost.soldiers(), key=rules.strength)
            lost.remove_soldier(soldier)
            screen.soldiers = sorted([*screen.soldiers, soldier])
            fx.emit("captured", seat=seat, house=lost.house, soldier=soldier, year=year)
