"""The panels that every edition shows."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from app.engine import Action, Card, CardOrder, Lexicon, Panel, Table
from app.engine.actions import Shape, fields_of, kind_of
from app.i18n import Message, Text, msg
from app.kit.board import Board
from app.kit.risk.actions import Move, Strike, Trade
from app.kit.risk.reasons import name_of
from app.kit.risk.rules import Rules
from app.kit.risk.runs import play_order
from app.kit.risk.state import S, State, View
from app.kit.risk.trading import Trading

PLAN_TITLE = msg("Your plan for dawn")


def hand(rules: Rules[S], view: View[S], face: Callable[[S, str], Card]) -> Panel | None:
    state, seat = view.state, view.viewer.seat
    if seat is None or not (cards := state.seats[seat].cards):
        return None
    trading = rules.step(Trading)
    sets, faces = trading.sets(cards), []
    for card in cards:
        own_sets = [each for each in sets if card in each]
        trade, shown = CardOrder(Trade, "cards", card, Trade.title, own_sets), face(state, card)
        is_own = card in state.lands and state.lands[card].owner == seat
        status = msg("your land") if is_own else None
        faces.append(replace(shown, status=status, orders=[trade, *shown.orders]))
    lines = []
    if best := trading.best(state, seat, cards):
        lines.append(
            msg(
                "Your best set is {cards:territory-card}, for {armies} armies.",
                cards=list(best),
                armies=trading.worth(best, state.sets),
            )
        )
    return Panel(msg("Your territory cards"), lines, private=True, cards=faces)


def sealed_plan(rules: Rules[S], view: View[S], names: Lexicon) -> Panel | None:
    """By Night, what the viewer wrote by Day."""
    state, seat = view.state, view.viewer.seat
    if seat is None or not (plan := rules.read(state.seats[seat].plan)):
        return None
    lines = [_worded(plan[place], names) for place in play_order(rules, state, plan)]
    return Panel(PLAN_TITLE, lines, private=True)


def _worded(order: Action, names: Lexicon) -> Message:
    said = name_of(order)
    named = ("source", "target") if isinstance(order, Strike | Move) else ()
    for name, spec in fields_of(type(order)).items():
        if name in named or (value := getattr(order, name)) == spec.default:
            continue
        part = spec.slot.label
        if spec.shape is not Shape.FLAG:
            shown = _value(kind_of(type(order), name, dict(order), names), value)
            part = Message("{label}: {value}", {"label": part, "value": shown})
        said = Message("{said} · {part}", {"said": said, "part": part})
    return said


def _value(kind: str | None, value: Any) -> Any:
    def named(each: Any) -> Message:
        return Message(f"{{id:{kind or ''}}}", {"id": each})

    if isinstance(value, dict):
        return [Message("{n} × {name}", {"n": n, "name": named(key)}) for key, n in value.items()]
    return named(value)


def tonight(state: State) -> Panel | None:
    rows: list[list[Text | int]] = [
        [
            msg("{seat:player}", seat=seat),
            msg("{place:territory}", place=source),
            msg("{place:territory}", place=target),
            msg("{seat:player}", seat=state.lands[target].owner),
            state.lands[target].armies,
        ]
        for seat in state.order
        for source, target in state.seats[seat].attacks
    ]
    headings = [msg("Attacker"), msg("From"), msg("To"), msg("Defender"), msg("Armies")]
    routes = [route for seat in state.order for route in state.seats[seat].attacks]
    return Panel(msg("Attacks at dawn"), table=Table(headings, rows, routes)) if rows else None


def regions(board: Board, state: State) -> Panel:
    rows: list[list[Text | int]] = []
    for region in board.regions:
        owners = [state.lands[name].owner for name in board.members[region.id]]
        leader = max(state.order, key=owners.count)
        share = msg(
            "{seat:player}, {held} of {all}",
            seat=leader,
            held=owners.count(leader),
            all=len(owners),
        )
        name = msg("{region:region}", region=region.id)
        rows.append([name, region.bonus, share if leader in owners else "–"])
    headings = [msg("Region"), msg("Bonus"), msg("Most held by")]
    return Panel(msg("Regions"), table=Table(headings, rows))
