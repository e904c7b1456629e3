"""The smart bot. It plays its best actions out on a copy of its own view, and ranks them."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations_with_replacement

from app.engine import Action, Desk, Effects, Mode, Offer
from app.games.dogs_of_war.actions import Back, Buy, Choose, Pass, Push
from app.games.dogs_of_war.appraisal import Appraisal
from app.games.dogs_of_war.backing import back
from app.games.dogs_of_war.legality import Options, fitting
from app.games.dogs_of_war.muster import free_dogs
from app.games.dogs_of_war.pieces import SOLDIERS, Reward
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import Board, Screen, State, View

Valued = tuple[float, Back]
SPARE_LINES = 2


def orders(rules: DogsSettings, desk: Desk[View]) -> list[Action]:
    if desk.mode is Mode.STANDING:
        return []
    view = desk.look()
    board, seat, screen = view.board, desk.seat, view.screens[desk.seat]
    wishes: list[Action] = []
    if board.stage == "muster":
        dogs = free_dogs(board)
        wishes += [Choose(dog=dog) for dog in desk.rng.sample(dogs, len(dogs))]
        if soldiers := _purchase(rules, board, seat, screen):
            wishes.append(Buy(soldiers=soldiers))
    elif board.stage == "outcome":
        wishes += _push(rules, board, seat, screen)
    else:
        wishes += _plan(
            rules, board, seat, screen, 1 if rules.classic else rules.laps + SPARE_LINES
        )
    draft: list[Action] = []
    for wish in wishes:
        offer = desk.offer(type(wish), draft)
        if isinstance(offer, Offer) and offer.refusal(wish) is None:
            draft.append(wish)
            if desk.mode is Mode.LIVE:
                break
    return draft


def _purchase(rules: DogsSettings, board: Board, seat: int, screen: Screen) -> dict[str, int]:
    """A soldier for each captain and one to spare, as strong and as varied as the coins allow."""
    wanted = board.companies[seat].captains + 1
    prices = {kind: rules.soldiers[kind].price for kind in SOLDIERS if kind not in screen.sold_out}
    if not prices:
        return {}

    def worth(bought: tuple[str, ...]) -> float:
        army = sorted([*screen.soldiers, *bought], key=rules.strength, reverse=True)[:wanted]
        strength = sum(map(rules.strength, army))
        return 1.6 * len(army) - 0.7 * (len(army) == wanted) + 0.3 * strength + 0.3 * len(set(army))

    def cost(bought: tuple[str, ...]) -> int:
        return sum(prices[kind] for kind in bought)

    armies = (
        army
        for size in range(min(wanted, 7) + 1)
        for army in combinations_with_replacement(prices, size)
        if cost(army) <= screen.coins
    )
    best = max(armies, key=lambda army: worth(army) - 0.4 * cost(army))
    basket = Counter(best)
    cheapest = min(prices, key=lambda kind: prices[kind])
    sells_higher = rules.numbers.unused_points * rules.numbers.coins_per_point > prices[cheapest]
    if board.year == rules.years and sells_higher:
        basket[cheapest] += (screen.coins - cost(best)) // prices[cheapest]
    return dict(+basket)


def _push(rules: DogsSettings, board: Board, seat: int, screen: Screen) -> list[Action]:
    judge, steps = Appraisal(rules, board, seat, screen), rules.numbers.conqueror_push
    judge.dog = None  # The push is weighed here, so it must not be counted on as well.

    def gain(field: int) -> float:
        house = board.battles[field - 1].backed_by(seat) or ""
        return judge.battle(house, steps) - judge.battle(house)

    fields = board.fields_of(seat)
    return [Push(battlefield=max(fields, key=gain))] if fields else []


def _plan(rules: DogsSettings, board: Board, seat: int, screen: Screen, most: int) -> list[Action]:
    """The best actions in turn, then the same for any space in case a rival gets there first."""
    screens = [screen if at == seat else Screen("") for at in range(len(board.companies))]
    state, fx = State(board, screens, deck=[]), Effects.for_window(b"", "", 0)
    plan: list[Back] = []
    while len(plan) < most and board.companies[seat].captains:
        options = Options(rules, board, seat, screen).offer()
        ranked = sorted(_candidates(Appraisal(rules, board, seat, screen)), key=lambda c: -c[0])
        best = next(
            (order for gain, order in ranked if gain > 0 and not options.refusal(order)), None
        )
        if best is None:
            break
        plan.append(best)
        board.discards = []
        back(rules, state, seat, best, fx)
    spares = [Back(house=order.house, soldier=order.soldier) for order in plan]
    return [*plan, *spares] if plan else [Pass()]


def _candidates(judge: Appraisal) -> Iterator[Valued]:
    rules, board, screen = judge.rules, judge.board, judge.screen
    for side in board.sides():
        house, tile = side.house, rules.tiles[side.tile]
        before = judge.battle(house)
        is_enemy = board.battle_of(house).backed_by(judge.seat) not in (None, house)
        plain: list[Valued] = []
        for soldier in dict.fromkeys(screen.soldiers):
            if spaces := fitting(rules, side, soldier):
                space = max(
                    spaces,
                    key=lambda at: judge.reward(tile[at - 1], house) + 0.7 * tile[at - 1].shields,
                )
                reward = tile[space - 1]
                gain = judge.reward(reward, house) - judge.soldier(soldier) - before
                gain += judge.battle(house, rules.strength(soldier), 1, reward.shields)
                plain.append((gain, Back(house=house, soldier=soldier, space=space)))
        if not is_enemy:
            yield from plain
        if plain:
            gain, order = max(plain, key=lambda pair: pair[0])
            for card in dict.fromkeys(screen.cards):
                if is_enemy == (rules.tactics[card].effect == "betrayal"):
                    for more, target in _tactic_gains(
                        judge, order, tile[(order.space or 1) - 1], card
                    ):
                        played = order.model_copy(update={"tactic": card, "target": target})
                        yield gain + more - judge.card, played


def _tactic_gains(
    judge: Appraisal, order: Back, reward: Reward, card: str
) -> list[tuple[float, str | None]]:
    """What the tactic adds to the order, for each target."""
    rules, house, tactic = judge.rules, order.house, judge.rules.tactics[card]
    battle, strength = judge.board.battle_of(house), rules.strength(order.soldier)
    _, other = battle.facing(house)

    def changed(steps: int = 0, shields: int = 0, betrays: bool = False) -> float:
        after = judge.battle(house, strength + steps, 1, reward.shields + shields, betrays)
        return after - judge.battle(house, strength, 1, reward.shields)

    match tactic.effect:
        case "strength":
            return [(changed(tactic.amount), None)]
        case "defiance":
            return [(changed(tactic.amount * len(other.captains())), None)]
        case "ambush":
            return [(changed(min(map(rules.strength, other.soldiers()), default=0)), None)]
        case "betrayal":
            return [(changed(betrays=True), None)]
        case "plunder":
            return [(judge.reward(reward, house) + changed(shields=reward.shields), None)]
        case "wave":
            # A soldier that a captain still needs costs that captain's action too.
            needed = len(judge.screen.soldiers) <= judge.board.companies[judge.seat].captains
            return [
                (changed(rules.strength(kind)) - judge.soldier(kind) - 2 * needed, kind)
                for kind in dict.fromkeys(judge.screen.soldiers)
            ]
        case "diversion":
            return [
                (judge.battle(side.house, tactic.amount) - judge.battle(side.house), side.house)
                for side in judge.board.sides()
                if side not in battle.sides
            ]
        case "shields":
            return [
                (tactic.amount * (judge.shield(each) + 0.5), each)
                for each in sorted(judge.board.houses)
            ]
    return [(judge.reward(Reward.model_validate({tactic.effect: tactic.amount}), house), None)]
