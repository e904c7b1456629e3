"""Dawn: the battles in their numbered order, then victory or the next Day."""

from collections import defaultdict
from collections.abc import Mapping
from functools import partial

from app.engine import Effects, Orders
from app.games.forum_war import alliances
from app.games.forum_war.combat import Clash, Outcome, fight
from app.games.forum_war.night import named_cards
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.state import Battle, State
from app.games.forum_war.victory import check_objectives, check_turn_limit
from app.kit.dice_limit import may_roll


def close_night(rules: WarSettings, state: State, orders: Orders, fx: Effects) -> None:
    cards: defaultdict[int, dict[int, list[str]]] = defaultdict(dict)
    for seat in state.living():
        named = named_cards(state, seat, state.seats[seat], orders.get(seat, ()))
        for number, used in named.items():
            cards[number][seat] = used
    fallen: set[str] = set()
    out_when_checked = None
    for number, battle in enumerate(state.battles, 1):
        if not _resolve(rules, state, number, battle, cards[number], fallen, fx):
            continue
        # Once everyone is checked, only an elimination or an advance can meet an objective.
        if out_when_checked != len(state.out):
            out_when_checked = len(state.out)
            check_objectives(rules, state, fx)
        elif state.owner[battle.target] == battle.attacker:
            check_objectives(rules, state, fx, only=battle.attacker)
        if state.winners:
            break
    if out_when_checked is None:
        check_objectives(rules, state, fx)
    if not state.winners:
        _pay(state, fx)
        check_turn_limit(rules, state, fx)
    state.battles, state.blockaded, state.unpaid = [], [], []
    if not state.winners:
        state.turn += 1
        open_day(rules, state)


def open_day(rules: WarSettings, state: State) -> None:
    state.phase = "day"
    if rules.rotate_list:
        first = state.living()[0]
        state.order = [*(seat for seat in state.order if seat != first), first]


def _resolve(
    rules: WarSettings,
    state: State,
    number: int,
    battle: Battle,
    cards: Mapping[int, list[str]],
    fallen: set[str],
    fx: Effects,
) -> bool:
    """Returns False if the battle is dropped."""
    attacker, source, target = battle.attacker, battle.source, battle.target
    defender, defenders = state.owner[target], state.armies[target]
    sent = min(battle.armies, state.armies[source] - 1)
    told = battle.to_data()
    told["defender"], told["armies"], told["number"] = defender, sent, number
    if source in fallen or sent < 1 or defender in state.allies(attacker):
        why = "fallen" if source in fallen else "spent" if sent < 1 else "allied"
        fx.emit("dropped", **told, why=why)
        return False
    if defender == attacker:
        state.armies[source] -= sent
        state.armies[target] += sent
        fx.emit("joined", **told)
        return True

    if defenders:
        used = [_spend(state, attacker, cards), _spend(state, defender, cards)]
        goes_on = partial(may_roll, rules.dice_limit, fx)
        outcome = fight(Clash.of(rules, *used), sent, defenders, fx.roll, goes_on)
    else:
        used, outcome = [[], []], Outcome(True, 0, 0, [])
    state.armies[source] -= outcome.attackers_lost
    state.armies[target] -= outcome.defenders_lost
    taken = outcome.won and not state.armies[target]
    if outcome.broken_off:
        told["broken_off"] = True
    fx.emit(
        "battle",
        **told,
        defenders=defenders,
        cards=used,
        rolls=outcome.rolls,
        won=outcome.won,
        lost=[outcome.attackers_lost, outcome.defenders_lost],
        taken=taken,
    )
    if taken:
        survivors = sent - outcome.attackers_lost
        state.armies[source] -= survivors
        state.owner[target], state.armies[target] = attacker, survivors
        fallen.add(target)
        if defender is not None and defender not in state.owner.values():
            _eliminate(rules, state, defender, attacker, fx)
    return True


def _spend(state: State, seat: int | None, cards: Mapping[int, list[str]]) -> list[str]:
    if seat is None or seat not in cards:
        return []
    for card in cards[seat]:
        state.seats[seat].cards.remove(card)
    return cards[seat]


def _eliminate(rules: WarSettings, state: State, seat: int, by: int, fx: Effects) -> None:
    state.out = sorted([*state.out, seat])
    loser = state.seats[seat]
    loser.cards, loser.counters, loser.standing, loser.held = [], [], [], []
    fx.emit("eliminated", seat=seat, by=by)
    alliances.withdraw(state, seat)
    alliances.end_void_alliances(state, fx)
    # Everyone is told, if only of no change, so that the log's length tells nothing.
    for other in state.living():
        secrets, changed = state.seats[other], None
        if other != by and secrets.objective and secrets.objective.target == seat:
            secrets.objective, changed = rules.fallback, rules.fallback.to_data()
        fx.emit("objective", to=[other], seat=other, objective=changed)


def _pay(state: State, fx: Effects) -> None:
    gains = []
    for seat in state.living():
        gain = 0 if seat in state.unpaid else 2 if state.alliance_of(seat) else 1
        state.seats[seat].war_points += gain
        gains.append([seat, gain])
    fx.emit("paid", gains=gains)
