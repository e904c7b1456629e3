"""Soldiers, shields and tactics, handed out while they last."""

from app.engine import Effects, Json
from app.games.dogs_of_war.pieces import Reward
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import State


def pile(rules: DogsSettings, state: State, soldier: str) -> int:
    held = sum(screen.soldiers.count(soldier) for screen in state.screens)
    played = sum(side.soldiers().count(soldier) for side in state.board.sides())
    return rules.soldiers[soldier].pile - held - played


def shields_left(rules: DogsSettings, state: State, house: str) -> int:
    return rules.numbers.shields - sum(screen.shields.get(house, 0) for screen in state.screens)


def draw_tactics(state: State, seat: int, count: int, fx: Effects) -> int:
    """Returns how many there were to draw."""
    board, drawn = state.board, []
    for _ in range(count):
        if not state.deck:
            state.deck, board.discards = fx.shuffle(sorted(board.discards)), []
        if state.deck:
            drawn.append(state.deck.pop(0))
    state.screens[seat].cards = sorted(state.screens[seat].cards + drawn)
    fx.emit("drew", to=[seat], seat=seat, cards=drawn, stage=board.stage, year=board.year)
    return len(drawn)


def grant(
    rules: DogsSettings,
    state: State,
    seat: int,
    reward: Reward,
    house: str,
    fx: Effects,
    times: int = 1,
) -> Json:
    """Gives a reward, and returns what was really given, for the log."""
    screen = state.screens[seat]
    given: Json = {key: times * getattr(reward, key) for key in ("points", "coins", "captains")}
    screen.points += given["points"]
    screen.coins += given["coins"]
    state.board.companies[seat].captains += given["captains"]
    if shields := min(times * reward.shields, shields_left(rules, state, house)):
        screen.shields[house] = screen.shields.get(house, 0) + shields
        given["shields"] = shields
    if reward.soldier:
        given["soldiers"] = [reward.soldier] * min(times, pile(rules, state, reward.soldier))
        screen.soldiers = sorted(screen.soldiers + given["soldiers"])
    if reward.tactics:
        given["tactics"] = draw_tactics(state, seat, times * reward.tactics, fx)
    return {key: value for key, value in given.items() if value}
