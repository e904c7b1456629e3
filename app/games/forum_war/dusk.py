"""Dusk: the Day's orders are carried out, step by step, for all players in list order."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from app.engine import Action, Effects, Orders
from app.games.forum_war import alliances
from app.games.forum_war.actions import Ally, Attack, Buy, Counter, Hold, Leave, Move, Play
from app.games.forum_war.armies import deploy_site, income
from app.games.forum_war.cards import EVENT
from app.games.forum_war.plays import RECRUITS, free_copies, play_events
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.state import Battle, State

A = TypeVar("A", bound=Action)


def close_day(rules: WarSettings, state: State, orders: Orders, fx: Effects) -> None:
    living = state.living()
    by_kind: defaultdict[type[Action], dict[int, list[Any]]] = defaultdict(dict)
    for seat in living:
        for order in orders.get(seat, ()):
            by_kind[type(order)].setdefault(seat, []).append(order)

    def given(kind: type[A]) -> dict[int, list[A]]:
        """By seat in list order, for those who gave any."""
        return by_kind[kind]

    leavers = list(given(Leave))
    alliances.leave(state, leavers, fx)
    named = {seat: [line.player for line in lines] for seat, lines in given(Ally).items()}
    unallied = alliances.form(rules, state, named, leavers, fx)
    for seat in living:
        _deploy(rules, state, seat, orders.get(seat, ()), fx)
    # Before the purchases, since a card bought today cannot counter.
    free = {seat: free_copies(rules, state.seats[seat], orders.get(seat, ())) for seat in living}
    bought = {seat: _buy(rules, state, seat, lines, fx) for seat, lines in given(Buy).items()}
    counters, holds = given(Counter), given(Hold)
    for seat in living:
        state.seats[seat].counters = counters.get(seat, [])
        state.seats[seat].held = sorted({h.card for h in holds[seat]}) if seat in holds else []
    aftermath = play_events(rules, state, given(Play), free, fx)

    departures = Departures(state)
    _move(state, given(Move), departures, fx)
    for territory in aftermath.recruited:
        state.armies[territory] += RECRUITS
    held_back = _declare(state, given(Attack), departures, fx)
    state.phase = "night"

    # Everyone gets one note, even an empty one, so that the log's length tells nothing.
    for seat in living:
        spied = [seen for seen in state.seats[seat].intel if seen.turn == state.turn]
        fx.emit(
            "note",
            to=[seat],
            seat=seat,
            bought=bought.get(seat, []),
            unallied=[[b, why.to_data()] for (a, b), why in unallied.items() if a == seat],
            skipped=[play.card for by, play in aftermath.skipped if by == seat],
            spied=[seen.to_data() for seen in spied],
            held_back=[[line.source, line.target] for by, line in held_back if by == seat],
        )


class Departures:
    """What each territory may still send today. Armies that arrive add nothing to it."""

    def __init__(self, state: State) -> None:
        self._garrisons = state.armies | dict.fromkeys(state.blockaded, 0)

    def send(self, order: Move | Attack) -> int:
        sent = max(0, min(order.armies, self._garrisons[order.source] - 1))
        self._garrisons[order.source] -= sent
        return sent


def _deploy(
    rules: WarSettings, state: State, seat: int, orders: Sequence[Action], fx: Effects
) -> None:
    site, armies = deploy_site(state, seat, orders), income(rules, state, seat)
    state.armies[site] += armies
    fx.emit("deployed", seat=seat, territory=site, armies=armies)


def _buy(
    rules: WarSettings, state: State, seat: int, orders: Sequence[Buy], fx: Effects
) -> list[str]:
    secrets = state.seats[seat]
    bought = []
    for order in orders:
        secrets.war_points -= rules.prices[order.card]
        bought.append(_draw_event(rules, state, fx) if order.card == EVENT else order.card)
    if bought:
        secrets.cards = sorted(secrets.cards + bought)
        fx.emit("bought", seat=seat, count=len(bought))
    return bought


def _draw_event(rules: WarSettings, state: State, fx: Effects) -> str:
    return state.event_deck.pop(0) if state.event_deck else fx.pick(rules.event_cards).id


def _move(
    state: State, moves: Mapping[int, Sequence[Move]], departures: Departures, fx: Effects
) -> None:
    for seat, orders in moves.items():
        for move in orders:
            if sent := departures.send(move):
                state.armies[move.source] -= sent
                state.armies[move.target] += sent
                fx.emit("moved", seat=seat, source=move.source, target=move.target, armies=sent)


def _declare(
    state: State, attacks: Mapping[int, Sequence[Attack]], departures: Departures, fx: Effects
) -> list[tuple[int, Attack]]:
    """Publishes tonight's battles. Returns the attacks that did not set out."""
    sizes: dict[tuple[int, str, str], int] = {}
    held_back = []
    for seat, orders in attacks.items():
        allies = state.allies(seat)
        for attack in orders:
            void = state.owner[attack.target] in allies
            if sent := 0 if void else departures.send(attack):
                route = (seat, attack.source, attack.target)
                sizes[route] = sizes.get(route, 0) + sent
            elif (seat, attack.source, attack.target) not in sizes:
                held_back.append((seat, attack))
    state.battles = [
        Battle(seat, state.owner[target], source, target, armies)
        for (seat, source, target), armies in sizes.items()
    ]
    for number, battle in enumerate(state.battles, 1):
        fx.emit(
            "declared", **battle.to_data(), number=number, defenders=state.armies[battle.target]
        )
    return held_back
