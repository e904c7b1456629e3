"""One action: a tactic, a soldier and a captain for a House."""

from app.engine import Effects, Json
from app.games.dogs_of_war.actions import Back
from app.games.dogs_of_war.legality import fitting
from app.games.dogs_of_war.pieces import Reward
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import Post, State
from app.games.dogs_of_war.supply import grant


def back(rules: DogsSettings, state: State, seat: int, order: Back, fx: Effects) -> None:
    """Plays a legal order."""
    board, screen, house = state.board, state.screens[seat], order.house
    battle = board.battle_of(house)
    side, _ = battle.facing(house)
    space = order.space or fitting(rules, side, order.soldier)[0]
    effect = rules.tactics[order.tactic].effect if order.tactic else None
    soldiers = (order.soldier, *([order.target] if effect == "wave" and order.target else []))
    for soldier in soldiers:
        screen.soldiers.remove(soldier)
    # The space is taken first, so that a betraying captain does not cross over to it.
    side.posts[space - 1] = Post(seat, soldiers)
    board.companies[seat].captains -= 1
    steps = _play_tactic(rules, state, seat, order, order.tactic, fx) if order.tactic else 0
    battle.pull(house, steps + sum(map(rules.strength, soldiers)), rules.numbers.reach)
    # Filled in below, so that the log tells of the action before any card that it draws.
    given: Json = {}
    fx.emit(
        "backed",
        seat=seat,
        house=house,
        space=space,
        soldiers=list(soldiers),
        leader=battle.leader(),
        lead=abs(battle.marker),
        given=given,
        year=board.year,
    )
    reward = rules.tiles[side.tile][space - 1]
    given |= grant(rules, state, seat, reward, house, fx, times=2 if effect == "plunder" else 1)
    if order.tactic:
        board.discards.append(order.tactic)


def _play_tactic(
    rules: DogsSettings, state: State, seat: int, order: Back, card: str, fx: Effects
) -> int:
    """Returns how much further the marker moves."""
    board, tactic, target = state.board, rules.tactics[card], order.target or order.house
    side, other = board.battle_of(order.house).facing(order.house)
    state.screens[seat].cards.remove(card)
    steps = 0
    told: Json = {}
    match tactic.effect:
        case "strength":
            steps = tactic.amount
        case "defiance":
            steps = tactic.amount * len(other.captains())
        case "ambush":
            victim = min(other.soldiers(), key=rules.strength)
            other.remove_soldier(victim)
            steps, told = rules.strength(victim), {"house": other.house, "soldier": victim}
        case "diversion":
            board.battle_of(target).pull(target, tactic.amount, rules.numbers.reach)
            told = {"house": target, "steps": tactic.amount}
        case "betrayal":
            other.withdraw(seat)
            side.posts[side.free()[-1] - 1] = Post(seat)
            told = {"house": other.house}
        case "shields" | "coins" | "captains":
            reward = Reward.model_validate({tactic.effect: tactic.amount})
            told = {"house": target, "given": grant(rules, state, seat, reward, target, fx)}
    told = {"steps": steps, **told}
    fx.emit("tactic", seat=seat, card=card, effect=tactic.effect, year=board.year, **told)
    return steps
